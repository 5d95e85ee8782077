/* Whole drag updates. */
#include "measures.h"

#include <stdlib.h>

#define COLD_STEPS 300

detent_context *context_for(detent_scene *scene, uint32_t elements) {
    detent_context *context;
    MUST(detent_context_create(&DETENT_DESC(detent_context_desc, .scene = scene), &context));
    MUST(detent_settings_set_bool(detent_context_settings(context), "enabled", true));
    MUST(detent_settings_set_elements(detent_context_settings(context), elements));
    return context;
}

detent_mesh begin_with_cube(const stage *s, detent_scene *scene, detent_context *context,
                            detent_object *object) {
    oracle_mesh cube = mesh_cube();
    detent_mesh_desc desc = mesh_desc(&cube, false);
    detent_mesh mesh;
    MUST(detent_mesh_add(scene, &desc, &mesh));
    oracle_mesh_free(&cube);
    MUST(detent_mesh_set_sockets(scene, mesh, &(detent_socket){"top", {0, 0.5, 0}, {0, 0, 0, 1}}, 1));
    detent_mat4 camera;
    MUST(detent_mat4_invert(s->view.view, &camera));
    detent_transform transform = detent_transform_identity();
    transform.translation = s->base;
    transform.scale =
        dt_scale(transform.scale, dt_distance(s->base, detent_mat4_point(camera, dt_vec3(0, 0, 0))) / 100);
    MUST(detent_object_add(scene, &DETENT_DESC(detent_object_desc, .mesh = mesh, .transform = &transform),
                           object));
    MUST(detent_drag_begin(context, &DETENT_DESC(detent_drag_desc, .view = &s->view, .objects = object,
                                                 .object_count = 1, .pointer = s->pointers[0])));
    return mesh;
}

double time_cold_drag(const stage *s) {
    double times[COLD_STEPS][REPEATS];
    for (size_t round = 0; round < REPEATS; round++) {
        detent_scene *scene = stage_scene(s, NULL, true, NULL);
        detent_context *context = context_for(scene, FOUR_KINDS);
        detent_object object;
        begin_with_cube(s, scene, context, &object);
        for (size_t step = 0; step < COLD_STEPS; step++) {
            double share = (double)step / COLD_STEPS;
            double start = seconds();
            MUST(detent_drag_update(context, dt_vec2(s->view.width * (0.25 + 0.6 * share),
                                                     s->view.height * (0.7 - 0.45 * share))));
            times[step][round] = seconds() - start;
        }
        detent_context_destroy(context);
        detent_scene_destroy(scene);
    }
    double slowest = 0;
    for (size_t step = 1; step < COLD_STEPS; step++) {
        slowest = dt_max(slowest, median(times[step], REPEATS));
    }
    return slowest;
}

static double time_selection(const stage *s, detent_context *context, const detent_object *objects,
                             size_t count) {
    MUST(detent_drag_begin(context, &DETENT_DESC(detent_drag_desc, .view = &s->view, .objects = objects,
                                                 .object_count = count, .pointer = s->pointers[0])));
    double times[3 * REPEATS];
    for (size_t step = 0; step < DT_COUNT(times); step++) {
        double start = seconds();
        MUST(detent_drag_update_by(context, dt_vec2(3, 1)));
        MUST(detent_drag_apply(context));
        times[step] = seconds() - start;
    }
    MUST(detent_drag_cancel(context));
    MUST(detent_drag_apply(context));
    return median(times, DT_COUNT(times));
}

pairing measure_drag_growth(const stage *s) {
    detent_object *objects = must_allocate(s->set.body_count, sizeof *objects);
    detent_scene *scene = stage_scene(s, NULL, true, objects);
    detent_context *context = context_for(scene, FOUR_KINDS);
    double few = time_selection(s, context, objects, 1000);
    double many = time_selection(s, context, objects, 10000);
    detent_context_destroy(context);
    detent_scene_destroy(scene);
    free(objects);
    return (pairing){many, few};
}
