/* The magnet, and the keys that are held to bend it: Shift and Ctrl. */
#include "editor/scenes.h"

#include <sys/stat.h>

#define STEPS_ONLY "\"elements\": [\"increment\"]"

static void start_on_a(const char *settings) {
    write_cubes();
    editor_preset(settings);
    editor_start();
    select_named("a");
}

static detent_vec2 a_moved_along_x(detent_vec2 from, double distance) {
    return pixel_moved(PERSPECTIVE, from, A_AT, Y_AXIS, vec_scale(X_AXIS, distance));
}

static double distance_moved(void) {
    return state_point("active_node.translation").x - A_AT.x;
}

static void the_button_and_keys_change_what_survives_a_crash(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    assert_true(state_is("enabled"));
    assert_string_equal(state_text("elements"), "grid,increment");
    click("magnet");
    assert_false(state_is("enabled"));
    key("m");
    assert_true(state_is("enabled"));
    key("m");
    static const char *const cycle[] = {"increment",      "vertex",    "edge",  "face",
                                        "grid,increment", "increment", "vertex"};
    for (size_t i = 0; i < sizeof cycle / sizeof *cycle; i++) {
        key("alt+m");
        assert_string_equal(state_text("elements"), cycle[i]);
    }
    click("snap_menu");
    click("face");
    editor_kill();
    editor_start();
    assert_false(state_is("enabled"));
    assert_string_equal(state_text("elements"), "vertex,face");
    editor_quit();
}

static void m_and_alt_m_work_in_a_locked_move(void **state) {
    (void)state;
    start_on_a(STEPS_ONLY ", \"enabled\": false, \"base\": \"origin\"");
    detent_vec2 from = pixel_of(PERSPECTIVE, A_AT);
    detent_vec3 corner = vec_add(B_AT, turned(turn_about(Y_AXIS, B_HEADING), (detent_vec3){0.5, 0.5, 0.5}));
    detent_vec2 to = pixel_of(PERSPECTIVE, corner);
    move_to(from);
    key("g");
    move_by(to.x - from.x + 3, to.y - from.y - 2);
    assert_true(state_is("drag.locked"));
    detent_vec3 raw = vec_sub(state_point("active_node.translation"), A_AT);
    assert_true(fabs(raw.x - round(raw.x)) > 0.01);
    key("m");
    assert_near3(state_point("active_node.translation"),
                 vec_add(A_AT, vec_make(round(raw.x), 0, round(raw.z))), 1e-12);
    key("alt+m");
    assert_string_equal(state_text("drag.element"), "vertex");
    key("Return");
    assert_false(state_is("busy"));
    save();
    assert_near3(saved_pose("a").translation, corner, 1e-9);
    editor_quit();
}

static void shift_inverts_both_states_with_a_still_mouse(void **state) {
    (void)state;
    start_on_a(STEPS_ONLY);
    detent_vec2 arrow = handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_X, A_AT, NULL);
    for (int magnet = 1; magnet >= 0; magnet--) {
        const double plain = magnet ? 1 : 1.35, shifted = magnet ? 1.35 : 1;
        const double slack[] = {magnet ? 1e-12 : 0.05, magnet ? 0.05 : 1e-12};
        press_at(arrow);
        move_to(a_moved_along_x(arrow, 1.35));
        assert_near(distance_moved(), plain, slack[0]);
        key_down("Shift_L");
        assert_near(distance_moved(), shifted, slack[1]);
        key_up("Shift_L");
        assert_near(distance_moved(), plain, slack[0]);
        key_down("Shift_L");
        move_to(a_moved_along_x(arrow, 2.35));
        release();
        key_up("Shift_L");
        assert_int_equal(state_is("enabled"), magnet);
        save();
        assert_near(saved_pose("a").translation.x, A_AT.x + shifted + 1, slack[1]);
        key("ctrl+z");
        key("m");
    }
    save();
    editor_quit();
}

/* In the top pane a pixel is the same length everywhere, so the distances are exact. */
static void go_fast_slow_fast(double pixel) {
    move_by(40, 0);
    assert_near(distance_moved(), 40 * pixel, 1e-9);
    key_down("Control_L");
    assert_near(distance_moved(), 40 * pixel, 1e-9);
    move_by(50, 0);
    assert_near(distance_moved(), 45 * pixel, 1e-9);
    key_up("Control_L");
    assert_near(distance_moved(), 45 * pixel, 1e-9);
    move_by(10, 0);
}

static void ctrl_slows_both_kinds_of_drag_without_a_jump(void **state) {
    (void)state;
    start_on_a("\"enabled\": false");
    key("q");
    double pixel = pixel_size_at("Top", A_AT);
    press_at(handle_pixel("Top", DETENT_HANDLE_MOVE_X, A_AT, NULL));
    go_fast_slow_fast(pixel);
    release();
    save();
    assert_near3(saved_pose("a").translation, vec_add(A_AT, vec_make(55 * pixel, 0, 0)), 1e-9);
    key("ctrl+z");
    key("g");
    go_fast_slow_fast(pixel);
    key("Return");
    save();
    assert_near3(saved_pose("a").translation, vec_add(A_AT, vec_make(55 * pixel, 0, 0)), 1e-9);
    editor_quit();
}

static ino_t scene_inode(void) {
    struct stat info;
    assert_int_equal(stat(SCENE_FILE, &info), 0);
    return info.st_ino;
}

static void try_everything_destructive(void) {
    static const char *const chords[] = {"ctrl+s", "ctrl+z", "ctrl+shift+z", "ctrl+n",
                                         "ctrl+o", "Delete", "shift+d",      "f"};
    ino_t file = scene_inode();
    detent_vec2 before = pixel_of(PERSPECTIVE, B_AT);
    for (size_t i = 0; i < sizeof chords / sizeof *chords; i++) {
        key(chords[i]);
        assert_true(state_is("busy"));
        assert_int_equal(state_count("undo"), 1);
        assert_string_equal(state_text("dialog"), "");
        assert_int_equal(scene_inode(), file);
    }
    scroll();
    assert_near(pixel_of(PERSPECTIVE, B_AT).x, before.x, 0);
}

static void nothing_touches_the_document_in_mid_drag(void **state) {
    (void)state;
    start_on_a(STEPS_ONLY);
    detent_vec2 arrow = handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_X, A_AT, NULL);
    drag(arrow, a_moved_along_x(arrow, 1.2));
    arrow = handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_X, vec_add(A_AT, X_AXIS), NULL);
    key("g");
    move_by(30, 0);
    try_everything_destructive();
    key("Escape");
    press_at(arrow);
    move_to(a_moved_along_x(arrow, 1.2));
    try_everything_destructive();
    release();
    reopen(SCENE_FILE);
    assert_near3(saved_pose("a").translation, A_AT, 0);
    save();
    assert_near(saved_pose("a").translation.x, A_AT.x + 2, 1e-12);
    key("ctrl+z");
    save();
    assert_near(saved_pose("a").translation.x, A_AT.x + 1, 1e-12);
    detent_vec2 before = pixel_of(PERSPECTIVE, B_AT);
    scroll();
    assert_true(pixel_of(PERSPECTIVE, B_AT).y != before.y);
    editor_quit();
}

static void a_held_drag_goes_on_after_a_click_picks_its_base(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"enabled\": true, \"elements\": [\"vertex\"]");
    editor_start();
    detent_vec3 corner = {-0.5, 0.5, 0.5};
    press_at(pixel_of(PERSPECTIVE, A_AT));
    move_by(30, 0);
    key("b");
    release();
    assert_true(state_is("busy"));
    click_at(pixel_of(PERSPECTIVE, vec_add(A_AT, corner)));
    assert_true(state_is("busy"));
    click_at(pixel_of(PERSPECTIVE, TARGET_CORNERS[0]));
    assert_int_equal(state_count("undo"), 1);
    save();
    assert_near3(saved_pose("a").translation, vec_sub(TARGET_CORNERS[0], corner), 1e-6);
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_button_and_keys_change_what_survives_a_crash),
        WINDOW_TEST(m_and_alt_m_work_in_a_locked_move),
        WINDOW_TEST(shift_inverts_both_states_with_a_still_mouse),
        WINDOW_TEST(ctrl_slows_both_kinds_of_drag_without_a_jump),
        WINDOW_TEST(nothing_touches_the_document_in_mid_drag),
        WINDOW_TEST(a_held_drag_goes_on_after_a_click_picks_its_base),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
