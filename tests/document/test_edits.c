/* Edits, what the snap scene makes of them, and undo. */
#include "scenes.h"

#include "base/encoding.h"
#include "document/model.h"
#include "document/pieces.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static document_node add_cube(document *doc, document_node parent, double x) {
    document_node node = document_add(doc, parent, "cube", document_make_shape(doc, DOCUMENT_CUBE, NULL));
    move_to(doc, node, x, 0, 0);
    return node;
}

static document_node seen_at(const document *doc, double x) {
    return ray_node(doc, V(x, 0.1, 50), V(0, 0, -1), NULL);
}

static void assert_failed(const document *doc, bool result, const char *cause) {
    assert_false(result);
    assert_contains(document_last_error(doc), cause);
}

static void snapping_follows_every_edit(void **state) {
    (void)state;
    document *doc = document_create();
    document_node parent = add_cube(doc, 0, 0), child = add_cube(doc, parent, 3);
    document_node copy = document_duplicate(doc, parent);
    move_to(doc, copy, 10, 0, 0);
    assert_int_equal(seen_at(doc, 13), document_first_child(doc, copy));
    assert_true(document_set_hidden(doc, parent, true));
    assert_int_equal(seen_at(doc, 3), 0);
    assert_true(document_reparent(doc, child, copy));
    assert_int_equal(seen_at(doc, 3), child);
    assert_true(document_set_snap_target(doc, child, false));
    assert_int_equal(seen_at(doc, 3), 0);
    detent_vec3 min, max;
    assert_true(document_bounds(doc, 0, true, &min, &max));
    assert_true(min.x == 9.5 && max.x == 13.5);
    assert_bounds(doc, 0, V(2.5, -0.5, -0.5), V(13.5, 0.5, 0.5));
    document_change_destroy(document_take_change(doc));
    assert_true(document_delete(doc, copy));
    assert_int_equal(seen_at(doc, 13), 0);
    assert_false(document_exists(doc, child));
    document_rollback(doc);
    assert_int_equal(seen_at(doc, 10), copy);
    document_destroy(doc);
}

static void reparenting_keeps_the_world_pose(void **state) {
    (void)state;
    document *doc = document_create();
    document_node parent = add_cube(doc, 0, 0), node = add_cube(doc, 0, 4);
    assert_true(document_set_transform(
        doc, parent, &(detent_transform){V(1, 0, 0), {0, sqrt(0.5), 0, sqrt(0.5)}, V(2, 2, 2)}));
    assert_true(document_reparent(doc, node, parent));
    assert_near3(document_transform(doc, node).translation, V(0, 0, 1.5), 1e-12);
    assert_bounds(doc, node, V(3.5, -0.5, -0.5), V(4.5, 0.5, 0.5));
    document_destroy(doc);
}

static void reparenting_says_when_it_changes_a_shape(void **state) {
    (void)state;
    static const struct {
        double degrees;
        detent_vec3 scale;
        size_t warnings;
    } cases[] = {
        {30, {1, 1, 3}, 1}, {0.1, {1, 1, 3}, 1}, {90, {1, 1, 3}, 0}, {30, {2, 5, 2}, 0}, {30, {-2, 2, 2}, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        document *doc = document_create();
        document_node parent = add_cube(doc, 0, 0), node = add_cube(doc, 0, 4),
                      inside = add_cube(doc, parent, 4);
        double half = cases[i].degrees * M_PI / 360;
        detent_transform turned = {V(4, 0, 0), {0, sin(half), 0, cos(half)}, V(1, 1, 1)};
        assert_true(document_set_transform(doc, parent,
                                           &(detent_transform){V(1, 0, 0), {0, 0, 0, 1}, cases[i].scale}));
        assert_true(document_set_transform(doc, node, &turned) &&
                    document_set_transform(doc, inside, &turned));
        assert_true(document_reparent(doc, node, parent));
        assert_int_equal(document_warning_count(doc), cases[i].warnings);
        assert_true(
            document_save_excerpt(doc, &(document_excerpt){&inside, 1, document_world(doc, 0)}, "piece.glb"));
        assert_true(document_reparent(doc, inside, 0));
        assert_int_equal(document_warning_count(doc), 3 * cases[i].warnings);
        if (cases[i].warnings)
            assert_contains(document_warning(doc, 2), "changed the shape of \"cube\"");
        document_destroy(doc);
    }
}

static void assert_lineage(const document *doc, document_node node, document_node other) {
    bool within = false, locked = false;
    for (document_node above = node; above; above = document_parent(doc, above)) {
        within = within || above == other;
        locked = locked || document_locked(doc, above);
    }
    assert_int_equal(document_is_within(doc, node, other), within);
    assert_int_equal(document_within_lock(doc, node), locked);
}

static void what_a_node_inherits_matches_a_walk_up_the_tree(void **state) {
    (void)state;
    enum {
        NODES = 60
    };
    test_random random = {5};
    document *doc = document_create();
    for (document_node node = 0; node < NODES; node++)
        document_add(doc, node, NULL, 0);
    document_change_destroy(document_take_change(doc));
    for (int round = 0; round < 300; round++) {
        document_node node = 1 + random_below(&random, NODES), other = 1 + random_below(&random, NODES);
        uint32_t choice = random_below(&random, 8);
        if (choice == 0)
            document_delete(doc, node);
        else if (choice == 1)
            document_rollback(doc);
        else if (choice == 2)
            document_set_locked(doc, node, !document_locked(doc, node));
        else
            document_reparent(doc, node, other);
        for (document_node each = document_next(doc, 0, 0); each; each = document_next(doc, each, 0))
            assert_lineage(doc, each, 1 + random_below(&random, NODES));
    }
    document_destroy(doc);
}

static void a_click_selects_a_whole_model_but_not_what_was_put_on_it(void **state) {
    (void)state;
    put_rich();
    document *doc = document_create();
    document_node table = document_add_model(doc, 0, NULL, "rich.gltf", NULL), cup = add_cube(doc, 0, 0);
    document_node lamp = document_add_model(doc, table, NULL, "rich.gltf", NULL),
                  part = must_find(doc, "small");
    assert_true(document_reparent(doc, cup, part));
    assert_int_equal(document_owner(doc, part), table);
    assert_int_equal(document_owner(doc, cup), cup);
    assert_int_equal(document_owner(doc, document_first_child(doc, lamp)), lamp);
    assert_true(document_delete(doc, part));
    assert_int_equal(document_owner(doc, must_find(doc, "small")), lamp);
    document_destroy(doc);
}

static void refused_edits_say_why_and_change_nothing(void **state) {
    (void)state;
    put_rich();
    put_text("broken.glb", "glTF");
    document *doc = must_open("rich.gltf");
    document_node quad = must_find(doc, "quad"),
                  instance = document_instance(doc, must_find(doc, "posts"), 0);
    detent_transform bad = {V(NAN, 0, 0), {0, 0, 0, 1}, V(1, 1, 1)};
    assert_failed(doc, document_reparent(doc, quad, must_find(doc, "small")), "inside itself");
    assert_failed(doc, document_reparent(doc, instance, 0), "instance");
    assert_failed(doc, document_add(doc, instance, "child", 0), "instance cannot have children");
    assert_failed(doc, document_set_name(doc, instance, "name"), "only a transform");
    assert_failed(doc, document_delete(doc, must_find(doc, "knee")),
                  "joints of the skinned mesh \"skinned\"");
    assert_failed(doc, document_reparent(doc, must_find(doc, "knee"), 0), "joints");
    assert_failed(doc, document_delete(doc, 999), "no object 999");
    assert_failed(doc, document_add(doc, 0, NULL, 999), "no mesh 999");
    assert_failed(doc, document_set_active_grid(doc, quad), "not a grid");
    assert_failed(doc, document_add_grid(doc, 0, NULL, V(1, 0, 1)), "above 0");
    assert_failed(doc, document_add_widget(doc, quad, NULL, &(document_widget){0}), "not a widget");
    assert_failed(doc, document_add_model(doc, 0, NULL, "broken.glb", NULL),
                  "broken.glb: the file is cut short");
    assert_false(document_set_transform(doc, quad, &bad));
    assert_false(
        document_add_instances(doc, 0, NULL, 1, (detent_transform[]){detent_transform_identity(), bad}, 2));
    assert_false(document_modified(doc));
    assert_null(document_take_change(doc));
    document_destroy(doc);
}

static void properties_survive_a_save(void **state) {
    (void)state;
    document *doc = document_create();
    document_node cube = add_cube(doc, 0, 0), grid = document_add_grid(doc, cube, "grid", V(1, 1, 1));
    document_node widget = document_add_widget(doc, 0, "bar", &(document_widget){0});
    assert_true(document_set_widget(doc, widget, &(document_widget){{0.1, 8}, {0.8, 24}, 15, true, false}));
    assert_true(document_set_grid_spacing(doc, grid, V(0.1, 2, 3)) && document_set_active_grid(doc, grid));
    assert_true(document_set_sockets(doc, cube, &(document_socket){"door", V(1, 2, 3), {0, 1, 0, 0}}, 1));
    assert_true(document_set_alignment(doc, cube, DOCUMENT_ALIGN_WALL));
    assert_true(document_set_proxy(doc, cube, document_make_shape(doc, DOCUMENT_PLANE, NULL)));
    assert_true(document_set_name(doc, cube, "t\xFCr \"%n\""));
    doc = reopen(doc, "properties.gltf");
    assert_int_equal(must_find(doc, "t\xC3\xBCr \"%n\""), cube);
    assert_int_equal(document_active_grid(doc), grid);
    assert_near3(document_grid_spacing(doc, grid), V(0.1, 2, 3), 0);
    document_widget bar = document_widget_of(doc, widget);
    assert_true(bar.offset.x == 0.1 && bar.size.y == 24 && bar.rotation == 15 && bar.stretch_x &&
                !bar.stretch_y);
    document_socket socket = document_socket_at(doc, cube, 0);
    assert_string_equal(socket.name, "door");
    assert_true(socket.position.z == 3 && socket.rotation.y == 1);
    assert_int_equal(document_alignment_of(doc, cube), DOCUMENT_ALIGN_WALL);
    assert_int_equal(document_proxy(doc, cube), 2);
    document_destroy(doc);
}

static void modified_follows_the_history(void **state) {
    (void)state;
    document *doc = document_create();
    document_node cube = add_cube(doc, 0, 0);
    document_change *added = document_take_change(doc);
    must_save(doc, "a.glb");
    move_to(doc, cube, 1, 0, 0);
    move_to(doc, cube, 0, 0, 0);
    assert_null(document_take_change(doc));
    move_to(doc, cube, 2, 0, 0);
    assert_false(document_modified(doc));
    document_change *moved = document_take_change(doc);
    assert_true(document_save_copy(doc, "recovery.glb") && document_modified(doc));
    assert_string_equal(document_path(doc), "a.glb");
    assert_false(document_toggle_change(doc, added));
    assert_true(document_toggle_change(doc, moved));
    assert_false(document_modified(doc));
    assert_true(document_toggle_change(doc, added) && document_modified(doc));
    document_destroy(doc);
    document_change_destroy(added);
    document_change_destroy(moved);
}

typedef struct printing {
    const document *doc;
    uint64_t *hash;
} printing;

static void hash_drawable(void *user, const document_drawable *drawable) {
    const printing *print = user;
    detent_mat4 world = drawable->world;
    uint64_t *hash = print->hash, facts[] = {drawable->node, drawable->snap_target};
    /* A posed mesh may come back under another number. */
    detent_vec3 bounds[2] = {{0}};
    document_mesh_bounds(print->doc, drawable->mesh, &bounds[0], &bounds[1]);
    *hash = hash_bytes(*hash, bounds, sizeof bounds);
    *hash = hash_bytes(hash_bytes(*hash, facts, sizeof facts), world.m, sizeof world.m);
}

/* Of the saved nodes and scenes, and of what the snap scene holds. */
static uint64_t fingerprint(document *doc) {
    assert_true(document_save_copy(doc, "print.gltf"));
    json_t *tree = get_tree("print.gltf");
    json_t *part = json_pack("[O?O?O?]", json_object_get(tree, "nodes"), json_object_get(tree, "scenes"),
                             json_object_get(tree, "skins"));
    char *text = json_dumps(part, JSON_SORT_KEYS);
    uint64_t hash = hash_bytes(HASH_START, text, strlen(text));
    document_each_drawable(doc, 0, hash_drawable, &(printing){doc, &hash});
    free(text);
    json_decref(part);
    json_decref(tree);
    return hash;
}

static void undo_redo_and_rollback_are_exact(void **state) {
    (void)state;
    enum {
        CHANGES = 12
    };
    put_rich();
    for (uint64_t seed = 0; seed < 8; seed++) {
        test_random random = {seed};
        document *doc = must_open("rich.gltf");
        document_change *changes[CHANGES] = {0};
        uint64_t prints[CHANGES + 1] = {fingerprint(doc)};
        for (int c = 0; c < CHANGES; c++) {
            for (int i = 0; i < 4; i++)
                edit_at_random(doc, &random);
            document_rollback(doc);
            assert_int_equal(fingerprint(doc), prints[c]);
            while (!changes[c]) {
                for (int i = 0; i < 4; i++)
                    edit_at_random(doc, &random);
                changes[c] = document_take_change(doc);
            }
            prints[c + 1] = fingerprint(doc);
        }
        for (int c = CHANGES; c--;) {
            assert_true(document_toggle_change(doc, changes[c]));
            assert_int_equal(fingerprint(doc), prints[c]);
            for (int i = 0; i < 4; i++) /* These take the ids that the redo will want back. */
                edit_at_random(doc, &random);
        }
        for (int c = 0; c < CHANGES; c++) {
            assert_true(document_toggle_change(doc, changes[c]));
            assert_int_equal(fingerprint(doc), prints[c + 1]);
            document_change_destroy(changes[c]);
        }
        document_destroy(doc);
    }
}

static void a_hierarchy_ten_thousand_deep(void **state) {
    (void)state;
    document *doc = document_create();
    document_node node = 0;
    for (int depth = 0; depth < 10000; depth++)
        node = add_cube(doc, node, 1);
    assert_true(document_save(doc, "deep.glb")); /* Not must_save: the validator's stack cannot hold it. */
    document_destroy(doc);
    doc = must_open("deep.glb");
    document_node copy = document_duplicate(doc, 1);
    assert_true(document_delete(doc, 1));
    assert_int_equal(seen_at(doc, 10000), copy + 9999);
    document_rollback(doc);
    assert_int_equal(seen_at(doc, 10000), node);
    document_destroy(doc);
}

static void an_instance_is_found_by_its_place_after_every_edit(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    document_node posts = must_find(doc, "posts"), second = document_instance(doc, posts, 1),
                  third = document_instance(doc, posts, 2);
    document_node copy = document_duplicate(doc, second);
    assert_int_equal(document_instance(doc, posts, 3), copy);
    assert_true(document_delete(doc, second));
    assert_int_equal(document_instance(doc, posts, 1), third);
    document_rollback(doc);
    assert_int_equal(document_instance(doc, posts, 1), second);
    assert_int_equal(document_instance(doc, posts, 3), 0);
    document_destroy(doc);
}

static void a_carrier_keeps_its_digits_and_its_owner_when_saved(void **state) {
    (void)state;
    document *doc = document_create();
    document_mesh cube = document_make_shape(doc, DOCUMENT_CUBE, NULL);
    assert_int_not_equal(
        document_add_carrier(doc, document_add(doc, 0, "far", 0), cube, V(4100000.123, 0, 0)), 0);
    doc = reopen(doc, "far.glb");
    document_node object = must_find(doc, "far"), carrier = document_first_child(doc, object);
    assert_near(document_world(doc, carrier).m[12], 4100000.123, 0);
    assert_int_equal(document_owner(doc, carrier), object);
    document_destroy(doc);
}

static document_node first_named(const document *doc, document_node highest, const char *name) {
    for (document_node node = 1; node <= highest; node++)
        if (strcmp(document_name(doc, node), name) == 0)
            return node;
    return 0;
}

static void assert_names_are_found(const document *doc, document_node highest, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "n%u", i);
        assert_int_equal(document_find(doc, name), first_named(doc, highest, name));
    }
}

static void a_name_finds_its_first_node_after_every_edit(void **state) {
    (void)state;
    enum {
        NODES = 240,
        NAMES = 150
    };
    document *doc = document_create();
    char name[16];
    for (unsigned i = 0; i < NODES; i++) {
        (void)snprintf(name, sizeof name, "n%u", i % 100);
        assert_int_equal(document_add(doc, 0, name, 0), i + 1);
    }
    document_change_destroy(document_take_change(doc));
    for (document_node node = 1; node <= NODES; node++) {
        (void)snprintf(name, sizeof name, "n%u", node * 7 % NAMES);
        assert_true(node % 3 == 0   ? document_delete(doc, node)
                    : node % 3 == 1 ? document_set_name(doc, node, name)
                                    : document_set_locked(doc, node, true));
    }
    document_change *change = document_take_change(doc);
    for (int turn = 0; turn < 3; turn++) {
        assert_names_are_found(doc, NODES, NAMES);
        assert_true(document_toggle_change(doc, change));
    }
    assert_int_equal(document_find(doc, ""), 0);
    document_change_destroy(change);
    document_destroy(doc);
}

static void a_scattered_list_moves_each_node_to_its_own_place(void **state) {
    (void)state;
    enum {
        COUNT = 500
    };
    document *doc = document_create();
    document_node nodes[COUNT];
    static detent_transform poses[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        nodes[i * 193 % COUNT] = add_cube(doc, 0, 0);
        poses[i] = detent_transform_identity();
        poses[i].translation.x = 2 * (double)i;
    }
    const document_node *sorted = document_sorted(doc, nodes, COUNT);
    assert_true(document_set_transforms(doc, nodes, poses, COUNT));
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(sorted[i], i + 1);
        assert_int_equal(seen_at(doc, 2 * (double)i), nodes[i]);
    }
    nodes[1] = nodes[0]; /* The later of its two places must win. */
    assert_null(document_order(doc, nodes, COUNT));
    assert_ptr_equal(document_sorted(doc, nodes, COUNT), nodes);
    document_destroy(doc);
}

static void warnings_of_files_and_of_edits_keep_their_order(void **state) {
    (void)state;
    document *doc = document_create();
    const char *texts[] = {"file 1", "edit 1", "file 2", "edit 2", "file 3"};
    for (size_t i = 0; i < 5; i++)
        if (i % 2)
            document_warn(doc, "%s", texts[i]);
        else
            gltf_warn(doc->file, "%s", texts[i]);
    assert_int_equal(document_warning_count(doc), 5);
    for (size_t i = 0; i < 5; i++)
        assert_string_equal(document_warning(doc, i), texts[i]);
    assert_null(document_warning(doc, 5));
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(a_carrier_keeps_its_digits_and_its_owner_when_saved),
        file_test(snapping_follows_every_edit),
        file_test(a_click_selects_a_whole_model_but_not_what_was_put_on_it),
        file_test(reparenting_keeps_the_world_pose),
        file_test(reparenting_says_when_it_changes_a_shape),
        file_test(what_a_node_inherits_matches_a_walk_up_the_tree),
        file_test(refused_edits_say_why_and_change_nothing),
        file_test(properties_survive_a_save),
        file_test(modified_follows_the_history),
        file_test(undo_redo_and_rollback_are_exact),
        file_test(a_name_finds_its_first_node_after_every_edit),
        file_test(a_scattered_list_moves_each_node_to_its_own_place),
        file_test(warnings_of_files_and_of_edits_keep_their_order),
        file_test(a_hierarchy_ten_thousand_deep),
        file_test(an_instance_is_found_by_its_place_after_every_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
