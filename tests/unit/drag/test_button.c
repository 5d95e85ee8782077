#include "support/rig.h"

static detent_button_event feed(const rig *r, detent_button *button, bool down, double x, double y) {
    detent_button_event event;
    assert_ok(detent_button_feed(button, r->context, down, dt_vec2(x, y), &event));
    return event;
}

static void begin(rig *r, detent_operation operation) {
    rig_drag(r, operation, DETENT_FREE, rig_cube(r, pose_at(0, 0, 0)), dt_vec3(0, 0, 0));
}

static void a_press_is_a_click_until_it_passes_the_threshold(void **state) {
    rig *r = *state;
    detent_button button = DETENT_INIT(detent_button);
    assert_int_equal(feed(r, &button, false, 5, 5), DETENT_BUTTON_NOTHING);
    assert_int_equal(feed(r, &button, true, 10, 10), DETENT_BUTTON_PRESS);
    assert_int_equal(feed(r, &button, true, 12, 12), DETENT_BUTTON_NOTHING);
    assert_int_equal(feed(r, &button, false, 12, 12), DETENT_BUTTON_CLICK);

    button.threshold = 6;
    feed(r, &button, true, 20, 10);
    assert_int_equal(feed(r, &button, true, 25, 10), DETENT_BUTTON_NOTHING);
    assert_int_equal(feed(r, &button, true, 26, 10), DETENT_BUTTON_DRAG);
    assert_int_equal(feed(r, &button, true, 40, 10), DETENT_BUTTON_NOTHING);
    assert_near(button.pressed_at.x, 20, 0);
    assert_int_equal(feed(r, &button, false, 20, 10), DETENT_BUTTON_COMMIT);
}

static void the_release_that_frees_the_button_to_pick_a_base_ends_nothing(void **state) {
    rig *r = *state;
    detent_button button = DETENT_INIT(detent_button);
    feed(r, &button, true, 10, 10);
    begin(r, DETENT_MOVE);
    rig_keys(r, "b");
    assert_int_equal(feed(r, &button, false, 10, 10), DETENT_BUTTON_NOTHING);
    assert_int_equal(feed(r, &button, true, 10, 10), DETENT_BUTTON_PICK_BASE);
    rig_keys(r, "b");
    assert_int_equal(feed(r, &button, true, 50, 10), DETENT_BUTTON_NOTHING);
    assert_int_equal(feed(r, &button, false, 50, 10), DETENT_BUTTON_NOTHING);
    assert_int_equal(feed(r, &button, true, 50, 10), DETENT_BUTTON_COMMIT);
}

static void a_press_holds_a_placement(void **state) {
    rig *r = *state;
    detent_button button = DETENT_INIT(detent_button);
    begin(r, DETENT_PLACE);
    assert_int_equal(feed(r, &button, true, 10, 10), DETENT_BUTTON_PLACE);
    assert_int_equal(feed(r, &button, false, 10, 10), DETENT_BUTTON_COMMIT);
}

static void a_refused_call_leaves_the_button(void **state) {
    rig *r = *state;
    detent_button button = DETENT_INIT(detent_button);
    detent_button unsized = {0};
    detent_button_event event;
    detent_vec2 at = {1, 1};
    assert_int_equal(detent_button_feed(&unsized, r->context, true, at, &event), DETENT_ERROR_STRUCT_SIZE);
    assert_int_equal(detent_button_feed(&button, NULL, true, at, &event), DETENT_ERROR_NULL);
    assert_int_equal(detent_button_feed(&button, r->context, true, at, NULL), DETENT_ERROR_NULL);
    assert_int_equal(detent_button_feed(&button, r->context, true, dt_vec2(NAN, 0), &event),
                     DETENT_ERROR_NOT_FINITE);
    button.threshold = -1;
    assert_int_equal(detent_button_feed(&button, r->context, true, at, &event), DETENT_ERROR_VALUE);
    assert_int_equal(button.state, DETENT_BUTTON_UP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_press_is_a_click_until_it_passes_the_threshold),
        RIG_TEST(the_release_that_frees_the_button_to_pick_a_base_ends_nothing),
        RIG_TEST(a_press_holds_a_placement),
        RIG_TEST(a_refused_call_leaves_the_button),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
