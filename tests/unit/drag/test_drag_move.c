#include "support/rig.h"

static const detent_vec3 origin = {0, 0, 0};

static void steps_count_from_the_start_and_stay_decimal(void **state) {
    rig *r = *state;
    rig_number(r, "move_step", 0.1);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0.1, 0.37, 0)), dt_vec3(1, 0.37, 0));
    rig_point_at(r, 1.22, 0.37, 0);
    assert_exactly_at(r, 0.3, 0.37, 0);
    assert_element(r, DETENT_ELEMENT_INCREMENT);
    rig_number(r, "move_step", 0);
    rig_by(r, 0, 0);
    assert_at(r, 0.32, 0.37, 0);
    assert_element(r, DETENT_ELEMENT_NONE);
}

static void a_click_changes_nothing(void **state) {
    rig *r = *state;
    rig_elements(r, DETENT_ELEMENT_GRID);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(0.37, 0, 0)), origin);
    rig_point_at(r, 0, 0, 0);
    assert_false(rig_commit(r));
}

static void the_origin_lands_on_the_very_bits_of_its_target(void **state) {
    rig *r = *state;
    rig_cube(r, pose_turned(pose_at(3.1, 0.7, -1), dt_axis(1), 10));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_number(r, "radius", 100);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(1.0 / 3, 0.11, 0.7)), origin);
    rig_point_at(r, 3.6, 1.2, -0.5);
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_drag_get_hit(r->context, &hit));
    assert_int_equal(hit.element, DETENT_ELEMENT_VERTEX);
    assert_near3(rig_translation(r), hit.point, 0);
}

static void each_base_lands_its_own_point(void **state) {
    rig *r = *state;
    static const struct {
        const char *base;
        detent_vec3 expected;
    } cases[] = {{"origin", {-0.5, 4, 1}},     {"center", {-1, 4, 1}},    {"active", {1, 4, 1}},
                 {"pointer", {0.5, 3.5, 0.5}}, {"contact", {-0.5, 4, 1}}, {"auto", {0.5, 3.5, 0.5}},
                 {"closest", {0.5, 3.5, 0.5}}};
    detent_object both[] = {rig_cube(r, pose_at(-2, 0, 0)),
                            rig_cube(r, pose_scaled(pose_at(1, 0, 0), 3, 1, 1))};
    rig_cube(r, pose_at(0.5, 3.5, 0.5));
    rig_look_from(r, dt_vec3(0, 1, 12));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        rig_choice(r, "base", cases[i].base);
        detent_vec2 press = dt_add2(rig_pixel(r, dt_vec3(-1.5, 0.5, 0.5)), dt_vec2(-2, 2));
        rig_begin(r, (detent_drag_desc){.pointer = press, .objects = both, .object_count = 2});
        rig_point_at(r, 1, 4, 1);
        assert_near3(rig_translation(r), cases[i].expected, 0);
        assert_near3(rig_status(r).base, dt_vec3(1, 4, 1), 0);
        rig_cancel(r);
    }
}

static void a_corner_behind_a_wall_cannot_be_grabbed(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_quad(r, (const float[]){-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3});
    rig_choice(r, "base", "pointer");
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(0.4, 0.4, 0.5));
    assert_near3(rig_status(r).base, dt_vec3(0.4, 0.4, 0.5), 1e-9);
}

static void a_locked_move_aims_from_its_base(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_cube(r, pose_at(3, 2, -1));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_begin(r,
              (detent_drag_desc){.locked = true, .pointer = {100, 900}, .objects = &cube, .object_count = 1});
    rig_by(r, 127, -73);
    assert_exactly_at(r, 2.5, 1.5, -0.5);
}

static void a_hit_is_projected_onto_the_constraint(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_at(0.1, 0.2, 0.3));
    rig_cube(r, pose_at(3, 2, -1));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_Y, cube, origin);
    rig_point_at(r, 3.5, 2.5, -0.5);
    assert_exactly_at(r, 0.1, 2.5, 0.3);
    rig_cancel(r);
    rig_drag(r, DETENT_MOVE, DETENT_PLANE_XZ, cube, origin);
    rig_point_at(r, 3.5, 2.5, -0.5);
    assert_exactly_at(r, 3.5, 0.2, -0.5);
}

static void intersect_meets_faces_on_an_axis_only(void **state) {
    rig *r = *state;
    static const struct {
        detent_constraint constraint;
        detent_element element;
    } cases[] = {{DETENT_AXIS_Z, DETENT_ELEMENT_INCREMENT},
                 {DETENT_PLANE_XZ, DETENT_ELEMENT_INCREMENT},
                 {DETENT_AXIS_X, DETENT_ELEMENT_FACE}};
    detent_object cube = rig_cube(r, pose_at(5, 0.5, 0));
    rig_ramp(r);
    rig_elements(r, DETENT_ELEMENT_FACE | DETENT_ELEMENT_INCREMENT);
    rig_flag(r, "intersect", true);
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        rig_drag(r, DETENT_MOVE, cases[i].constraint, cube, dt_vec3(5, 0.5, 0));
        rig_point_at(r, 0, 2, 1);
        assert_element(r, cases[i].element);
        rig_cancel(r);
    }
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, cube, dt_vec3(5, 0.5, 0));
    rig_point_at(r, 0, 2, 1);
    assert_at(r, 1.5, 0.5, 0);
    rig_choice(r, "base", "contact");
    rig_by(r, 0, 0);
    assert_at(r, 2.5, 0.5, 0);
}

static void intersect_meets_an_edges_line_unless_parallel(void **state) {
    rig *r = *state;
    static const struct {
        detent_constraint constraint;
        detent_vec3 aimed, expected;
    } cases[] = {{DETENT_AXIS_X, {0, 2, 3}, {1.5, 0.5, 0}},
                 {DETENT_PLANE_XZ, {0, 2, 3}, {1.5, 0.5, 3}},
                 {DETENT_AXIS_Z, {2, 0, 1}, {5, 0.5, 1}},
                 {DETENT_PLANE_XZ, {2, 0, 1}, {2, 0.5, 1}}};
    detent_object cube = rig_cube(r, pose_at(5, 0.5, 0));
    rig_ramp(r);
    rig_elements(r, DETENT_ELEMENT_EDGE);
    rig_flag(r, "intersect", true);
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        rig_drag(r, DETENT_MOVE, cases[i].constraint, cube, dt_vec3(5, 0.5, 0));
        rig_update(r, rig_pixel(r, cases[i].aimed));
        assert_near3(rig_translation(r), cases[i].expected, 1e-9);
        rig_cancel(r);
    }
}

static void a_face_stands_the_selection_up_and_keeps_its_heading(void **state) {
    rig *r = *state;
    rig_ramp(r);
    rig_elements(r, DETENT_ELEMENT_FACE);
    rig_choice(r, "base", "contact");
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_turned(pose_at(5, 0, 0), dt_axis(1), 90)), origin);
    rig_point_at(r, 0, 2, 1);
    assert_at(r, HALF_ROOT_2 / 2, 2 + HALF_ROOT_2 / 2, 1);
    assert_axis(r, 1, HALF_ROOT_2, HALF_ROOT_2, 0);
    assert_axis(r, 0, 0, 0, -1);
    rig_flag(r, "align_to_target", false);
    rig_by(r, 0, 0);
    assert_at(r, 0.5, 2.5, 1);
}

static void the_grid_rounds_the_base_and_keeps_the_height(void **state) {
    rig *r = *state;
    rig_elements(r, DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT);
    rig_choice(r, "free_move", "grid_plane");
    rig_grid(r, 2, pose_at(0.5, 0.1, 0));
    detent_object cube = rig_cube(r, pose_at(0.3, 0.7, 0.2));
    rig_drag(r, DETENT_MOVE, DETENT_FREE, cube, dt_vec3(0.3, 0.7, 0.2));
    rig_point_at(r, 2.1, 0.7, -3.2);
    assert_exactly_at(r, 2.5, 0.7, -4);
    rig_cancel(r);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_Y, cube, dt_vec3(0.3, 0.7, 0.2));
    rig_point_at(r, 0.3, 1.9, 0.2);
    assert_exactly_at(r, 0.3, 1.7, 0.2);
    assert_element(r, DETENT_ELEMENT_INCREMENT);
}

static void the_ground_follows_the_up_axis_and_the_steps(void **state) {
    rig *r = *state;
    static const struct {
        const char *up;
        detent_vec3 expected;
    } cases[] = {{"x", {1.3, 2, 4}}, {"y", {1, 1.3, 4}}, {"z", {1, 2, 3.3}}};
    assert_ok(detent_settings_set_vec3(r->settings, "move_step", dt_vec3(1, 2, 4)));
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        rig_choice(r, "up_axis", cases[i].up);
        detent_grid_desc ground = DETENT_INIT(detent_grid_desc);
        assert_ok(detent_grid_get(r->context, detent_grid_active(r->context), &ground));
        detent_vec3 point = {1.3, 1.3, 3.3};
        assert_ok(detent_grid_snap(&ground, DETENT_GRID_PRESERVE_PLANE_OFFSET, point, &point));
        assert_near3(point, cases[i].expected, 0);
        assert_near3(detent__quat_rotate(ground.transform.rotation, dt_axis(1)), dt_axis((int)i), 0);
    }
}

static void motion_stops_at_the_horizon_and_never_turns_back(void **state) {
    rig *r = *state;
    static const detent_constraint constraints[] = {DETENT_AXIS_Z, DETENT_PLANE_XZ};
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_flag(r, "enabled", false);
    rig_look_from(r, dt_vec3(0, 3, 4));
    for (size_t i = 0; i < DT_COUNT(constraints); i++) {
        rig_drag(r, DETENT_MOVE, constraints[i], cube, origin);
        double last = 0;
        for (int y = 390; y > -900; y -= 3) {
            rig_update(r, dt_vec2(600 + (i == 0) * 15, y));
            assert_true(rig_translation(r).z <= last);
            last = rig_translation(r).z;
        }
        assert_at(r, 0, 0, -500);
        rig_cancel(r);
    }
}

static void nothing_moves_along_the_line_of_sight(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_look_front(r);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_Z, cube, origin);
    rig_by(r, 100, 100);
    assert_exactly_at(r, 0, 0, 0);
    rig_cancel(r);
    rig_drag(r, DETENT_MOVE, DETENT_PLANE_XZ, cube, origin);
    rig_by(r, 100, 100);
    assert_exactly_at(r, 2, 0, 0);
}

static void a_drag_begun_in_the_sky_moves_as_if_begun_on_the_object(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_look_from(r, dt_vec3(0, 1, 9));
    rig_begin(r, (detent_drag_desc){.constraint = DETENT_PLANE_XZ,
                                    .locked = true,
                                    .pointer = {300, 50},
                                    .objects = &cube,
                                    .object_count = 1});
    detent_vec2 way = dt_sub2(rig_pixel(r, dt_vec3(2, 0, 1)), rig_pixel(r, origin));
    rig_by(r, way.x, way.y);
    assert_exactly_at(r, 2, 0, 1);
}

static void a_selected_child_moves_once_and_is_no_target(void **state) {
    rig *r = *state;
    detent_object parent = rig_cube(r, pose_at(0, 1, 0));
    detent_object between = rig_child(r, parent, r->cube, pose_scaled(pose_at(0, 1, 0), 4, 0.2, 4));
    detent_object both[] = {parent, rig_child(r, between, r->cube, pose_at(0, -5, 0))};
    rig_floor(r);
    rig_elements(r, DETENT_ELEMENT_FACE);
    rig_begin(r, (detent_drag_desc){.objects = both, .object_count = 2});
    rig_point_at(r, 0.5, 0, 0.5);
    rig_point_at(r, 0.6, 0, 0.5);
    assert_at(r, 0.6, 0, 0.5);
    assert_false(rig_pose(r, 1).changed);
}

static void the_selection_is_a_target_if_the_setting_says_so(void **state) {
    rig *r = *state;
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_flag(r, "ignore_self", false);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), origin);
    rig_point_at(r, 0.5, 0.5, 0.5);
    assert_exactly_at(r, 0.5, 0.5, 0.5);
}

static void an_instance_snaps_to_its_siblings(void **state) {
    rig *r = *state;
    detent_transform holder = pose_scaled(pose_at(1, 0, 0), 2, 2, 2);
    detent_transform places[] = {pose_at(-1, 0, 0), pose_at(1, 0, 0)};
    detent_object_desc desc = DETENT_DESC(detent_object_desc, .mesh = r->cube, .transform = &holder,
                                          .instances = places, .instance_count = 2);
    detent_object object;
    assert_ok(detent_object_add(r->scene, &desc, &object));
    assert_ok(detent_object_instance(r->scene, object, 0, &object));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_choice(r, "base", "pointer");
    rig_drag(r, DETENT_MOVE, DETENT_FREE, object, dt_vec3(0, 1, 1));
    rig_point_at(r, 2, 1, 1);
    assert_exactly_at(r, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(steps_count_from_the_start_and_stay_decimal),
        RIG_TEST(a_click_changes_nothing),
        RIG_TEST(the_origin_lands_on_the_very_bits_of_its_target),
        RIG_TEST(each_base_lands_its_own_point),
        RIG_TEST(a_corner_behind_a_wall_cannot_be_grabbed),
        RIG_TEST(a_locked_move_aims_from_its_base),
        RIG_TEST(a_hit_is_projected_onto_the_constraint),
        RIG_TEST(intersect_meets_faces_on_an_axis_only),
        RIG_TEST(intersect_meets_an_edges_line_unless_parallel),
        RIG_TEST(a_face_stands_the_selection_up_and_keeps_its_heading),
        RIG_TEST(the_grid_rounds_the_base_and_keeps_the_height),
        RIG_TEST(the_ground_follows_the_up_axis_and_the_steps),
        RIG_TEST(motion_stops_at_the_horizon_and_never_turns_back),
        RIG_TEST(nothing_moves_along_the_line_of_sight),
        RIG_TEST(a_drag_begun_in_the_sky_moves_as_if_begun_on_the_object),
        RIG_TEST(a_selected_child_moves_once_and_is_no_target),
        RIG_TEST(the_selection_is_a_target_if_the_setting_says_so),
        RIG_TEST(an_instance_snaps_to_its_siblings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
