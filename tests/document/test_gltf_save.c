/* Saving changes only what was edited, and loses nothing when it fails. */
#include "scenes.h"

#include "document/model.h"
#include "gltf/accessor.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Releases `expected`. */
static void assert_saved_as(const char *path, json_t *expected) {
    json_t *saved = get_tree(path);
    const char *key;
    json_t *value;
    json_object_foreach(expected, key, value) {
        if (!json_equal(value, json_object_get(saved, key)))
            fail_msg("\"%s\" became %s", key, json_dumps(json_object_get(saved, key), JSON_ENCODE_ANY));
    }
    assert_int_equal(json_object_size(saved), json_object_size(expected));
    json_decref(saved);
    json_decref(expected);
}

static void an_unedited_scene_is_saved_as_it_was(void **state) {
    (void)state;
    put_rich();
    document_destroy(reopen(must_open("rich.gltf"), "same.gltf"));
    assert_saved_as("same.gltf", get_tree("rich.gltf"));
    size_t size;
    char *text = get_bytes("same.gltf", &size);
    assert_contains(text, "\"translation\": [0.1, 0, 0]");
    free(text);
}

static void a_preview_that_was_taken_back_leaves_no_trace(void **state) {
    (void)state;
    put_rich();
    put_json("plain.gltf", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{}]}");
    document *doc = must_open("plain.gltf");
    document_node preview = document_add_model(doc, 0, NULL, "rich.gltf", NULL);
    document_rollback(doc);
    must_save(doc, "same.gltf");
    assert_saved_as("same.gltf", get_tree("plain.gltf"));
    assert_int_equal(document_add(doc, 0, NULL, 0), preview);
    document_destroy(doc);
}

static void a_glb_keeps_chunks_of_other_programs(void **state) {
    (void)state;
    static const char glb[] =
        "glTF\2\0\0\0\x3C\0\0\0\x1C\0\0\0JSON{\"asset\":{\"version\":\"2.0\"}} \4\0\0\0MINEdata";
    put_bytes("a.glb", glb, sizeof glb - 1);
    document_destroy(reopen(must_open("a.glb"), "b.glb"));
    size_t size;
    char *saved = get_bytes("b.glb", &size);
    assert_int_equal(size, sizeof glb - 1);
    assert_memory_equal(saved, glb, size);
    free(saved);
}

static void only_the_edited_channel_changes(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    move_to(doc, must_find(doc, "small"), 0.3, 0, 1.0 / 3);
    move_to(doc, must_find(doc, "matrix"), 1, 2, 3);
    document_destroy(reopen(doc, "moved.gltf"));
    json_t *expected = get_tree("rich.gltf");
    json_put(item_of(expected, "nodes", 1), "translation", json_pack("[fff]", 0.3, 0.0, 1.0 / 3));
    json_put(item_of(expected, "nodes", 2), "matrix",
             json_from_numbers((double[]){0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 2, 3, 1}, 16));
    assert_saved_as("moved.gltf", expected);
}

static void extras_that_are_no_object_survive_ours(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    assert_true(document_set_hidden(doc, 1, true));
    doc = reopen(doc, "hidden.gltf");
    assert_true(document_hidden(doc, 1));
    assert_true(document_set_hidden(doc, 1, false));
    document_destroy(reopen(doc, "shown.gltf"));
    assert_saved_as("shown.gltf", get_tree("rich.gltf"));
}

static void linked_files_resolve_from_another_folder(void **state) {
    (void)state;
    put_rich();
    assert_int_equal(mkdir("a", 0777) | mkdir("a/b", 0777) | symlink("a/b", "link"), 0);
    document *doc = reopen(must_open("rich.gltf"), "link/far.gltf");
    json_t *tree = get_tree("link/far.gltf");
    assert_string_equal(json_get_text(item_of(tree, "images", 0), "uri"), "../../tiles%20%C3%BC.png");
    assert_string_equal(json_get_text(item_of(tree, "buffers", 0), "uri"), "../../rich%20data.bin");
    json_decref(tree);
    doc = reopen(doc, "a/far.glb");
    assert_int_equal(document_warning_count(doc), 0);
    assert_int_equal(count_files("."), 5);
    assert_int_equal(count_files("a/b"), 1);
    document_destroy(doc);
}

static void a_buffer_file_that_has_gone_is_saved_from_memory(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    assert_int_equal(remove("rich data.bin"), 0);
    doc = reopen(doc, "rich.gltf");
    assert_bounds(doc, must_find(doc, "matrix"), V(5, 6, 1), V(15, 14, 7));
    document_destroy(doc);
}

static void deleting_takes_along_what_only_that_node_used(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    assert_true(document_delete(doc, must_find(doc, "small")));
    assert_true(document_delete(doc, must_find(doc, "camera")));
    assert_true(document_delete(doc, must_find(doc, "lamp")));
    doc = reopen(doc, "less.glb");
    assert_bounds(doc, must_find(doc, "matrix"), V(5, 6, 1), V(15, 14, 7));
    document_destroy(doc);
    json_t *tree = get_tree("less.glb");
    assert_int_equal(json_array_size(json_object_get(tree, "meshes")), 4);
    assert_string_equal(json_get_text(item_of(tree, "materials", 0), "name"), "tiles");
    assert_string_equal(json_get_text(item_of(tree, "materials", 1), "name"), "spare");
    assert_null(json_object_get(tree, "cameras"));
    const json_t *channels = json_object_get(item_of(tree, "animations", 0), "channels");
    assert_int_equal(json_array_size(channels), 1);
    size_t animated = json_as_index(json_get_path(json_array_get(channels, 0), "target/node"));
    assert_string_equal(json_get_text(item_of(tree, "nodes", animated), "name"), "knee");
    assert_int_equal(json_as_index(json_array_get(json_object_get(item_of(tree, "skins", 0), "joints"), 1)),
                     animated);
    assert_int_equal(json_get_index(item_of(tree, "buffers", 0), "byteLength"), 260 - 24);
    json_decref(tree);
}

static void an_unknown_extension_keeps_every_index(void **state) {
    (void)state;
    put_rich();
    json_t *expected = get_tree("rich.gltf");
    json_array_append_new(json_object_get(expected, "extensionsUsed"), json_string("VENDOR_lod"));
    json_put(item_of(expected, "nodes", 2), "extensions", json_pack("{s{s[i]}}", "VENDOR_lod", "ids", 10));
    put_tree("vendor.gltf", json_incref(expected));
    document *doc = must_open("vendor.gltf");
    assert_true(document_delete(doc, must_find(doc, "small")));
    doc = reopen(doc, "less.gltf");
    assert_int_equal(document_first_child(doc, must_find(doc, "quad")), 0);
    document_destroy(doc);
    json_object_clear(item_of(expected, "nodes", 1));
    json_object_del(item_of(expected, "nodes", 0), "children");
    assert_saved_as("less.gltf", expected);
}

static void instances_keep_their_own_attributes(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    document_node posts = must_find(doc, "posts");
    move_to(doc, document_duplicate(doc, document_instance(doc, posts, 1)), 8, 0, 0);
    assert_true(document_delete(doc, document_instance(doc, posts, 0)));
    doc = reopen(doc, "posts.glb");
    assert_bounds(doc, posts, V(2, 10, 0), V(9, 11, 0));
    size_t index =
        json_as_index(json_get_path(node_item(doc, posts), "extensions/" INSTANCING "/attributes/_ID"));
    float *ids = accessor_floats(doc->file, index, (row_set){NULL, 0, 3}, 1, &doc->error);
    assert_memory_equal(ids, ((float[]){8, 9, 8}), 3 * sizeof *ids);
    free(ids);
    document_destroy(doc);
}

static void a_model_is_stored_once_and_stands_alone(void **state) {
    (void)state;
    put_rich();
    document *doc = document_create();
    for (int round = 0; round < 2; round++) {
        for (int copy = 0; copy < 2; copy++)
            assert_int_not_equal(document_add_model(doc, 0, NULL, "rich.gltf", NULL), 0);
        doc = reopen(doc, "level.glb");
    }
    assert_int_equal(document_owner(doc, must_find(doc, "small")), must_find(doc, "rich"));
    document_destroy(doc);
    assert_int_equal(remove("rich data.bin") | remove("tiles \xC3\xBC.png"), 0);
    doc = must_open("level.glb");
    size_t size = 0;
    free(document_image_read(doc, 1, &size));
    assert_int_equal(size, sizeof PIXEL_PNG);
    const size_t counts[][2] = {
        {GLTF_MESH, 5}, {GLTF_MATERIAL, 2}, {GLTF_IMAGE, 1}, {GLTF_SKIN, 4}, {GLTF_NODE, 44}};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        assert_int_equal(gltf_count(doc->file, (gltf_kind)counts[i][0]), counts[i][1]);
    document_destroy(doc);
}

static void assert_same_node(const document *a, document_node x, const document *b, document_node y) {
    assert_string_equal(document_name(a, x), document_name(b, y));
    assert_int_equal(document_hidden(a, x), document_hidden(b, y));
    assert_int_equal(document_snap_target(a, x), document_snap_target(b, y));
    assert_int_equal(document_socket_count(a, x), document_socket_count(b, y));
    assert_int_equal(document_alignment_of(a, x), document_alignment_of(b, y));
    assert_int_equal(document_active_grid(a) == x, document_active_grid(b) == y);
    assert_int_equal(document_primitive_count(a, document_proxy(a, x)),
                     document_primitive_count(b, document_proxy(b, y)));
    assert_int_equal(document_kind_of(a, x),
                     document_instance(a, x, 0) || document_kind_of(a, x) != DOCUMENT_INSTANCED
                         ? document_kind_of(b, y)
                         : DOCUMENT_INSTANCED);
    detent_vec3 bounds[4] = {{0}};
    assert_int_equal(document_bounds(a, x, false, &bounds[0], &bounds[1]),
                     document_bounds(b, y, false, &bounds[2], &bounds[3]));
    assert_near3(bounds[0], bounds[2], 1e-3);
    assert_near3(bounds[1], bounds[3], 1e-3);
}

/* Instances are left out, as a file does not say where they come among other children. */
static document_node next_item(const document *doc, document_node node) {
    do
        node = document_next(doc, node, 0);
    while (document_kind_of(doc, node) == DOCUMENT_INSTANCE);
    return node;
}

static void any_edited_scene_reopens_the_same(void **state) {
    (void)state;
    put_rich();
    for (uint64_t seed = 0; seed < 30; seed++) {
        test_random random = {seed};
        document *doc = seed % 3 ? must_open("rich.gltf") : document_create();
        for (int i = 0; i < 40; i++)
            edit_at_random(doc, &random);
        must_save(doc, seed % 2 ? "edited.glb" : "edited.gltf");
        document *again = must_open(document_path(doc));
        document_node x = 0, y = 0;
        do {
            x = next_item(doc, x);
            y = next_item(again, y);
            assert_int_equal(!x, !y);
            assert_same_node(doc, x, again, y);
        } while (x);
        document_destroy(again);
        document_destroy(doc);
    }
}

/* More bytes than a .gltf holds inside itself. */
static void add_large_mesh(document *doc, float x) {
    enum {
        COUNT = 360000
    };
    float *positions = calloc(COUNT, 3 * sizeof *positions);
    positions[3] = positions[7] = x;
    document_geometry geometry = {
        .vertex_count = COUNT, .positions = positions, .indices = (uint32_t[]){0, 1, 2}, .index_count = 3};
    assert_int_not_equal(document_add(doc, 0, "large", document_make_mesh(doc, &geometry)), 0);
    free(positions);
}

static void large_data_goes_beside_a_gltf_and_does_not_pile_up(void **state) {
    (void)state;
    document *doc = document_create();
    for (int i = 1; i <= 2; i++) {
        add_large_mesh(doc, (float)i);
        must_save(doc, "large.gltf");
        assert_int_equal(count_files("."), 2);
    }
    doc = reopen(doc, "large.gltf");
    assert_bounds(doc, 0, V(0, 0, 0), V(2, 2, 0));
    document_destroy(doc);
}

static void limit_file_size(rlim_t size) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void a_full_disk_leaves_the_old_scene(void **state) {
    (void)state;
    const char *paths[] = {"old.gltf", "old.glb"};
    for (size_t i = 0; i < 2; i++) {
        document *doc = document_create();
        add_large_mesh(doc, 1);
        must_save(doc, paths[i]);
        size_t files = count_files(".");
        document_change_destroy(document_take_change(doc));
        add_large_mesh(doc, 2);
        document_change_destroy(document_take_change(doc));
        limit_file_size(100000);
        bool saved = document_save(doc, paths[i]);
        limit_file_size(RLIM_INFINITY);
        assert_false(saved);
        assert_contains(document_last_error(doc), "File too large");
        assert_true(document_modified(doc));
        document_destroy(doc);
        assert_int_equal(count_files("."), files);
        doc = must_open(paths[i]);
        assert_bounds(doc, 0, V(0, 0, 0), V(1, 1, 0));
        document_destroy(doc);
    }
}

static bool write_and_die(FILE *stream, const void *user) {
    fputs(user, stream);
    fflush(stream);
    return raise(SIGKILL) == 0;
}

static void a_killed_save_leaves_the_old_file(void **state) {
    (void)state;
    put_text("scene.gltf", "old");
    pid_t child = fork();
    if (child == 0)
        _exit(file_replace("scene.gltf", write_and_die, "half of the new", &(document_error){{0}}));
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    size_t size;
    char *text = get_bytes("scene.gltf", &size);
    assert_string_equal(text, "old");
    free(text);
}

static void a_refused_save_says_why(void **state) {
    (void)state;
    document *doc = document_create();
    assert_false(document_save(doc, "scene.obj"));
    assert_contains(document_last_error(doc), "scene.obj: a scene's name must end in .gltf or .glb");
    assert_false(document_save(doc, "nowhere/scene.glb"));
    assert_contains(document_last_error(doc), "nowhere/scene.glb: No such file");
    assert_null(document_path(doc));
    document_destroy(doc);
}

static void saving_keeps_permissions_and_stays_in_the_folder(void **state) {
    (void)state;
    document *doc = document_create();
    put_text("outside.glb", "untouched");
    assert_int_equal(
        chmod("outside.glb", 0640) | mkdir("chosen", 0777) | symlink("../outside.glb", "chosen/a.glb"), 0);
    must_save(doc, "chosen/a.glb");
    struct stat status;
    assert_int_equal(stat("outside.glb", &status), 0);
    assert_int_equal(status.st_size, strlen("untouched"));
    assert_int_equal(stat("chosen/a.glb", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    document_destroy(doc);
}

static void saving_keeps_the_owner_and_attributes(void **state) {
    (void)state;
    /* An access list in Linux's form, which lets user 4321 read. */
    static const struct {
        uint32_t version;
        struct {
            uint16_t tag, rights;
            uint32_t id;
        } entries[5];
    } list = {
        2, {{1, 6, UINT32_MAX}, {2, 4, 4321}, {4, 4, UINT32_MAX}, {16, 4, UINT32_MAX}, {32, 0, UINT32_MAX}}};
    put_text("a.glb", "old");
    bool has_list = setxattr("a.glb", "system.posix_acl_access", &list, sizeof list, 0) == 0;
    bool has_tag = setxattr("a.glb", "user.tag", "level", 5, 0) == 0;
    bool given_away = chown("a.glb", 1234, 5678) == 0;
    if (!has_list && !has_tag && !given_away)
        skip();
    document_destroy(reopen(document_create(), "a.glb"));
    char value[sizeof list];
    struct stat status;
    assert_int_equal(stat("a.glb", &status), 0);
    assert_true(!given_away || (status.st_uid == 1234 && status.st_gid == 5678));
    assert_true(!has_tag || getxattr("a.glb", "user.tag", value, sizeof value) == 5);
    assert_true(!has_list ||
                (getxattr("a.glb", "system.posix_acl_access", value, sizeof value) == sizeof list &&
                 memcmp(value, &list, sizeof list) == 0));
}

static void assert_links(const char *scene, const char *saved, const char *folder) {
    document_destroy(reopen(must_open(scene), saved));
    json_t *tree = get_tree(saved), *expected = json_sprintf("%srich%%20data.bin", folder);
    assert_string_equal(json_get_text(item_of(tree, "buffers", 0), "uri"), json_string_value(expected));
    json_decref(expected);
    json_decref(tree);
}

static void a_link_through_a_linked_folder_stays_in_the_project(void **state) {
    (void)state;
    assert_int_equal(mkdir("store", 0777) | mkdir("store/sub", 0777) | mkdir("project", 0777) |
                         mkdir("project/levels", 0777) | mkdir("project/levels/old", 0777) |
                         symlink("../store", "project/kit") | symlink("project", "shortcut") | chdir("store"),
                     0);
    put_rich();
    assert_int_equal(chdir(".."), 0);
    assert_links("project/kit/rich.gltf", "project/a.gltf", "kit/");
    assert_links("project/a.gltf", "project/levels/b.gltf", "../kit/");
    assert_links("./shortcut/levels/b.gltf", "project/levels/old/c.gltf", "../../kit/");
    assert_links("project/levels/old/c.gltf", "shortcut/d.gltf", "kit/");
    assert_links("project/a.gltf", "store/sub/e.gltf", "../");
    assert_links("project/kit/sub/e.gltf", "project/f.gltf", "kit/");
}

static void what_jansson_cannot_hold_is_saved_as_it_was(void **state) {
    (void)state;
    static const char *const values[] = {"18446744073709551557",
                                         "18446744073709551558",
                                         "-99999999999999999999",
                                         "9007199254740993",
                                         "2.0",
                                         "\"\\udc00 \\\\ud800 \\ud83c\\udf33\"",
                                         "\"18446744073709551559\""};
    json_t *text = json_sprintf("{'asset':{'version':'2.0'},'nodes':[{'name':'tree "
                                "\\ud83c','translation':[100000000000000000000,0,0],"
                                "'extras':{'a':%s,'b':%s,'c':%s,'d':%s,'e':%s,'f':%s,'g':%s}}]}",
                                values[0], values[1], values[2], values[3], values[4], values[5], values[6]);
    put_json("odd.gltf", json_string_value(text));
    json_decref(text);
    document *doc = document_create();
    assert_int_not_equal(document_add_model(doc, 0, NULL, "odd.gltf", NULL), 0);
    doc = reopen(doc, "added.glb");
    document_node tree = must_find(doc, "tree \xEF\xBF\xBD");
    assert_near(document_transform(doc, tree).translation.x, 1e20, 0);
    assert_true(document_set_hidden(doc, tree, true));
    document_destroy(reopen(doc, "saved.gltf"));
    size_t size;
    char *saved = get_bytes("saved.gltf", &size), expected[64];
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        snprintf(expected, sizeof expected, "\"%c\": %s,", 'a' + (int)i, values[i]);
        assert_contains(saved, expected);
    }
    assert_contains(saved, "\"tree \\ud83c\"");
    free(saved);
}

static void numbers_are_shortest_and_read_back(void **state) {
    (void)state;
    char text[JSON_NUMBER_SIZE];
    assert_string_equal(json_text_number(0.1, text), "0.1");
    assert_string_equal(json_text_number(0.1 + 0.2, text), "0.30000000000000004");
    assert_string_equal(json_text_number(-2, text), "-2");
    assert_string_equal(json_text_number(1.5e300, text), "1.5e+300");
    test_random random = {1};
    for (int i = 0; i < 2000; i++) {
        double value = random_between(&random, -1, 1) / 3;
        assert_near(strtod(json_text_number(value, text), NULL), value, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(an_unedited_scene_is_saved_as_it_was),
        file_test(a_preview_that_was_taken_back_leaves_no_trace),
        file_test(a_glb_keeps_chunks_of_other_programs),
        file_test(only_the_edited_channel_changes),
        file_test(extras_that_are_no_object_survive_ours),
        file_test(linked_files_resolve_from_another_folder),
        file_test(a_buffer_file_that_has_gone_is_saved_from_memory),
        file_test(deleting_takes_along_what_only_that_node_used),
        file_test(an_unknown_extension_keeps_every_index),
        file_test(instances_keep_their_own_attributes),
        file_test(a_model_is_stored_once_and_stands_alone),
        file_test(any_edited_scene_reopens_the_same),
        file_test(large_data_goes_beside_a_gltf_and_does_not_pile_up),
        file_test(a_full_disk_leaves_the_old_scene),
        file_test(a_killed_save_leaves_the_old_file),
        file_test(a_refused_save_says_why),
        file_test(saving_keeps_permissions_and_stays_in_the_folder),
        file_test(saving_keeps_the_owner_and_attributes),
        file_test(a_link_through_a_linked_folder_stays_in_the_project),
        file_test(what_jansson_cannot_hold_is_saved_as_it_was),
        cmocka_unit_test(numbers_are_shortest_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
