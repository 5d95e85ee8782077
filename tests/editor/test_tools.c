/* Placing, Free Draw, the grid tool and extruding. */
#include "editor/scenes.h"

#include <string.h>

static detent_transform previewed(void) {
    double q[4];
    read_numbers(state_at("preview.rotation"), q, 4);
    return (detent_transform){
        state_point("preview.translation"), {q[0], q[1], q[2], q[3]}, state_point("preview.scale")};
}

static void assert_same_pose(detent_transform actual, detent_transform expected) {
    assert_near3(actual.translation, expected.translation, 0);
    assert_near3(actual.scale, expected.scale, 0);
    assert_near3(turned(actual.rotation, X_AXIS), turned(expected.rotation, X_AXIS), 0);
    assert_near3(turned(actual.rotation, Y_AXIS), turned(expected.rotation, Y_AXIS), 0);
}

/* Saves, and lists what has been added after the scene's last node, "b". */
static size_t saved_additions(detent_transform *poses, size_t capacity) {
    const document *doc = save();
    size_t count = 0;
    for (document_node node = saved_node("b"); (node = document_next_sibling(doc, node)); count++) {
        assert_true(count < capacity);
        poses[count] = document_transform(doc, node);
    }
    return count;
}

static void a_click_and_a_drop_commit_their_preview(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    detent_transform shown[2], saved[2];
    click("shelf/cone");
    move_to(pixel_of(PERSPECTIVE, (detent_vec3){2.2, 1, -1.2}));
    shown[0] = previewed();
    assert_near3(shown[0].translation, vec_make(2, 1.5, -1), 1e-9);
    button_down(1);
    release();
    key("Escape");

    press_at(control_center("shelf/ramp"));
    move_to(ground_pixel(0, 3));
    move_to(ground_pixel(3.3, 1.8));
    shown[1] = previewed();
    assert_near3(shown[1].translation, vec_make(3, 0.5, 2), 1e-9);
    release();
    assert_int_equal(state_count("undo"), 2);
    assert_int_equal(saved_additions(saved, 2), 2);
    assert_same_pose(saved[0], shown[0]);
    assert_same_pose(saved[1], shown[1]);
    editor_quit();
}

static void free_draw_lays_one_piece_on_each_grid_point(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    click("free_draw");
    click("shelf/cube");
    move_to(ground_pixel(0.2, 3.1));
    detent_transform first = previewed(), saved[5];
    button_down(1);
    move_to(ground_pixel(1.7, 3.2));
    move_to(ground_pixel(0.9, 2.9));
    move_to(ground_pixel(4.2, 3.1));
    detent_transform last = previewed();
    release();
    key("Escape");
    assert_int_equal(state_count("undo"), 1);
    assert_int_equal(saved_additions(saved, 5), 5);
    for (int i = 0; i < 5; i++)
        assert_near3(saved[i].translation, vec_make(i, 0.5, 3), 1e-9);
    assert_same_pose(saved[0], first);
    assert_same_pose(saved[4], last);
    key("ctrl+z");
    assert_int_equal(saved_additions(saved, 5), 0);
    editor_quit();
}

static void the_grid_tool_lays_the_grid_that_it_previewed(void **state) {
    (void)state;
    write_cubes();
    editor_preset("\"elements\": [\"face\"]");
    editor_start();
    detent_vec3 normal = turned(turn_about(Y_AXIS, B_HEADING), Z_AXIS),
                middle = vec_add(B_AT, vec_scale(normal, 0.5));
    detent_vec2 pixel = pixel_of(PERSPECTIVE, middle);
    click("grid_tool");
    move_to(pixel);
    detent_transform shown = previewed(), saved;
    assert_near3(shown.translation, point_on_plane(PERSPECTIVE, pixel, middle, normal), 1e-6);
    assert_near3(turned(shown.rotation, Y_AXIS), normal, 1e-6);
    button_down(1);
    release();
    click("halve_grid");
    assert_int_equal(saved_additions(&saved, 1), 1);
    assert_same_pose(saved, shown);
    const document *doc = reopen(SCENE_FILE);
    assert_near3(document_grid_spacing(doc, document_active_grid(doc)), vec_make(0.5, 0.5, 0.5), 0);
    click("grid_menu");
    click("grid/Ground");
    assert_int_equal(document_active_grid(save()), 0);
    editor_quit();
}

static void assert_a_reaches(detent_vec3 expected) {
    const document *doc = save();
    detent_vec3 min, max;
    assert_true(document_bounds(doc, saved_node("a"), false, &min, &max));
    assert_near3(min, vec_sub(A_AT, vec_make(0.5, 0.5, 0.5)), 1e-6);
    assert_near3(max, expected, 1e-6);
}

static void an_extruded_face_snaps_to_a_vertex(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"elements\": [\"vertex\"]");
    editor_start();
    click("extrude_tool");
    move_to(pixel_of(PERSPECTIVE, vec_add(A_AT, vec_make(0.1, 0.2, 0.5)))); /* Over another face first. */
    press_at(pixel_of(PERSPECTIVE, vec_add(A_AT, vec_make(0.1, 0.5, 0.2))));
    move_to(pixel_beside(pixel_of(PERSPECTIVE, TARGET_CORNERS[3]), 5, 4));
    assert_string_equal(state_text("drag.element"), "vertex");
    release();
    assert_a_reaches(vec_make(A_AT.x + 0.5, TARGET_CORNERS[3].y, A_AT.z + 0.5));
    assert_int_equal(state_count("undo"), 1);
    key("ctrl+z");
    assert_a_reaches(vec_add(A_AT, vec_make(0.5, 0.5, 0.5)));

    /* Begun with a key, there is no button to release. */
    move_to(pixel_of(PERSPECTIVE, vec_add(A_AT, vec_make(0.1, 0.5, 0.2))));
    key("e");
    assert_non_null(strstr(state_text("hints"), "Click: confirm"));
    key("Escape");
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_click_and_a_drop_commit_their_preview),
        WINDOW_TEST(free_draw_lays_one_piece_on_each_grid_point),
        WINDOW_TEST(the_grid_tool_lays_the_grid_that_it_previewed),
        WINDOW_TEST(an_extruded_face_snaps_to_a_vertex),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
