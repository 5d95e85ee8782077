/* Vertices, edges and faces of every kind of target, by handles in both kinds of pane. */
#include "editor/scenes.h"

#include <math.h>
#include <string.h>
#include <time.h>

typedef struct element_case {
    const char *name;
    detent_vec3 from_corner; /* To the point that is aimed at, in sides of the target's top. */
    detent_vec3 slides;      /* 1 along each axis on which the element leaves the point free. */
} element_case;

typedef struct handle_case {
    const char *pane;
    detent_handle handle;
    detent_vec3 moves; /* 1 along each axis that the handle moves on. */
} handle_case;

static const element_case elements[] = {{"vertex", {0, 0, 0}, {0, 0, 0}},
                                        {"edge", {-0.4, 0, 0}, {1, 0, 0}},
                                        {"face", {-0.4, 0, -0.6}, {1, 0, 1}}};

static const handle_case handles[] = {{PERSPECTIVE, DETENT_HANDLE_MOVE_Y, {0, 1, 0}},
                                      {PERSPECTIVE, DETENT_HANDLE_MOVE_XY, {1, 1, 0}},
                                      {"Top", DETENT_HANDLE_MOVE_Z, {0, 0, 1}},
                                      {"Top", DETENT_HANDLE_MOVE_XZ, {1, 0, 1}}};

static detent_vec3 mix(detent_vec3 a, detent_vec3 b, detent_vec3 use_b) {
    return (detent_vec3){use_b.x > 0 ? b.x : a.x, use_b.y > 0 ? b.y : a.y, use_b.z > 0 ? b.z : a.z};
}

static void drag_onto(const element_case *element, const handle_case *by, int target) {
    detent_vec3 aim = vec_add(TARGET_CORNERS[target], vec_scale(element->from_corner, TARGET_SIDE));
    /* Beside a vertex or an edge, so that an unsnapped result would show. */
    detent_vec2 pixel =
        pixel_beside(pixel_of(by->pane, aim), element->slides.x > 0 ? 0 : 4, element->slides.z > 0 ? 0 : 3);
    press_at(handle_pixel(by->pane, by->handle, A_AT, NULL));
    move_to(pixel);
    assert_string_equal(state_text("drag.element"), element->name);
    detent_vec3 hit = state_point("drag.point");
    assert_near3(hit, mix(aim, hit, element->slides), 1e-6); /* Instances are stored as floats. */
    assert_near3(hit, aim, 4 * pixel_size_at(by->pane, aim));
    if (element->slides.z > 0)
        assert_near3(hit, point_on_plane(by->pane, pixel, aim, Y_AXIS), 1e-6);
    release();
    save();
    assert_near3(saved_pose("a").translation, mix(A_AT, hit, by->moves), 1e-9);
    key("ctrl+z");
}

/* Each element meets every target and every handle, and the pairs of those differ between elements. */
static void handles_snap_to_each_element_of_each_target(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"elements\": [\"increment\"], \"base\": \"origin\", \"intersect\": false");
    editor_start();
    select_named("a");
    key("q");
    for (int element = 0; element < 3; element++) {
        key("alt+m");
        for (int target = 0; target < TARGET_COUNT; target++)
            drag_onto(&elements[element], &handles[(element + target) % 4], target);
    }
    save();
    editor_quit();
}

static void a_grabbed_corner_lands_on_a_corner(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"elements\": [\"vertex\"]");
    editor_start();
    detent_vec3 corner = {-0.5, -0.5, 0.5};
    detent_vec2 grabbed = pixel_beside(pixel_of(PERSPECTIVE, vec_add(A_AT, corner)), 4, -5);
    press_at(grabbed);
    move_to(pixel_beside(grabbed, 1, -1));
    assert_false(state_is("modified"));
    move_to(pixel_beside(pixel_of(PERSPECTIVE, TARGET_CORNERS[2]), 6, -5));
    release();
    save();
    assert_near3(saved_pose("a").translation, vec_sub(TARGET_CORNERS[2], corner), 1e-9);
    editor_quit();
}

enum {
    REACH = 24,
    MARKER_COLOR = 0xffa018
};

/* The box around the pixels of the marker's colour, as its least and greatest corner on the screen. */
static bool find_marker(detent_vec2 center, detent_vec2 *min, detent_vec2 *max) {
    *min = (detent_vec2){INFINITY, INFINITY};
    *max = (detent_vec2){-INFINITY, -INFINITY};
    for (int y = (int)center.y - REACH; y < center.y + REACH; y++) {
        for (int x = (int)center.x - REACH; x < center.x + REACH; x++) {
            if (display_pixel(x, y) != MARKER_COLOR)
                continue;
            *min = (detent_vec2){fmin(min->x, x), fmin(min->y, y)};
            *max = (detent_vec2){fmax(max->x, x + 1), fmax(max->y, y + 1)};
        }
    }
    return min->x < max->x;
}

static void the_marker_is_on_its_point_at_twice_the_scale(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"elements\": [\"vertex\"], \"base\": \"origin\"");
    editor_start_with((const char *[]){"--plain", "--ui-scale", "2", SCENE_FILE, NULL});
    click_at(pixel_of(PERSPECTIVE, A_AT));
    detent_vec2 point = pixel_of(PERSPECTIVE, TARGET_CORNERS[3]), min, max;
    press_at(handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_Y, A_AT, NULL));
    /* Out of reach at a scale of 1. */
    move_to(pixel_beside(point, 24, 8));
    assert_near3(state_point("drag.point"), TARGET_CORNERS[3], 1e-9);
    assert_true(find_marker(point, &min, &max));
    assert_near((min.x + max.x) / 2, point.x, 1);
    assert_near((min.y + max.y) / 2, point.y, 1);
    assert_true(max.x - min.x >= 20);
    key_down("Shift_L");
    assert_false(find_marker(point, &min, &max));
    key_up("Shift_L");
    release();
    save();
    assert_near(saved_pose("a").translation.y, TARGET_CORNERS[3].y, 1e-9);
    editor_quit();
}

static void resting_on_a_corner_gives_its_tracking_lines(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"elements\": [\"vertex\", \"track\"], \"track_delay\": 0.1");
    editor_start();
    detent_vec3 above = vec_add(TARGET_CORNERS[0], vec_scale(Y_AXIS, 1.7));
    press_at(pixel_of(PERSPECTIVE, A_AT));
    move_to(pixel_of(PERSPECTIVE, above));
    assert_string_equal(state_text("drag.element"), "");
    move_to(pixel_of(PERSPECTIVE, TARGET_CORNERS[0]));
    nanosleep(&(struct timespec){.tv_nsec = 600000000}, NULL);
    move_to(pixel_of(PERSPECTIVE, above));
    assert_string_equal(state_text("drag.element"), "track");
    assert_non_null(strstr(state_text("hints"), "L: lock"));
    key("Escape");
    release();

    key("ctrl+m");
    move_to(pixel_of(PERSPECTIVE, TARGET_CORNERS[0]));
    nanosleep(&(struct timespec){.tv_nsec = 400000000}, NULL);
    click_at(pixel_of(PERSPECTIVE, TARGET_CORNERS[0]));
    click_at(pixel_beside(pixel_of(PERSPECTIVE, above), 3, 0));
    detent_vec3 measured = state_point("ruler");
    assert_near(hypot(measured.x, measured.z), 0, 1e-9);
    assert_near(measured.y, 1.7, 0.1);
    editor_quit();
}

static bool is_final(void) {
    return !state_is("drag.provisional");
}

static void a_search_goes_on_while_the_pointer_rests(void **state) {
    (void)state;
    write_fine_floor();
    editor_preset(
        "\"elements\": [\"edge_center\"], \"whole_edges\": true, \"search_budget\": 0.1, \"radius\": 60");
    editor_start();
    press_at(pixel_of(PERSPECTIVE, A_AT));
    move_to(pixel_beside(pixel_of(PERSPECTIVE, FLOOR_SIDE_MIDDLE), 3, 2));
    editor_await(is_final);
    assert_near3(state_point("drag.point"), FLOOR_SIDE_MIDDLE, 1e-6);
    key("Escape");
    release();
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(handles_snap_to_each_element_of_each_target),
        WINDOW_TEST(resting_on_a_corner_gives_its_tracking_lines),
        WINDOW_TEST(a_search_goes_on_while_the_pointer_rests),
        WINDOW_TEST(a_grabbed_corner_lands_on_a_corner),
        WINDOW_TEST(the_marker_is_on_its_point_at_twice_the_scale),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
