/* Meshes in doubles, and in floats about an origin in doubles. */
#include "support/probing.h"

static const detent_vec3 far_corner = {4100000.123, 512.25, -5300000.456};

/* A cube of side 2 whose lowest corner is at `corner`, as 24 vertices. Free the result. */
static detent_vec3 *cube_in_doubles(const oracle_mesh *cube, detent_vec3 corner) {
    detent_vec3 *positions = test_calloc(cube->vertex_count, sizeof *positions);
    for (size_t i = 0; i < cube->vertex_count; i++) {
        const float *p = &cube->positions[3 * i];
        positions[i] = dt_add(corner, dt_vec3(2 * p[0] + 1, 2 * p[1] + 1, 2 * p[2] + 1));
    }
    return positions;
}

static void look_at_corner(rig *r, detent_vec3 corner) {
    assert_ok(detent_view_from_camera(&DETENT_DESC(detent_camera, .eye = dt_add(corner, dt_vec3(-4, 5, -9)),
                                                   .target = corner, .width = 1200, .height = 800),
                                      &r->view));
}

static void assert_point(rig *r, detent_element kind, detent_vec3 point) {
    assert_offers(r, kind, point.x, point.y, point.z);
}

static void doubles_keep_their_digits(void **state) {
    rig *r = *state;
    oracle_mesh cube = mesh_cube();
    detent_vec3 *positions = cube_in_doubles(&cube, far_corner);
    detent_mesh_desc desc = mesh_desc(&cube, true);
    desc.positions = positions;
    desc.coordinate_size = sizeof(double);
    detent_mesh mesh = rig_add_mesh(r, desc);
    rig_show(r, mesh, pose_at(0, 0, 0));
    look_at_corner(r, far_corner);
    assert_point(r, DETENT_ELEMENT_VERTEX, far_corner);
    assert_point(r, DETENT_ELEMENT_FACE_CENTER, dt_add(far_corner, dt_vec3(1, 2, 1)));
    assert_near3(rig_count(r, mesh).bounds.min, far_corner, 1e-6);
    assert_int_equal(rig_count(r, mesh).edges, 12);

    for (size_t i = 0; i < cube.vertex_count; i++) {
        positions[i].x += 0.001;
    }
    assert_int_equal(detent_mesh_deform(r->scene, mesh, positions, cube.vertex_count, 12),
                     DETENT_ERROR_VALUE);
    assert_ok(detent_mesh_deform(r->scene, mesh, positions, cube.vertex_count, 0));
    assert_point(r, DETENT_ELEMENT_VERTEX, dt_add(far_corner, dt_vec3(0.001, 0, 0)));
    positions[5] = dt_add(far_corner, dt_vec3(0.5, 3.007, 0));
    assert_ok(detent_mesh_move_vertices(r->scene, mesh, positions, 0, &(uint32_t){5}, 1));
    assert_point(r, DETENT_ELEMENT_VERTEX, positions[5]);
    test_free(positions);
    oracle_mesh_free(&cube);
}

static detent_mesh cube_about(rig *r, detent_vec3 origin) {
    oracle_mesh cube = mesh_cube();
    detent_mesh_desc desc = mesh_desc(&cube, false);
    desc.origin = origin;
    detent_mesh mesh = rig_add_mesh(r, desc);
    oracle_mesh_free(&cube);
    return mesh;
}

static void an_origin_moves_the_mesh_and_not_its_object(void **state) {
    rig *r = *state;
    detent_mesh mesh = cube_about(r, dt_vec3(3, 0, 0));
    assert_ok(detent_mesh_set_sockets(r->scene, mesh, &(detent_socket){"top", {3, 1, 0}, {0, 0, 0, 1}}, 1));
    detent_object object = rig_show(r, mesh, pose_turned(pose_at(1, 0, 0), dt_axis(2), 90));
    rig_child(r, object, r->cube, pose_at(-3, 0, 0));
    rig_look_front(r);
    assert_offers(r, DETENT_ELEMENT_VERTEX, 1.5, 3.5, 0.5);
    assert_offers(r, DETENT_ELEMENT_BOUNDS, 1, 3, 0.5);
    assert_offers(r, DETENT_ELEMENT_ORIGIN, 1, 0, 0);
    assert_offers(r, DETENT_ELEMENT_SOCKET, 0, 3, 0);
    assert_offers(r, DETENT_ELEMENT_VERTEX, 1.5, -2.5, 0.5);
    detent_object_info info = DETENT_INIT(detent_object_info);
    assert_ok(detent_object_get(r->scene, object, &info));
    assert_near(info.world.m[13], 0, 0);
    assert_ok(detent_object_set_mesh(r->scene, object, mesh, r->cube)); /* A proxy with another origin. */
    assert_offers(r, DETENT_ELEMENT_VERTEX, 1.5, 3.5, 0.5);
}

static void a_far_mesh_is_dragged_by_its_own_vertices(void **state) {
    rig *r = *state;
    detent_object moved = rig_show(r, cube_about(r, far_corner), pose_at(0, 0, 0));
    rig_show(r, cube_about(r, dt_add(far_corner, dt_vec3(3.001, 0, 0))), pose_at(0, 0, 0));
    look_at_corner(r, far_corner);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_choice(r, "base", "pointer");
    rig_drag(r, DETENT_MOVE, DETENT_FREE, moved, dt_add(far_corner, dt_vec3(0.5, 0.5, -0.5)));
    rig_point_at(r, far_corner.x + 2.501, far_corner.y + 0.5, far_corner.z - 0.5);
    assert_near3(rig_translation(r), dt_vec3(2.001, 0, 0), 1e-8);
}

static void parts_may_differ_in_origin_and_precision(void **state) {
    rig *r = *state;
    const detent_vec3 first[2] = {far_corner, dt_add(far_corner, dt_axis(0))};
    const float second[6] = {0, 0, 0, 0, 1, 0};
    detent_mesh_desc next = DETENT_DESC(detent_mesh_desc, .topology = DETENT_LINES, .positions = second,
                                        .vertex_count = 2, .origin = first[1]);
    detent_mesh mesh = rig_add_mesh(r, (detent_mesh_desc){.topology = DETENT_LINES,
                                                          .positions = first,
                                                          .vertex_count = 2,
                                                          .coordinate_size = 8,
                                                          .next = &next});
    assert_int_equal(rig_count(r, mesh).vertices, 3);
    assert_near3(rig_count(r, mesh).bounds.max, dt_add(far_corner, dt_vec3(1, 1, 0)), 1e-6);
}

static detent_result try_mesh(rig *r, detent_mesh_desc desc) {
    desc.size = sizeof desc;
    return detent_mesh_add(r->scene, &desc, &(detent_mesh){0});
}

static void doubles_given_as_floats_are_refused(void **state) {
    rig *r = *state;
    oracle_mesh cube = mesh_cube();
    const detent_vec3 corners[] = {far_corner, {0.1, 0.2, 0.7}, {0, 0, 0}};
    for (size_t i = 0; i < DT_COUNT(corners); i++) {
        detent_vec3 *positions = cube_in_doubles(&cube, corners[i]);
        detent_mesh_desc desc = mesh_desc(&cube, false);
        desc.positions = positions;
        desc.vertex_stride = sizeof *positions;
        assert_int_equal(try_mesh(r, desc), DETENT_ERROR_VALUE);
        desc.vertex_stride = 0;
        /* Packed doubles that are small whole numbers are a sound mesh as floats too. */
        assert_true(try_mesh(r, desc) == DETENT_ERROR_VALUE || i == 2);
        test_free(positions);
    }
    oracle_mesh_free(&cube);
    const float collapsed[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    const float stray[9] = {0, 0, 0, 1, 0, 0, 1e30f, 1, 0};
    assert_ok(try_mesh(r, (detent_mesh_desc){.positions = collapsed, .vertex_count = 3}));
    assert_ok(try_mesh(r, (detent_mesh_desc){.positions = stray, .vertex_count = 3}));
    assert_int_equal(try_mesh(r, (detent_mesh_desc){.coordinate_size = 2}), DETENT_ERROR_VALUE);
    assert_int_equal(try_mesh(r, (detent_mesh_desc){.coordinate_size = 8, .vertex_stride = 12}),
                     DETENT_ERROR_VALUE);
    assert_int_equal(try_mesh(r, (detent_mesh_desc){.origin.y = NAN}), DETENT_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(doubles_keep_their_digits),
        RIG_TEST(an_origin_moves_the_mesh_and_not_its_object),
        RIG_TEST(a_far_mesh_is_dragged_by_its_own_vertices),
        RIG_TEST(parts_may_differ_in_origin_and_precision),
        RIG_TEST(doubles_given_as_floats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
