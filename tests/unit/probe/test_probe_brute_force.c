/* The probe and the rays against brute force, on random scenes. */
#include "support/check.h"
#include "support/random_world.h"

#include <string.h>

#ifndef WORLDS
#define WORLDS 24
#endif

static detent_hit assert_agrees(const random_world *world, const oracle_query *query, const detent_view *view,
                                const detent_filter *filter, double tolerance) {
    detent_hit hit;
    assert_ok(random_world_probe(world, query, view, filter, &hit));
    oracle_answer expected = oracle_probe(query);
    assert_int_equal(hit.element, expected.element);
    assert_near3(hit.point, expected.point, tolerance);
    if (!query->in_world) { /* Around the base, the nearest point is often on an edge that two faces share. */
        assert_near3(hit.normal, expected.normal, 100 * tolerance);
    } else if (hit.element == DETENT_ELEMENT_FACE) {
        assert_near(dt_length(hit.normal), 1, 1e-12);
        assert_true(dt_dot(hit.normal, dt_sub(query->base, hit.point)) >= 0);
    }
    return hit;
}

static void probes_agree_around(detent_vec3 center, uint64_t first_seed, double tolerance) {
    uint32_t kinds_seen = 0;
    for (uint64_t seed = first_seed; seed < first_seed + WORLDS; seed++) {
        test_random random = {seed};
        random_world world;
        assert_ok(random_world_create(&world, &random, center, NULL));
        for (int i = 0; i < 40; i++) {
            oracle_query query = random_world_query(&world, &random);
            detent_hit hit = assert_agrees(&world, &query, NULL, NULL, tolerance);
            kinds_seen |= hit.element;
            assert_true(!hit.element || hit.object.id == world.objects[oracle_probe(&query).body].id);
        }
        random_world_destroy(&world);
    }
    assert_int_equal(kinds_seen, 15 | DETENT_ELEMENT_PERPENDICULAR | DETENT_ELEMENT_BOUNDS);
}

static void probe_is_brute_force(void **state) {
    (void)state;
    probes_agree_around(dt_vec3(0, 0, 0), 0, 1e-8);
}

static void also_far_from_the_origin(void **state) {
    (void)state;
    probes_agree_around(dt_vec3(3e5, -2e5, 1e5), 100000, 1e-6);
}

/* The same camera as another engine would give it. */
static detent_view in_other_conventions(detent_view view, uint32_t choice) {
    view.depth = (detent_depth)(choice % 3);
    view.clip_y_down = choice / 3 % 2;
    view.ui_scale = 2;
    double *p = view.projection.m;
    for (int column = 0; column < 16; column += 4) {
        double z = p[column + 2];
        double w = p[column + 3];
        p[column + 2] = view.depth == DETENT_DEPTH_GL         ? z
                        : view.depth == DETENT_DEPTH_REVERSED ? (w - z) / 2
                                                              : (w + z) / 2;
        p[column + 1] *= view.clip_y_down ? -1 : 1;
    }
    for (int i = 0; i < 4 && choice / 6; i++) { /* Left-handed: the camera looks along +z. */
        view.view.m[4 * i + 2] *= -1;
        p[8 + i] *= -1;
    }
    return view;
}

static void every_convention_gives_the_same(void **state) {
    (void)state;
    test_random random = {7};
    random_world world;
    assert_ok(random_world_create(&world, &random, dt_vec3(5, 0, 0), NULL));
    for (uint32_t i = 0; i < 240; i++) {
        oracle_query query = random_world_query(&world, &random);
        detent_view view = in_other_conventions(query.view, i % 12);
        assert_agrees(&world, &query, &view, NULL, 1e-8);
    }
    random_world_destroy(&world);
}

static void what_is_ignored_neither_answers_nor_hides(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        test_random random = {seed + 200000};
        random_world world;
        assert_ok(random_world_create(&world, &random, dt_vec3(0, 0, 0), NULL));
        size_t kept = world.body_count / 3;
        detent_filter ignoring = DETENT_DESC(detent_filter, .ignore = world.objects + kept,
                                             .ignore_count = world.body_count - kept);
        detent_filter only =
            DETENT_DESC(detent_filter, .only = world.objects + kept, .only_count = world.body_count - kept);
        for (int i = 0; i < 10; i++) {
            oracle_query query = random_world_query(&world, &random);
            query.body_count = kept;
            assert_agrees(&world, &query, NULL, &ignoring, 1e-8);
            query.bodies += kept;
            query.body_count = world.body_count - kept;
            assert_agrees(&world, &query, NULL, &only, 1e-8);
        }
        random_world_destroy(&world);
    }
}

static void assert_same_bits(const detent_hit *a, const detent_hit *b) {
    assert_int_equal(a->element, b->element);
    assert_memory_equal(&a->point, &b->point, sizeof a->point);
    assert_memory_equal(&a->normal, &b->normal, sizeof a->normal);
    assert_true(a->object.id == b->object.id && a->primitive == b->primitive);
    assert_memory_equal(a->vertices, b->vertices, sizeof a->vertices);
}

static void no_answer_depends_on_the_state_of_the_trees(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        test_random random = {seed + 300000};
        random_world world;
        assert_ok(random_world_create(&world, &random, dt_vec3(0, 0, 0), NULL));
        for (int i = 0; i < 25; i++) {
            oracle_query query = random_world_query(&world, &random);
            detent_hit cold, warm, prepared;
            detent_scene_trim(world.scene);
            assert_ok(random_world_probe(&world, &query, NULL, NULL, &cold));
            assert_ok(random_world_probe(&world, &query, NULL, NULL, &warm));
            assert_ok(detent_scene_prepare(world.scene, 0, NULL));
            for (size_t m = 0, count; m < WORLD_MESHES; m++) { /* This builds the whole topology. */
                detent_result result = detent_mesh_face(world.scene, world.handles[m], 0, NULL, 0, &count);
                assert_true(result == DETENT_OK || result == DETENT_ERROR_INDEX);
            }
            assert_ok(random_world_probe(&world, &query, NULL, NULL, &prepared));
            assert_same_bits(&cold, &warm);
            assert_same_bits(&cold, &prepared);
        }
        random_world_destroy(&world);
    }
}

static void a_deformed_mesh_answers_in_its_new_shape(void **state) {
    (void)state;
    test_random random = {11};
    random_world world;
    assert_ok(random_world_create(&world, &random, dt_vec3(0, 0, 0), NULL));
    for (int i = 0; i < 200; i++) {
        for (size_t m = 0; m < 5 && i % 50 == 25; m++) {
            oracle_mesh *mesh = &world.meshes[m];
            for (size_t v = 0; v < mesh->vertex_count; v++) {
                float *p = &mesh->positions[3 * v];
                p[1] = isfinite(p[1]) ? p[1] + 0.4f * sinf(3 * p[0] + (float)i) * cosf(2 * p[2]) : 0.5f;
            }
            oracle_mesh_measure(mesh);
            assert_ok(
                detent_mesh_deform(world.scene, world.handles[m], mesh->positions, mesh->vertex_count, 0));
        }
        oracle_query query = random_world_query(&world, &random);
        assert_agrees(&world, &query, NULL, NULL, 1e-8);
    }
    random_world_destroy(&world);
}

static void rays_are_brute_force(void **state) {
    (void)state;
    int hits = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        test_random random = {seed + 400000};
        random_world world;
        assert_ok(random_world_create(&world, &random, dt_vec3(0, 0, 0), NULL));
        for (int i = 0; i < 20; i++) {
            detent_vec3 toward = random_world_query(&world, &random).base;
            detent_vec3 direction = i % 4 ? random_vec3(&random, -3, 3) : dt_axis(i % 3);
            detent_ray ray = {dt_add_scaled(toward, direction, -2), direction, i % 3 ? 0 : 2};
            oracle_answer expected;
            double distance = oracle_ray(world.bodies, world.body_count, &ray, &expected);
            detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
            bool blocked;
            assert_ok(detent_ray_closest(world.scene, world.scratch, &ray, NULL, &hit));
            assert_ok(detent_ray_any(world.scene, world.scratch, &ray, NULL, &blocked));
            assert_int_equal(blocked, distance < HUGE_VAL);
            assert_true(hit.object.id == (blocked ? world.objects[expected.body].id : 0));
            assert_near(hit.distance, blocked ? distance : 0, 1e-9);
            assert_near3(hit.point, expected.point, 1e-9);
            assert_near3(hit.normal, expected.normal, 1e-9);
            assert_true(!blocked || world.bodies[expected.body].mesh->kinds ||
                        hit.primitive == expected.triangle);
            hits += blocked;
        }
        random_world_destroy(&world);
    }
    assert_true(hits > 5 * WORLDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(probe_is_brute_force),
        cmocka_unit_test(also_far_from_the_origin),
        cmocka_unit_test(every_convention_gives_the_same),
        cmocka_unit_test(what_is_ignored_neither_answers_nor_hides),
        cmocka_unit_test(no_answer_depends_on_the_state_of_the_trees),
        cmocka_unit_test(a_deformed_mesh_answers_in_its_new_shape),
        cmocka_unit_test(rays_are_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
