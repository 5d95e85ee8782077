#include "support/pane.h"
#include "support/random.h"

enum {
    ROOM = DETENT_MAX_WIDGET_DEPTH + 2
};

static detent_widget widgets[ROOM];
static size_t selection[ROOM];
static detent_canvas canvas;

/* An empty canvas of 800 by 600 that fills the viewport from its corner, with the first widget selected. */
static int open_canvas(void **state) {
    canvas = DETENT_DESC(detent_canvas, .widgets = widgets, .selection = selection, .selection_count = 1,
                         .extent = {800, 600}, .width = 1000, .height = 800);
    selection[0] = 0;
    return pane_open(state);
}

static detent_widget *add(double x, double y, double width, double height) {
    widgets[canvas.widget_count] = DETENT_DESC(detent_widget, .offset = {x, y}, .extent = {width, height});
    return &widgets[canvas.widget_count++];
}

static detent_widget proposal(const test_pane *pane, size_t position) {
    detent_widget widget = DETENT_INIT(detent_widget);
    assert_ok(detent_widget_proposal(pane->context, position, &widget));
    return widget;
}

static void begin(test_pane *pane, detent_grip grip, bool locked, detent_vec2 pointer) {
    if (detent_context_busy(pane->context)) {
        assert_ok(detent_drag_cancel(pane->context));
    }
    canvas.pointer = pointer;
    assert_ok(detent_widget_begin(pane->context, &canvas, grip, locked));
}

static detent_widget by(test_pane *pane, double x, double y) {
    assert_ok(detent_drag_update_by(pane->context, dt_vec2(x, y)));
    return proposal(pane, 0);
}

static detent_widget drag(test_pane *pane, detent_grip grip, double x, double y) {
    begin(pane, grip, false, dt_vec2(10, 10));
    return by(pane, x, y);
}

static detent_vec3 flat(detent_vec2 pair) {
    return dt_vec3(pair.x, pair.y, 0);
}

#define assert_pair(pair, x, y, tolerance) assert_near3(flat(pair), dt_vec3(x, y, 0), tolerance)

static void assert_widget(detent_widget widget, double x, double y, double width, double height) {
    assert_pair(widget.offset, x, y, 0);
    assert_pair(widget.extent, width, height, 0);
}

static void corners_follow_parents_ratios_and_zoom(void **state) {
    (void)state;
    add(0.25, 10, 0.5, 20)->parent = 2;
    widgets[0].stretch_x = true;
    add(100, 100, 200, 100)->rotation = 90;
    canvas.zoom = 2;
    canvas.origin = dt_vec2(7, 9);
    detent_vec2 corners[4];
    assert_ok(detent_widget_corners(&canvas, 1, corners));
    assert_pair(corners[0], 507, 109, 0);
    assert_ok(detent_widget_corners(&canvas, 0, corners));
    assert_pair(corners[0], 487, 209, 0);
    assert_pair(corners[2], 447, 409, 0);
}

static detent_grip hover(double x, double y, size_t *index) {
    detent_grip grip = DETENT_GRIP_NONE;
    canvas.pointer = dt_vec2(x, y);
    assert_ok(detent_widget_hover(&canvas, &grip, index));
    return grip;
}

static void grips_of_the_active_widget_come_before_bodies(void **state) {
    (void)state;
    size_t index = 9;
    add(100, 100, 200, 100);
    add(250, 150, 200, 100);
    assert_int_equal(hover(20, 20, &index), DETENT_GRIP_NONE);
    assert_int_equal(index, 9);
    assert_int_equal(hover(96, 130, NULL), DETENT_GRIP_LEFT);
    assert_int_equal(hover(303, 97, NULL), DETENT_GRIP_TOP_RIGHT);
    assert_int_equal(hover(200, 74, NULL), DETENT_GRIP_ROTATE);
    assert_true(hover(300, 200, &index) == DETENT_GRIP_BOTTOM_RIGHT && index == 0);
    assert_true(hover(270, 170, &index) == DETENT_GRIP_MOVE && index == 1);
    widgets[1].hidden = true;
    assert_true(hover(270, 170, &index) == DETENT_GRIP_MOVE && index == 0);
    widgets[0].rotation = 90;
    assert_int_equal(hover(200, 50, NULL), DETENT_GRIP_LEFT);
    widgets[0].extent = dt_vec2(6, 6);
    assert_int_equal(hover(103, 103, NULL), DETENT_GRIP_MOVE);
}

static void a_move_rounds_its_total_or_its_result_at_any_zoom(void **state) {
    test_pane *pane = *state;
    add(3.3, 5, 50, 20);
    canvas.zoom = 2;
    assert_widget(drag(pane, DETENT_GRIP_MOVE, 27, -8), 3.3 + 13.5, 1, 50, 20);
    pane_snap_to(pane, DETENT_ELEMENT_INCREMENT);
    assert_widget(by(pane, 0, 0), 3.3 + 16, -3, 50, 20);
    assert_int_equal(pane_status(pane).element, DETENT_ELEMENT_INCREMENT);
    pane_snap_to(pane, DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT);
    assert_widget(by(pane, 0, 0), 16, 0, 50, 20);
    assert_ok(detent_context_hold(pane->context, true, true));
    assert_widget(by(pane, 0, 20), 3.3 + 13.5, 2, 50, 20);
}

static void a_stretched_axis_holds_ratios_and_is_never_rounded(void **state) {
    test_pane *pane = *state;
    add(0.25, 5, 0.5, 20)->stretch_x = true;
    pane_snap_to(pane, DETENT_ELEMENT_GRID | DETENT_ELEMENT_GUIDE);
    assert_widget(drag(pane, DETENT_GRIP_MOVE, 3.125, 101), 0.25 + 1.0 / 256, 104, 0.5, 20);
    assert_widget(drag(pane, DETENT_GRIP_BOTTOM_RIGHT, 3.125, 13), 0.25, 5, 0.5 + 1.0 / 256, 32);
    assert_widget(drag(pane, DETENT_GRIP_LEFT, 3.125, 13), 0.25 + 1.0 / 256, 5, 0.5 - 1.0 / 256, 20);
}

static void a_resize_keeps_the_opposite_side_and_never_inverts(void **state) {
    test_pane *pane = *state;
    add(100, 100, 50, 21);
    assert_widget(drag(pane, DETENT_GRIP_RIGHT, -500, 9), 100, 100, 1, 21);
    pane_snap_to(pane, DETENT_ELEMENT_INCREMENT);
    assert_widget(drag(pane, DETENT_GRIP_TOP_LEFT, -13, 5), 84, 108, 66, 13);
    assert_widget(drag(pane, DETENT_GRIP_RIGHT, -500, 9), 100, 100, 2, 21);
    pane_snap_to(pane, DETENT_ELEMENT_GRID);
    assert_widget(drag(pane, DETENT_GRIP_RIGHT, 13, 40), 100, 100, 64, 21);
    assert_widget(drag(pane, DETENT_GRIP_TOP, 0, 500), 100, 113, 50, 8);
}

static void under_any_parents_the_held_corner_follows_and_the_opposite_stays(void **state) {
    test_pane *pane = *state;
    test_random random = {9};
    add(0, 0, 0, 0)->parent = 2;
    add(40, 30, 400, 300);
    for (int round = 0; round < 300; round++) {
        detent_vec2 before[4];
        detent_vec2 after[4];
        widgets[0] = DETENT_DESC(detent_widget, .parent = 2, .offset = {20, 0.25}, .extent = {200, 0.5},
                                 .stretch_y = true);
        widgets[0].rotation = random_between(&random, -400, 400);
        widgets[1].rotation = random_between(&random, -400, 400);
        canvas.zoom = random_between(&random, 0.5, 3);
        detent_vec3 way = random_vec3(&random, -40, 40);
        assert_ok(detent_widget_corners(&canvas, 0, before));
        widgets[0] = drag(pane, round % 2 ? DETENT_GRIP_BOTTOM_LEFT : DETENT_GRIP_MOVE, way.x, way.y);
        assert_ok(detent_widget_corners(&canvas, 0, after));
        assert_pair(dt_sub2(after[3], before[3]), way.x, way.y, 1e-9);
        assert_pair(dt_sub2(after[1], before[1]), round % 2 ? 0 : way.x, round % 2 ? 0 : way.y, 1e-9);
    }
}

static void a_rotation_is_clockwise_rounds_and_counts_turns(void **state) {
    test_pane *pane = *state;
    add(100, 100, 200, 100)->rotation = 2;
    pane_snap_to(pane, DETENT_ELEMENT_VERTEX);
    begin(pane, DETENT_GRIP_ROTATE, false, dt_vec2(200, 50));
    assert_near(by(pane, 100, 93).rotation, 92, 0);
    by(pane, -100, 107);
    by(pane, -100, -100);
    detent_widget turned = by(pane, 150, -50);
    assert_near(turned.rotation, 407, 0);
    assert_widget(turned, 100, 100, 200, 100);
}

static void a_selection_turns_about_each_pivot_and_a_child_moves_once(void **state) {
    static const struct {
        const char *pivot;
        detent_vec2 first, second;
    } cases[] = {{"median", {150, 50}, {150, 150}},
                 {"active", {100, 100}, {100, 200}},
                 {"individual", {100, 100}, {200, 100}}};
    test_pane *pane = *state;
    add(100, 100, 20, 20);
    add(200, 100, 20, 20);
    add(1, 2, 3, 4)->parent = 2;
    selection[1] = 1;
    selection[2] = 2;
    canvas.selection_count = 3;
    for (size_t i = 0; i < DT_COUNT(cases); i++) {
        assert_ok(
            detent_settings_set_choice(detent_context_settings(pane->context), "pivot", cases[i].pivot));
        begin(pane, DETENT_GRIP_ROTATE, true, dt_vec2(400, 400));
        pane_type(pane, "90");
        assert_widget(proposal(pane, 0), cases[i].first.x, cases[i].first.y, 20, 20);
        assert_widget(proposal(pane, 1), cases[i].second.x, cases[i].second.y, 20, 20);
        assert_near(proposal(pane, 1).rotation, 90, 0);
        assert_near(proposal(pane, 2).rotation, 0, 0);
    }
    drag(pane, DETENT_GRIP_MOVE, 5, 6);
    assert_widget(proposal(pane, 1), 205, 106, 20, 20);
    assert_widget(proposal(pane, 2), 1, 2, 3, 4);
}

static void keys_lock_axes_and_type_values(void **state) {
    test_pane *pane = *state;
    add(3, 5, 50, 20)->rotation = 30;
    pane_snap_to(pane, DETENT_ELEMENT_GRID);
    begin(pane, DETENT_GRIP_MOVE, true, dt_vec2(300, 300));
    by(pane, 40, 40);
    pane_type(pane, "xz");
    assert_widget(proposal(pane, 0), 3, 5, 50, 20);
    assert_widget(by(pane, 14, 30), 16, 5, 50, 20);
    pane_type(pane, "x");
    assert_pair(by(pane, 0, 30).offset, 3 + 8 * sqrt(3), 5 + 8, 1e-12);
    pane_type(pane, "x2.5\t-1");
    assert_widget(proposal(pane, 0), 5.5, 4, 50, 20);
}

static void s_resizes_about_the_centre(void **state) {
    test_pane *pane = *state;
    add(100, 100, 100, 40);
    pane_snap_to(pane, DETENT_ELEMENT_INCREMENT);
    begin(pane, DETENT_GRIP_SCALE, true, dt_vec2(250, 120));
    assert_widget(by(pane, 50, 0), 76, 88, 148, 64);
    assert_widget(by(pane, -900, 0), 148, 116, 4, 8);
    pane_type(pane, "y3");
    assert_widget(proposal(pane, 0), 100, 60, 100, 120);
    assert_near(pane_status(pane).factor, 3, 0);
}

static void guides_come_from_other_widgets_and_the_parent(void **state) {
    test_pane *pane = *state;
    add(20, 20, 50, 30);
    add(203, 100, 100, 70);
    add(353, 100, 100, 70);
    add(0, 0, 57, 30)->parent = 1;
    pane_snap_to(pane, DETENT_ELEMENT_GUIDE | DETENT_ELEMENT_GRID);
    assert_widget(drag(pane, DETENT_GRIP_MOVE, 180, 430), 203, 448, 50, 30);
    assert_int_equal(pane_status(pane).element, DETENT_ELEMENT_GUIDE);
    assert_widget(drag(pane, DETENT_GRIP_MOVE, 722, 262), 750, 285, 50, 30);
    assert_widget(drag(pane, DETENT_GRIP_MOVE, 487, 82), 503, 100, 50, 30);
    assert_ok(detent_overlay_canvas(pane->overlay, pane->context, &canvas));
    assert_int_equal(overlay_count_role(pane->overlay, DETENT_ROLE_GUIDE), 7);
    assert_string_equal(overlay_text(pane->overlay), "X 503  Y 100  guide");
    assert_widget(drag(pane, DETENT_GRIP_RIGHT, 230, 0), 20, 20, 283, 30);
    assert_widget(drag(pane, DETENT_GRIP_RIGHT, 5, 0), 20, 20, 56, 30);
    widgets[1].hidden = true;
    assert_widget(drag(pane, DETENT_GRIP_MOVE, 180, 430), 200, 448, 50, 30);
}

static void commit_reports_a_change_and_cancel_restores(void **state) {
    test_pane *pane = *state;
    bool changed = true;
    add(0.1, 0.7, 50.3, 20);
    pane_snap_to(pane, DETENT_ELEMENT_GRID);
    drag(pane, DETENT_GRIP_MOVE, 0, 0);
    assert_ok(detent_drag_commit(pane->context, &changed));
    assert_false(changed);
    drag(pane, DETENT_GRIP_MOVE, 0, 0);
    pane_type(pane, "999999999999999");
    assert_widget(proposal(pane, 0), 0.1, 0.7, 50.3, 20);
    drag(pane, DETENT_GRIP_TOP_LEFT, 13, 3);
    assert_int_equal(detent_widget_begin(pane->context, &canvas, DETENT_GRIP_MOVE, false), DETENT_ERROR_BUSY);
    assert_ok(detent_drag_cancel(pane->context));
    assert_widget(proposal(pane, 0), 0.1, 0.7, 50.3, 20);
    drag(pane, DETENT_GRIP_MOVE, 13, 3);
    assert_ok(detent_drag_commit(pane->context, &changed));
    assert_true(changed);
    assert_widget(proposal(pane, 0), 16, 0, 50.3, 20);
    assert_int_equal(detent_drag_pose_count(pane->context), 0);
    assert_ok(detent_drag_begin(pane->context, &pane->drag));
    assert_int_equal(detent_widget_proposal(pane->context, 0, &DETENT_INIT(detent_widget)),
                     DETENT_ERROR_INDEX);
}

static void the_overlay_shows_grips_locks_and_sweeps(void **state) {
    test_pane *pane = *state;
    add(0.125, 100, 0.25, 100)->stretch_x = true;
    canvas.pointer = dt_vec2(302, 201);
    assert_ok(detent_overlay_canvas(pane->overlay, pane->context, &canvas));
    assert_near3(dt_box_center(overlay_bounds(pane->overlay, DETENT_ROLE_HIGHLIGHT)), dt_vec3(300, 200, 0),
                 1e-3);
    drag(pane, DETENT_GRIP_BOTTOM_RIGHT, 200, 7);
    assert_ok(detent_overlay_canvas(pane->overlay, pane->context, &canvas));
    assert_string_equal(overlay_text(pane->overlay), "W 50%  H 107");
    pane_draw(pane);
    assert_string_equal(overlay_text(pane->overlay), "");
    begin(pane, DETENT_GRIP_MOVE, true, dt_vec2(0, 0));
    pane_type(pane, "y");
    assert_ok(detent_overlay_canvas(pane->overlay, pane->context, &canvas));
    assert_near3(overlay_bounds(pane->overlay, DETENT_ROLE_AXIS_Y).max, dt_vec3(200, 800, 0), 1e-3);
    begin(pane, DETENT_GRIP_ROTATE, true, dt_vec2(230, 150));
    by(pane, -30, 30);
    assert_ok(detent_overlay_canvas(pane->overlay, pane->context, &canvas));
    assert_near3(overlay_bounds(pane->overlay, DETENT_ROLE_SWEEP).max, dt_vec3(264, 214, 0), 1e-3);
    assert_string_equal(overlay_text(pane->overlay), "90\xc2\xb0");
}

static void assert_refused(test_pane *pane, detent_result expected) {
    detent_vec2 corners[4];
    detent_grip grip;
    assert_int_equal(detent_widget_corners(&canvas, selection[0], corners), expected);
    assert_int_equal(detent_widget_hover(&canvas, &grip, NULL), expected);
    assert_int_equal(detent_overlay_canvas(pane->overlay, pane->context, &canvas), expected);
    assert_int_equal(detent_widget_begin(pane->context, &canvas, DETENT_GRIP_MOVE, false), expected);
    assert_false(detent_context_busy(pane->context));
}

static void misuse_is_refused(void **state) {
    test_pane *pane = *state;
    assert_refused(pane, DETENT_ERROR_INDEX);
    for (uint32_t i = 0; i < ROOM; i++) {
        add(0, 0, 10, 10)->parent = (i + 2) % (ROOM + 1);
    }
    assert_refused(pane, DETENT_ERROR_LIMIT);
    widgets[1].parent = 1;
    assert_refused(pane, DETENT_ERROR_CYCLE);
    widgets[1].parent = ROOM + 1;
    assert_refused(pane, DETENT_ERROR_INDEX);
    widgets[1].parent = 0;
    assert_int_equal(detent_widget_begin(pane->context, &canvas, (detent_grip)3, false), DETENT_ERROR_VALUE);
    widgets[1].extent.x = -1;
    assert_refused(pane, DETENT_ERROR_VALUE);
    widgets[0].rotation = NAN;
    assert_refused(pane, DETENT_ERROR_NOT_FINITE);
    canvas.selection_count = 0;
    assert_int_equal(detent_widget_begin(pane->context, &canvas, DETENT_GRIP_MOVE, false),
                     DETENT_ERROR_NO_SELECTION);
    canvas.width = 0;
    assert_refused(pane, DETENT_ERROR_VIEWPORT);
    canvas.widgets = NULL;
    assert_refused(pane, DETENT_ERROR_NULL);
}

static void *allocate_rationed(void *user, size_t bytes) {
    int *ration = user;
    return (*ration)-- > 0 ? test_malloc(bytes) : NULL;
}

static void release_rationed(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    test_free(block);
}

static void only_beginning_needs_memory_and_nothing_leaks_without_it(void **state) {
    (void)state;
    int ration = 100;
    detent_allocator allocator = {allocate_rationed, release_rationed, &ration};
    test_pane pane = {.context = NULL};
    assert_ok(
        detent_context_create(&DETENT_DESC(detent_context_desc, .allocator = &allocator), &pane.context));
    add(1, 2, 30, 40);
    int allowed = 0;
    for (; !detent_context_busy(pane.context); allowed++) {
        ration = allowed;
        detent_result result = detent_widget_begin(pane.context, &canvas, DETENT_GRIP_MOVE, false);
        assert_int_equal(result, detent_context_busy(pane.context) ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY);
    }
    assert_true(allowed > 3);
    ration = 0;
    assert_widget(by(&pane, 5, 5), 6, 7, 30, 40);
    assert_int_equal(ration, 0);
    detent_context_destroy(pane.context);
}

#define canvas_test(test) cmocka_unit_test_setup_teardown(test, open_canvas, pane_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        canvas_test(corners_follow_parents_ratios_and_zoom),
        canvas_test(grips_of_the_active_widget_come_before_bodies),
        canvas_test(a_move_rounds_its_total_or_its_result_at_any_zoom),
        canvas_test(a_stretched_axis_holds_ratios_and_is_never_rounded),
        canvas_test(a_resize_keeps_the_opposite_side_and_never_inverts),
        canvas_test(under_any_parents_the_held_corner_follows_and_the_opposite_stays),
        canvas_test(a_rotation_is_clockwise_rounds_and_counts_turns),
        canvas_test(a_selection_turns_about_each_pivot_and_a_child_moves_once),
        canvas_test(keys_lock_axes_and_type_values),
        canvas_test(s_resizes_about_the_centre),
        canvas_test(guides_come_from_other_widgets_and_the_parent),
        canvas_test(commit_reports_a_change_and_cancel_restores),
        canvas_test(the_overlay_shows_grips_locks_and_sweeps),
        canvas_test(misuse_is_refused),
        canvas_test(only_beginning_needs_memory_and_nothing_leaks_without_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
