/* Objects: hierarchy, instances, filters, the scene's tree under change, and misuse. */
#include "support/probing.h"

static detent_object_info info_of(const rig *r, detent_object object) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(r->scene, object, &info));
    return info;
}

static uint64_t seen_above(const rig *r, double x, double z, const detent_filter *filter) {
    return rig_cast(r, dt_vec3(x, 1000, z), dt_vec3(0, -1, 0), filter).object.id;
}

static void a_subtree_follows_its_root(void **state) {
    rig *r = *state;
    detent_object root = rig_show(r, (detent_mesh){0}, pose_at(0, 0, 0));
    detent_object child = rig_child(r, root, r->cube, pose_at(2, 0, 0));
    detent_object grandchild = rig_child(r, child, r->cube, pose_at(2, 0, 0));
    const detent_transform poses[2] = {pose_at(3, 0, 0), pose_turned(pose_at(0, 0, 0), dt_axis(1), 90)};
    assert_ok(detent_objects_set_transforms(r->scene, (detent_object[]){grandchild, root}, poses, 2));
    assert_true(seen_above(r, 0, -5, NULL) == grandchild.id);
    detent_box bounds;
    assert_ok(detent_objects_bounds(r->scene, &root, 1, &bounds));
    assert_near3(bounds.min, dt_vec3(-0.5, -0.5, -5.5), 0);
    assert_near3(bounds.max, dt_vec3(0.5, 0.5, -1.5), 0);
    assert_ok(detent_object_set_flags(r->scene, root, DETENT_OBJECT_NO_TARGET));
    assert_true(seen_above(r, 0, -5, NULL) == 0);
    assert_true(seen_above(r, 0, -5, &DETENT_DESC(detent_filter, .non_targets = true)) == grandchild.id);
    assert_ok(detent_object_set_flags(r->scene, root, DETENT_OBJECT_HIDDEN));
    assert_true(seen_above(r, 0, -5, &DETENT_DESC(detent_filter, .non_targets = true)) == 0);
    assert_int_equal(detent_object_set_parent(r->scene, root, grandchild), DETENT_ERROR_CYCLE);
    assert_int_equal(detent_object_set_parent(r->scene, root, root), DETENT_ERROR_CYCLE);
    assert_ok(detent_object_set_parent(r->scene, child, (detent_object){0}));
    assert_true(seen_above(r, 5, 0, NULL) == grandchild.id);
    assert_ok(detent_objects_remove(r->scene, (detent_object[]){child, grandchild, child}, 3));
    assert_int_equal(detent_object_remove(r->scene, grandchild), DETENT_ERROR_STALE_HANDLE);
    assert_true(seen_above(r, 5, 0, NULL) == 0);
}

static void instances_are_addressable(void **state) {
    rig *r = *state;
    const detent_transform each[3] = {pose_at(2, 0, 0), pose_at(4, 0, 0), pose_at(6, 0, 0)};
    detent_object owner, first, last;
    assert_ok(detent_object_add(r->scene,
                                &DETENT_DESC(detent_object_desc, .mesh = r->cube, .host_id = 77,
                                             .instances = each, .instance_count = 3),
                                &owner));
    assert_ok(detent_object_instance(r->scene, owner, 0, &first));
    assert_ok(detent_object_instance(r->scene, owner, 2, &last));
    detent_ray_hit hit = rig_cast(r, dt_vec3(6, 9, 0), dt_vec3(0, -1, 0), NULL);
    assert_true(hit.object.id == last.id && hit.instance == 2 && hit.host_id == 77);
    assert_true(seen_above(r, 0, 0, NULL) == 0);
    assert_true(seen_above(r, 6, 0, &DETENT_DESC(detent_filter, .ignore = &owner, .ignore_count = 1)) == 0);
    assert_ok(detent_object_remove(r->scene, first));
    assert_true(info_of(r, last).instance == 0 && info_of(r, owner).instance_count == 2);
    assert_ok(detent_object_set_instances(r->scene, owner, each, 3));
    assert_true(seen_above(r, 2, 0, NULL) == last.id && seen_above(r, 6, 0, NULL) != 0);
    assert_ok(detent_object_set_layers(r->scene, owner, 4));
    assert_true(seen_above(r, 2, 0, &DETENT_DESC(detent_filter, .layers = 3)) == 0);
    assert_true(seen_above(r, 2, 0, &DETENT_DESC(detent_filter, .layers = 6)) == last.id);
    assert_ok(detent_object_set_mesh(r->scene, owner, (detent_mesh){0}, (detent_mesh){0}));
    assert_true(seen_above(r, 2, 0, NULL) == 0);
    assert_int_equal(detent_object_set_parent(r->scene, last, (detent_object){0}), DETENT_ERROR_INSTANCE);
    assert_int_equal(detent_object_add(r->scene, &DETENT_DESC(detent_object_desc, .parent = last), NULL),
                     DETENT_ERROR_INSTANCE);
    assert_ok(detent_object_set_instances(r->scene, owner, NULL, 0));
    assert_int_equal(detent_object_instance(r->scene, owner, 0, &first), DETENT_ERROR_INDEX);
}

static bool accepts_odd(void *user, detent_object object, uint64_t host_id) {
    (void)user;
    (void)object;
    return host_id % 2;
}

static void a_callback_filters_and_an_object_without_area_is_no_target(void **state) {
    rig *r = *state;
    const detent_transform poses[3] = {pose_at(0, 0, 0), pose_at(0, 2, 0),
                                       pose_scaled(pose_at(0, 4, 0), 1, 0, 0)};
    detent_object_desc descs[3];
    detent_object objects[3];
    for (size_t i = 0; i < 3; i++) {
        descs[i] = DETENT_DESC(detent_object_desc, .mesh = r->cube, .host_id = i + 1, .transform = &poses[i]);
    }
    assert_ok(detent_objects_add(r->scene, descs, 3, objects));
    assert_true(seen_above(r, 0, 0, NULL) == objects[1].id);
    assert_true(seen_above(r, 0, 0, &DETENT_DESC(detent_filter, .accept = accepts_odd)) == objects[0].id);
    detent_mat4 far_out = detent_mat4_from_transform(pose_scaled(pose_at(0, 4, 0), 1e300, 1, 1e300));
    assert_ok(detent_object_set_matrix(r->scene, objects[2], &far_out));
    assert_true(seen_above(r, 0, 0, NULL) == objects[1].id);
    assert_ok(detent_object_set_transform(r->scene, objects[2],
                                          &(detent_transform){{0, 4, 0}, {0, 0, 0, 2}, {1, 1, 1}}));
    assert_true(seen_above(r, 0, 0, NULL) == objects[2].id);
    assert_true(info_of(r, objects[2]).transform.rotation.w == 2);
}

static void an_object_scaled_flat_answers_and_hides(void **state) {
    rig *r = *state;
    const double thicknesses[] = {0, 1e-30, 1e-10, 1e-7, 1e-6};
    rig_cube(r, pose_at(-1, -2, -2));
    for (size_t i = 0; i < DT_COUNT(thicknesses); i++) {
        detent_object flattener =
            rig_show(r, (detent_mesh){0}, pose_scaled(pose_at(0, 0, 0), 8, thicknesses[i], 8));
        rig_child(r, flattener, r->cube, pose_turned(pose_at(0, 0, 0), dt_axis(2), 45));
        assert_offers(r, DETENT_ELEMENT_VERTEX, 8 * HALF_ROOT_2, 0, 4);
        assert_offers(r, DETENT_ELEMENT_EDGE, 8 * HALF_ROOT_2, 0, 1);
        detent_hit hit = rig_probe(r, DETENT_ELEMENT_FACE, 5.5, 0, 3.9);
        assert_near3(hit.point, dt_vec3(5.5, 0, 3.9), 1e-5);
        assert_near3(hit.normal, dt_axis(1), 1e-6);
        assert_no_hit(rig_probe(r, DETENT_ELEMENT_FACE, 5.5, 0, 4.001));
        assert_no_hit(rig_probe(r, DETENT_ELEMENT_VERTEX, -0.5, -1.5, -1.5));
        assert_ok(detent_object_remove(r->scene, flattener));
    }
    assert_offers(r, DETENT_ELEMENT_VERTEX, -0.5, -1.5, -1.5);
}

#define SIDE 24

/* Cubes come, go and jump between the squares of a board; a ray must find on each square what the board has.
 */
static void the_tree_survives_any_change(void **state) {
    rig *r = *state;
    detent_object board[SIDE * SIDE] = {{0}};
    test_random random = {9};
    for (int step = 0; step < 30000; step++) {
        size_t from = random_below(&random, DT_COUNT(board));
        size_t to = step % 2 ? random_below(&random, DT_COUNT(board)) : (from + 1) % DT_COUNT(board);
        size_t line = to / SIDE;
        detent_transform pose =
            pose_at(2.0 * (double)(to % SIDE), random_between(&random, 0, 3), 2.0 * (double)line);
        bool ebbing = step / 5000 % 2;
        if (board[from].id && random_below(&random, 4) < (ebbing ? 3u : 1u)) {
            assert_ok(detent_object_remove(r->scene, board[from]));
            board[from].id = 0;
        } else if (board[from].id && !board[to].id) {
            assert_ok(detent_object_set_transform(r->scene, board[from], &pose));
            board[to] = board[from];
            board[from].id = 0;
        } else if (!board[to].id && !ebbing) {
            board[to] = rig_cube(r, pose);
        }
        for (size_t square = 0; square < DT_COUNT(board) && step % 2500 == 2499; square++) {
            line = square / SIDE;
            assert_true(seen_above(r, 2.0 * (double)(square % SIDE), 2.0 * (double)line, NULL) ==
                        board[square].id);
        }
    }
}

/* A batch of many shifts as one body or is shuffled, and a single move then takes its first cube away. */
static void the_tree_follows_a_crowd(void **state) {
    rig *r = *state;
    detent_object cubes[400];
    detent_transform poses[DT_COUNT(cubes)];
    test_random random = {5};
    for (size_t i = 0; i < DT_COUNT(cubes); i++) {
        size_t line = i / 20;
        poses[i] = pose_at(2.0 * (double)(i % 20), 0, 2.0 * (double)line);
        cubes[i] = rig_cube(r, poses[i]);
    }
    for (int round = 0; round < 12; round++) {
        size_t count = round % 2 ? DT_COUNT(cubes) : 100;
        for (size_t i = 0; i < count; i++) {
            size_t other = round % 3 ? i : random_below(&random, i + 1);
            detent_transform pose = poses[i];
            pose.translation.x += 100;
            poses[i] = poses[other];
            poses[other] = pose;
        }
        assert_ok(detent_objects_set_transforms(r->scene, cubes, poses, count));
        poses[0].translation.z = -2.0 * (round + 1);
        assert_ok(detent_object_set_transform(r->scene, cubes[0], &poses[0]));
        for (size_t i = 0; i < DT_COUNT(cubes); i++) {
            assert_true(seen_above(r, poses[i].translation.x, poses[i].translation.z, NULL) == cubes[i].id);
        }
    }
}

static void no_ray_slips_through_a_vertex_or_a_seam(void **state) {
    rig *r = *state;
    test_random random = {4};
    oracle_mesh rock = mesh_rock(9);
    detent_transform pose = random_transform(&random, 1000);
    oracle_body body = {&rock, detent_mat4_from_transform(pose)};
    rig_show(r, rig_add_mesh(r, mesh_desc(&rock, false)), pose);
    for (size_t t = 0; t < 2 * rock.triangle_count; t++) {
        detent_vec3 target =
            dt_lerp(oracle_corner(&body, t / 2, 0), oracle_corner(&body, t / 2, 1), t % 2 ? 0.5 : 0);
        assert_near(rig_cast(r, pose.translation, dt_sub(target, pose.translation), NULL).distance, 1, 1e-9);
    }
    oracle_mesh_free(&rock);
}

static void run_in_reverse(void *user, detent_task task, void *work, size_t count) {
    *(size_t *)user += count;
    while (count > 0) {
        task(work, --count);
    }
}

static void preparing_keeps_to_its_budget_and_trimming_undoes_it(void **state) {
    (void)state;
    size_t tasks = 0;
    rig r;
    assert_ok(detent_scene_create(
        &DETENT_DESC(detent_scene_desc, .run_tasks = run_in_reverse, .task_user = &tasks), &r.scene));
    rig_take_mesh(&r, mesh_cube());
    rig_take_mesh(&r, mesh_terrain(100, 1, 1));
    size_t cold = detent_scene_memory(r.scene);
    /* The trees come first, and each call adds to them. Then the same budget surveys a sixteenth as much. */
    bool done = false;
    for (int call = 0; call < 5; call++) {
        size_t before = detent_scene_memory(r.scene);
        assert_ok(detent_scene_prepare(r.scene, 4000, &done));
        assert_true(!done && detent_scene_memory(r.scene) > before);
    }
    int calls = 0;
    for (; !done; calls++) {
        assert_ok(detent_scene_prepare(r.scene, 4000, &done));
    }
    assert_in_range(calls, 78, 82);
    assert_true(tasks > 0);
    size_t prepared = detent_scene_memory(r.scene);
    detent_scene_trim(r.scene);
    assert_int_equal(detent_scene_memory(r.scene), cold);
    /* What was trimmed is not taken for done. */
    do {
        assert_ok(detent_scene_prepare(r.scene, 4000, &done));
    } while (!done);
    assert_int_equal(detent_scene_memory(r.scene), prepared);
    detent_scene_destroy(r.scene);
}

#define assert_add_fails(code, ...) \
    assert_int_equal( \
        detent_objects_add(r->scene, \
                           (detent_object_desc[]){DETENT_DESC(detent_object_desc, .mesh = r->cube), \
                                                  DETENT_DESC(detent_object_desc, __VA_ARGS__)}, \
                           2, NULL), \
        code)

static void misuse_has_its_code_and_changes_nothing(void **state) {
    rig *r = *state;
    detent_transform moved = pose_at(9, 0, 0);
    detent_transform not_finite = pose_at(NAN, 0, 0);
    detent_mat4 matrix = detent_mat4_from_transform(not_finite);
    assert_add_fails(DETENT_ERROR_NOT_FINITE, .transform = &not_finite);
    assert_add_fails(DETENT_ERROR_NOT_FINITE, .matrix = &matrix);
    assert_add_fails(DETENT_ERROR_VALUE, .transform = &(detent_transform){.scale = {1, 1, 1}});
    assert_add_fails(DETENT_ERROR_VALUE, .transform = &moved, .matrix = &matrix);
    assert_add_fails(DETENT_ERROR_VALUE, .flags = 1u << 30);
    assert_add_fails(DETENT_ERROR_STALE_HANDLE, .parent = {r->cube.id});
    assert_add_fails(DETENT_ERROR_NULL, .instance_count = 1);
    assert_add_fails(DETENT_ERROR_LIMIT, .instances = &moved, .instance_count = DETENT_MAX_OBJECTS + 1);
    assert_true(seen_above(r, 0, 0, NULL) == 0);
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    assert_int_equal(detent_objects_set_transforms(r->scene, (detent_object[]){cube, cube},
                                                   (detent_transform[]){moved, not_finite}, 2),
                     DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_object_set_matrix(r->scene, cube, &matrix), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(detent_objects_remove(r->scene, (detent_object[]){cube, {0}}, 2),
                     DETENT_ERROR_STALE_HANDLE);
    assert_int_equal(detent_object_set_flags(r->scene, cube, 1u << 30), DETENT_ERROR_VALUE);
    assert_int_equal(detent_object_set_transform(NULL, cube, &moved), DETENT_ERROR_NULL);
    assert_int_equal(detent_object_get(r->scene, cube, &(detent_object_info){0}), DETENT_ERROR_STRUCT_SIZE);
    assert_int_equal(detent_scene_prepare(NULL, 0, NULL), DETENT_ERROR_NULL);
    assert_true(seen_above(r, 0, 0, NULL) == cube.id);
}

static void bad_rays_are_refused(void **state) {
    rig *r = *state;
    detent_scratch *scratch;
    bool blocked;
    assert_ok(detent_scratch_create(NULL, &scratch));
    detent_ray ray = {{0, 0, 0}, {0, 0, 0}, 0};
    assert_int_equal(detent_ray_any(r->scene, scratch, &ray, NULL, &blocked), DETENT_ERROR_SINGULAR);
    ray.direction.x = NAN;
    assert_int_equal(detent_ray_any(r->scene, scratch, &ray, NULL, &blocked), DETENT_ERROR_NOT_FINITE);
    ray.direction.x = 1;
    assert_int_equal(detent_ray_any(r->scene, NULL, &ray, NULL, &blocked), DETENT_ERROR_NULL);
    assert_int_equal(
        detent_ray_any(r->scene, scratch, &ray, &DETENT_DESC(detent_filter, .only_count = 1), &blocked),
        DETENT_ERROR_NULL);
    ray.max_distance = -1;
    assert_int_equal(detent_ray_any(r->scene, scratch, &ray, NULL, &blocked), DETENT_ERROR_VALUE);
    detent_scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_subtree_follows_its_root),
        RIG_TEST(instances_are_addressable),
        RIG_TEST(a_callback_filters_and_an_object_without_area_is_no_target),
        RIG_TEST(an_object_scaled_flat_answers_and_hides),
        RIG_TEST(the_tree_survives_any_change),
        RIG_TEST(the_tree_follows_a_crowd),
        RIG_TEST(no_ray_slips_through_a_vertex_or_a_seam),
        cmocka_unit_test(preparing_keeps_to_its_budget_and_trimming_undoes_it),
        RIG_TEST(misuse_has_its_code_and_changes_nothing),
        RIG_TEST(bad_rays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
