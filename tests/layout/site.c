#include "site.h"

#include <stdio.h>
#include <stdlib.h>

#define AIM_ERROR 16
#define HEADING_ERROR 20
#define MOST_PIECES 1024
#define MOST_CAMERAS 2000
#define WIDTH 1920
#define HEIGHT 1080

#define MUST(call) must(call, #call)

static void must(detent_result result, const char *call) {
    if (result != DETENT_OK) {
        (void)fprintf(stderr, "%s: %s\n", call, detent_result_message(result));
        exit(2);
    }
}

static dt_affine turn_about(int axis, double degrees, double scale) {
    detent_transform turn = {
        {0, 0, 0}, detent__quat_from_axis(dt_axis(axis), degrees), {scale, scale, scale}};
    return detent__affine_from_transform(&turn);
}

static dt_affine times(dt_affine a, dt_affine b) {
    return detent__affine_multiply(&a, &b);
}

static dt_affine inverse_of(dt_affine a) {
    dt_affine inverse;
    detent__affine_invert(&a, &inverse);
    return inverse;
}

static dt_affine pose_of(piece p) {
    dt_affine pose = turn_about(1, p.heading, 1);
    pose.origin = dt_vec3(p.x, p.y, p.z);
    return pose;
}

static detent_vec3 vertex_of(const oracle_mesh *mesh, size_t vertex) {
    const float *at = mesh->positions + 3 * vertex;
    return dt_vec3((double)at[0], (double)at[1], (double)at[2]);
}

void site_init(site *s, habitat where, detent_preset preset, uint64_t seed) {
    *s = (site){
        .habitat = where, .random = {seed}, .objects = must_allocate(MOST_PIECES, sizeof(detent_object))};
    MUST(detent_scene_create(NULL, &s->scene));
    MUST(detent_scratch_create(NULL, &s->scratch));
    MUST(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = s->scene, .preset = preset),
                               &s->context));
    MUST(detent_settings_set_choice(detent_context_settings(s->context), "up_axis", where.z_up ? "z" : "y"));
    dt_affine to_mesh = turn_about(0, where.z_up ? 90 : 0, where.unit);
    s->from_mesh = inverse_of(to_mesh);
    for (kit_model model = KIT_FLOOR; model < KIT_MODELS; model++) {
        s->models[model] = kit_mesh(model);
        oracle_mesh mesh = kit_mesh(model);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            mesh_put_vertex(&mesh, i, dt_affine_point(&to_mesh, vertex_of(&mesh, i)));
        }
        detent_mesh_desc desc = mesh_desc(&mesh, false);
        MUST(detent_mesh_add(s->scene, &desc, &s->meshes[model]));
        oracle_mesh_free(&mesh);
    }
    site_clear(s, 30);
}

void site_destroy(site *s) {
    for (kit_model model = KIT_FLOOR; model < KIT_MODELS; model++) {
        oracle_mesh_free(&s->models[model]);
    }
    detent_context_destroy(s->context);
    detent_scratch_destroy(s->scratch);
    detent_scene_destroy(s->scene);
    free(s->objects);
}

void site_remove_last(site *s) {
    MUST(detent_object_remove(s->scene, s->objects[--s->count]));
}

void site_clear(site *s, double heading) {
    while (s->count > 0) {
        site_remove_last(s);
    }
    const habitat *where = &s->habitat;
    dt_affine level = turn_about(1, heading, where->scale);
    level.axis[0] = dt_scale(level.axis[0], where->mirrored ? -1 : 1);
    level.origin = dt_vec3(0.6 * where->distance + 0.3, 0, 0.8 * where->distance + 0.7);
    s->to_world = times(inverse_of(s->from_mesh), times(turn_about(2, where->slope, 1), level));
}

detent_object site_add(site *s, piece p) {
    dt_affine world = times(times(s->to_world, pose_of(p)), s->from_mesh);
    detent_transform transform = detent__affine_to_transform(&world);
    MUST(s->count < MOST_PIECES ? DETENT_OK : DETENT_ERROR_LIMIT);
    MUST(detent_object_add(
        s->scene, &DETENT_DESC(detent_object_desc, .mesh = s->meshes[p.model], .transform = &transform),
        &s->objects[s->count]));
    return s->objects[s->count++];
}

/* One gesture, before it is made. */
typedef struct attempt {
    piece start;
    detent_vec3 held; /* In the model. */
    detent_vec3 eye;  /* In the world. */
    detent_view view;
} attempt;

static detent_vec3 in_world(const site *s, piece p, detent_vec3 point) {
    dt_affine world = times(s->to_world, pose_of(p));
    return dt_affine_point(&world, point);
}

static detent_vec2 pixel_of(const attempt *a, detent_vec3 point) {
    detent_vec2 pixel;
    MUST(detent_view_project(&a->view, point, &pixel, NULL));
    return pixel;
}

/* Evenly by area. */
static detent_vec3 surface_point(const oracle_mesh *mesh, test_random *random) {
    detent_vec3 point = {0, 0, 0};
    double total = 0;
    for (size_t i = 0; i < mesh->vertex_count; i += 3) {
        detent_vec3 a = vertex_of(mesh, i);
        detent_vec3 b = vertex_of(mesh, i + 1);
        detent_vec3 c = vertex_of(mesh, i + 2);
        double area = dt_length(dt_cross(dt_sub(b, a), dt_sub(c, a)));
        total += area;
        if (random_between(random, 0, total) < area) {
            detent_vec3 on_edge = dt_lerp(a, b, random_between(random, 0.1, 0.9));
            point = dt_lerp(c, on_edge, random_between(random, 0.3, 0.9));
        }
    }
    return point;
}

static bool sees(site *s, const attempt *a, piece p, detent_vec3 point, bool with_piece) {
    detent_vec3 target = in_world(s, p, point);
    detent_vec2 pixel = pixel_of(a, target);
    bool blocked;
    if (with_piece) {
        site_add(s, p);
    }
    MUST(detent_ray_any(s->scene, s->scratch, &(detent_ray){a->eye, dt_sub(target, a->eye), 1 - 1e-5}, NULL,
                        &blocked));
    if (with_piece) {
        site_remove_last(s);
    }
    return !blocked && fabs(pixel.x - WIDTH / 2.0) < WIDTH / 2.0 - 40 &&
           fabs(pixel.y - HEIGHT / 2.0) < HEIGHT / 2.0 - 40;
}

/* The camera is three to five tiles away, and looks down at 25 to 60 degrees. */
static attempt draw_attempt(site *s, piece p, detent_operation gesture) {
    const double tile = 4;
    const oracle_mesh *mesh = &s->models[p.model];
    double around = random_between(&s->random, 0, 360);
    dt_affine orbit = times(turn_about(1, around, 1), turn_about(0, -random_between(&s->random, 25, 60), 1));
    detent_vec3 target =
        dt_add(pose_of(p).origin, dt_mul(random_vec3(&s->random, -0.5, 0.5), dt_vec3(tile, 0, tile)));
    detent_vec3 eye = dt_add_scaled(target, orbit.axis[2], tile * random_between(&s->random, 3, 5));
    double aside = tile * random_between(&s->random, 1.5, 2.2);
    aside *= random_below(&s->random, 2) ? 1 : -1;
    attempt a = {
        .start = {p.model, p.x + aside * orbit.axis[0].x, p.y, p.z + aside * orbit.axis[0].z,
                  p.heading + random_between(&s->random, -HEADING_ERROR, HEADING_ERROR)},
        .held = dt_with_component(dt_box_center(mesh->box), 1, dt_clamp(0, mesh->box.min.y, mesh->box.max.y)),
        .eye = dt_affine_point(&s->to_world, eye),
        .view = DETENT_INIT(detent_view)};
    if (gesture == DETENT_MOVE) {
        a.held = surface_point(mesh, &s->random);
    }
    MUST(detent_view_from_camera(
        &DETENT_DESC(detent_camera, .eye = a.eye, .target = dt_affine_point(&s->to_world, target),
                     .up = dt_normalize(s->to_world.axis[1]), .fov_y = 50, .width = WIDTH, .height = HEIGHT),
        &a.view));
    return a;
}

static double size_of(const oracle_mesh *mesh) {
    return dt_largest(dt_sub(mesh->box.max, mesh->box.min));
}

/* One in which a person could see both the point that they hold and where it goes. */
static attempt draw_fair_attempt(site *s, piece p, detent_operation gesture) {
    detent_vec3 above = {0, 0.03 * size_of(&s->models[p.model]), 0};
    for (int i = 0; i < MOST_CAMERAS; i++) {
        attempt a = draw_attempt(s, p, gesture);
        if (gesture == DETENT_MOVE ? sees(s, &a, p, a.held, true) && sees(s, &a, a.start, a.held, true)
                                   : sees(s, &a, p, dt_add(a.held, above), false)) {
            return a;
        }
    }
    (void)fprintf(stderr, "no camera sees model %d in its place\n", (int)p.model);
    exit(2);
}

static double turn_between(dt_affine a, dt_affine b) {
    return dt_max(dt_distance(a.axis[0], b.axis[0]), dt_distance(a.axis[1], b.axis[1]));
}

outcome site_bring(site *s, piece p, detent_operation gesture) {
    static const double shares[] = {0.5, 0.9, 1};
    attempt a = draw_fair_attempt(s, p, gesture);
    dt_affine error = turn_about(2, random_between(&s->random, 0, 360), 1);
    double pixels = AIM_ERROR * sqrt(random_between(&s->random, 0, 1));
    detent_vec2 press = pixel_of(&a, in_world(s, a.start, a.held));
    detent_vec2 release = dt_add2(pixel_of(&a, in_world(s, p, a.held)),
                                  dt_scale2(dt_vec2(error.axis[0].x, error.axis[0].y), pixels));
    detent_object object = site_add(s, a.start);
    MUST(
        detent_drag_begin(s->context, &DETENT_DESC(detent_drag_desc, .operation = gesture, .view = &a.view,
                                                   .objects = &object, .object_count = 1, .pointer = press)));
    for (size_t i = 0; i < DT_COUNT(shares); i++) {
        MUST(detent_drag_update(s->context, dt_add2(press, dt_scale2(dt_sub2(release, press), shares[i]))));
        MUST(detent_drag_apply(s->context));
    }
    MUST(detent_drag_commit(s->context, NULL));
    detent_object_info info = DETENT_INIT(detent_object_info);
    MUST(detent_object_get(s->scene, object, &info));
    dt_affine world = times(detent__affine_from_mat4(&info.world), inverse_of(s->from_mesh));
    dt_affine pose = times(inverse_of(s->to_world), world);
    return (outcome){dt_sub(pose.origin, pose_of(p).origin), turn_between(pose, pose_of(p)),
                     turn_between(pose, pose_of(a.start)),
                     dt_length2(dt_sub2(pixel_of(&a, dt_affine_point(&world, a.held)), release)),
                     size_of(&s->models[p.model])};
}
