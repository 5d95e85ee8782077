#include "support/rig.h"

static void assert_chord_reads(const char *text, const char *expected) {
    detent_chord chord;
    char written[DETENT_CHORD_TEXT_SIZE];
    assert_ok(detent_chord_parse(text, &chord));
    assert_ok(detent_chord_format(chord, written, sizeof written));
    assert_string_equal(written, expected);
}

static void begin_locked(rig *r, detent_operation operation, detent_transform pose) {
    detent_object object = rig_cube(r, pose);
    rig_look_front(r);
    rig_begin(r, (detent_drag_desc){.operation = operation,
                                    .locked = true,
                                    .pointer = {600, 500},
                                    .objects = &object,
                                    .object_count = 1});
}

static void chords_are_read_as_people_write_them(void **state) {
    (void)state;
    assert_chord_reads(" Shift + CONTROL + Z ", "ctrl+shift+z");
    assert_chord_reads("cmd+option+PageUp", "alt+super+page_up");
    assert_chord_reads("ctrl++", "ctrl++");
    assert_chord_reads("F", "f");
    assert_chord_reads("F1", "f1");
    assert_chord_reads("f24", "f24");
    assert_chord_reads("alt+\xc3\xb6", "alt+\xc3\xb6");
    assert_chord_reads("\xe2\x82\xac", "\xe2\x82\xac");
    assert_chord_reads("", "none");
}

static void what_is_no_chord_is_refused(void **state) {
    static const char *const texts[] = {"ctrl", "ctrl+", "m+alt",    "hyper+m", "f25", "f0",
                                        "fx",   "mm",    "\xc0\xad", "\xc3",    "a b", "\x01"};
    detent_chord chord = {'m', DETENT_MODIFIER_ALT};
    for (size_t i = 0; i < DT_COUNT(texts); i++) {
        assert_int_equal(detent_chord_parse(texts[i], &chord), DETENT_ERROR_UNKNOWN_NAME);
    }
    char text[6];
    assert_int_equal(detent_chord_format(chord, text, 5), DETENT_ERROR_VALUE);
    assert_ok(detent_chord_format(chord, text, 6));
    assert_int_equal(detent_chord_format((detent_chord){0xd800, 0}, text, 6), DETENT_ERROR_VALUE);
    assert_int_equal(detent_chord_format(chord, NULL, 6), DETENT_ERROR_NULL);
    assert_int_equal(detent_chord_parse(NULL, &chord), DETENT_ERROR_NULL);
    detent_context *context = ((rig *)*state)->context;
    assert_int_equal(detent_key_bind(context, DETENT_ACTION_MOVE, (detent_chord){'g', 16}),
                     DETENT_ERROR_VALUE);
    assert_int_equal(detent_key_bind(context, DETENT_ACTION_TYPE, chord), DETENT_ERROR_VALUE);
    assert_int_equal(detent_key_bind(NULL, DETENT_ACTION_MOVE, chord), DETENT_ERROR_NULL);
    assert_int_equal(detent_action_perform(context, DETENT_ACTION_NONE), DETENT_ERROR_VALUE);
    assert_int_equal(detent_key_press(NULL, chord, NULL), DETENT_ERROR_NULL);
}

static void every_action_has_a_name_and_a_key_of_its_own(void **state) {
    rig *r = *state;
    for (size_t i = 0; detent_action_at(i) != DETENT_ACTION_NONE; i++) {
        detent_action action = detent_action_at(i);
        detent_chord chord = detent_key_binding(r->context, action);
        assert_true(detent_action_name(action) && detent_action_label(action) && chord.key);
        for (size_t j = 0; j < i; j++) {
            detent_chord other = detent_key_binding(NULL, detent_action_at(j));
            assert_true(other.key != chord.key || other.modifiers != chord.modifiers);
        }
    }
    assert_null(detent_action_name(DETENT_ACTION_TYPE));
    assert_int_equal(detent_key_binding(r->context, DETENT_ACTION_TYPE).key, DETENT_KEY_NONE);
}

static void modifiers_match_exactly_outside_a_drag(void **state) {
    rig *r = *state;
    assert_int_equal(rig_keys(r, "ctrl+s"), DETENT_ACTION_NONE);
    assert_int_equal(rig_keys(r, "ctrl+m"), DETENT_ACTION_NONE);
    assert_int_equal(rig_keys(r, "x"), DETENT_ACTION_NONE);
    assert_int_equal(rig_keys(r, "2"), DETENT_ACTION_NONE);
    assert_int_equal(rig_keys(r, "s"), DETENT_ACTION_SCALE);
    assert_int_equal(rig_keys(r, "end"), DETENT_ACTION_DROP);
    assert_true(detent_context_active(r->context));
    assert_int_equal(rig_keys(r, "M"), DETENT_ACTION_TOGGLE_MAGNET);
    assert_false(detent_context_active(r->context));
}

static void alt_m_cycles_and_leaves_any_other_set_for_increment(void **state) {
    rig *r = *state;
    static const uint32_t expected[] = {DETENT_ELEMENT_INCREMENT, DETENT_ELEMENT_VERTEX, DETENT_ELEMENT_EDGE,
                                        DETENT_ELEMENT_FACE, DETENT_ELEMENT_INCREMENT};
    rig_elements(r, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_FACE);
    for (size_t i = 0; i < DT_COUNT(expected); i++) {
        rig_keys(r, "alt+m");
        assert_int_equal(detent_settings_get_elements(r->settings), expected[i]);
    }
}

static void a_remapped_magnet_works_in_mid_drag_under_shift_and_ctrl(void **state) {
    rig *r = *state;
    assert_ok(detent_key_bind(r->context, DETENT_ACTION_TOGGLE_MAGNET, (detent_chord){'N', 0}));
    begin_locked(r, DETENT_MOVE, pose_at(0, 0, 0));
    rig_by(r, 65, 0);
    assert_int_equal(rig_keys(r, "m"), DETENT_ACTION_NONE);
    assert_at(r, 1, 0, 0);
    rig_keys(r, "ctrl+shift+n");
    assert_at(r, 1.3, 0, 0);
    assert_ok(detent_context_hold(r->context, true, false));
    assert_at(r, 1, 0, 0);
    assert_int_equal(rig_keys(r, "ctrl+s"), DETENT_ACTION_NONE);
    assert_int_equal(rig_keys(r, "escape"), DETENT_ACTION_CANCEL);
    assert_true(detent_context_busy(r->context));
}

static void a_lock_key_goes_from_world_to_local_to_free(void **state) {
    rig *r = *state;
    begin_locked(r, DETENT_MOVE, pose_turned(pose_at(0, 0, 0), dt_axis(2), 90));
    rig_by(r, 100, -50);
    rig_keys(r, "x");
    assert_at(r, 0, 0, 0);
    rig_by(r, 100, -50);
    assert_at(r, 2, 0, 0);
    rig_keys(r, "ctrl+x");
    rig_by(r, 100, -50);
    assert_at(r, 0, 1, 0);
    rig_keys(r, "x");
    rig_by(r, 100, -50);
    assert_at(r, 2, 1, 0);
    rig_keys(r, "ctrl+shift+z");
    assert_int_equal(rig_status(r).constraint, DETENT_PLANE_XY);
}

static void lock_keys_do_nothing_to_a_handle(void **state) {
    rig *r = *state;
    rig_drag(r, DETENT_MOVE, DETENT_AXIS_X, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(0, 0, 0));
    rig_point_at(r, 2, 0, 0);
    assert_int_equal(rig_keys(r, "y"), DETENT_ACTION_NONE);
    assert_at(r, 2, 0, 0);
}

static void precision_scales_motion_and_never_jumps(void **state) {
    rig *r = *state;
    rig_flag(r, "enabled", false);
    rig_number(r, "precision_normal", 2);
    begin_locked(r, DETENT_MOVE, pose_at(0, 0, 0));
    rig_by(r, 50, 0);
    assert_ok(detent_context_hold(r->context, false, true));
    rig_by(r, 0, 0);
    assert_at(r, 2, 0, 0);
    rig_by(r, 50, 0);
    assert_ok(detent_context_hold(r->context, false, false));
    rig_by(r, 25, 0);
    assert_at(r, 3.1, 0, 0);
}

static void a_typed_distance_beats_the_pointer_and_the_snap(void **state) {
    rig *r = *state;
    begin_locked(r, DETENT_MOVE, pose_at(0.25, 0, 0));
    assert_int_equal(rig_keys(r, "x 2 . 5"), DETENT_ACTION_TYPE);
    rig_by(r, 300, 40);
    assert_exactly_at(r, 2.75, 0, 0);
    assert_element(r, DETENT_ELEMENT_NONE);
    rig_keys(r, "- backspace , 1");
    assert_string_equal(rig_status(r).typed, "-2.1");
    assert_exactly_at(r, -1.85, 0, 0);
    rig_keys(r, "backspace backspace backspace backspace");
    assert_at(r, 6.25, 0, 0);
    rig_keys(r, "shift+3 y");
    assert_exactly_at(r, 0.25, 3, 0);
    assert_int_equal(rig_keys(r, "enter"), DETENT_ACTION_COMMIT);
}

static void tab_goes_through_the_axes_of_a_typed_move(void **state) {
    rig *r = *state;
    begin_locked(r, DETENT_MOVE, pose_at(0, 0, 0));
    rig_keys(r, "1 tab tab - 3");
    assert_string_equal(rig_status(r).typed, "1; ; -3");
    assert_exactly_at(r, 1, 0, -3);
    rig_keys(r, "shift+x tab 2");
    assert_exactly_at(r, 0, 1, 2);
    rig_keys(r, "backspace backspace 5");
    assert_exactly_at(r, 0, 15, 0);
}

static void angles_and_factors_are_typed_too(void **state) {
    rig *r = *state;
    begin_locked(r, DETENT_ROTATE, pose_at(0, 0, 0));
    rig_keys(r, "y 4 5 0");
    assert_near(rig_status(r).angle, 450, 0);
    assert_axis(r, 0, 0, 0, -1);
    rig_cancel(r);
    begin_locked(r, DETENT_SCALE, pose_at(0, 0, 0));
    rig_keys(r, "0");
    assert_near3(rig_pose(r, 0).after.scale, dt_vec3(1, 1, 1), 0);
    rig_keys(r, ". 2 5 - z");
    assert_near3(rig_pose(r, 0).after.scale, dt_vec3(1, 1, -0.25), 0);
}

static void digits_past_what_a_double_holds_are_dropped(void **state) {
    rig *r = *state;
    begin_locked(r, DETENT_MOVE, pose_at(0, 0, 0));
    for (int i = 0; i < 60; i++) {
        rig_keys(r, "9 . - tab");
    }
    assert_string_equal(rig_status(r).typed, "9.99999999999999; 9.99999999999999; 9.99999999999999");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(chords_are_read_as_people_write_them),
        RIG_TEST(what_is_no_chord_is_refused),
        RIG_TEST(every_action_has_a_name_and_a_key_of_its_own),
        RIG_TEST(modifiers_match_exactly_outside_a_drag),
        RIG_TEST(alt_m_cycles_and_leaves_any_other_set_for_increment),
        RIG_TEST(a_remapped_magnet_works_in_mid_drag_under_shift_and_ctrl),
        RIG_TEST(a_lock_key_goes_from_world_to_local_to_free),
        RIG_TEST(lock_keys_do_nothing_to_a_handle),
        RIG_TEST(precision_scales_motion_and_never_jumps),
        RIG_TEST(a_typed_distance_beats_the_pointer_and_the_snap),
        RIG_TEST(tab_goes_through_the_axes_of_a_typed_move),
        RIG_TEST(angles_and_factors_are_typed_too),
        RIG_TEST(digits_past_what_a_double_holds_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
