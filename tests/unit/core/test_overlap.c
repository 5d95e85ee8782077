/* detent_overlaps(), on closed, open and flat meshes. */
#include "support/meshes.h"
#include "support/probing.h"
#include "support/ration.h"

static size_t overlaps(rig *r, detent_overlap_desc desc, detent_object *objects, size_t capacity) {
    detent_scratch *scratch;
    size_t count = 0;
    desc.size = sizeof desc;
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent_overlaps(r->scene, scratch, &desc, objects, capacity, &count));
    detent_scratch_destroy(scratch);
    return count;
}

static bool overlaps_at(rig *r, detent_object object, detent_transform pose, double tolerance) {
    dt_affine affine = detent__affine_from_transform(&pose);
    detent_mat4 world = detent__affine_to_mat4(&affine);
    return overlaps(r, (detent_overlap_desc){.object = object, .world = &world, .tolerance = tolerance}, NULL,
                    0);
}

static void touching_is_no_overlap_but_a_copy_is(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(0, 0, 0));
    detent_object cube = rig_cube(r, pose_at(9, 0, 0));
    assert_false(overlaps_at(r, cube, pose_at(1, 0, 0), 0));
    assert_false(overlaps_at(r, cube, pose_at(0.3, 1, 0.2), 0));
    assert_true(overlaps_at(r, cube, pose_at(0, 0, 0), 0.1));
    assert_true(overlaps_at(r, cube, pose_scaled(pose_at(0, 0, 0), -1, 1, 1), 0.1));
    assert_true(overlaps_at(r, cube, pose_at(0.98, 0, 0), 0.01));
    assert_false(overlaps_at(r, cube, pose_at(0.98, 0, 0), 0.03));
    assert_true(overlaps_at(r, cube, pose_scaled(pose_at(0.1, 0, 0), 0.2, 0.2, 0.2), 0.01));
    assert_true(overlaps_at(r, cube, pose_scaled(pose_at(0.1, 0, 0), 5, 5, 5), 0.01));
}

static void flat_floors_overlap_only_where_they_share_area(void **state) {
    rig *r = *state;
    rig_floor(r);
    detent_object floor = rig_floor(r);
    assert_true(overlaps_at(r, floor, pose_at(0, 0, 0), 0.1));
    assert_true(overlaps_at(r, floor, pose_at(39.8, 0, 0), 0.1));
    assert_false(overlaps_at(r, floor, pose_at(39.95, 0, 0), 0.1));
    assert_false(overlaps_at(r, floor, pose_at(0, 0.01, 0), 0.1));
    detent_object cube = rig_cube(r, pose_at(0, 9, 0));
    assert_false(overlaps_at(r, cube, pose_at(0, 0.5, 0), 0));
    assert_false(overlaps_at(r, cube, pose_at(0, 0.45, 0), 0.1));
    assert_true(overlaps_at(r, cube, pose_at(0, 0.35, 0), 0.1));
}

static void the_depth_does_not_depend_on_the_size_of_triangles(void **state) {
    rig *r = *state;
    oracle_mesh ground = mesh_terrain(100, 2, 0);
    oracle_mesh rock = mesh_rock(40);
    detent_mesh meshes[2];
    for (int i = 0; i < 2; i++) {
        detent_mesh_desc desc = mesh_desc(i ? &rock : &ground, false);
        assert_ok(detent_mesh_add(r->scene, &desc, &meshes[i]));
    }
    rig_child(r, (detent_object){0}, meshes[0], pose_at(0, 0, 0));
    detent_object boulder = rig_child(r, (detent_object){0}, meshes[1], pose_at(0, 0, 0));
    detent_box box;
    assert_ok(detent_objects_bounds(r->scene, &boulder, 1, &box));
    assert_true(overlaps_at(r, boulder, pose_at(0, -box.min.y - 0.25, 0), 0.2));
    assert_false(overlaps_at(r, boulder, pose_at(0, -box.min.y - 0.15, 0), 0.2));
    oracle_mesh_free(&ground);
    oracle_mesh_free(&rock);
}

static void a_surface_that_crosses_along_its_own_edges_overlaps(void **state) {
    rig *r = *state;
    oracle_mesh sheet = mesh_terrain(2, 2, 0);
    detent_mesh_desc desc = mesh_desc(&sheet, false);
    detent_mesh mesh;
    assert_ok(detent_mesh_add(r->scene, &desc, &mesh));
    oracle_mesh_free(&sheet);
    rig_floor(r);
    detent_object wall = rig_child(r, (detent_object){0}, mesh, pose_at(0, 9, 0));
    assert_true(overlaps_at(r, wall, pose_turned(pose_at(3, 0, 7), dt_axis(0), 90), 0.1));
    assert_false(overlaps_at(r, wall, pose_turned(pose_at(3, 1, 7), dt_axis(0), 90), 0));
    assert_false(overlaps_at(r, wall, pose_turned(pose_at(3, -1, 7), dt_axis(0), 90), 0));
}

/* How far two boxes must part along the best of their fifteen separating axes. Negative if they are apart. */
static double depth_of_boxes(const dt_affine *a, const dt_affine *b) {
    double least = HUGE_VAL;
    for (int i = 0; i < 15; i++) {
        const dt_affine *owner = i < 12 ? a : b;
        detent_vec3 axis =
            dt_normalize(i < 9 ? dt_cross(a->axis[i / 3], b->axis[i % 3]) : owner->axis[i % 3]);
        double reach = dt_dot(dt_add(dt_abs(dt_affine_pull(a, axis)), dt_abs(dt_affine_pull(b, axis))),
                              dt_vec3(0.5, 0.5, 0.5));
        least = dt_min(least, reach - fabs(dt_dot(axis, dt_sub(a->origin, b->origin))));
    }
    return least;
}

static void random_boxes_agree_with_their_separating_axes(void **state) {
    rig *r = *state;
    test_random random = {12};
    detent_object fixed = rig_cube(r, pose_at(0, 0, 0));
    detent_object loose = rig_cube(r, pose_at(0, 0, 0));
    int deep = 0;
    int apart = 0;
    for (int i = 0; i < 1000; i++) {
        detent_transform one = random_transform(&random, 1.2);
        detent_transform other = random_transform(&random, 1.2);
        assert_ok(detent_object_set_transform(r->scene, fixed, &one));
        dt_affine a = detent__affine_from_transform(&one);
        dt_affine b = detent__affine_from_transform(&other);
        double depth = depth_of_boxes(&a, &b);
        assert_int_equal(overlaps_at(r, loose, other, 0), depth > 0);
        assert_true(depth <= 0.101 || overlaps_at(r, loose, other, 0.1));
        deep += depth > 0.101;
        apart += depth < 0;
    }
    assert_true(deep > 100 && apart > 100);
}

static bool an_edge_pierces(const oracle_body *edges, const oracle_body *faces) {
    for (size_t i = 0; i < 3 * edges->mesh->triangle_count; i++) {
        detent_ray ray = {.origin = oracle_corner(edges, i / 3, i % 3)};
        ray.direction = dt_sub(oracle_corner(edges, i / 3, (i + 1) % 3), ray.origin);
        if (oracle_ray(faces, 1, &ray, &(oracle_answer){0}) < 1) {
            return true;
        }
    }
    return false;
}

/* Long slanting triangles have boxes that hold much of the other mesh. */
static void slivers_and_a_fine_mesh_meet_as_brute_force_has_it(void **state) {
    rig *r = *state;
    test_random random = {11};
    oracle_mesh meshes[2] = {mesh_soup(&random, 6, 1), mesh_rock(5)};
    detent_object objects[2];
    for (int i = 0; i < 2; i++) {
        objects[i] = rig_show(r, rig_add_mesh(r, mesh_desc(&meshes[i], false)), pose_at(0, 0, 0));
    }
    const detent_transform long_way =
        pose_turned(pose_scaled(pose_at(0, 0, 0), 9, 1, 1), dt_normalize(dt_vec3(0, 1, 2)), 50);
    assert_ok(detent_object_set_transform(r->scene, objects[0], &long_way));
    int meetings = 0;
    for (int i = 0; i < 300; i++) {
        detent_transform pose = pose_scaled(random_transform(&random, 1.5), 0.4, 0.4, 0.4);
        const oracle_body bodies[2] = {{&meshes[0], detent_mat4_from_transform(long_way)},
                                       {&meshes[1], detent_mat4_from_transform(pose)}};
        bool meet = an_edge_pierces(&bodies[0], &bodies[1]) || an_edge_pierces(&bodies[1], &bodies[0]);
        assert_int_equal(overlaps_at(r, objects[1], pose, 0), meet);
        meetings += meet;
    }
    assert_in_range(meetings, 30, 270);
    oracle_mesh_free(&meshes[0]);
    oracle_mesh_free(&meshes[1]);
}

static void a_group_lists_what_its_parts_overlap(void **state) {
    rig *r = *state;
    detent_object others[3];
    for (int i = 0; i < 3; i++) {
        others[i] = rig_cube(r, pose_at(3 * i, 0.5, 0));
    }
    detent_object group = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0, 0));
    rig_child(r, group, r->cube, pose_at(0, 0, 0));
    rig_child(r, group, r->cube, pose_at(0.2, 0, 0));
    rig_child(r, group, r->cube, pose_at(6, 0, 0));
    detent_object found[2] = {{0}};
    assert_int_equal(overlaps(r, (detent_overlap_desc){.object = group}, found, 1), 2);
    assert_true(found[0].id == others[0].id && found[1].id == 0);
    detent_filter filter = DETENT_DESC(detent_filter, .ignore = others, .ignore_count = 1);
    assert_int_equal(overlaps(r, (detent_overlap_desc){.object = group, .filter = &filter}, found, 2), 1);
    assert_true(found[0].id == others[2].id);
    assert_int_equal(overlaps(r, (detent_overlap_desc){.mesh = r->cube}, NULL, 0), 3);
}

static void a_group_counts_each_object_once_or_says_that_memory_ran_out(void **state) {
    rig *r = *state;
    detent_object group = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0, 0));
    for (int i = 0; i < 50; i++) {
        rig_cube(r, pose_at(i, 0, 0));
        rig_child(r, group, r->cube, pose_at(i + 0.5, 0.5, 0));
    }
    ration memory = {.refuse_at = SIZE_MAX};
    detent_scratch *scratch;
    size_t count;
    assert_ok(detent_scratch_create(&(detent_allocator){ration_allocate, ration_release, &memory}, &scratch));
    detent_overlap_desc desc = DETENT_DESC(detent_overlap_desc, .object = group);
    memory.refuse_at = memory.calls + 1;
    assert_int_equal(detent_overlaps(r->scene, scratch, &desc, NULL, 0, &count), DETENT_ERROR_OUT_OF_MEMORY);
    for (int again = 0; again < 2; again++) {
        assert_ok(detent_overlaps(r->scene, scratch, &desc, NULL, 0, &count));
        assert_int_equal(count, 50);
    }
    detent_scratch_destroy(scratch);
    assert_int_equal(memory.held, 0);
}

static void misuse_is_refused(void **state) {
    rig *r = *state;
    detent_scratch *scratch;
    size_t count;
    assert_ok(detent_scratch_create(NULL, &scratch));
    detent_overlap_desc desc = DETENT_INIT(detent_overlap_desc);
    assert_int_equal(detent_overlaps(r->scene, scratch, &desc, NULL, 0, &count), DETENT_ERROR_VALUE);
    desc.object = rig_cube(r, pose_at(0, 0, 0));
    assert_int_equal(detent_overlaps(r->scene, scratch, &desc, NULL, 1, &count), DETENT_ERROR_NULL);
    desc.tolerance = (double)NAN;
    assert_int_equal(detent_overlaps(r->scene, scratch, &desc, NULL, 0, &count), DETENT_ERROR_NOT_FINITE);
    assert_ok(detent_object_remove(r->scene, desc.object));
    assert_int_equal(detent_overlaps(r->scene, scratch, &desc, NULL, 0, &count), DETENT_ERROR_STALE_HANDLE);
    detent_scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(touching_is_no_overlap_but_a_copy_is),
        RIG_TEST(flat_floors_overlap_only_where_they_share_area),
        RIG_TEST(the_depth_does_not_depend_on_the_size_of_triangles),
        RIG_TEST(a_surface_that_crosses_along_its_own_edges_overlaps),
        RIG_TEST(random_boxes_agree_with_their_separating_axes),
        RIG_TEST(slivers_and_a_fine_mesh_meet_as_brute_force_has_it),
        RIG_TEST(a_group_lists_what_its_parts_overlap),
        RIG_TEST(a_group_counts_each_object_once_or_says_that_memory_ran_out),
        RIG_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
