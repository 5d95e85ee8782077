/* First snaps, warm probes and rays. */
#include "measures.h"

#include <stdlib.h>

double time_first_snap(const stage *s, bool borrow, size_t pointer) {
    double start = seconds();
    detent_scene *scene = stage_scene(s, NULL, borrow, NULL);
    detent_hit hit = stage_probe(s, scene, FOUR_KINDS, s->pointers[pointer]);
    double time = seconds() - start;
    MUST(hit.element ? DETENT_OK : DETENT_ERROR_VALUE);
    detent_scene_destroy(scene);
    return time;
}

static double time_fastest_build(const stage *s) {
    double start = seconds();
    peer *p = peer_create(s, PEER_LOW);
    double time = seconds() - start;
    peer_destroy(p);
    return time;
}

void measure_first_snaps(const stage *s, pairing *borrowed, pairing *copied) {
    double times[3][REPEATS];
    for (size_t i = 0; i < REPEATS; i++) {
        times[0][i] = time_first_snap(s, true, i);
        times[1][i] = time_first_snap(s, false, i);
        times[2][i] = time_fastest_build(s);
    }
    *borrowed = (pairing){median(times[0], REPEATS), median(times[2], REPEATS)};
    *copied = (pairing){median(times[1], REPEATS), borrowed->theirs};
}

double time_probes(const stage *s, const detent_scene *scene, uint32_t elements) {
    double start = seconds();
    for (size_t i = 0; i < POINTERS; i++) {
        stage_probe(s, scene, elements, s->pointers[i]);
    }
    return (seconds() - start) / POINTERS;
}

pairing measure_vertex_probes(const stage *s, const detent_scene *scene, const peer *p) {
    double times[2][3 * REPEATS];
    for (size_t round = 0; round < DT_COUNT(times[0]); round++) {
        times[0][round] = time_probes(s, scene, DETENT_ELEMENT_VERTEX);
        double start = seconds();
        for (size_t i = 0; i < POINTERS; i++) {
            peer_ring_probe(p, s->pointers[i], &(detent_vec3){0, 0, 0});
        }
        times[1][round] = (seconds() - start) / POINTERS;
    }
    return (pairing){median(times[0], DT_COUNT(times[0])), median(times[1], DT_COUNT(times[1]))};
}

pairing measure_rays(const stage *s, const detent_scene *scene, const peer *p) {
    detent_ray *rays = must_allocate(POINTERS, sizeof *rays);
    for (size_t i = 0; i < POINTERS; i++) {
        MUST(detent_view_ray(&s->view, s->pointers[i], &rays[i]));
    }
    double times[2][7 * REPEATS];
    for (size_t round = 0; round < DT_COUNT(times[0]); round++) {
        detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
        double start = seconds();
        for (size_t i = 0; i < POINTERS; i++) {
            MUST(detent_ray_closest(scene, s->scratch, &rays[i], NULL, &hit));
        }
        double middle = seconds();
        for (size_t i = 0; i < POINTERS; i++) {
            peer_ray(p, &rays[i]);
        }
        times[1][round] = (seconds() - middle) / POINTERS;
        times[0][round] = (middle - start) / POINTERS;
    }
    free(rays);
    return (pairing){median(times[0], DT_COUNT(times[0])), median(times[1], DT_COUNT(times[1]))};
}

void measure_peer(const stage *s, const detent_scene *scene, scene_row *row) {
    row->peer_build = dt_min(time_fastest_build(s), time_fastest_build(s));
    if (s->view.projection.m[11] == 0) { /* The ring's rays start at an eye. */
        return;
    }
    peer *p = peer_create(s, PEER_MEDIUM);
    size_t right = 0;
    double times[POINTERS / 4];
    for (size_t i = 0; i < DT_COUNT(times); i++) {
        detent_hit hit = stage_probe(s, scene, DETENT_ELEMENT_VERTEX, s->pointers[i]);
        detent_vec3 point;
        bool found = peer_ring_probe(p, s->pointers[i], &point);
        right += found == (hit.element != DETENT_ELEMENT_NONE) &&
                 (!found || dt_distance(point, hit.point) <= 1e-7 * dt_distance(s->box.min, s->box.max));
    }
    for (size_t i = 0; i < DT_COUNT(times); i++) {
        double start = seconds();
        peer_ring_probe(p, s->pointers[i], &(detent_vec3){0, 0, 0});
        times[i] = seconds() - start;
    }
    size_t count = DT_COUNT(times);
    row->ring = median(times, count);
    row->ring_right = (double)right / (double)count;
    peer_destroy(p);
}

void check_against_brute_force(const stage *s, const detent_scene *scene, size_t samples, report *r) {
    static const uint32_t sets[] = {
        FOUR_KINDS,          DETENT_ELEMENT_EDGE,          DETENT_ELEMENT_EDGE_CENTER,
        DETENT_ELEMENT_FACE, DETENT_ELEMENT_PERPENDICULAR, DETENT_ELEMENT_BOUNDS};
    for (size_t i = 0; i < samples; i++) {
        oracle_query query = {.bodies = s->set.bodies,
                              .body_count = s->set.body_count,
                              .view = s->view,
                              .aim = s->pointers[i],
                              .base = s->base,
                              .radius = RADIUS,
                              .elements = sets[i % DT_COUNT(sets)]};
        oracle_answer expected = oracle_probe(&query);
        detent_hit hit = stage_probe(s, scene, query.elements, query.aim);
        r->checked++;
        if (hit.element != expected.element ||
            dt_distance(hit.point, expected.point) > 1e-7 * dt_distance(s->box.min, s->box.max)) {
            NOTE("  WRONG at pixel (%.17g, %.17g) with elements %u", query.aim.x, query.aim.y,
                 query.elements);
            r->wrong++;
        }
    }
}
