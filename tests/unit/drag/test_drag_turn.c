#include "support/rig.h"

static void point_on_circle(rig *r, double degrees) {
    rig_point_at(r, 3 * cos(degrees * DT_PI / 180), 3 * sin(degrees * DT_PI / 180), 0);
}

static void assert_scale(const rig *r, double x, double y, double z) {
    assert_near3(rig_pose(r, 0).after.scale, dt_vec3(x, y, z), 1e-12);
}

static void a_rotation_counts_whole_turns(void **state) {
    rig *r = *state;
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Z, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(3, 0, 0));
    for (int degrees = -50; degrees >= -400; degrees -= 50) {
        point_on_circle(r, degrees);
    }
    assert_near(rig_status(r).angle, -405, 0);
    assert_axis(r, 0, HALF_ROOT_2, -HALF_ROOT_2, 0);
    assert_ok(detent_context_hold(r->context, true, false));
    assert_near(rig_status(r).angle, -400, 1e-9);
}

static void a_quarter_turn_is_exact_about_each_pivot(void **state) {
    rig *r = *state;
    static const struct {
        const char *pivot;
        detent_vec3 at, first, second;
    } cases[] = {{"median", {1, 0, 0}, {0, 3, 0.1}, {2, -3, -0.1}},
                 {"active", {4, 1, 0.1}, {4, 1, 0.1}, {6, -5, -0.1}},
                 {"individual", {1, 0, 0}, {4, 1, 0.1}, {-2, -1, -0.1}}};
    detent_object both[] = {rig_cube(r, pose_at(4, 1, 0.1)), rig_cube(r, pose_at(-2, -1, -0.1))};
    rig_look_front(r);
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        rig_choice(r, "pivot", cases[i].pivot);
        detent_vec2 press = dt_add2(rig_pixel(r, cases[i].at), dt_vec2(100, 0));
        rig_begin(r, (detent_drag_desc){
                         .operation = DETENT_ROTATE, .pointer = press, .objects = both, .object_count = 2});
        rig_by(r, -104, -100);
        assert_near3(rig_translation(r), cases[i].first, 0);
        assert_near3(rig_pose(r, 1).after.translation, cases[i].second, 0);
        assert_near3(rig_world_axis(r, 0), dt_axis(1), 0);
        rig_cancel(r);
    }
}

static void a_local_ring_follows_the_active_object(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_turned(pose_at(0, 0, 0), dt_axis(0), 90));
    rig_begin(r, (detent_drag_desc){.operation = DETENT_ROTATE,
                                    .constraint = DETENT_AXIS_Y,
                                    .space = DETENT_LOCAL,
                                    .pointer = rig_pixel(r, dt_vec3(3, 0, 0)),
                                    .objects = &cube,
                                    .object_count = 1});
    point_on_circle(r, 32);
    assert_near(rig_status(r).angle, 30, 0);
    assert_axis(r, 1, 0, 0, 1);
    assert_axis(r, 0, sqrt(0.75), 0.5, 0);
}

static void under_a_mirrored_parent_the_turn_follows_the_pointer(void **state) {
    rig *r = *state;
    detent_object parent = rig_cube(r, pose_scaled(pose_at(0, 0, 0), -2, 2, 2));
    detent_object child = rig_child(r, parent, r->cube, pose_at(0, 0, 0));
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Z, child, dt_vec3(3, 0, 0));
    point_on_circle(r, 90);
    assert_axis(r, 1, -1, 0, 0);
    assert_scale(r, 1, 1, 1);
}

static void under_a_sheared_parent_the_turn_composes_through_rotations(void **state) {
    rig *r = *state;
    detent_object top = rig_cube(r, pose_scaled(pose_turned(pose_at(0, 0, 0), dt_axis(1), 45), 3, 1, 1));
    detent_object middle = rig_child(r, top, r->cube, pose_turned(pose_at(0, 0, 0), dt_axis(1), 45));
    detent_object child = rig_child(r, middle, r->cube, pose_scaled(pose_at(0, 0, 0), 1, 2, 3));
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Z, child, dt_vec3(3, 0, 0));
    point_on_circle(r, 90);
    detent_quat q = rig_pose(r, 0).after.rotation; /* The parents' quarter turn takes -X to Z. */
    assert_near3(dt_vec3(q.x, q.y, q.z), dt_vec3(-HALF_ROOT_2, 0, 0), 1e-12);
    assert_scale(r, 1, 2, 3);
}

static void an_edge_on_ring_drags_along_its_tangent(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Y, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(0, 0, 2));
    rig_by(r, 0, 80);
    assert_near(rig_status(r).angle, 0, 0);
    rig_by(r, 157, 0);
    assert_axis(r, 2, 1, 0, 0);
}

static void a_rotation_begun_on_the_pivot_starts_from_its_first_direction(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_drag(r, DETENT_ROTATE, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(0, 0, 0));
    point_on_circle(r, 100);
    point_on_circle(r, 160);
    rig_point_at(r, 0, 0, 0);
    assert_near(rig_status(r).angle, 60, 0);
}

static void a_scale_steps_over_zero(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_number(r, "scale_step", 0.5);
    rig_drag(r, DETENT_SCALE, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(2, 0, 0));
    rig_point_at(r, 1.1, 0, 0);
    rig_point_at(r, 0.1, 0, 0);
    assert_scale(r, 0.5, 0.5, 0.5);
    rig_point_at(r, -0.9, 0, 0);
    assert_scale(r, -0.5, -0.5, -0.5);
}

static void a_scale_spreads_origins_along_its_axis_only(void **state) {
    rig *r = *state;
    detent_object both[] = {rig_cube(r, pose_at(1, 0.1, 0)), rig_cube(r, pose_at(-1, -0.1, 0))};
    rig_begin(r, (detent_drag_desc){.operation = DETENT_SCALE,
                                    .constraint = DETENT_AXIS_X,
                                    .pointer = rig_pixel(r, dt_vec3(2, 0, 0)),
                                    .objects = both,
                                    .object_count = 2});
    rig_point_at(r, 3.42, 0, 0);
    assert_exactly_at(r, 1.7, 0.1, 0);
    assert_near3(rig_status(r).scale, dt_vec3(1.7, 1, 1), 0);
}

static void a_turned_object_gains_no_shear_and_flips_its_nearest_axis(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_turned(pose_at(0, 0, 0), dt_axis(2), 60));
    rig_look_front(r);
    rig_drag(r, DETENT_SCALE, DETENT_AXIS_X, cube, dt_vec3(2, 0, 0));
    rig_point_at(r, -4, 0, 0);
    assert_scale(r, sqrt(4 * 0.25 + 0.75), -sqrt(4 * 0.75 + 0.25), 1);
    assert_axis(r, 0, -0.5, sqrt(0.75), 0);
    rig_cancel(r);
    rig_drag(r, DETENT_SCALE, DETENT_PLANE_XZ, cube, dt_vec3(2, 0, 0));
    rig_point_at(r, -2, 0, 0);
    assert_scale(r, 1, -1, -1);
}

static void a_scale_begun_on_the_pivot_still_works(void **state) {
    rig *r = *state;
    static const detent_constraint constraints[] = {DETENT_FREE, DETENT_AXIS_X};
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_look_front(r);
    for (size_t i = 0; i < DT_COUNT(constraints); i++) {
        rig_drag(r, DETENT_SCALE, constraints[i], cube, dt_vec3(0, 0, 0));
        rig_by(r, 50, 0);
        assert_near(rig_status(r).factor, 1.5, 0);
        rig_cancel(r);
    }
}

static void a_rotation_turns_the_base_toward_a_target(void **state) {
    rig *r = *state;
    detent_object beam = rig_cube(r, pose_scaled(pose_at(0, 0, 0), 4, 1, 1));
    rig_cube(r, pose_at(3.5, 4.5, 0));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_choice(r, "base", "pointer");
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Z, beam, dt_vec3(2, 0.5, 0.5));
    rig_point_at(r, 3.1, 4, 0);
    assert_near(rig_status(r).angle, 45, 0);
    rig_flag(r, "rotate_scale_to_target", true);
    rig_by(r, 0, 0);
    assert_element(r, DETENT_ELEMENT_VERTEX);
    assert_near(rig_status(r).angle, (atan2(4, 3) - atan2(0.5, 2)) * 180 / DT_PI, 1e-9);
}

static void a_locked_rotation_reaches_a_target_off_the_circle_of_its_base(void **state) {
    rig *r = *state;
    detent_object beam = rig_cube(r, pose_scaled(pose_at(0, 0, 0), 2, 1, 1));
    rig_cube(r, pose_at(6.5, 8.5, 0));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_choice(r, "base", "pointer");
    rig_flag(r, "rotate_scale_to_target", true);
    rig_begin(r, (detent_drag_desc){.operation = DETENT_ROTATE,
                                    .locked = true,
                                    .pointer = {545, 500},
                                    .objects = &beam,
                                    .object_count = 1});
    rig_point_at(r, 6.1, 8, 0);
    assert_axis(r, 0, 0.6, 0.8, 0);
}

static void a_base_on_the_pivot_gives_way_to_the_press(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(3.5, 4.5, 0));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_flag(r, "rotate_scale_to_target", true);
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_drag(r, DETENT_ROTATE, DETENT_AXIS_Z, cube, dt_vec3(2, 0, 0));
    rig_point_at(r, 3.1, 4, 0);
    assert_axis(r, 0, 0.6, 0.8, 0);
    rig_cancel(r);
    rig_drag(r, DETENT_SCALE, DETENT_AXIS_X, cube, dt_vec3(2, 0, 0));
    rig_point_at(r, 3.1, 4, 0);
    assert_scale(r, 1.5, 1, 1);
}

static void a_scale_stretches_the_closest_vertex_to_a_target(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(3.75, 0, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_choice(r, "base", "auto");
    rig_flag(r, "rotate_scale_to_target", true);
    rig_drag(r, DETENT_SCALE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(1.5, 0, 0));
    rig_point_at(r, 3.25, 0.5, 0.5);
    assert_scale(r, 6.5, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_rotation_counts_whole_turns),
        RIG_TEST(a_quarter_turn_is_exact_about_each_pivot),
        RIG_TEST(a_local_ring_follows_the_active_object),
        RIG_TEST(under_a_mirrored_parent_the_turn_follows_the_pointer),
        RIG_TEST(under_a_sheared_parent_the_turn_composes_through_rotations),
        RIG_TEST(an_edge_on_ring_drags_along_its_tangent),
        RIG_TEST(a_rotation_begun_on_the_pivot_starts_from_its_first_direction),
        RIG_TEST(a_scale_steps_over_zero),
        RIG_TEST(a_scale_spreads_origins_along_its_axis_only),
        RIG_TEST(a_turned_object_gains_no_shear_and_flips_its_nearest_axis),
        RIG_TEST(a_scale_begun_on_the_pivot_still_works),
        RIG_TEST(a_rotation_turns_the_base_toward_a_target),
        RIG_TEST(a_locked_rotation_reaches_a_target_off_the_circle_of_its_base),
        RIG_TEST(a_base_on_the_pivot_gives_way_to_the_press),
        RIG_TEST(a_scale_stretches_the_closest_vertex_to_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
