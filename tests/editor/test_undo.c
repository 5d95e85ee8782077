/* An undo frees the ids of what it removes. Nothing in the window may take the next object for the last. */
#include "editor/scenes.h"

static bool is_shown(const char *control) {
    return json_object_get(state_at("controls"), control) != NULL;
}

static void start_with_a_selected(void) {
    write_cubes();
    editor_start();
    select_named("a");
}

static void start_with_a_group(void) {
    start_with_a_selected();
    key("ctrl+g");
}

/* No frame shows the scene without a group. */
static void replace_the_group(void) {
    keys_at_once((const char *[]){"ctrl+z", "ctrl+g", NULL});
}

static void a_group_is_expanded_after_a_redo_but_a_new_one_is_not(void **state) {
    (void)state;
    start_with_a_group();
    click("expand/group");
    key("ctrl+z");
    select_named("b");
    key("ctrl+shift+z");
    assert_true(is_shown("outliner/a"));
    key("ctrl+z");
    select_named("b");
    key("ctrl+g");
    assert_true(is_shown("outliner/group"));
    assert_false(is_shown("outliner/b"));
}

static void the_outliner_reveals_a_new_active_object(void **state) {
    (void)state;
    start_with_a_group();
    key("Return");
    key("ctrl+g");
    click("expand/group");
    assert_false(is_shown("outliner/group 2"));
    replace_the_group();
    assert_true(is_shown("outliner/group 2"));
}

static void a_row_that_is_undone_in_mid_drag_drops_nothing(void **state) {
    (void)state;
    start_with_a_group();
    press_at(control_center("outliner/group"));
    move_by(0, 8);
    key("ctrl+z");
    key("ctrl+g");
    move_to(control_center("outliner/b"));
    release();
    assert_int_equal(state_count("undo"), 1);
}

static void a_press_in_the_outliner_ends_with_its_row(void **state) {
    (void)state;
    start_with_a_group();
    press_at(control_center("hide/group"));
    replace_the_group();
    release();
    assert_int_equal(state_count("undo"), 1);
}

static void a_press_in_the_list_of_grids_ends_with_its_row(void **state) {
    (void)state;
    start_with_a_selected();
    key("Prior");
    click("grid_menu");
    press_at(control_center("grid/grid"));
    keys_at_once((const char *[]){"ctrl+z", "Next", NULL});
    release();
    assert_true(is_shown("grid/grid"));
}

static void a_list_in_the_inspector_closes_with_its_object(void **state) {
    (void)state;
    start_with_a_group();
    click("alignment");
    assert_true(is_shown("alignment/Stay upright"));
    replace_the_group();
    assert_false(is_shown("alignment/Stay upright"));
}

static void the_array_window_starts_afresh_for_a_new_object(void **state) {
    (void)state;
    start_with_a_group();
    key("shift+a");
    type_into("array_step.y", "7");
    replace_the_group();
    click("array_make");
    assert_near3(state_point("active_node.translation"), vec_add(A_AT, X_AXIS), 1e-6);
}

/* A click on the tile of the piece in hand would put it down. */
static void the_shelf_follows_a_new_piece_that_is_picked_up(void **state) {
    (void)state;
    start_with_a_selected();
    click("shelf/ramp");
    click_at(ground_pixel(0, 3));
    key("Escape");
    move_to(ground_pixel(3, 2));
    key("i");
    keys_at_once((const char *[]){"ctrl+z", "ctrl+g", "i", NULL});
    assert_string_equal(state_text("preview.name"), "group 2");
    click("shelf/ramp");
    move_to(ground_pixel(0, 3));
    assert_string_equal(state_text("preview.name"), "ramp");
}

/* Lists the one flaw that there is after "a" is put at a height, and copied 3 higher or lower. */
static void start_with_a_flaw(const char *height, bool copy_is_below) {
    start_with_a_selected();
    type_into("position.y", height);
    move_to(ground_pixel(0, 3));
    keys_at_once((const char *[]){"shift+d", "y", copy_is_below ? "minus" : "0", "3", "Return", NULL});
    assert_string_equal(state_text("selection"), "a 2");
    click("menu/Arrange");
    click("menu/check_level");
    assert_true(is_shown("flaw/0"));
    assert_false(is_shown("flaw/1"));
}

static void mend_all_is_one_undo_entry(void **state) {
    (void)state;
    start_with_a_flaw("0.5", false);
    int entries = state_count("undo");
    click("mend_all");
    assert_false(is_shown("flaw/0"));
    assert_int_equal(state_count("undo"), entries + 1);
    key("ctrl+z");
    assert_true(is_shown("flaw/0"));
}

/* The list does not follow edits while a piece is in hand, and that piece takes the first free id. */
static void a_flaw_does_not_pass_to_the_piece_in_hand(void **state) {
    (void)state;
    start_with_a_flaw("0.5", false);
    click("shelf/cone");
    move_to(ground_pixel(0, 3));
    key("ctrl+z");
    assert_false(is_shown("flaw/0"));
    assert_false(is_shown("mend_all"));
}

/* The level cannot be checked again before the drag ends. */
static void drag_another_copy(void) {
    move_to(ground_pixel(0, 3));
    keys_at_once((const char *[]){"ctrl+z", "shift+d", NULL});
    assert_true(state_is("busy"));
}

static void a_flaw_does_not_pass_to_a_piece_in_mid_drag(void **state) {
    (void)state;
    start_with_a_flaw("0.5", false);
    drag_another_copy();
    assert_false(is_shown("flaw/0"));
}

static void a_piece_is_not_said_to_float_above_a_new_one(void **state) {
    (void)state;
    start_with_a_flaw("3.5", true);
    drag_another_copy();
    assert_false(is_shown("flaw/0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_group_is_expanded_after_a_redo_but_a_new_one_is_not),
        WINDOW_TEST(the_outliner_reveals_a_new_active_object),
        WINDOW_TEST(a_row_that_is_undone_in_mid_drag_drops_nothing),
        WINDOW_TEST(a_press_in_the_outliner_ends_with_its_row),
        WINDOW_TEST(a_press_in_the_list_of_grids_ends_with_its_row),
        WINDOW_TEST(a_list_in_the_inspector_closes_with_its_object),
        WINDOW_TEST(the_array_window_starts_afresh_for_a_new_object),
        WINDOW_TEST(the_shelf_follows_a_new_piece_that_is_picked_up),
        WINDOW_TEST(mend_all_is_one_undo_entry),
        WINDOW_TEST(a_flaw_does_not_pass_to_the_piece_in_hand),
        WINDOW_TEST(a_flaw_does_not_pass_to_a_piece_in_mid_drag),
        WINDOW_TEST(a_piece_is_not_said_to_float_above_a_new_one),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
