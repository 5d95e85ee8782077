/* What of the commands takes two sessions, files or a recording. tests/scripts/commands has the rest. */
#include "folder.h"

#include "commands/commands.h"
#include "document/draw.h"
#include "sample/sample.h"
#include "script/play.h"
#include "script/record.h"
#include "session/actions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const session_rules EDITOR_RULES = {true, true, true, true};

static char *read_board(void *board) {
    return *(char **)board ? strdup(*(char **)board) : NULL;
}

static bool write_board(void *board, const char *text) {
    free(*(char **)board);
    *(char **)board = strdup(text);
    return true;
}

static document_node named(const session *s, const char *name) {
    document_node node = document_find(session_document(s), name);
    assert_true(node != 0);
    return node;
}

static void select_name(session *s, const char *name) {
    document_node node = named(s, name);
    assert_true(session_select(s, &node, 1));
}

static detent_vec3 position_of(const session *s, const char *name) {
    return detent_mat4_point(document_world(session_document(s), named(s, name)), (detent_vec3){0, 0, 0});
}

static session *open_sample(void) {
    document_error error;
    return session_create(sample_level(&error), DETENT_PRESET_DEFAULT);
}

/* The encoded base-colour image of a node's first primitive. */
static void *texture_of(const session *s, const char *name, size_t *size) {
    const document *doc = session_document(s);
    document_primitive part;
    assert_true(document_primitive_read(doc, document_mesh_of(doc, named(s, name)), 0, &part));
    void *image = document_image_read(doc, document_material_at(doc, part.material).image, size);
    document_primitive_free(&part);
    assert_non_null(image);
    return image;
}

static void a_piece_passes_between_sessions_with_its_texture(void **state) {
    (void)state;
    char *board = NULL;
    session *from = open_sample(), *to = session_create(NULL, DETENT_PRESET_DEFAULT);
    session_use_clipboard(from, &(session_clipboard){read_board, write_board, &board});
    session_use_clipboard(to, &(session_clipboard){read_board, write_board, &board});
    select_name(from, "Tower 1");
    assert_true(session_perform(from, "copy"));
    assert_false(document_modified(session_document(from)));
    assert_true(session_key(to, (detent_chord){'v', DETENT_MODIFIER_CTRL}));
    assert_near3(position_of(to, "Tower 1"), position_of(from, "Tower 1"), 0);
    size_t sizes[2];
    void *images[2] = {texture_of(from, "Tower 1", &sizes[0]), texture_of(to, "Tower 1", &sizes[1])};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(images[0], images[1], sizes[0]);
    assert_int_equal(document_mesh_count(session_document(to)), 1);

    /* Pasted back, it shares the mesh that it came from. */
    size_t meshes = document_mesh_count(session_document(from));
    assert_true(session_perform(from, "paste"));
    assert_int_equal(session_undo_count(from), 1);
    assert_int_equal(document_mesh_count(session_document(from)), meshes);
    free(images[0]);
    free(images[1]);
    free(board);
    session_destroy(from);
    session_destroy(to);
}

/* A key that does nothing is remarked on, and is no fault. */
static void fail_with(void *user, const char *text) {
    (void)user;
    if (!strstr(text, "this key means"))
        fail_msg("%s", text);
}

static void assert_plays(const char *path, const char *text) {
    document_error error;
    script_options options = {.path = path, .check = true, .remark = fail_with};
    if (script_play(text, strlen(text), &options, &error) != SCRIPT_PLAYED)
        fail_msg("%s", error.text);
}

static void a_recording_has_pasted_pieces_and_no_other_text(void **state) {
    (void)state;
    char *board = strdup("my diary");
    document_error error;
    session *from = open_sample(), *to = session_create(NULL, DETENT_PRESET_DEFAULT);
    session_use_clipboard(from, &(session_clipboard){read_board, write_board, &board});
    session_use_clipboard(to, &(session_clipboard){read_board, write_board, &board});
    assert_true(session_set_rules(to, EDITOR_RULES));
    script_recorder *recorder = script_record_start(to, "use.json", &error);
    const detent_chord paste = {'v', DETENT_MODIFIER_CTRL};
    assert_true(session_key(to, paste));
    assert_contains(session_note(to), "no pieces");
    select_name(from, "Terrace");
    assert_true(session_perform(from, "cut"));
    assert_true(session_key(to, paste));
    assert_false(session_key(to, paste));
    assert_contains(session_error(to), "already there: \"Terrace\"");

    const detent_vec3 center = {9, 0, 0}, higher = {NAN, 2, NAN};
    const session_command commands[] = {
        {.kind = COMMAND_EDIT, .properties = {.translation = &higher, .name = "deck"}},
        {.kind = COMMAND_RING, .count = 3, .center = &center},
        {.kind = COMMAND_ARRAY, .count = 3, .axis = 1},
        {.kind = COMMAND_MIRROR, .axis = 2, .center = &center},
        {.kind = COMMAND_NUDGE, .by = {1, 0, 2}, .on_screen = true},
        {.kind = COMMAND_TURN, .angle = 10},
        {.kind = COMMAND_ALIGN, .side = COMMAND_MAX},
        {.kind = COMMAND_DISTRIBUTE, .axis = 2},
        {.kind = COMMAND_REPLACE, .asset = &(session_asset){.shape = DOCUMENT_RAMP}},
        {.kind = COMMAND_GROUP},
        {.kind = COMMAND_MEND},
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        assert_true(session_run(to, &commands[i]));
    assert_true(script_record_stop(recorder, &error));
    char *text = read_text("use.json");
    assert_null(strstr(text, "diary"));
    assert_plays("use.json", text);
    free(text);
    free(board);
    session_destroy(from);
    session_destroy(to);
}

/* It is a recording of today without the step that 0.1.0 did not write. */
static void keys_that_meant_nothing_in_an_old_recording_still_do_not(void **state) {
    (void)state;
    document_error error;
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    assert_true(session_set_rules(s, (session_rules){0}));
    script_recorder *recorder = script_record_start(s, "use.json", &error);
    assert_true(session_add_asset(s, &(session_asset){0}));
    assert_true(session_key(s, (detent_chord){DETENT_KEY_LEFT, 0}));
    assert_near3(position_of(s, "cube"), ((detent_vec3){0, 0, 0}), 0);
    assert_true(script_record_stop(recorder, &error));
    char *text = read_text("use.json"), *rules = strstr(text, "{\"do\":\"rules\"");
    assert_non_null(rules);
    memset(rules, ' ', strcspn(rules, "\n"));
    assert_plays("use.json", text);
    free(text);
    session_destroy(s);
}

static void add_at(session *s, const session_asset *asset, detent_vec3 at, double heading) {
    assert_true(session_add_asset(s, asset));
    const detent_vec3 degrees = {0, heading, 0};
    assert_true(session_run(
        s, &(session_command){COMMAND_EDIT, .properties = {.translation = &at, .degrees = &degrees}}));
}

static void a_saved_piece_is_built_around_the_active_object(void **state) {
    (void)state;
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    add_at(s, &(session_asset){.name = "seat"}, (detent_vec3){10, 1, 8}, 90);
    add_at(s, &(session_asset){.name = "table"}, (detent_vec3){10, 1, 10}, 90);
    assert_true(session_toggle_selected(s, named(s, "seat")));
    assert_false(session_run(s, &(session_command){COMMAND_SAVE_PIECE, .path = "set.obj"}));
    assert_contains(session_error(s), "set.obj: a piece's name must end in");
    assert_true(session_run(s, &(session_command){COMMAND_SAVE_PIECE, .path = "set.gltf"}));
    assert_true(session_replace_document(s, NULL, false));
    assert_true(session_add_asset(s, &(session_asset){.model = "set.gltf"}));
    assert_near3(position_of(s, "seat"), ((detent_vec3){0, 0, 0}), 1e-12);
    assert_near3(position_of(s, "table"), ((detent_vec3){-2, 0, 0}), 1e-12);
    assert_int_equal(document_owner(session_document(s), named(s, "table")), named(s, "set"));
    assert_true(session_perform(s, "ungroup"));
    assert_int_equal(document_owner(session_document(s), named(s, "table")), named(s, "table"));
    session_destroy(s);
}

static void assert_has_properties(const session *s, const char *name, bool has) {
    const document *doc = session_document(s);
    document_node node = named(s, name), part = node;
    while (!document_mesh_of(doc, part))
        part = document_next(doc, part, node);
    assert_int_equal(document_socket_count(doc, node), has);
    assert_int_equal(document_alignment_of(doc, node) == DOCUMENT_ALIGN_WALL, has);
    assert_int_equal(document_proxy(doc, part) != 0, has);
}

static void properties_hold_for_every_copy_of_an_asset(void **state) {
    (void)state;
    const session_asset tile = {.model = "tile.obj"};
    const document_socket plug = {"plug", {1, 0, 0}, {0, 0, 0, 1}};
    write_text("tile.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nf 1 2 3\n");
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    assert_true(session_set_rules(s, EDITOR_RULES));
    add_at(s, &tile, (detent_vec3){3, 0, 0}, 0);
    add_at(s, &tile, (detent_vec3){6, 0, 0}, 0);
    add_at(s, &(session_asset){0}, (detent_vec3){9, 0, 0}, 0);
    const document *doc = session_document(s);
    document_node second = named(s, "tile 2"), part = second;
    while (!document_mesh_of(doc, part))
        part = document_next(doc, part, second);
    size_t entries = session_undo_count(s);
    assert_true(session_set_sockets(s, second, &plug, 1));
    assert_true(session_set_alignment(s, second, DOCUMENT_ALIGN_WALL));
    assert_true(session_set_proxy(s, part, named(s, "cube")));
    assert_int_equal(session_undo_count(s), entries + 3);
    assert_has_properties(s, "tile", true);
    assert_has_properties(s, "cube", false);

    assert_true(session_save(s, "level.glb") && session_open(s, "level.glb", NULL));
    assert_true(session_add_asset(s, &tile));
    assert_has_properties(s, "tile 3", true);
    assert_true(session_set_rules(s, (session_rules){0}));
    assert_true(session_add_asset(s, &tile));
    assert_has_properties(s, "tile 4", false);
    session_destroy(s);
}

static void add_cube_at(session *s, double x) {
    detent_transform pose = detent_transform_identity();
    pose.translation.x = x;
    assert_true(session_add_asset(s, &(session_asset){.shape = DOCUMENT_CUBE, .name = "cube"}) &&
                session_set_transform(s, session_active(s), &pose));
}

static void a_new_piece_is_not_taken_for_an_undone_duplicate(void **state) {
    (void)state;
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    add_cube_at(s, 1);
    assert_true(session_duplicate(s) && session_undo(s));
    add_cube_at(s, 5);
    assert_true(session_run(s, &(session_command){.kind = COMMAND_REPEAT}));
    assert_near3(position_of(s, "cube 3"), position_of(s, "cube 2"), 0);
    session_destroy(s);
}

static void a_grid_that_is_set_up_leaves_room_for_a_redo(void **state) {
    (void)state;
    session *s = session_create(NULL, DETENT_PRESET_DEFAULT);
    detent_transform pose = detent_transform_identity();
    add_cube_at(s, 1);
    assert_true(session_duplicate(s) && session_undo(s));
    assert_true(session_set_up_grid(s, "grid", (detent_vec3){1, 1, 1}, (document_grid_pattern){0}, &pose));
    const document *doc = session_document(s);
    for (int round = 0; round < 2; round++) {
        assert_true(session_redo(s));
        assert_int_equal(document_next_sibling(doc, named(s, "cube 2")), named(s, "grid"));
        assert_true(session_undo(s));
        assert_int_equal(document_next_sibling(doc, named(s, "cube")), document_active_grid(doc));
    }
    session_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_piece_passes_between_sessions_with_its_texture),
        test_in_folder(a_recording_has_pasted_pieces_and_no_other_text),
        test_in_folder(keys_that_meant_nothing_in_an_old_recording_still_do_not),
        test_in_folder(a_saved_piece_is_built_around_the_active_object),
        test_in_folder(properties_hold_for_every_copy_of_an_asset),
        test_in_folder(a_new_piece_is_not_taken_for_an_undone_duplicate),
        test_in_folder(a_grid_that_is_set_up_leaves_room_for_a_redo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
