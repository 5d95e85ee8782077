/* The designer's commands, through the real keys, menus and windows. */
#include "editor/scenes.h"

static void select_both(void) {
    drag(pixel_beside(pixel_of(PERSPECTIVE, A_AT), -50, 60),
         pixel_beside(pixel_of(PERSPECTIVE, B_AT), 50, -45));
    assert_int_equal(json_array_size(state_at("selection")), 2);
}

static void the_inspector_and_the_clipboard_take_the_whole_selection(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    select_both();
    type_into("position.y", "2.25");
    move_to(pixel_of(PERSPECTIVE, A_AT));
    key("ctrl+g");
    key("ctrl+c");
    key("ctrl+v");
    assert_true(state_is("drag.locked"));
    key("Return");
    assert_int_equal(state_count("undo"), 2); /* The copy would have been a duplicate. */
    key("ctrl+v");
    key("y");
    key("3");
    key("Return");
    const document *doc = save();
    document_node copy = saved_node("group 2");
    assert_near3(saved_pose("group 2").translation,
                 vec_add(saved_pose("group").translation, vec_make(0, 3, 0)), 1e-9);
    assert_true(document_first_child(doc, copy) != 0);
    assert_near3(detent_mat4_point(document_world(doc, saved_node("b")), vec_make(0, 0, 0)),
                 vec_make(B_AT.x, 2.25, B_AT.z), 1e-9);
    editor_quit();
}

static void an_array_is_adjusted_and_a_flaw_mended_in_their_windows(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    click_at(pixel_of(PERSPECTIVE, A_AT));
    key("shift+a");
    click("array_make");
    click("array_z");
    type_into("array_count", "3");
    click("array_make");
    assert_string_equal(state_text("selection"), "a 2,a 3");
    assert_int_equal(state_count("undo"), 1);
    select_named("a 3");
    char nearly[32];
    (void)snprintf(nearly, sizeof nearly, "%.4f", A_AT.z + 2.05);
    type_into("position.z", nearly);
    click("menu/Arrange");
    click("menu/check_level");
    click("flaw/0/mend");
    save();
    assert_near3(saved_pose("a 3").translation, vec_add(A_AT, vec_make(0, 0, 2)), 1e-6);
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_inspector_and_the_clipboard_take_the_whole_selection),
        WINDOW_TEST(an_array_is_adjusted_and_a_flaw_mended_in_their_windows),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
