/* Random use of a session: its recording replays to the same scene, and undo takes everything back. */
#include "folder.h"
#include "support/random.h"

#include "commands/commands.h"
#include "sample/sample.h"
#include "script/play.h"
#include "script/record.h"
#include "script/words.h"
#include "session/actions.h"
#include "session/overlay.h"
#include "session/spots.h"
#include "session/values.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Everything about every node, in the scene's order. */
static json_t *snapshot(const document *doc) {
    json_t *nodes = json_array();
    for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0)) {
        detent_transform pose = document_transform(doc, n);
        document_widget widget = document_widget_of(doc, n);
        bool flat = document_kind_of(doc, n) == DOCUMENT_WIDGET;
        json_array_append_new(nodes,
                              json_pack("[s,i,b,b,b,i,i,o]", document_name(doc, n), document_kind_of(doc, n),
                                        document_hidden(doc, n), document_snap_target(doc, n),
                                        document_active_grid(doc) == n, document_alignment_of(doc, n),
                                        (int)document_socket_count(doc, n),
                                        flat ? words_of_widget(&widget) : words_of_transform(&pose)));
    }
    return nodes;
}

/* Takes both. */
static void assert_same_scene(json_t *a, json_t *b) {
    for (size_t i = 0; i < json_array_size(a); i++)
        if (!json_equal(json_array_get(a, i), json_array_get(b, i)))
            fail_msg("node %zu: %s and %s", i, json_dumps(json_array_get(a, i), 0),
                     json_dumps(json_array_get(b, i), 0));
    assert_int_equal(json_array_size(a), json_array_size(b));
    json_decref(a);
    json_decref(b);
}

static document_node any_node(session *s, test_random *random) {
    node_order order = {0};
    node_order_at(&order, session_document(s), 0);
    document_node node = node_order_at(&order, session_document(s), random_below(random, order.count));
    node_order_free(&order);
    return node;
}

static void change_pane(session *s, test_random *random) {
    detent_camera camera = DETENT_DESC(detent_camera, .width = 800, .height = 600);
    detent_view view = DETENT_INIT(detent_view);
    camera.eye = dt_add(random_vec3(random, -5, 5), dt_vec3(6, 9, 12));
    camera.ortho_height = random_below(random, 3) == 0 ? 20 : 0;
    assert_ok(detent_view_from_camera(&camera, &view));
    if (random_below(random, 5) == 0)
        assert_true(session_set_canvas(s, 9, &(session_canvas){{1280, 720}, {10, 10}, 0.6, 800, 600, 1}));
    else
        assert_true(session_set_view(s, random_below(random, 2), &view));
}

/* Half the time it goes to the active node, where the gizmo is. */
static void move_pointer(session *s, test_random *random) {
    detent_vec3 v = random_vec3(random, -1, 1);
    detent_vec2 middle = {400, 300};
    detent_mat4 world = document_world(session_document(s), session_active(s));
    bool near = v.z > 0 && session_view(s) && !session_busy(s);
    if (near)
        detent_view_project(session_view(s), dt_vec3(world.m[12], world.m[13], world.m[14]), &middle, NULL);
    if (v.z < -0.5)
        session_pointer_by(s, (detent_vec2){v.x * 60, v.y * 60});
    else
        session_pointer_to(
            s, (detent_vec2){middle.x + v.x * (near ? 70 : 250), middle.y + v.y * (near ? 70 : 200)});
}

static void press_key(session *s, test_random *random) {
    static const char typed[] = "25-.";
    size_t pick = random_below(random, session_action_count(s) + strlen(typed));
    session_action action = session_action_at(s, pick);
    if (!action.name)
        session_key(s, (detent_chord){(uint32_t)typed[pick - session_action_count(s)], 0});
    else if (random_below(random, 9) == 0)
        session_bind(s, action.name, (detent_chord){'a' + random_below(random, 26), DETENT_MODIFIER_SUPER});
    else if (strcmp(action.name, "select_all") != 0)
        random_below(random, 4) ? session_key(s, action.chord) : session_perform(s, action.name);
}

static void change_settings(session *s, test_random *random) {
    static const char *const switches[] = {"enabled", "align_to_target", "intersect", "slide_to_touch"};
    detent_settings *settings = detent_context_settings(session_context(s));
    const char *name = switches[random_below(random, COUNT(switches))];
    assert_ok(detent_settings_set_bool(settings, name, random_below(random, 3) != 0));
    assert_ok(detent_settings_set_elements(settings, random_below(random, 1 << 13)));
    session_refresh(s);
    uint32_t rules = random_below(random, 8);
    session_set_rules(s, (session_rules){rules & 1, rules & 2, rules & 4, .command_keys = true});
}

static void use_tool(session *s, test_random *random) {
    session_asset asset = {.shape = (document_shape)random_below(random, DOCUMENT_SHAPE_COUNT)};
    asset.model = asset.shape == DOCUMENT_CONE ? "tile.obj" : NULL;
    asset.alignment = (document_alignment)random_below(random, DOCUMENT_ALIGN_WALL + 1);
    session_set_stroke_spacing(s, 2 + random_below(random, 2));
    session_use_tool(s, (session_tool)random_below(random, SESSION_TOOL_COUNT), &asset);
}

static void edit_node(session *s, test_random *random) {
    document_node node = any_node(s, random), other = any_node(s, random);
    detent_transform pose = random_transform(random, 4);
    document_widget widget = {.offset = {pose.scale.x * 99, 40}, .size = {90, 70}};
    document_socket socket = {"plug", pose.translation, pose.rotation};
    switch (random_below(random, 14)) {
    case 0:
        session_set_transform(s, node, &pose);
        break;
    case 1:
        session_set_name(s, node, random_below(random, 2) ? "" : "same \"name\"");
        break;
    case 2:
        session_set_hidden(s, node, true);
        break;
    case 3:
        session_set_snap_target(s, node, false);
        break;
    case 4:
        session_set_alignment(s, node, DOCUMENT_ALIGN_WALL);
        break;
    case 5:
        session_set_sockets(s, node, &socket, 1);
        break;
    case 6:
        session_set_proxy(s, node, other);
        break;
    case 7:
        session_reparent(s, node);
        break;
    case 8:
        session_add_widget(s, 0, NULL, &widget);
        break;
    case 9:
        session_set_widget(s, session_active(s), &widget);
        break;
    case 10:
        session_add_grid(s, NULL, dt_vec3(2, 2, 2), (document_grid_pattern){DETENT_GRID_POLAR, 8}, &pose);
        break;
    case 11:
        session_add_asset(s, &(session_asset){.model = "tile.obj"});
        break;
    case 12:
        session_activate_grid(s, 0);
        break;
    default:
        session_undo(s);
    }
}

static void command(session *s, test_random *random) {
    document_node node = any_node(s, random);
    session_drag drag = {.operation = (detent_operation)random_below(random, 3)};
    drag.constraint = (detent_constraint)random_below(random, 7);
    switch (random_below(random, 8)) {
    case 0:
        session_select(s, &node, 1);
        break;
    case 1:
        session_toggle_selected(s, node);
        break;
    case 2:
        if (drag.constraint >= DETENT_PLANE_XZ)
            drag = (session_drag){.operation = DETENT_RESIZE, .sides = {1, 0, (int)drag.operation - 1.0}};
        session_begin(s, drag);
        break;
    case 3:
        session_commit(s);
        break;
    case 4:
        session_duplicate(s);
        break;
    case 5:
        session_hold(s, random_below(random, 4));
        break;
    default:
        session_cancel(s);
    }
}

static void work_button(session *s, test_random *random) {
    (void)random;
    (session_pressed(s) ? session_release : session_press)(s);
}

/* Drawing a pane must not change what happens. */
static void draw_pane(session *s, test_random *random) {
    uint64_t pane = random_below(random, 2);
    if (session_view(s))
        assert_non_null(session_overlay(s, pane, session_view(s)));
    else
        assert_non_null(session_canvas_overlay(s, pane, session_canvas_view(s)));
}

static void use_at_random(session *s, test_random *random, int count) {
    static void (*const uses[])(session *, test_random *) = {
        move_pointer, move_pointer, move_pointer, move_pointer,    move_pointer, move_pointer, work_button,
        work_button,  work_button,  work_button,  press_key,       press_key,    press_key,    command,
        command,      edit_node,    change_pane,  change_settings, draw_pane};
    change_pane(s, random);
    for (int i = 0; i < count; i++)
        (i % 70 == 69 ? use_tool : uses[random_below(random, COUNT(uses))])(s, random);
    session_cancel(s);
}

static void fail_with(void *user, const char *text) {
    (void)user;
    fail_msg("%s", text);
}

static json_t *replay(const char *path) {
    char *text = read_text(path);
    script_options options = {.path = path, .save = "replayed.glb", .check = true, .remark = fail_with};
    document_error error;
    if (script_play(text, strlen(text), &options, &error) != SCRIPT_PLAYED)
        fail_msg("%s", error.text);
    free(text);
    document *doc = document_open("replayed.glb", NULL, &error);
    if (!doc)
        fail_msg("%s", error.text);
    json_t *scene = snapshot(doc);
    document_destroy(doc);
    return scene;
}

static json_t *as_saved(session *s) {
    document_error error;
    assert_true(session_save(s, "live.glb"));
    document *doc = document_open("live.glb", NULL, &error);
    assert_non_null(doc);
    json_t *scene = snapshot(doc);
    document_destroy(doc);
    return scene;
}

static session *start_on_sample(void) {
    document_error error;
    session *s = session_create(NULL, DETENT_PRESET_LAYOUT);
    assert_true(session_replace_document(s, sample_level(&error), true));
    write_text("tile.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0.5 -1\nf 1 2 3\nf 1 3 4\n");
    return s;
}

static void random_use_replays_and_undoes(void **state) {
    (void)state;
    const char *seeds = getenv("DETENT_TEST_SEEDS");
    for (uint64_t seed = 1; seed <= (seeds ? strtoul(seeds, NULL, 10) : 4); seed++) {
        document_error error;
        test_random random = {seed};
        session *s = start_on_sample();
        json_t *start = snapshot(session_document(s));
        script_recorder *recorder = script_record_start(s, "use.json", &error);
        use_at_random(s, &random, 500);
        assert_true(script_record_stop(recorder, &error));
        assert_same_scene(as_saved(s), replay("use.json"));

        json_t *end = snapshot(session_document(s));
        size_t edits = session_undo_count(s);
        assert_true(edits > 0);
        for (size_t i = 0; i < edits; i++)
            assert_true(session_undo(s));
        assert_same_scene(start, snapshot(session_document(s)));
        for (size_t i = 0; i < edits; i++)
            assert_true(session_redo(s));
        assert_same_scene(end, snapshot(session_document(s)));
        session_destroy(s);
    }
}

static void a_recording_outlives_its_scene_file_and_a_crash(void **state) {
    (void)state;
    document_error error;
    test_random random = {77};
    session *s = start_on_sample();
    assert_true(session_save(s, "level.gltf"));
    script_recorder *recorder = script_record_start(s, "use.json", &error);
    use_at_random(s, &random, 100);
    assert_true(session_open(s, "level.gltf", NULL));
    use_at_random(s, &random, 200);
    assert_true(session_save(s, "level.gltf"));
    assert_same_scene(as_saved(s), replay("use.json"));
    assert_true(script_record_stop(recorder, &error));
    session_destroy(s);
}

/* A cube, selected, beside a floor whose one face takes many updates to find. The view has its centre in the
 * middle. */
static session *start_on_fine_floor(void) {
    static const float heights[100 * 100];
    document *doc = document_create();
    document_terrain floor = {100, 100, 1, 1, heights, NULL, {0}};
    assert_true(document_add(doc, 0, "floor", document_make_terrain(doc, &floor)));
    document_node cube = document_add(doc, 0, "cube", document_make_shape(doc, DOCUMENT_CUBE, NULL));
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    detent_view view = DETENT_INIT(detent_view);
    assert_ok(detent_view_from_camera(&DETENT_DESC(detent_camera, .eye = {49.5, 3, 50},
                                                   .target = {49.5, 0, 49.5}, .width = 800, .height = 600),
                                      &view));
    assert_true(session_replace_document(s, doc, false) && session_set_view(s, 0, &view) &&
                session_select(s, &cube, 1));
    detent_settings *settings = detent_context_settings(session_context(s));
    assert_ok(detent_settings_set_bool(settings, "enabled", true));
    assert_ok(detent_settings_set_elements(settings, DETENT_ELEMENT_FACE_CENTER));
    assert_ok(detent_settings_set_number(settings, "search_budget", 0.1));
    return s;
}

static void a_commit_finishes_the_search_and_so_replays(void **state) {
    (void)state;
    document_error error;
    session *s = start_on_fine_floor();
    script_recorder *recorder = script_record_start(s, "use.json", &error);
    assert_true(session_begin(s, (session_drag){.operation = DETENT_MOVE}));
    assert_true(session_pointer_to(s, (detent_vec2){403, 302}) && session_is_provisional(s));
    assert_true(session_commit(s));
    assert_near3(document_transform(session_document(s), session_active(s)).translation,
                 dt_vec3(49.5, 0, 49.5), 1e-6);
    assert_true(script_record_stop(recorder, &error));
    assert_same_scene(as_saved(s), replay("use.json"));
    char *text = read_text("use.json");
    assert_null(strstr(text, "search_budget"));
    free(text);
    session_destroy(s);
}

static void a_spot_is_sought_on_each_refresh_and_to_the_end_for_a_click(void **state) {
    (void)state;
    for (int clicks = 0; clicks < 2; clicks++) {
        session *s = start_on_fine_floor();
        detent_hit spot;
        assert_true(session_use_tool(s, SESSION_TOOL_MEASURE, NULL));
        assert_true(session_pointer_to(s, (detent_vec2){403, 302}));
        assert_true(session_spot(s, &spot) && session_is_provisional(s));
        for (int turn = 0; !clicks && session_is_provisional(s); turn++)
            assert_true(turn < 1000 && session_refresh(s));
        assert_true(session_press(s) && !session_is_provisional(s));
        assert_near3(session_ruler_of(s).ends[0], dt_vec3(49.5, 0, 49.5), 1e-6);
        session_destroy(s);
    }
}

static void a_recording_that_cannot_be_written_says_so(void **state) {
    (void)state;
    document_error error;
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    assert_null(script_record_start(s, "no/such/folder.json", &error));
    assert_contains(error.text, "no/such/folder.json: ");
    session_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(random_use_replays_and_undoes),
        test_in_folder(a_recording_outlives_its_scene_file_and_a_crash),
        test_in_folder(a_commit_finishes_the_search_and_so_replays),
        test_in_folder(a_spot_is_sought_on_each_refresh_and_to_the_end_for_a_click),
        test_in_folder(a_recording_that_cannot_be_written_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
