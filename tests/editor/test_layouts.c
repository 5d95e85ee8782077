/* Typing on French and German keyboards. Keys are pressed by their place, as X's key codes. */
#include "editor/process.h"
#include "editor/scenes.h"

#define ROW_2 "11"
#define ROW_5 "14"
#define ROW_6 "15"
#define ROW_8 "17"
#define SHIFT "50+"
#define ALT_GR "108+"
#define US_M "58"
#define US_COMMA "59"
#define US_SLASH "61"

static void start(const char *layout) {
    assert_int_equal(process_wait(process_start((const char *[]){"setxkbmap", layout, NULL}, -1)), 0);
    write_cubes();
    editor_preset("\"move_step\": 1");
    editor_start();
    click_at(pixel_of(PERSPECTIVE, B_AT));
}

/* How far "G X" and then these keys move the selection. The list ends with NULL. */
static double typed_move(const char *const *keys) {
    key("g");
    key("x");
    for (; *keys; keys++)
        key(*keys);
    double moved = state_point("drag.translation").x;
    key("Escape");
    return moved;
}

#define assert_types(value, ...) assert_near(typed_move((const char *[]){__VA_ARGS__, NULL}), value, 1e-12)

/* Quits, and reads the step that the editor has stored. */
static double stored_step(void) {
    editor_quit();
    json_t *file = json_load_file(SETTINGS_FILE, 0, NULL);
    json_t *step = json_object_get(json_object_get(file, "settings"), "move_step");
    double value = json_number_value(json_is_array(step) ? json_array_get(step, 0) : step);
    json_decref(file);
    return value;
}

static void a_french_keyboard_types_what_it_shows(void **state) {
    (void)state;
    start("fr");
    assert_types(-2, ROW_6, SHIFT ROW_2);
    assert_types(2.5, SHIFT ROW_2, SHIFT US_COMMA, SHIFT ROW_5);
    assert_types(6.5, SHIFT ROW_6, US_M, ROW_2, SHIFT ROW_5);
    key(ALT_GR ROW_5);
    assert_near(stored_step(), 0.5, 0);
}

static void a_german_keyboard_types_brackets(void **state) {
    (void)state;
    start("de");
    assert_types(-2.5, US_SLASH, ROW_2, US_COMMA, ROW_5);
    key(ALT_GR ROW_8);
    assert_near(stored_step(), 0.5, 0);
}

static void digits_are_typed_while_shift_flips_the_magnet(void **state) {
    (void)state;
    start("us");
    assert_types(25, SHIFT ROW_2, SHIFT ROW_5);
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_french_keyboard_types_what_it_shows),
        WINDOW_TEST(a_german_keyboard_types_brackets),
        WINDOW_TEST(digits_are_typed_while_shift_flips_the_magnet),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
