#include "base/exact.h"
#include "support/pane.h"
#include "support/random.h"
#include "support/rig.h"

#define assert_scale(r, x, y, z) assert_near3(rig_pose(r, 0).after.scale, dt_vec3(x, y, z), 1e-12)

static detent_result try_resize(rig *r, detent_object object, detent_vec3 grip, detent_vec3 pressed) {
    return detent_drag_begin(r->context, &DETENT_DESC(detent_drag_desc, .operation = DETENT_RESIZE,
                                                      .view = &r->view, .objects = &object, .object_count = 1,
                                                      .grip = grip, .pointer = rig_pixel(r, pressed)));
}

/* A unit cube at the origin, held by that grip. */
static void resize_cube(rig *r, double x, double y, double z) {
    detent_vec3 grip = {x, y, z};
    assert_ok(try_resize(r, rig_cube(r, pose_at(0, 0, 0)), grip, dt_scale(grip, 0.5)));
}

static void a_side_goes_level_with_a_vertex_and_c_keeps_the_center(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(3, 0, 2));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    resize_cube(r, 1, 0, 0);
    assert_false(rig_status(r).changed);
    rig_point_at(r, 2.5, 0.5, 2.5);
    assert_exactly_at(r, 1, 0, 0);
    assert_scale(r, 3, 1, 1);
    assert_int_equal(rig_keys(r, "b"), DETENT_ACTION_NONE);
    assert_int_equal(rig_keys(r, "c"), DETENT_ACTION_FROM_CENTER);
    assert_exactly_at(r, 0, 0, 0);
    assert_near3(rig_status(r).extent, dt_vec3(5, 1, 1), 0);
    rig_cancel(r);
    assert_scale(r, 1, 1, 1);
}

static void a_top_snaps_to_the_grid_and_a_box_keeps_one_cell(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_GRID);
    resize_cube(r, 0, 1, 0);
    rig_point_at(r, 0, 2.2, 0);
    assert_element(r, DETENT_ELEMENT_GRID);
    assert_scale(r, 1, 2.5, 1);
    rig_point_at(r, 0, -5, 0);
    assert_scale(r, 1, 0.5, 1);
    rig_elements(r, DETENT_ELEMENT_INCREMENT);
    rig_point_at(r, 0, -5, 0);
    assert_scale(r, 1, 1, 1);
    rig_point_at(r, 0, 2.2, 0);
    assert_scale(r, 1, 3, 1);
    rig_flag(r, "enabled", false);
    rig_point_at(r, 0, -5, 0);
    assert_scale(r, 1, 0.001, 1);
}

static void a_corner_keeps_the_size_that_the_pointer_cannot_move(void **state) {
    rig *r = *state;
    rig_choice(r, "free_move", "grid_plane");
    rig_elements(r, DETENT_ELEMENT_GRID);
    resize_cube(r, -1, 1, 1);
    rig_point_at(r, -1.8, 0.5, 1.1);
    assert_scale(r, 2.5, 1, 1.5);
    assert_at(r, -0.75, 0, 0.25);
}

static void a_side_lines_up_with_a_neighbor(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_cube(r, pose_at(2.2, 3, 0));
    rig_elements(r, DETENT_ELEMENT_GUIDE | DETENT_ELEMENT_INCREMENT);
    resize_cube(r, 1, 1, 0);
    rig_point_at(r, 2.8, 1.4, 0);
    assert_element(r, DETENT_ELEMENT_GUIDE);
    assert_near3(rig_status(r).extent, dt_vec3(3.2, 2, 1), 1e-12);
}

static void typed_numbers_are_sizes(void **state) {
    rig *r = *state;
    resize_cube(r, -1, 0, 1);
    rig_keys(r, "0");
    assert_scale(r, 1, 1, 1);
    rig_keys(r, ". 5 tab 3");
    assert_scale(r, 0.5, 1, 3);
    assert_exactly_at(r, 0.25, 0, 1);
}

static void what_has_no_box_is_refused(void **state) {
    rig *r = *state;
    detent_object floor = rig_floor(r);
    detent_vec3 zero = {0, 0, 0};
    assert_int_equal(try_resize(r, floor, zero, zero), DETENT_ERROR_VALUE);
    assert_int_equal(try_resize(r, floor, dt_vec3(NAN, 0, 0), zero), DETENT_ERROR_NOT_FINITE);
    assert_int_equal(try_resize(r, floor, dt_axis(1), zero), DETENT_ERROR_SINGULAR);
    detent_object empty = rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 0, 0));
    assert_int_equal(try_resize(r, empty, dt_axis(0), zero), DETENT_ERROR_SINGULAR);
    assert_ok(try_resize(r, floor, dt_vec3(1, 1, 1), zero));
    assert_int_equal(rig_status(r).constraint, DETENT_PLANE_XZ);
}

/* The range of the corners of two unit cubes along a frame, by brute force. */
static detent_box corners_range(const rig *r, const detent_object *cubes, detent_quat rotation) {
    dt_affine frame = detent__frame_of(rotation);
    detent_box range = dt_box_empty();
    for (int i = 0; i < 16; i++) {
        detent_object_info info = DETENT_INIT(detent_object_info);
        assert_ok(detent_object_get(r->scene, cubes[i / 8], &info));
        detent_vec3 corner = dt_box_corner((detent_box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, i % 8);
        range = dt_box_with(range, dt_affine_pull(&frame, detent_mat4_point(info.world, corner)));
    }
    return range;
}

static void the_opposite_sides_stay_under_any_turn(void **state) {
    rig *r = *state;
    test_random random = {7};
    for (int run = 0; run < 300; run++) {
        detent_transform above =
            pose_turned(pose_at(1, 0, -1), dt_normalize(random_vec3(&random, -1, 1)), run % 3 ? run : 0);
        detent_object parent = rig_child(r, (detent_object){0}, (detent_mesh){0},
                                         pose_scaled(above, 1.5, run % 5 ? 1.5 : -1.5, 1.5));
        detent_transform second = pose_turned(pose_at(0.3, 2, 1), dt_axis(run % 3), 90);
        detent_object cubes[] = {rig_child(r, parent, r->cube, pose_scaled(pose_at(0, 0, 0), 2, 0.5, 1)),
                                 rig_child(r, parent, r->cube, pose_scaled(second, 1, 3, -1))};
        int index = run % 27 == 13 ? 0 : run % 27;
        const int signs[] = {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
        detent_vec3 grip = {signs[0], signs[1], signs[2]};
        rig_elements(r, run % 2 ? DETENT_ELEMENT_GRID : DETENT_ELEMENT_INCREMENT);
        rig_begin(r, (detent_drag_desc){.operation = DETENT_RESIZE,
                                        .objects = cubes,
                                        .object_count = 2,
                                        .grip = grip,
                                        .pointer = {600, 400}});
        assert_false(rig_status(r).changed);
        detent_box before = corners_range(r, cubes, rig_status(r).frame);
        rig_by(r, random_between(&random, -400, 400), random_between(&random, -400, 400));
        detent_drag_status status = rig_status(r);
        detent_box after = corners_range(r, cubes, status.frame);
        dt_affine frame = detent__frame_of(status.frame);
        detent_vec3 opposite = dt_negate(grip);
        assert_near3(dt_add(dt_box_center(after), dt_mul(dt_box_half(after), opposite)),
                     dt_add(dt_box_center(before), dt_mul(dt_box_half(before), opposite)), 1e-9);
        assert_near3(dt_add(dt_box_center(after), dt_mul(dt_box_half(after), grip)),
                     dt_affine_pull(&frame, status.base), 1e-9);
        assert_near3(dt_sub(after.max, after.min), status.extent, 1e-9);
        rig_cancel(r);
        assert_ok(detent_object_remove(r->scene, parent));
    }
}

static void the_gizmo_has_grips_on_sides_and_corners(void **state) {
    test_pane *pane = *state;
    pane->drag.operation = DETENT_RESIZE;
    assert_int_equal(pane_hover(pane, dt_vec2(500, 400)), DETENT_HANDLE_NONE);
    pane->drag.box = (detent_box){{-1, 0, -1}, {2, 1, 1}};
    /* Seen along Z, no grip moves Z. */
    assert_int_equal(pane_hover(pane, dt_vec2(550, 350)), DETENT_HANDLE_NONE);
    assert_int_equal(pane_press(pane, dt_vec2(703, 302)), DETENT_HANDLE_RESIZE);
    assert_int_equal(pane_status(pane).constraint, DETENT_PLANE_XY);
    assert_ok(detent_drag_update(pane->context, dt_vec2(753, 202)));
    pane_draw(pane);
    assert_string_equal(overlay_text(pane->overlay), "Size  X 3.5  Y 2");
    assert_near3(dt_box_center(overlay_bounds(pane->overlay, DETENT_ROLE_HIGHLIGHT)), dt_vec3(750, 200, 0),
                 1e-3);
    assert_near3(overlay_bounds(pane->overlay, DETENT_ROLE_HANDLE).min, dt_vec3(400, 200, 0), 1e-3);
    assert_ok(detent_drag_cancel(pane->context));

    pane_look(pane, (detent_camera){.eye = {5, 4, 7}});
    assert_int_equal(pane_hover(pane, pane_pixel(pane, dt_vec3(2, 1, 0))), DETENT_HANDLE_NONE);
    assert_int_equal(pane_press(pane, pane_pixel(pane, dt_vec3(-1, 0.5, 0))), DETENT_HANDLE_RESIZE);
    assert_near3(pane_status(pane).base, dt_vec3(-1, 0.5, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_side_goes_level_with_a_vertex_and_c_keeps_the_center),
        RIG_TEST(a_top_snaps_to_the_grid_and_a_box_keeps_one_cell),
        RIG_TEST(a_corner_keeps_the_size_that_the_pointer_cannot_move),
        RIG_TEST(a_side_lines_up_with_a_neighbor),
        RIG_TEST(typed_numbers_are_sizes),
        RIG_TEST(what_has_no_box_is_refused),
        RIG_TEST(the_opposite_sides_stay_under_any_turn),
        pane_test(the_gizmo_has_grips_on_sides_and_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
