/* Input that would take a careless tree quadratic time or its whole stack. Quadratic here means hours. */
#include "support/probing.h"

#include <stdlib.h>

#ifndef MANY
#define MANY 60000
#endif
#define DEEP 10000

static const uint32_t kinds[] = {DETENT_ELEMENT_VERTEX,       DETENT_ELEMENT_EDGE_CENTER,
                                 DETENT_ELEMENT_EDGE,         DETENT_ELEMENT_FACE,
                                 DETENT_ELEMENT_FACE_CENTER,  DETENT_ELEMENT_CIRCLE_CENTER,
                                 DETENT_ELEMENT_PERPENDICULAR};

static uint32_t kinds_that_answer(rig *r, double x, double y) {
    uint32_t found = 0;
    for (size_t i = 0; i < DT_COUNT(kinds); i++) {
        found |= rig_probe(r, kinds[i], x, y, 0).element;
    }
    return found;
}

static void coincident_triangles(void **state) {
    rig *r = *state;
    rig_look_front(r);
    oracle_mesh mesh = mesh_allocate(3 * (size_t)MANY, MANY);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        mesh_put_vertex(&mesh, v, dt_vec3(0.2 * (v % 3 == 1), 0.2 * (v % 3 == 2), 0));
        mesh.indices[v] = (uint32_t)v;
    }
    detent_mesh pile = rig_take_mesh(r, mesh);
    rig_show(r, pile, pose_at(0, 0, 0));
    assert_int_equal(kinds_that_answer(r, 0.05, 0.05),
                     15 | DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_PERPENDICULAR);
    assert_int_equal(rig_count(r, pile).edges, 3);
    rig_cube(r, pose_scaled(pose_at(2, 3, 2), 20, 20, 1));
    assert_int_equal(kinds_that_answer(r, 0.05, 0.05), DETENT_ELEMENT_FACE);
}

static void coincident_points_and_nothing_finite(void **state) {
    rig *r = *state;
    float *positions = must_allocate(3 * (size_t)MANY, sizeof(float));
    detent_mesh_desc desc = {.topology = DETENT_POINTS, .positions = positions, .vertex_count = MANY};
    detent_mesh points = rig_add_mesh(r, desc);
    rig_show(r, points, pose_at(0, 0, 0));
    for (size_t i = 0; i < 3 * (size_t)MANY; i++) {
        positions[i] = i % 2 ? NAN : 3e38f;
    }
    rig_show(r, rig_add_mesh(r, desc), pose_at(0, 0, 0));
    free(positions);
    assert_int_equal(kinds_that_answer(r, 0, 0), DETENT_ELEMENT_VERTEX);
    assert_int_equal(rig_count(r, points).vertices, 1);
    assert_ok(detent_scene_prepare(r->scene, 0, NULL));
}

static void a_flat_fan_of_slivers(void **state) {
    rig *r = *state;
    rig_look_front(r);
    oracle_mesh mesh = mesh_allocate(MANY + 1, MANY);
    for (size_t i = 0; i < MANY; i++) {
        mesh_put_vertex(
            &mesh, i + 1,
            dt_vec3(5 * cos(2 * DT_PI * (double)i / MANY), 5 * sin(2 * DT_PI * (double)i / MANY), 0));
        mesh_put_triangle(&mesh, i, 0, i + 1, (i + 1) % MANY + 1);
    }
    rig_show(r, rig_take_mesh(r, mesh), pose_at(0, 0, 0));
    uint32_t edges = DETENT_ELEMENT_EDGE | DETENT_ELEMENT_EDGE_CENTER;
    assert_int_equal(kinds_that_answer(r, 0.01, 0) & (edges | DETENT_ELEMENT_VERTEX), DETENT_ELEMENT_VERTEX);
    assert_int_equal(kinds_that_answer(r, 3.5, 3.5) & edges, edges);
    rig_show(r, rig_take_mesh(r, mesh_rock(16)), pose_scaled(pose_at(1.5, 1.5, -1), 0.3, 0.3, 0.3));
    assert_int_equal(kinds_that_answer(r, 1.5, 1.5), DETENT_ELEMENT_FACE);
}

/* Each hundred points are nearer to the origin than the hundred before, down to the smallest floats. */
static void detail_at_every_scale(void **state) {
    rig *r = *state;
    rig_look_front(r);
    float *positions = must_allocate(3 * (size_t)MANY, sizeof(float));
    for (size_t i = 0; i < MANY; i++) {
        positions[3 * i] = (float)pow(2, 3 - 150.0 * (double)i / MANY);
    }
    rig_show(
        r,
        rig_add_mesh(
            r, (detent_mesh_desc){.topology = DETENT_POINTS, .positions = positions, .vertex_count = MANY}),
        pose_at(0, 0, 0));
    free(positions);
    assert_ok(detent_scene_prepare(r->scene, 0, NULL));
    assert_offers(r, DETENT_ELEMENT_VERTEX, 8, 0, 0);
    assert_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, -0.1, 0, 0), DETENT_ELEMENT_VERTEX, 0, 0, 0);
}

static void a_hierarchy_ten_thousand_deep(void **state) {
    rig *r = *state;
    detent_object *chain = must_allocate(DEEP, sizeof *chain);
    detent_transform *poses = must_allocate(DEEP, sizeof *poses);
    detent_object apart = rig_cube(r, pose_at(0, 3, 0));
    for (size_t i = 0; i < DEEP; i++) {
        chain[i] = rig_child(r, i ? chain[i - 1] : (detent_object){0}, r->cube, pose_at(0, 0, 0));
        poses[i] = pose_at(i == 0, 0, 0);
    }
    assert_ok(detent_objects_set_transforms(r->scene, chain, poses, DEEP));
    assert_int_equal(detent_object_set_parent(r->scene, chain[0], chain[DEEP - 1]), DETENT_ERROR_CYCLE);
    assert_offers(r, DETENT_ELEMENT_ORIGIN, 1, 0, 0);
    detent_box bounds;
    assert_ok(detent_objects_bounds(r->scene, chain, DEEP, &bounds));
    assert_near3(bounds.max, dt_vec3(1.5, 0.5, 0.5), 0);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    detent_probe_desc desc = {.aim = rig_pixel(r, dt_vec3(1.5, 0.5, 0.5)),
                              .filter = &DETENT_DESC(detent_filter, .ignore = &apart, .ignore_count = 1)};
    assert_hit(rig_probe_with(r, desc), DETENT_ELEMENT_VERTEX, 1.5, 0.5, 0.5);
    apart = chain[0];
    assert_no_hit(rig_probe_with(r, desc));
    assert_ok(detent_object_remove(r->scene, chain[0]));
    assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, 1.5, 0.5, 0.5));
    free(poses);
    free(chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(coincident_triangles),          RIG_TEST(coincident_points_and_nothing_finite),
        RIG_TEST(a_flat_fan_of_slivers),         RIG_TEST(detail_at_every_scale),
        RIG_TEST(a_hierarchy_ten_thousand_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
