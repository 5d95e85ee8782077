/* Steps of moving, turning and scaling, by the gizmo and by G, R and S. */
#include "editor/scenes.h"

#include <stdio.h>

static void start(const char *settings) {
    write_cubes();
    editor_preset(settings);
    editor_start();
}

static detent_quat b_frame(void) {
    return turn_about(Y_AXIS, B_HEADING);
}

/* Checks that one entry was made, saves, and takes the entry back. */
static void save_and_undo(void) {
    assert_int_equal(state_count("undo"), 1);
    save();
    key("ctrl+z");
    assert_int_equal(state_count("undo"), 0);
}

static void finish(void) {
    save();
    assert_near3(saved_pose("b").translation, B_AT, 0);
    assert_near3(saved_pose("b").scale, vec_make(1, 1, 1), 0);
    editor_quit();
}

static void check_gizmo_move(detent_quat frame) {
    detent_vec3 x = turned(frame, X_AXIS), z = turned(frame, Z_AXIS);
    key("1");
    detent_vec2 arrow = handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_X, B_AT, &frame);
    drag(arrow, pixel_moved(PERSPECTIVE, arrow, B_AT, Y_AXIS, vec_scale(x, -2.3)));
    save_and_undo();
    assert_near3(saved_pose("b").translation, vec_sub(B_AT, vec_scale(x, 2)), 1e-12);
    detent_vec2 square = handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_XZ, B_AT, &frame);
    drag(square,
         pixel_moved(PERSPECTIVE, square, B_AT, Y_AXIS, vec_add(vec_scale(x, -0.7), vec_scale(z, 2.2))));
    save_and_undo();
    assert_near3(saved_pose("b").translation, vec_add(vec_sub(B_AT, x), vec_scale(z, 2)), 1e-12);
}

static void check_gizmo_rotate(detent_quat frame) {
    detent_vec3 axis = turned(frame, Z_AXIS);
    key("2");
    detent_vec2 ring = handle_pixel(PERSPECTIVE, DETENT_HANDLE_ROTATE_Z, B_AT, &frame);
    detent_vec3 arm = vec_sub(point_on_plane(PERSPECTIVE, ring, B_AT, axis), B_AT);
    drag(ring, pixel_of(PERSPECTIVE, vec_add(B_AT, turned(turn_about(axis, 49), arm))));
    save_and_undo();
    assert_turned(saved_pose("b").rotation, b_frame(), turn_about(axis, 45));
    assert_near3(saved_pose("b").translation, B_AT, 0);
}

/* Returns the scale that a stretch by 1.52 along the frame's X gives. */
static detent_vec3 gizmo_scale(detent_quat frame) {
    key("3");
    detent_vec2 knob = handle_pixel(PERSPECTIVE, DETENT_HANDLE_SCALE_X, B_AT, &frame);
    detent_vec3 arm = vec_sub(point_on_plane(PERSPECTIVE, knob, B_AT, Y_AXIS), B_AT);
    drag(knob, pixel_of(PERSPECTIVE, vec_add(B_AT, vec_scale(arm, 1.52))));
    save_and_undo();
    assert_turned(saved_pose("b").rotation, b_frame(), NO_TURN);
    return saved_pose("b").scale;
}

static void the_gizmo_snaps_in_world_and_local_space(void **state) {
    (void)state;
    start("\"elements\": [\"increment\"]");
    click_at(pixel_of(PERSPECTIVE, B_AT));
    assert_string_equal(state_text("selection"), "b");
    check_gizmo_move(NO_TURN);
    check_gizmo_rotate(NO_TURN);
    double c = cos(B_HEADING * VEC_PI / 180), s = sin(B_HEADING * VEC_PI / 180);
    assert_near3(gizmo_scale(NO_TURN), vec_make(hypot(1.5 * c, s), 1, hypot(1.5 * s, c)), 1e-12);
    click("toggle_space");
    check_gizmo_move(b_frame());
    check_gizmo_rotate(b_frame());
    assert_near3(gizmo_scale(b_frame()), vec_make(1.5, 1, 1), 1e-12);
    finish();
}

/* Moves the hidden pointer, which is at `*pointer`, about an axis through the pivot. */
static void sweep(detent_vec2 *pointer, detent_vec3 pivot, detent_vec3 axis, double degrees) {
    detent_vec3 arm = vec_sub(point_on_plane(PERSPECTIVE, *pointer, pivot, axis), pivot);
    detent_vec2 to = pixel_of(PERSPECTIVE, vec_add(pivot, turned(turn_about(axis, degrees), arm)));
    to = (detent_vec2){round(to.x), round(to.y)};
    move_by(to.x - pointer->x, to.y - pointer->y);
    *pointer = to;
}

static detent_vec2 begin_beside(detent_vec3 pivot, const char *transform_key) {
    detent_vec2 center = pixel_of(PERSPECTIVE, pivot), pointer = {round(center.x) + 90, round(center.y)};
    move_to(pointer);
    key(transform_key);
    return pointer;
}

static void choose_pivot(const char *name) {
    char choice[32];
    snprintf(choice, sizeof choice, "pivot=%s", name);
    click("snap_menu");
    click("pivot");
    click(choice);
    key("Escape");
}

static void assert_turned_about(const char *name, detent_vec3 from, detent_quat start, detent_vec3 pivot,
                                detent_quat turn) {
    assert_turned(saved_pose(name).rotation, start, turn);
    assert_near3(saved_pose(name).translation, vec_add(pivot, turned(turn, vec_sub(from, pivot))), 1e-9);
}

static void r_turns_several_objects_about_each_pivot(void **state) {
    (void)state;
    start("");
    click_at(pixel_of(PERSPECTIVE, A_AT));
    key_down("Shift_L");
    click_at(pixel_of(PERSPECTIVE, B_AT));
    key_up("Shift_L");
    assert_string_equal(state_text("selection"), "b,a");
    const detent_vec3 median = vec_scale(vec_add(A_AT, B_AT), 0.5);
    const struct {
        const char *pivot;
        detent_vec3 shown, of_a, of_b;
        double swept, snapped;
    } cases[] = {{"median", median, median, median, 34, 30},
                 {"active", B_AT, B_AT, B_AT, -71, -75},
                 {"individual", median, A_AT, B_AT, 94, 90}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        choose_pivot(cases[i].pivot);
        detent_vec2 pointer = begin_beside(cases[i].shown, "r");
        key("y");
        sweep(&pointer, cases[i].shown, Y_AXIS, cases[i].swept);
        key("Return");
        save_and_undo();
        detent_quat turn = turn_about(Y_AXIS, cases[i].snapped);
        assert_turned_about("a", A_AT, NO_TURN, cases[i].of_a, turn);
        assert_turned_about("b", B_AT, b_frame(), cases[i].of_b, turn);
    }
    finish();
}

static void r_restarts_at_a_lock_change_and_works_in_local_space(void **state) {
    (void)state;
    start("");
    select_named("b");
    detent_vec2 pointer = begin_beside(B_AT, "r");
    key("y");
    sweep(&pointer, B_AT, Y_AXIS, 37);
    key("z");
    sweep(&pointer, B_AT, Z_AXIS, 64);
    key("Return");
    save_and_undo();
    assert_turned_about("b", B_AT, b_frame(), B_AT, turn_about(Z_AXIS, 60));

    detent_vec3 local_z = turned(b_frame(), Z_AXIS);
    pointer = begin_beside(B_AT, "r");
    key("z");
    key("z");
    sweep(&pointer, B_AT, local_z, -41);
    button_down(1);
    release();
    save_and_undo();
    assert_turned_about("b", B_AT, b_frame(), B_AT, turn_about(local_z, -45));
    finish();
}

static void s_crosses_zero_and_goes_far_past_the_screen(void **state) {
    (void)state;
    start("\"scale_step\": 0.5");
    select_named("b");
    begin_beside(B_AT, "s");
    move_by(-42, 0);
    assert_near3(state_point("active_node.scale"), vec_make(0.5, 0.5, 0.5), 0);
    move_by(-48, 0);
    assert_near3(state_point("active_node.scale"), vec_make(0.5, 0.5, 0.5), 0);
    for (int i = 0; i < 5; i++)
        move_by(-360, 0);
    key("Return");
    save_and_undo();
    assert_near3(saved_pose("b").scale, vec_make(-20, -20, -20), 0);
    assert_turned_about("b", B_AT, b_frame(), B_AT, NO_TURN);
    finish();
}

static void a_side_of_the_box_is_dragged_by_steps(void **state) {
    (void)state;
    start("\"elements\": [\"increment\"]");
    click_at(pixel_of(PERSPECTIVE, B_AT));
    key("4");
    detent_vec3 x = turned(b_frame(), X_AXIS);
    drag(pixel_of(PERSPECTIVE, vec_add(B_AT, vec_scale(x, 0.5))),
         pixel_of(PERSPECTIVE, vec_add(B_AT, vec_scale(x, 1.7))));
    save_and_undo();
    assert_near3(saved_pose("b").scale, vec_make(2, 1, 1), 0);
    assert_near3(saved_pose("b").translation, vec_add(B_AT, vec_scale(x, 0.5)), 1e-12);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_gizmo_snaps_in_world_and_local_space),
        WINDOW_TEST(a_side_of_the_box_is_dragged_by_steps),
        WINDOW_TEST(r_turns_several_objects_about_each_pivot),
        WINDOW_TEST(r_restarts_at_a_lock_change_and_works_in_local_space),
        WINDOW_TEST(s_crosses_zero_and_goes_far_past_the_screen),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
