/* What steers a move besides the pointer: bases picked, targets kept, surfaces, sockets, contact, guides. */
#include "support/rig.h"

static const detent_vec3 origin = {0, 0, 0};

/* Vertices at pixels (500, 350) and (512, 350), and a cube on its way there. */
static void begin_between_two_vertices(rig *r, uint32_t elements) {
    rig_quad(r, (const float[]){0, 3, 0, 0.25f, 3, 0, 5, 9, 0, -5, 9, 0});
    rig_look_front(r);
    rig_elements(r, elements);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), origin);
}

static void a_target_is_kept_until_a_rival_is_clearly_nearer(void **state) {
    rig *r = *state;
    begin_between_two_vertices(r, DETENT_ELEMENT_VERTEX);
    rig_update(r, dt_vec2(505, 350));
    rig_update(r, dt_vec2(507.5, 350));
    assert_exactly_at(r, 0, 3, 0);
    rig_update(r, dt_vec2(508, 350));
    assert_exactly_at(r, 0.25, 3, 0);
    rig_update(r, dt_vec2(505, 350));
    assert_exactly_at(r, 0.25, 3, 0);
    rig_number(r, "stickiness", 0);
    rig_by(r, 0, 0);
    assert_exactly_at(r, 0, 3, 0);
}

static void tab_steps_through_the_candidates_and_holds_while_in_reach(void **state) {
    rig *r = *state;
    begin_between_two_vertices(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_FACE);
    rig_update(r, dt_vec2(501, 345));
    rig_keys(r, "tab");
    rig_by(r, -1, 0);
    assert_exactly_at(r, 0.25, 3, 0);
    rig_keys(r, "tab");
    rig_by(r, 2, 0);
    assert_element(r, DETENT_ELEMENT_FACE);
    rig_keys(r, "tab");
    assert_exactly_at(r, 0, 3, 0);
    rig_keys(r, "tab");
    rig_update(r, dt_vec2(490, 350));
    rig_update(r, dt_vec2(501, 350));
    assert_exactly_at(r, 0, 3, 0);
}

static void count_winners(void *user, const detent_hit *hit, detent_verdict verdict) {
    int *counts = user;
    counts[0]++;
    counts[1] += verdict == DETENT_VERDICT_WON && hit->point.x == 0.25;
}

static void a_drag_explains_its_own_choice(void **state) {
    rig *r = *state;
    int counts[2] = {0, 0};
    begin_between_two_vertices(r, DETENT_ELEMENT_VERTEX);
    rig_update(r, dt_vec2(501, 350));
    rig_keys(r, "tab");
    assert_ok(detent_drag_explain(r->context, count_winners, counts));
    assert_true(counts[0] >= 2);
    assert_int_equal(counts[1], 1);
}

static void b_picks_a_new_base_on_the_selection(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(3, 0, 0));
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), origin);
    rig_point_at(r, -2, 1, 0);
    rig_keys(r, "b");
    rig_point_at(r, -0.5, -0.48, 0.5);
    assert_true(rig_status(r).picking_base);
    assert_exactly_at(r, 0, 0, 0);
    assert_int_equal(rig_keys(r, "enter"), DETENT_ACTION_PICK_BASE);
    rig_point_at(r, 3.5, 0.5, 0.5);
    assert_exactly_at(r, 4, 1, 0);
}

static void b_brings_a_locked_pointer_back_into_view(void **state) {
    rig *r = *state;
    detent_object cube = rig_cube(r, pose_at(0, 0, 0));
    rig_cube(r, pose_at(3, 0, 0));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_VERTEX);
    rig_begin(r,
              (detent_drag_desc){.locked = true, .pointer = {500, 475}, .objects = &cube, .object_count = 1});
    rig_by(r, 9000, 0);
    rig_keys(r, "b");
    rig_by(r, -475, 0);
    rig_keys(r, "b");
    rig_by(r, 97, 2);
    assert_exactly_at(r, 2, 0, 0);
}

static void begin_aligned(rig *r, detent_alignment alignment) {
    detent_object cube = rig_cube(r, pose_at(-6, 0, 0));
    rig_elements(r, DETENT_ELEMENT_FACE);
    rig_begin(r, (detent_drag_desc){.alignment = alignment, .objects = &cube, .object_count = 1});
    rig_point_at(r, 0, 2, 1);
}

static void an_assets_alignment_overrules_the_setting(void **state) {
    rig *r = *state;
    rig_ramp(r);
    begin_aligned(r, DETENT_ALIGN_UPRIGHT);
    assert_axis(r, 1, 0, 1, 0);
    rig_cancel(r);
    rig_flag(r, "align_to_target", false);
    begin_aligned(r, DETENT_ALIGN_STAND);
    assert_axis(r, 1, HALF_ROOT_2, HALF_ROOT_2, 0);
    rig_cancel(r);
    begin_aligned(r, DETENT_ALIGN_WALL);
    assert_axis(r, 1, 0, 1, 0);
    assert_axis(r, 2, 1, 0, 0);
}

static void only_wall_mounts_land_past_the_slope_limit(void **state) {
    rig *r = *state;
    rig_ramp(r);
    rig_number(r, "slope_limit", 45);
    begin_aligned(r, DETENT_ALIGN_DEFAULT);
    assert_element(r, DETENT_ELEMENT_FACE);
    rig_number(r, "slope_limit", 44);
    rig_by(r, 0, 0);
    assert_element(r, DETENT_ELEMENT_NONE);
    rig_cancel(r);
    begin_aligned(r, DETENT_ALIGN_WALL);
    assert_element(r, DETENT_ELEMENT_FACE);
}

static void the_offset_lifts_along_the_normal(void **state) {
    rig *r = *state;
    rig_ramp(r);
    rig_number(r, "surface_offset", sqrt(2));
    begin_aligned(r, DETENT_ALIGN_DEFAULT);
    assert_at(r, 1, 3, 1);
}

static void the_grid_rounds_within_a_surface(void **state) {
    rig *r = *state;
    rig_quad(r, (const float[]){0.25f, 1, 0, 0.25f, 1, 2, 2.25f, 2, 2, 2.25f, 2, 0});
    rig_elements(r, DETENT_ELEMENT_FACE | DETENT_ELEMENT_GRID);
    rig_flag(r, "grid_on_surface", true);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(-6, 0, 0)), origin);
    rig_point_at(r, 1.75, 1.75, 1.2);
    assert_at(r, 2, 1.875, 1);
    rig_point_at(r, 0.35, 1.05, 1.9); /* The nearest grid point is off the face; the next is on its border. */
    assert_at(r, 1, 1.375, 2);
    rig_number(r, "move_step", 8);
    rig_by(r, 0, 0);
    assert_at(r, 0.35, 1.05, 1.9);
}

static void rounding_on_a_surface_overlooks_the_children_of_its_object(void **state) {
    rig *r = *state;
    detent_object floor_piece = rig_quad(r, (const float[]){-3, 0, -3, -3, 0, 3, 0.25f, 0, 3, 0.25f, 0, -3});
    rig_child(r, floor_piece, r->cube, pose_scaled(pose_at(1, 0, 0), 0.1, 0.1, 0.1));
    rig_elements(r, DETENT_ELEMENT_FACE | DETENT_ELEMENT_GRID);
    rig_flag(r, "grid_on_surface", true);
    rig_grid(r, 3, pose_at(1, 0, 0));
    rig_begin(r, (detent_drag_desc){.point = &origin});
    rig_point_at(r, 0, 0, 0.2);
    assert_exactly_at(r, -2, 0, 0);
}

static void the_grid_rounds_within_a_face_that_the_host_offers(void **state) {
    rig *r = *state;
    detent_offer ground = {.element = DETENT_ELEMENT_FACE, .point = {1.2, 0.3, 2.6}, .other = {0, 1, 0}};
    rig_elements(r, DETENT_ELEMENT_FACE | DETENT_ELEMENT_GRID);
    rig_flag(r, "grid_on_surface", true);
    rig_begin(r, (detent_drag_desc){.point = &origin});
    assert_ok(detent_drag_offer(r->context, &ground, 1));
    rig_update(r, rig_pixel(r, ground.point));
    assert_exactly_at(r, 1, 0.3, 3);
}

static void each_object_finds_its_own_surface(void **state) {
    rig *r = *state;
    detent_object three[] = {rig_cube(r, pose_at(-2, 0, 5)), rig_cube(r, pose_at(1, 0, 5)),
                             rig_cube(r, pose_at(7, 0, 5))};
    rig_cube(r, pose_scaled(pose_at(-2, 4, 0), 2, 2, 2));
    rig_cube(r, pose_scaled(pose_at(1, 4, -2), 2, 2, 2));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_FACE);
    rig_choice(r, "base", "contact");
    rig_flag(r, "project_individual", true);
    rig_begin(r, (detent_drag_desc){.objects = three, .object_count = 3});
    rig_by(r, 0, -200);
    assert_at(r, -2, 4, 1.5);
    assert_axis(r, 1, 0, 0, 1);
    assert_near3(rig_pose(r, 1).after.translation, dt_vec3(1, 4, -0.5), 1e-9);
    assert_near3(rig_pose(r, 2).after.translation, dt_vec3(7, 4, 5), 1e-9);
    assert_element(r, DETENT_ELEMENT_FACE);
}

static void the_name_of_a_socket_that_is_gone_is_empty(void **state) {
    rig *r = *state;
    detent_object door = rig_cube(r, pose_at(2, 0, 0));
    assert_ok(
        detent_object_set_sockets(r->scene, door, &(detent_socket){"hinge", {0, 0, 0.5}, {0, 0, 0, 1}}, 1));
    rig_elements(r, DETENT_ELEMENT_SOCKET);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_cube(r, pose_at(-3, 0, 1)), origin);
    rig_point_at(r, 2, 0.05, 0.5);
    detent_hit hit = DETENT_INIT(detent_hit);
    assert_ok(detent_drag_get_hit(r->context, &hit));
    assert_string_equal(hit.name, "hinge");
    assert_ok(detent_object_remove(r->scene, door));
    assert_ok(detent_drag_get_hit(r->context, &hit));
    assert_string_equal(hit.name, "");
}

static void a_socket_lands_on_a_socket_facing_it(void **state) {
    rig *r = *state;
    detent_socket mouth = {"mouth", {0, 0, 0.5}, {0, 0, 0, 1}};
    assert_ok(detent_mesh_set_sockets(r->scene, r->cube, &mouth, 1));
    rig_cube(r, pose_turned(pose_at(2, 0, 0), dt_axis(1), 90));
    detent_object cube = rig_cube(r, pose_at(-3, 0, 1));
    rig_elements(r, DETENT_ELEMENT_SOCKET);
    static const detent_operation operations[] = {DETENT_MOVE, DETENT_PLACE};
    for (size_t i = 0; i < DT_COUNT(operations); i++) {
        rig_drag(r, operations[i], DETENT_FREE, cube, origin);
        rig_point_at(r, 2.5, 0.05, 0);
        assert_at(r, 3, 0, 0);
        assert_axis(r, 2, -1, 0, 0);
        assert_axis(r, 1, 0, 1, 0);
        rig_cancel(r);
    }
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_Z, cube, origin);
    rig_point_at(r, 2.5, 0.05, 0);
    assert_at(r, -3, 0, -0.5);
    assert_axis(r, 2, 0, 0, 1);
}

static void a_box_corner_meets_a_box_corner_where_no_vertex_is(void **state) {
    rig *r = *state;
    const float diamond[] = {1, 0, 0, 0, 1, 0, -1, 0, 0, 0, -1, 0};
    detent_transform aside = pose_at(5, 3, 0);
    assert_ok(detent_object_set_transform(r->scene, rig_quad(r, diamond), &aside));
    rig_look_front(r);
    rig_elements(r, DETENT_ELEMENT_BOUNDS);
    rig_choice(r, "base", "auto");
    rig_drag(r, DETENT_MOVE, DETENT_FREE, rig_quad(r, diamond), dt_vec3(0.9, 0.9, 0));
    rig_point_at(r, 4.1, 4, 0);
    assert_exactly_at(r, 3, 3, 0);
}

static void a_slide_stops_edge_against_edge(void **state) {
    rig *r = *state;
    rig_cube(r, pose_turned(pose_at(4, 0, 0), dt_axis(2), 45));
    rig_flag(r, "slide_to_touch", true);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_turned(pose_at(0, 0, 0), dt_axis(1), 45)),
             origin);
    rig_point_at(r, 2.2, 0, 0);
    assert_exactly_at(r, 2, 0, 0);
    rig_point_at(r, 7, 0, 0);
    assert_at(r, 4 - sqrt(2), 0, 0);
    assert_true(rig_status(r).touching);
    rig_point_at(r, -3, 0, 0);
    assert_exactly_at(r, -3, 0, 0);
    rig_keys(r, "9");
    assert_exactly_at(r, 9, 0, 0);
}

static void a_slide_goes_on_once_the_obstacle_is_removed(void **state) {
    rig *r = *state;
    rig_floor(r);
    detent_object obstacle = rig_cube(r, pose_at(2.5, 0.5, 0));
    rig_flag(r, "slide_to_touch", true);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0.5, 0)), dt_vec3(0, 0.5, 0));
    rig_point_at(r, 5, 0.5, 0);
    assert_exactly_at(r, 1.5, 0.5, 0);
    assert_ok(detent_object_remove(r->scene, obstacle));
    rig_by(r, 0, 0);
    assert_exactly_at(r, 5, 0.5, 0);
}

static void drop(rig *r, const detent_object *objects, size_t count) {
    assert_ok(detent_drag_begin(r->context, &DETENT_DESC(detent_drag_desc, .operation = DETENT_DROP,
                                                         .objects = objects, .object_count = count)));
}

static void a_drop_rests_on_what_is_below_or_on_the_grid(void **state) {
    rig *r = *state;
    detent_object three[] = {rig_cube(r, pose_at(0.9, 5, 0)), rig_cube(r, pose_at(4, 6, 0)),
                             rig_child(r, (detent_object){0}, (detent_mesh){0}, pose_at(0, 9, 0))};
    rig_cube(r, pose_at(0, 1, 0));
    drop(r, three, 2);
    assert_exactly_at(r, 0.9, 2, 0);
    assert_near(rig_pose(r, 1).after.translation.y, 3, 0);
    rig_cancel(r);
    rig_flag(r, "project_individual", true);
    drop(r, three, 3);
    assert_near(rig_pose(r, 1).after.translation.y, 0.5, 0);
    assert_near(rig_pose(r, 2).after.translation.y, 1.5, 1e-12);
    assert_ok(detent_drag_apply(r->context));
    assert_true(rig_commit(r));
    drop(r, three, 2);
    assert_false(rig_commit(r));
}

static void end_in_a_move_keeps_the_selection_on_the_floor(void **state) {
    rig *r = *state;
    rig_cube(r, pose_at(3, 1, 0));
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 4, 0)), dt_vec3(0, 4, 0));
    rig_keys(r, "end");
    assert_exactly_at(r, 0, 0.5, 0);
    rig_point_at(r, 3, 4, 0);
    assert_exactly_at(r, 3, 2, 0);
    rig_keys(r, "end");
    assert_exactly_at(r, 3, 4, 0);
}

static void guides_align_one_axis_and_leave_the_other_to_the_grid(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(3.3, 0, -4), 2, 1, 1));
    rig_elements(r, DETENT_ELEMENT_GUIDE | DETENT_ELEMENT_GRID);
    rig_drag(r, DETENT_MOVE, DETENT_PLANE_XZ, rig_cube(r, pose_at(0, 0, 0)), origin);
    rig_point_at(r, 3.85, 0, 1.2);
    assert_exactly_at(r, 3.8, 0, 1);
    assert_element(r, DETENT_ELEMENT_GUIDE);
    rig_point_at(r, -1.2, 0, 1.2);
    assert_element(r, DETENT_ELEMENT_GRID);
}

static void guides_repeat_a_gap_in_the_active_grids_frame(void **state) {
    rig *r = *state;
    detent_transform turned = pose_turned(pose_at(0, 0, 0), dt_axis(1), 30);
    detent_object row = rig_child(r, (detent_object){0}, (detent_mesh){0}, turned);
    rig_child(r, row, r->cube, pose_at(-3.4, 0, 0));
    rig_child(r, row, r->cube, pose_at(-1.7, 0, 0));
    detent_object last = rig_child(r, row, r->cube, pose_at(2, 0, 0));
    rig_grid(r, 1, turned);
    rig_elements(r, DETENT_ELEMENT_GUIDE);
    rig_begin(r, (detent_drag_desc){.constraint = DETENT_AXIS_X,
                                    .space = DETENT_LOCAL,
                                    .pointer = rig_pixel(r, dt_vec3(sqrt(3), 0, -1)),
                                    .objects = &last,
                                    .object_count = 1});
    rig_point_at(r, 0.05 * sqrt(3), 0, -0.05);
    assert_at(r, 0, 0, 0);
}

static void among_many_neighbours_the_near_ones_guide(void **state) {
    rig *r = *state;
    for (int i = 0; i < 200; i++) {
        rig_cube(r, pose_at(-5, 0, 4 - i * 0.04));
    }
    rig_cube(r, pose_at(2.3, 0, 0));
    rig_elements(r, DETENT_ELEMENT_GUIDE);
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0, 0)), origin);
    rig_point_at(r, 1.2, 0, 0);
    assert_exactly_at(r, 1.3, 0, 0);
}

static void a_perpendicular_is_dropped_from_where_the_base_began(void **state) {
    rig *r = *state;
    rig_cube(r, pose_scaled(pose_at(0, 0, 0), 2, 2, 2));
    detent_object moved = rig_cube(r, pose_at(0.4, 3, 2));
    rig_elements(r, DETENT_ELEMENT_PERPENDICULAR);
    rig_drag(r, DETENT_MOVE, DETENT_FREE, moved, dt_vec3(0.4, 3, 2));
    rig_point_at(r, 0.5, 1, 1);
    assert_at(r, 0.4, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_perpendicular_is_dropped_from_where_the_base_began),
        RIG_TEST(a_target_is_kept_until_a_rival_is_clearly_nearer),
        RIG_TEST(tab_steps_through_the_candidates_and_holds_while_in_reach),
        RIG_TEST(a_drag_explains_its_own_choice),
        RIG_TEST(b_picks_a_new_base_on_the_selection),
        RIG_TEST(b_brings_a_locked_pointer_back_into_view),
        RIG_TEST(an_assets_alignment_overrules_the_setting),
        RIG_TEST(only_wall_mounts_land_past_the_slope_limit),
        RIG_TEST(the_offset_lifts_along_the_normal),
        RIG_TEST(the_grid_rounds_within_a_surface),
        RIG_TEST(rounding_on_a_surface_overlooks_the_children_of_its_object),
        RIG_TEST(the_grid_rounds_within_a_face_that_the_host_offers),
        RIG_TEST(each_object_finds_its_own_surface),
        RIG_TEST(a_socket_lands_on_a_socket_facing_it),
        RIG_TEST(the_name_of_a_socket_that_is_gone_is_empty),
        RIG_TEST(a_box_corner_meets_a_box_corner_where_no_vertex_is),
        RIG_TEST(a_slide_stops_edge_against_edge),
        RIG_TEST(a_slide_goes_on_once_the_obstacle_is_removed),
        RIG_TEST(a_drop_rests_on_what_is_below_or_on_the_grid),
        RIG_TEST(end_in_a_move_keeps_the_selection_on_the_floor),
        RIG_TEST(guides_align_one_axis_and_leave_the_other_to_the_grid),
        RIG_TEST(guides_repeat_a_gap_in_the_active_grids_frame),
        RIG_TEST(among_many_neighbours_the_near_ones_guide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
