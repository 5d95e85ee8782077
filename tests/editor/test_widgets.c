/* The 2D pane: widgets move, resize and turn in steps, except along a stretched axis. */
#include "editor/scenes.h"

static void start(const char *settings) {
    write_widgets();
    editor_preset(settings);
    editor_start();
    click("widget_pane");
}

/* Saves, and then takes back the one edit. */
static document_widget outcome(const char *name) {
    assert_int_equal(state_count("undo"), 1);
    const document *doc = save();
    key("ctrl+z");
    return document_widget_of(doc, saved_node(name));
}

static void assert_rectangle(document_widget widget, double x, double y, double width, double height) {
    assert_near(widget.offset.x, x, 1e-9);
    assert_near(widget.offset.y, y, 1e-9);
    assert_near(widget.size.x, width, 1e-9);
    assert_near(widget.size.y, height, 1e-9);
}

static void drag_on_canvas(double x, double y, double dx, double dy) {
    drag(canvas_pixel(x, y), canvas_pixel(x + dx, y + dy));
}

static detent_vec2 pixel_around(detent_vec2 center, double radius, double degrees_from_up) {
    double angle = degrees_from_up * VEC_PI / 180;
    return pixel_beside(center, radius * sin(angle), -radius * cos(angle));
}

static void handles_snap_offset_size_and_rotation(void **state) {
    (void)state;
    start("\"elements\": [\"increment\"]");
    drag_on_canvas(300, 250, 42, -22);
    assert_rectangle(outcome("panel"), 203 + 40, 157 - 24, 301, 203);
    drag_on_canvas(203 + 301, 157 + 203, 58, 30);
    assert_rectangle(outcome("panel"), 203, 157, 301 + 56, 203 + 32);
    drag_on_canvas(203, 157 + 203 / 2.0, -34, 15);
    assert_rectangle(outcome("panel"), 203 - 32, 157, 301 + 32, 203);

    detent_vec2 center = canvas_pixel(203 + 301 / 2.0, 157 + 203 / 2.0);
    double to_knob = center.y - canvas_pixel(0, 157).y + 26;
    drag(pixel_around(center, to_knob, 0), pixel_around(center, to_knob, 34));
    document_widget panel = outcome("panel");
    assert_near(panel.rotation, 30, 0);
    assert_rectangle(panel, 203, 157, 301, 203);
    save();
    editor_quit();
}

static void g_and_r_snap_too_and_the_grid_rounds_the_result(void **state) {
    (void)state;
    start("\"elements\": [\"grid\"]");
    detent_vec2 center = canvas_pixel(203 + 301 / 2.0, 157 + 203 / 2.0), from = pixel_around(center, 60, 90);
    double zoom = canvas_pixel(1, 0).x - canvas_pixel(0, 0).x;
    click_at(from);
    key("g");
    move_by(47 * zoom, 17 * zoom);
    key("Return");
    assert_rectangle(outcome("panel"), 248, 176, 301, 203);
    detent_vec2 to = pixel_around(center, 60, 41);
    key("r");
    move_by(to.x - from.x, to.y - from.y);
    key("Return");
    assert_near(outcome("panel").rotation, -45, 0);
    save();
    editor_quit();
}

static void a_stretched_axis_is_never_rounded(void **state) {
    (void)state;
    start("\"elements\": [\"increment\"]");
    const double width = 1280, pixel = 1 / (canvas_pixel(1, 0).x - canvas_pixel(0, 0).x);
    detent_vec2 body = canvas_pixel(400, 560);
    drag(body, pixel_beside(body, round(44 / pixel), 26 / pixel));
    assert_rectangle(outcome("bar"), 0.1 + round(44 / pixel) * pixel / width, 531 + 24, 0.6, 61);
    detent_vec2 corner = canvas_pixel(0.7 * width, 531 + 61);
    drag(corner, pixel_beside(corner, round(28 / pixel), 18 / pixel));
    assert_rectangle(outcome("bar"), 0.1, 531, 0.6 + round(28 / pixel) * pixel / width, 61 + 16);
    save();
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(handles_snap_offset_size_and_rotation),
        WINDOW_TEST(g_and_r_snap_too_and_the_grid_rounds_the_result),
        WINDOW_TEST(a_stretched_axis_is_never_rounded),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
