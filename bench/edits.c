/* The first centres of a large mesh, and those after one of its vertices has moved. */
#include "measures.h"

#include <string.h>

#define ATTEMPTS 9

static double time_probe(const stage *s, const detent_scene *scene, detent_element element, size_t pointer) {
    double start = seconds();
    stage_probe(s, scene, element, s->pointers[pointer]);
    return seconds() - start;
}

static double time_first(const stage *s, detent_scene *scene, detent_element element) {
    double times[ATTEMPTS];
    for (size_t i = 0; i < ATTEMPTS; i++) {
        detent_scene_trim(scene);
        times[i] = time_probe(s, scene, element, i);
    }
    return median(times, ATTEMPTS);
}

/* Lifts the vertex under a pointer a little, and probes there for a face centre. */
static double time_moved_vertex(const stage *s, detent_scene *scene, detent_mesh mesh, float *positions) {
    double times[ATTEMPTS];
    for (size_t i = 0; i < ATTEMPTS; i++) {
        uint32_t vertex = stage_probe(s, scene, DETENT_ELEMENT_VERTEX, s->pointers[i]).vertices[0];
        time_probe(s, scene, DETENT_ELEMENT_FACE_CENTER, i);
        positions[3 * (size_t)vertex + 1] += 0.01f;
        double start = seconds();
        MUST(detent_mesh_move_vertices(scene, mesh, positions, 0, &vertex, 1));
        times[i] = seconds() - start + time_probe(s, scene, DETENT_ELEMENT_FACE_CENTER, i);
    }
    return median(times, ATTEMPTS);
}

void measure_first_centers(const stage *s, double peer_build, report *r) {
    detent_object object;
    detent_object_info info = DETENT_INIT(detent_object_info);
    detent_scene *scene = stage_scene(s, NULL, false, &object);
    MUST(detent_object_get(scene, object, &info));
    r->figures[FIRST_FACE_CENTER] = (pairing){time_first(s, scene, DETENT_ELEMENT_FACE_CENTER), peer_build};
    r->figures[FIRST_CIRCLE_CENTER] =
        (pairing){time_first(s, scene, DETENT_ELEMENT_CIRCLE_CENTER), peer_build};

    oracle_mesh copy = mesh_allocate(s->set.meshes->vertex_count, 0);
    memcpy(copy.positions, s->set.meshes->positions, 3 * sizeof(float) * copy.vertex_count);
    r->figures[MOVED_VERTEX] = (pairing){time_moved_vertex(s, scene, info.mesh, copy.positions), peer_build};
    oracle_mesh_free(&copy);

    detent_scene_trim(scene);
    double start = seconds();
    MUST(detent_scene_prepare(scene, 0, NULL));
    r->figures[PREPARE_ALL] = (pairing){seconds() - start, peer_build};
    detent_scene_destroy(scene);
}
