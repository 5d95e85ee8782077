#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

void must_succeed(detent_result result, const char *call) {
    if (result != DETENT_OK) {
        fprintf(stderr, "detent-bench: %s: %s\n", call, detent_result_message(result));
        exit(2);
    }
}

detent_scene *stage_scene(const stage *s, const detent_scene_desc *desc, bool borrow,
                          detent_object *objects) {
    detent_scene *scene;
    MUST(set_to_scene(&s->set, desc, borrow, objects, &scene));
    return scene;
}

detent_hit stage_probe(const stage *s, const detent_scene *scene, uint32_t elements, detent_vec2 pointer) {
    detent_hit hit = DETENT_INIT(detent_hit);
    MUST(detent_settings_set_elements(s->settings, elements));
    MUST(detent_probe(scene, s->scratch,
                      &DETENT_DESC(detent_probe_desc, .view = &s->view, .settings = s->settings,
                                   .aim = pointer, .base = s->base),
                      &hit));
    return hit;
}

static bool shows_all(const stage *s) {
    bool all = true;
    for (int corner = 0; corner < 8 && all; corner++) {
        detent_vec2 pixel;
        MUST(detent_view_project(&s->view, dt_box_corner(s->box, corner), &pixel, &all));
        all = all && pixel.x >= 0 && pixel.x <= s->view.width && pixel.y >= 0 && pixel.y <= s->view.height;
    }
    return all;
}

static void measure_box(stage *s) {
    s->box = dt_box_empty();
    for (size_t i = 0; i < 8 * s->set.body_count; i++) {
        const oracle_body *body = &s->set.bodies[i / 8];
        s->box =
            dt_box_with(s->box, detent_mat4_point(body->world, dt_box_corner(body->mesh->box, (int)(i % 8))));
    }
}

/* From 35 degrees above, as near as shows the whole scene. */
static void frame_stage(stage *s) {
    double size = dt_distance(s->box.min, s->box.max);
    detent_camera camera = DETENT_DESC(detent_camera, .target = dt_box_center(s->box), .fov_y = 50,
                                       .near_plane = size / 1000, .width = 1920, .height = 1080);
    s->view = DETENT_INIT(detent_view);
    double distance = size / 2;
    do {
        distance *= 1.02;
        camera.eye = dt_add_scaled(camera.target, dt_normalize(dt_vec3(0.35, 0.7, 0.94)), distance);
        MUST(detent_view_from_camera(&camera, &s->view));
    } while (!shows_all(s));
}

static bool choose_pointers(stage *s) {
    MUST(detent_scratch_create(NULL, &s->scratch));
    MUST(detent_settings_create(NULL, &s->settings));
    MUST(detent_settings_set_number(s->settings, "radius", RADIUS));
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    test_random random = {1};
    size_t found = 0;
    for (size_t tries = 0; found < POINTERS && tries < 1000 * (size_t)POINTERS; tries++) {
        s->pointers[found].x = random_between(&random, 0, s->view.width);
        s->pointers[found].y = random_between(&random, 0, s->view.height);
        found += stage_probe(s, scene, FOUR_KINDS, s->pointers[found]).element != DETENT_ELEMENT_NONE;
    }
    s->base = stage_probe(s, scene, FOUR_KINDS, s->pointers[0]).point;
    detent_scene_destroy(scene);
    return found == POINTERS;
}

bool stage_finish(stage *s) {
    measure_box(s);
    frame_stage(s);
    return choose_pointers(s);
}

stage *stage_of_set(test_set set, double ortho_height) {
    stage *s = must_allocate(1, sizeof *s);
    s->set = set;
    s->view = DETENT_INIT(detent_view);
    measure_box(s);
    MUST(
        detent_view_from_camera(&DETENT_DESC(detent_camera, .eye = set.eye, .target = set.target, .fov_y = 50,
                                             .ortho_height = ortho_height, .width = 1920, .height = 1080),
                                &s->view));
    MUST(choose_pointers(s) ? DETENT_OK : DETENT_ERROR_VALUE);
    return s;
}

static stage *stage_for(const char *name, oracle_mesh mesh, size_t bodies) {
    stage *s = must_allocate(1, sizeof *s);
    s->set.name = name;
    s->set.meshes = must_allocate(1, sizeof mesh);
    s->set.meshes[s->set.mesh_count++] = mesh;
    s->set.bodies = must_allocate(bodies, sizeof *s->set.bodies);
    s->set.body_count = bodies;
    return s;
}

stage *stage_of_mesh(const char *name, oracle_mesh mesh) {
    stage *s = stage_for(name, mesh, 1);
    s->set.bodies[0] = (oracle_body){s->set.meshes, detent_mat4_from_floats(NULL)};
    stage_finish(s);
    return s;
}

stage *stage_of_instances(const char *name, oracle_mesh mesh, size_t count) {
    stage *s = stage_for(name, mesh, count);
    test_random random = {count};
    double reach = 1.5 * sqrt((double)count);
    for (size_t i = 0; i < count; i++) {
        detent_transform transform = random_transform(&random, reach);
        transform.translation.y /= reach;
        transform.scale = dt_scale(dt_vec3(1, 1, 1), 0.4 + 0.4 * transform.scale.x);
        s->set.bodies[i] = (oracle_body){s->set.meshes, detent_mat4_from_transform(transform)};
    }
    stage_finish(s);
    return s;
}

void stage_destroy(stage *s) {
    set_destroy(&s->set);
    detent_settings_destroy(s->settings);
    detent_scratch_destroy(s->scratch);
    free(s);
}
