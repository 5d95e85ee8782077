/* Selecting and editing through the panels, and that work is not lost. */
#include "editor/process.h"
#include "editor/scenes.h"

#include <glob.h>
#include <time.h>

static void start_with_a_moved(const char *const *arguments) {
    write_cubes();
    editor_start_with(arguments);
    click_at(pixel_of(PERSPECTIVE, A_AT));
    detent_vec2 arrow = handle_pixel(PERSPECTIVE, DETENT_HANDLE_MOVE_X, A_AT, NULL);
    drag(arrow, pixel_moved(PERSPECTIVE, arrow, A_AT, Y_AXIS, vec_make(2.4, 0, 0)));
    assert_near3(state_point("active_node.translation"), vec_make(2, A_AT.y, A_AT.z), 1e-12);
}

static const char *const plain[] = {"--plain", SCENE_FILE, NULL};

static void boxes_panels_and_keys_edit_the_scene(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    drag(pixel_beside(pixel_of(PERSPECTIVE, A_AT), -50, 60),
         pixel_beside(pixel_of(PERSPECTIVE, B_AT), 50, -45));
    assert_int_equal(json_array_size(state_at("selection")), 2);
    select_named("a");
    type_into("position.y", "2.25");
    click("hide/b");
    press_at(control_center("outliner/a"));
    move_by(0, 8);
    move_to(control_center("outliner/b"));
    release();
    const document *doc = save();
    assert_int_equal(document_parent(doc, saved_node("a")), saved_node("b"));
    assert_true(document_hidden(doc, saved_node("b")));
    assert_near3(detent_mat4_point(document_world(doc, saved_node("a")), vec_make(0, 0, 0)),
                 vec_make(A_AT.x, 2.25, A_AT.z), 1e-9);
    for (int i = 0; i < 3; i++)
        key("ctrl+z");
    select_named("b");
    move_to(pixel_of(PERSPECTIVE, B_AT));
    key("shift+d");
    assert_true(state_is("drag.locked"));
    key("z");
    key("3");
    key("Return");
    select_named("b");
    key("Delete");
    doc = save();
    assert_near3(saved_pose("a").translation, A_AT, 0);
    assert_near3(document_transform(doc, document_next_sibling(doc, saved_node("far peg"))).translation,
                 vec_add(B_AT, vec_make(0, 0, 3)), 1e-12);
    editor_quit();
}

static void losing_the_focus_cancels_a_drag(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    click_at(pixel_of(PERSPECTIVE, A_AT));
    key("g");
    move_by(120, 0);
    assert_true(state_point("active_node.translation").x > A_AT.x + 1);
    lose_focus();
    assert_near3(state_point("active_node.translation"), A_AT, 0);
    assert_int_equal(state_count("undo"), 0);
    editor_quit();
}

static void an_idle_editor_draws_nothing(void **state) {
    (void)state;
    write_cubes();
    editor_start();
    int frames = state_count("frame");
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    editor_await(NULL);
    assert_int_equal(state_count("frame"), frames);
    editor_quit();
}

static int unprepared_bytes;

static bool holds_more(void) {
    key("Shift_L"); /* Only a frame writes the state. */
    return state_count("snap_bytes") > unprepared_bytes;
}

static void an_idle_editor_finds_centres_if_they_are_on(void **state) {
    (void)state;
    write_targets();
    editor_preset("\"elements\": [\"vertex\"]");
    editor_start();
    key("Shift_L");
    unprepared_bytes = state_count("snap_bytes");
    editor_quit();
    editor_preset("\"elements\": [\"circle_center\"]");
    editor_start();
    editor_await(holds_more);
    editor_quit();
}

static bool has_recovery_copy(void) {
    glob_t found;
    bool any = glob("home/detent/recovery/*/scene.glb", 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

static void unsaved_work_is_asked_about_and_survives_a_crash(void **state) {
    (void)state;
    start_with_a_moved(plain);
    key("ctrl+n");
    assert_string_equal(state_text("dialog"), "Unsaved changes");
    click("dialog/cancel");
    editor_await(has_recovery_copy);
    editor_kill();
    editor_start();
    assert_string_equal(state_text("dialog"), "Recover unsaved work");
    click("dialog/accept");
    save();
    assert_near3(saved_pose("a").translation, vec_make(2, A_AT.y, A_AT.z), 1e-12);
    editor_quit();
}

static void a_recording_replays_to_the_same_scene(void **state) {
    (void)state;
    start_with_a_moved((const char *[]){"--plain", "--record", "gesture.json", SCENE_FILE, NULL});
    key("m");
    key("r");
    move_by(31, -47);
    key_down("Control_L");
    move_by(-15, -20);
    key_up("Control_L");
    key("Return");
    save();
    editor_quit();
    detent_transform live = saved_pose("a");
    assert_true(live.rotation.w < 0.999);
    write_cubes();
    json_t *script = json_load_file("gesture.json", 0, NULL);
    json_array_append_new(json_object_get(script, "steps"),
                          json_pack("{ss ss}", "do", "save", "path", SCENE_FILE));
    assert_int_equal(json_dump_file(script, "gesture.json", 0), 0);
    json_decref(script);
    FILE *printed = tmpfile();
    assert_non_null(printed);
    const char *const replay[] = {DETENT_CLI, "run", "--check", "gesture.json", NULL};
    assert_int_equal(process_wait(process_start(replay, fileno(printed))), 0);
    fclose(printed);
    reopen(SCENE_FILE);
    detent_transform replayed = saved_pose("a");
    assert_memory_equal(&replayed, &live, sizeof live);
}

static void the_sample_level_opens_and_is_saved_under_a_new_name(void **state) {
    (void)state;
    editor_start_with((const char *[]){NULL});
    assert_false(state_is("modified"));
    key("ctrl+s");
    type_into("dialog/name", "level.glb");
    editor_quit();
    const document *doc = reopen("level.glb");
    assert_int_equal(document_kind_of(doc, saved_node("Terrain")), DOCUMENT_TERRAIN);
    assert_int_equal(document_kind_of(doc, saved_node("Voxel tree")), DOCUMENT_VOXELS);
    assert_int_equal(document_kind_of(doc, saved_node("Pillars")), DOCUMENT_INSTANCED);
    assert_false(document_snap_target(doc, saved_node("Skybox")));
    assert_true(document_widget_of(doc, saved_node("Top bar")).stretch_x);
    assert_int_equal(document_kind_of(doc, saved_node("Ramp grid")), DOCUMENT_GRID);
    assert_near3(turned(saved_pose("Ramp grid").rotation, Y_AXIS), vec_normalize(vec_make(1, 3, 0)), 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(boxes_panels_and_keys_edit_the_scene),
        WINDOW_TEST(losing_the_focus_cancels_a_drag),
        WINDOW_TEST(an_idle_editor_draws_nothing),
        WINDOW_TEST(an_idle_editor_finds_centres_if_they_are_on),
        WINDOW_TEST(unsaved_work_is_asked_about_and_survives_a_crash),
        WINDOW_TEST(a_recording_replays_to_the_same_scene),
        WINDOW_TEST(the_sample_level_opens_and_is_saved_under_a_new_name),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
