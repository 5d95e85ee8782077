/* Slide to touch, End held in a move, and tracking. */
#include "measures.h"

#include <stdlib.h>

#define CROWD_ROW 100
#define CROWD (CROWD_ROW * CROWD_ROW)

/* Takes over the mesh. */
static detent_mesh add_mesh(detent_scene *scene, oracle_mesh mesh) {
    detent_mesh_desc desc = mesh_desc(&mesh, false);
    detent_mesh added;
    MUST(detent_mesh_add(scene, &desc, &added));
    oracle_mesh_free(&mesh);
    return added;
}

static detent_object add_object(detent_scene *scene, detent_mesh mesh, detent_vec3 at, detent_vec3 scale) {
    detent_transform pose = {at, detent__quat_from_axis(dt_axis(1), 23), scale};
    detent_object object;
    MUST(detent_object_add(scene, &DETENT_DESC(detent_object_desc, .mesh = mesh, .transform = &pose),
                           &object));
    return object;
}

static detent_vec2 pixel_of(const stage *s, detent_vec3 point) {
    detent_vec2 pixel;
    MUST(detent_view_project(&s->view, point, &pixel, NULL));
    return pixel;
}

/* A mound of so many triangles with a flat foot: a rock whose lower half is pressed level. */
static oracle_mesh mesh_mound(double triangles) {
    oracle_mesh mesh = mesh_rock((size_t)ceil(sqrt(triangles) / 2));
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        mesh.positions[3 * i + 1] = fmaxf(mesh.positions[3 * i + 1], 0);
    }
    return mesh;
}

/* `level` is the turn of the whole scene. */
static double time_slide(const stage *s, detent_context *context, detent_object object, detent_quat level) {
    MUST(detent_drag_begin(context,
                           &DETENT_DESC(detent_drag_desc, .view = &s->view, .objects = &object,
                                        .object_count = 1, .constraint = DETENT_AXIS_X, .space = DETENT_LOCAL,
                                        .pointer = pixel_of(s, dt_vec3(0, 0, 0)))));
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    double start = seconds();
    MUST(detent_drag_update(context, pixel_of(s, detent__quat_rotate(level, dt_vec3(40, 0, 0)))));
    double time = seconds() - start;
    MUST(detent_drag_get_status(context, &status));
    MUST(status.touching && status.translation.x > 10 ? DETENT_OK : DETENT_ERROR_VALUE);
    MUST(detent_drag_cancel(context));
    return time;
}

pairing measure_resting_slide(const stage *flat, double triangles, double slope) {
    detent_object floor;
    detent_scene *scene = stage_scene(flat, NULL, true, &floor);
    detent_context *context = context_for(scene, 0);
    detent_quat level = detent__quat_from_axis(dt_normalize(dt_vec3(3, 0, 1)), slope);
    MUST(detent_object_set_transform(scene, floor, &(detent_transform){{0, 0, 0}, level, {1, 1, 1}}));
    MUST(detent_settings_set_bool(detent_context_settings(context), "slide_to_touch", true));
    add_object(scene, add_mesh(scene, mesh_cube()), dt_vec3(25, 0, 0), dt_vec3(1, 20, 40));
    detent_object mound =
        add_object(scene, add_mesh(scene, mesh_mound(triangles)), dt_vec3(0, 0, 0), dt_vec3(3, 3, 3));
    double times[2][REPEATS];
    for (size_t i = 0; i < 2 * (size_t)REPEATS; i++) {
        detent_transform pose = {
            detent__quat_rotate(level, dt_vec3(0, i % 2 ? 0.01 : 0, 0)), level, {3, 3, 3}};
        MUST(detent_object_set_transform(scene, mound, &pose));
        times[i % 2][i / 2] = time_slide(flat, context, mound, level);
    }
    detent_context_destroy(context);
    detent_scene_destroy(scene);
    return (pairing){median(times[0], REPEATS), median(times[1], REPEATS)};
}

pairing measure_end_held(const stage *terrain) {
    detent_scene *scene = stage_scene(terrain, NULL, true, NULL);
    detent_context *context = context_for(scene, DETENT_ELEMENT_INCREMENT);
    detent_object *crowd = must_allocate(CROWD, sizeof *crowd);
    detent_mesh rock = add_mesh(scene, mesh_rock(8));
    for (int i = 0; i < CROWD; i++) {
        int row = i / CROWD_ROW;
        crowd[i] = add_object(scene, rock, dt_vec3(0.12 * (i % CROWD_ROW) - 6, 5, 0.12 * row - 6),
                              dt_vec3(0.04, 0.04, 0.04));
    }
    MUST(detent_drag_begin(context, &DETENT_DESC(detent_drag_desc, .view = &terrain->view, .objects = crowd,
                                                 .object_count = CROWD, .constraint = DETENT_PLANE_XZ,
                                                 .pointer = pixel_of(terrain, dt_vec3(0, 5, 0)))));
    double times[2][3 * REPEATS];
    for (int held = 0; held < 2; held++) {
        for (size_t step = 0; step < DT_COUNT(times[held]); step++) {
            double start = seconds();
            MUST(detent_drag_update(context, pixel_of(terrain, dt_vec3(30 * sin((double)step), 5,
                                                                       30 * cos(2.3 * (double)step)))));
            MUST(detent_drag_apply(context));
            times[held][step] = seconds() - start;
        }
        MUST(detent_action_perform(context, DETENT_ACTION_DROP));
    }
    detent_context_destroy(context);
    detent_scene_destroy(scene);
    free(crowd);
    return (pairing){median(times[1], DT_COUNT(times[1])), median(times[0], DT_COUNT(times[0]))};
}

double time_slow_tracking(const stage *s) {
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    detent_context *context = context_for(scene, DETENT_ELEMENT_TRACK);
    detent_object cube;
    begin_with_cube(s, scene, context, &cube);
    for (size_t i = 1; i <= 7; i++) {
        MUST(detent_track_acquire(context, &DETENT_DESC(detent_probe_desc, .aim = s->pointers[i]), NULL));
    }
    double times[POINTERS];
    for (size_t i = 0; i < POINTERS; i++) {
        double start = seconds();
        MUST(detent_drag_update(context, s->pointers[i]));
        times[i] = seconds() - start;
    }
    detent_context_destroy(context);
    detent_scene_destroy(scene);
    return percentile(times, POINTERS, 0.99);
}
