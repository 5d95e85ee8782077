#include "support/rig.h"

static void begin_placing(rig *r, detent_operation operation, detent_vec3 at) {
    detent_drag_item asset = DETENT_DESC(detent_drag_item, .mesh = r->cube);
    rig_begin(r, (detent_drag_desc){
                     .operation = operation, .pointer = rig_pixel(r, at), .items = &asset, .item_count = 1});
}

static void add_table(rig *r) {
    rig_cube(r, pose_scaled(pose_at(1, 0.5, 1), 3, 1, 3));
}

static void a_drop_lands_and_stands_up_with_the_magnet_off(void **state) {
    rig *r = *state;
    rig_ramp(r);
    rig_flag(r, "enabled", false);
    begin_placing(r, DETENT_PLACE, dt_vec3(0, 2, 1));
    assert_at(r, 0, 2, 1);
    assert_axis(r, 1, HALF_ROOT_2, HALF_ROOT_2, 0);
    assert_element(r, DETENT_ELEMENT_NONE);
    assert_true(rig_commit(r));
}

static void the_policy_decides_between_table_and_grid(void **state) {
    rig *r = *state;
    add_table(r);
    rig_elements(r, DETENT_ELEMENT_GRID);
    begin_placing(r, DETENT_PLACE, dt_vec3(1.3, 1, 1.8));
    assert_exactly_at(r, 1, 0, 2);
    rig_choice(r, "placement_policy", "preserve_plane_offset");
    rig_choice(r, "base", "auto");
    rig_by(r, 0, 0);
    assert_exactly_at(r, 1, 1.5, 2);
    rig_elements(r, DETENT_ELEMENT_GRID | DETENT_ELEMENT_VERTEX);
    rig_point_at(r, 2.45, 1, 2.5);
    assert_exactly_at(r, 2.5, 1, 2.5);
}

static void on_a_wall_the_grid_can_round_without_leaving_it(void **state) {
    rig *r = *state;
    rig_quad(r, (const float[]){-5, 0, 0.25f, 5, 0, 0.25f, 5, 5, 0.25f, -5, 5, 0.25f});
    rig_elements(r, DETENT_ELEMENT_GRID);
    rig_flag(r, "grid_on_surface", true);
    begin_placing(r, DETENT_PLACE, dt_vec3(1.3, 1.8, 0.25));
    assert_exactly_at(r, 1, 2, 0.25);
}

static void what_mounts_on_a_wall_is_rounded_within_it(void **state) {
    rig *r = *state;
    rig_quad(r, (const float[]){0.25f, 0, -5, 0.25f, 0, 5, 0.25f, 5, 5, 0.25f, 5, -5});
    assert_ok(detent_settings_reset(r->settings, DETENT_PRESET_LAYOUT));
    detent_drag_item torch = DETENT_DESC(detent_drag_item, .mesh = r->cube, .alignment = DETENT_ALIGN_WALL);
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE,
                                    .pointer = rig_pixel(r, dt_vec3(0.25, 1.8, 1.3)),
                                    .items = &torch,
                                    .item_count = 1});
    assert_exactly_at(r, 0.75, 2, 1);
    assert_axis(r, 2, 1, 0, 0);
}

static void rounding_stays_on_the_shelf_that_was_pointed_at(void **state) {
    rig *r = *state;
    static const float shelves[] = {-3, 1,     -3, -3, 1,     3, 3,    1,     0,
                                    -3, 1.25f, -3, -3, 1.25f, 3, 0.1f, 1.25f, 0};
    detent_mesh mesh;
    assert_ok(detent_mesh_add(
        r->scene, &DETENT_DESC(detent_mesh_desc, .positions = shelves, .vertex_count = 6), &mesh));
    rig_child(r, (detent_object){0}, mesh, pose_at(0, 0, 0));
    rig_elements(r, DETENT_ELEMENT_GRID);
    rig_flag(r, "grid_on_surface", true);
    begin_placing(r, DETENT_PLACE, dt_vec3(0.4, 1, 0.3));
    assert_exactly_at(r, 0, 1, 0);
}

static void a_floor_that_is_level_but_for_its_floats_tilts_nothing(void **state) {
    rig *r = *state;
    rig_quad(r, (const float[]){-1, 1, -1, -1, 1, 1, 1, 1.0000001f, 1, 1, 1.0000001f, -1});
    rig_elements(r, DETENT_ELEMENT_GRID);
    rig_choice(r, "base", "auto");
    rig_choice(r, "placement_policy", "preserve_plane_offset");
    begin_placing(r, DETENT_PLACE, dt_vec3(0.1, 1, 0.2));
    assert_near(rig_translation(r).x, 0, 0);
    assert_near3(rig_world_axis(r, 1), dt_axis(1), 0);
}

static void in_the_void_it_lands_on_the_grid_or_ten_spacings_away(void **state) {
    rig *r = *state;
    rig_look_from(r, dt_vec3(0, 0, 50));
    rig_grid(r, 2, pose_at(0, -1, 0));
    begin_placing(r, DETENT_PLACE, dt_vec3(0.3, -1, 40));
    assert_at(r, 0.3, -1, 40);
    rig_point_at(r, 0, 0, 0);
    assert_at(r, 0, 0, 30);
    assert_near3(rig_status(r).normal, dt_vec3(0, 0, 0), 0);
}

static void a_face_past_the_slope_limit_lets_a_drop_through_to_the_grid(void **state) {
    rig *r = *state;
    rig_ramp(r);
    rig_number(r, "slope_limit", 30);
    begin_placing(r, DETENT_PLACE, dt_vec3(0, 0, 0));
    assert_at(r, 0, 0, 0);
}

static void a_ceiling_turns_it_about_its_next_axis(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_look_from(r, dt_vec3(4, -5, 9));
    begin_placing(r, DETENT_PLACE, dt_vec3(1, 0, 1));
    assert_axis(r, 1, 0, -1, 0);
    assert_axis(r, 2, 0, 0, 1);
}

static void the_preview_is_no_target_and_ignores_precision(void **state) {
    rig *r = *state;
    rig_floor(r);
    rig_flag(r, "ignore_self", false);
    rig_drag(r, DETENT_PLACE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(1, 0, 1));
    assert_ok(detent_context_hold(r->context, false, true));
    rig_point_at(r, 1.1, 0, 1.2);
    assert_at(r, 1.1, 0, 1.2);
}

static void a_new_grid_lies_on_the_face_under_any_parent(void **state) {
    rig *r = *state;
    rig_ramp(r);
    rig_flag(r, "align_to_target", false);
    rig_choice(r, "up_axis", "z");
    detent_mat4 parent =
        detent_mat4_from_transform(pose_scaled(pose_turned(pose_at(1, 2, 3), dt_axis(0), 20), -3, 1, 0.5));
    detent_drag_item grid = DETENT_DESC(detent_drag_item, .parent = &parent);
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE_GRID,
                                    .pointer = rig_pixel(r, dt_vec3(0, 2, 1)),
                                    .items = &grid,
                                    .item_count = 1});
    assert_axis(r, 3, 0, 2, 1);
    assert_near(dt_dot(rig_world_axis(r, 0), dt_vec3(1, 1, 0)), 0, 1e-12);
    assert_near(dt_dot(rig_world_axis(r, 2), dt_vec3(1, 1, 0)), 0, 1e-12);
    assert_true(dt_dot(rig_world_axis(r, 1), dt_vec3(1, 1, 0)) > 0);
}

typedef struct painted {
    detent_vec3 points[32];
    size_t count;
} painted;

/* Adds the pieces that are due to the scene, as a host would. */
static void paint(rig *r, painted *pieces) {
    for (bool due = true; due;) {
        detent_pose pose = DETENT_INIT(detent_pose);
        assert_ok(detent_stroke_next(r->context, &pose, &due));
        if (due) {
            assert_true(pieces->count < DT_COUNT(pieces->points));
            pieces->points[pieces->count++] = pose.after.translation;
            assert_ok(detent_drag_ignore(r->context, rig_cube(r, pose.after)));
        }
    }
}

static void a_fast_stroke_is_evenly_spaced_and_never_climbs_itself(void **state) {
    rig *r = *state;
    painted pieces = {.count = 0};
    rig_floor(r);
    rig_choice(r, "base", "contact");
    begin_placing(r, DETENT_PLACE, dt_vec3(0, 0, 2));
    assert_ok(detent_stroke_begin(r->context, 0.75));
    paint(r, &pieces);
    assert_near3(pieces.points[0], rig_translation(r), 0);
    rig_point_at(r, 0, 0, -3);
    paint(r, &pieces);
    assert_int_equal(pieces.count, 7);
    for (size_t i = 0; i < pieces.count; i++) {
        assert_near3(pieces.points[i], dt_vec3(0, 0.5, 2 - 0.75 * (double)i), 1e-6);
    }
}

static void a_stroke_fills_each_grid_point_once(void **state) {
    rig *r = *state;
    painted pieces = {.count = 0};
    rig_elements(r, DETENT_ELEMENT_GRID);
    begin_placing(r, DETENT_PLACE, dt_vec3(-2, 0, 0.1));
    assert_ok(detent_stroke_begin(r->context, 0.1));
    for (int pass = 0; pass < 3; pass++) {
        rig_point_at(r, pass % 2 ? -2 : 2, 0, 0.1);
        paint(r, &pieces);
    }
    assert_int_equal(pieces.count, 5);
    for (size_t i = 0; i < pieces.count; i++) {
        assert_near3(pieces.points[i], dt_vec3(-2 + (double)i, 0, 0), 0);
    }
}

static void without_a_spacing_pieces_touch_but_do_not_overlap(void **state) {
    rig *r = *state;
    painted pieces = {.count = 0};
    rig_elements(r, DETENT_ELEMENT_GRID);
    rig_number(r, "move_step", 0.25);
    begin_placing(r, DETENT_PLACE, dt_vec3(-2, 0, 0));
    assert_ok(detent_stroke_begin(r->context, 0));
    rig_point_at(r, 1.4, 0, 0);
    paint(r, &pieces);
    rig_point_at(r, -2, 0, 0.6);
    paint(r, &pieces);
    assert_int_equal(pieces.count, 4);
    assert_near3(pieces.points[3], dt_vec3(1, 0, 0), 0);
}

static void a_bare_point_is_painted_up_a_wall_one_cell_apart(void **state) {
    rig *r = *state;
    painted pieces = {.count = 0};
    detent_vec3 point = {0, 0, 0};
    rig_quad(r, (const float[]){-5, 0, 0.25f, 5, 0, 0.25f, 5, 5, 0.25f, -5, 5, 0.25f});
    rig_elements(r, DETENT_ELEMENT_GRID);
    rig_flag(r, "grid_on_surface", true);
    rig_begin(r, (detent_drag_desc){.operation = DETENT_PLACE,
                                    .point = &point,
                                    .pointer = rig_pixel(r, dt_vec3(0, 1, 0.25))});
    assert_ok(detent_stroke_begin(r->context, 0));
    rig_point_at(r, 0, 3, 0.25);
    paint(r, &pieces);
    assert_int_equal(pieces.count, 3);
    assert_near3(pieces.points[2], dt_vec3(0, 3, 0.25), 0);
}

static void a_tiny_spacing_and_a_runaway_pointer_give_few_pieces(void **state) {
    rig *r = *state;
    rig_look_front(r);
    rig_grid(r, 1, pose_turned(pose_at(0, 0, 0), dt_axis(0), 90));
    begin_placing(r, DETENT_PLACE, dt_vec3(0, 0, 0));
    assert_ok(detent_stroke_begin(r->context, 1e-300));
    rig_update(r, dt_vec2(1e11, 500));
    detent_pose pose = DETENT_INIT(detent_pose);
    int count = 0;
    for (bool due = true; due && count < 1000; count += due) {
        assert_ok(detent_stroke_next(r->context, &pose, &due));
    }
    assert_in_range(count, 250, 252);
    assert_near3(pose.after.translation, dt_vec3(10, 0, 0), 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_drop_lands_and_stands_up_with_the_magnet_off),
        RIG_TEST(the_policy_decides_between_table_and_grid),
        RIG_TEST(on_a_wall_the_grid_can_round_without_leaving_it),
        RIG_TEST(what_mounts_on_a_wall_is_rounded_within_it),
        RIG_TEST(rounding_stays_on_the_shelf_that_was_pointed_at),
        RIG_TEST(a_floor_that_is_level_but_for_its_floats_tilts_nothing),
        RIG_TEST(in_the_void_it_lands_on_the_grid_or_ten_spacings_away),
        RIG_TEST(a_face_past_the_slope_limit_lets_a_drop_through_to_the_grid),
        RIG_TEST(a_ceiling_turns_it_about_its_next_axis),
        RIG_TEST(the_preview_is_no_target_and_ignores_precision),
        RIG_TEST(a_new_grid_lies_on_the_face_under_any_parent),
        RIG_TEST(a_fast_stroke_is_evenly_spaced_and_never_climbs_itself),
        RIG_TEST(a_stroke_fills_each_grid_point_once),
        RIG_TEST(without_a_spacing_pieces_touch_but_do_not_overlap),
        RIG_TEST(a_bare_point_is_painted_up_a_wall_one_cell_apart),
        RIG_TEST(a_tiny_spacing_and_a_runaway_pointer_give_few_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
