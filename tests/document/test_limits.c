/* What counts toward a document's limits. Its counts are raised by hand, to spare the tests a huge scene. */
#include "files.h"

#include "base/capacity.h"
#include "document/model.h"
#include "document/workspace.h"

static void leave_room_for_nodes(document *doc, size_t count) {
    doc->counted_nodes = LIMIT_NODES - count;
}

static void assert_at_limit(const document *doc, bool result) {
    assert_false(result);
    assert_contains(document_last_error(doc), "more than the limit");
}

static document_change *undo_open_change(document *doc) {
    document_change *change = document_take_change(doc);
    assert_true(document_toggle_change(doc, change));
    return change;
}

static void undone_and_deleted_nodes_do_not_count(void **state) {
    (void)state;
    document *doc = document_create();
    document_node parent = document_add(doc, 0, "parent", 0);
    assert_true(document_add(doc, parent, "child", 0));
    document_change_destroy(document_take_change(doc));
    leave_room_for_nodes(doc, 2);
    assert_true(document_duplicate(doc, parent));
    assert_at_limit(doc, document_add(doc, 0, NULL, 0));
    document_change *undone = undo_open_change(doc);
    assert_true(document_duplicate(doc, parent));
    assert_true(document_toggle_change(doc, undone));
    assert_at_limit(doc, document_add(doc, 0, NULL, 0));
    document_change_destroy(undone);
    for (int round = 0; round < 3; round++) {
        assert_true(document_delete(doc, document_next_sibling(doc, parent)) &&
                    document_duplicate(doc, parent));
        document_change_destroy(document_take_change(doc));
    }
    assert_at_limit(doc, document_add(doc, 0, NULL, 0));
    document_destroy(doc);
}

static void a_placeholder_counts(void **state) {
    (void)state;
    put_json("fixed.gltf",
             "{'asset':{'version':'2.0'},'extensionsUsed':['X_unknown'],'nodes':[{'name':'a'}]}");
    document *doc = must_open("fixed.gltf");
    leave_room_for_nodes(doc, 0);
    assert_true(document_delete(doc, must_find(doc, "a")));
    assert_at_limit(doc, document_add(doc, 0, NULL, 0));
    document_destroy(doc);
}

static void undone_copies_leave_nothing_behind(void **state) {
    (void)state;
    put_rich();
    document *doc = document_create();
    document_node model = document_add_model(doc, 0, NULL, "rich.gltf", NULL);
    document_change_destroy(document_take_change(doc));
    checkpoint before = change_checkpoint(doc);
    size_t counted = doc->counted_nodes;
    assert_true(before.skins && before.animations);
    for (int round = 0; round < 4; round++) {
        document_node copy =
            round % 2 ? document_duplicate(doc, model) : document_add_model(doc, 0, NULL, "rich.gltf", NULL);
        detent_object object = document_object(doc, copy);
        assert_int_equal(copy, before.nodes);
        document_change_destroy(undo_open_change(doc));
        checkpoint after = change_checkpoint(doc);
        assert_memory_equal(&before, &after, sizeof before);
        assert_int_equal(doc->counted_nodes, counted);
        detent_object_info info = DETENT_INIT(detent_object_info);
        assert_int_equal(detent_object_get(document_scene(doc), object, &info), DETENT_ERROR_STALE_HANDLE);
    }
    document_destroy(doc);
}

static void an_identity_outlasts_a_redo_but_does_not_pass_with_the_id(void **state) {
    (void)state;
    document *doc = document_create();
    document_node node = document_add(doc, 0, NULL, 0);
    document_identity first = document_identity_of(doc, node);
    document_change *added = undo_open_change(doc);
    assert_int_equal(document_identified(doc, first), 0);
    assert_int_equal(document_add(doc, 0, NULL, 0), node);
    document_identity second = document_identity_of(doc, node);
    assert_int_equal(document_identified(doc, first), 0);
    assert_int_equal(document_identified(doc, second), node);
    assert_true(document_toggle_change(doc, added));
    assert_int_equal(document_identified(doc, first), node);
    assert_int_equal(document_identified(doc, second), 0);
    document_change_destroy(added);
    document_destroy(doc);
}

static void an_identity_means_nothing_in_another_document(void **state) {
    (void)state;
    put_rich();
    document *one = must_open("rich.gltf"), *other = must_open("rich.gltf");
    document_node node = document_first_child(one, 0);
    assert_int_equal(document_identified(one, document_identity_of(one, node)), node);
    assert_int_equal(document_identified(other, document_identity_of(one, node)), 0);
    document_destroy(one);
    document_destroy(other);
}

static void a_redo_brings_a_veil_back_while_its_isolation_lasts(void **state) {
    (void)state;
    document *doc = document_create();
    document_node shown = document_add(doc, 0, NULL, 0);
    document_change_destroy(document_take_change(doc));
    document_node other = document_add(doc, 0, NULL, 0);
    assert_true(document_isolate(doc, &shown, 1));
    document_change *added = undo_open_change(doc);
    assert_true(document_toggle_change(doc, added) && document_veiled(doc, other));
    assert_true(document_toggle_change(doc, added) && document_isolate(doc, NULL, 0));
    assert_true(document_toggle_change(doc, added) && document_shown(doc, other));
    document_change_destroy(added);
    document_destroy(doc);
}

static bool extrude_front(document *doc, document_node node, double distance) {
    uint32_t primitive = 0;
    assert_int_equal(ray_node(doc, V(0.1, 0.2, 50), V(0, 0, -1), &primitive), node);
    document_face *face = document_face_create(doc, node, primitive);
    bool ok = document_extrude(doc, face, V(0, 0, distance));
    document_face_destroy(face);
    return ok;
}

static void meshes_that_no_node_shows_do_not_count(void **state) {
    (void)state;
    document *doc = document_create();
    document_node cube = document_add(doc, 0, NULL, document_make_shape(doc, DOCUMENT_CUBE, NULL));
    document_change_destroy(document_take_change(doc));
    doc->elements = LIMIT_ELEMENTS - 20; /* An extruded cube has so many triangles. */
    for (int round = 1; round < 4; round++) {
        assert_true(extrude_front(doc, cube, round));
        document_change *undone = undo_open_change(doc);
        assert_true(extrude_front(doc, cube, 9) && document_toggle_change(doc, undone));
        assert_bounds(doc, cube, V(-0.5, -0.5, -0.5), V(0.5, 0.5, 0.5 + round));
        assert_at_limit(doc, extrude_front(doc, cube, 1));
        assert_true(document_toggle_change(doc, undone));
        assert_bounds(doc, cube, V(-0.5, -0.5, -0.5), V(0.5, 0.5, 0.5));
        document_change_destroy(undone);
    }
    document_destroy(doc);
}

static void an_undone_extrusion_is_unloaded_once_it_cannot_be_redone(void **state) {
    (void)state;
    document *doc = document_create();
    document_mesh plain = document_make_shape(doc, DOCUMENT_CUBE, NULL);
    document_node cube = document_add(doc, 0, NULL, plain);
    document_change_destroy(document_take_change(doc));
    assert_true(extrude_front(doc, cube, 1));
    document_mesh first = document_mesh_of(doc, cube);
    document_change *undone = undo_open_change(doc);
    assert_non_null(mesh_find(doc, first));
    assert_true(extrude_front(doc, cube, 2));
    document_change *kept = document_take_change(doc);
    assert_null(mesh_find(doc, first));
    assert_non_null(mesh_find(doc, plain)); /* An undo cannot fail, so it must have nothing to load. */
    assert_bounds(doc, cube, V(-0.5, -0.5, -0.5), V(0.5, 0.5, 2.5));

    document_mesh second = document_mesh_of(doc, cube);
    assert_true(document_toggle_change(doc, kept) && document_toggle_change(doc, kept));
    assert_true(document_add(doc, 0, NULL, 0));
    document_change_destroy(document_take_change(doc));
    assert_non_null(mesh_find(doc, second));
    document_change_destroy(undone);
    document_change_destroy(kept);
    document_destroy(doc);
}

static void an_undone_model_is_unloaded_unless_the_next_edit_adds_it(void **state) {
    (void)state;
    put_rich();
    document *doc = document_create();
    assert_true(document_add_model(doc, 0, NULL, "rich.gltf", NULL));
    uint64_t loaded = doc->elements;
    for (int round = 0; round < 2; round++) {
        document_change_destroy(undo_open_change(doc));
        assert_true(document_add_model(doc, 0, NULL, "rich.gltf", NULL));
    }
    document_change *added = document_take_change(doc);
    assert_int_equal(doc->elements, loaded);
    assert_true(document_toggle_change(doc, added) && document_add(doc, 0, NULL, 0));
    document_change_destroy(document_take_change(doc));
    assert_int_equal(doc->elements, 0);
    assert_true(document_add_model(doc, 0, NULL, "rich.gltf", NULL));
    assert_int_equal(doc->elements, loaded);
    document_change_destroy(added);
    document_destroy(doc);
}

static void an_undone_mesh_stays_loaded_as_a_proxy_or_for_a_deleted_node(void **state) {
    (void)state;
    document *doc = document_create();
    document_mesh cube = document_make_shape(doc, DOCUMENT_CUBE, NULL);
    document_mesh cone = document_make_shape(doc, DOCUMENT_CONE, NULL);
    assert_true(document_add(doc, 0, NULL, cube) && document_add(doc, 0, NULL, cone));
    document_change_destroy(undo_open_change(doc));
    assert_true(document_set_proxy(doc, document_add(doc, 0, NULL, 0), cube));
    assert_true(document_delete(doc, document_add(doc, 0, NULL, cone)));
    document_change_destroy(document_take_change(doc));
    assert_true(mesh_find(doc, cube) && mesh_find(doc, cone));
    document_destroy(doc);
}

/* A save keeps it, so a scene that took more could not be opened again. */
static void the_mesh_of_a_placeholder_counts(void **state) {
    (void)state;
    put_json("fixed.gltf", "{'asset':{'version':'2.0'},'extensionsUsed':['X_unknown'],"
                           "'nodes':[{'name':'a','mesh':0}],"
                           "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                           "'accessors':[{'componentType':5126,'count':36,'type':'VEC3'}]}");
    document *doc = must_open("fixed.gltf");
    doc->elements = LIMIT_ELEMENTS;
    assert_true(document_delete(doc, must_find(doc, "a")));
    assert_at_limit(doc, document_make_shape(doc, DOCUMENT_CUBE, NULL));
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(undone_and_deleted_nodes_do_not_count),
        file_test(a_placeholder_counts),
        file_test(undone_copies_leave_nothing_behind),
        file_test(an_identity_outlasts_a_redo_but_does_not_pass_with_the_id),
        file_test(an_identity_means_nothing_in_another_document),
        file_test(a_redo_brings_a_veil_back_while_its_isolation_lasts),
        file_test(meshes_that_no_node_shows_do_not_count),
        file_test(an_undone_extrusion_is_unloaded_once_it_cannot_be_redone),
        file_test(an_undone_model_is_unloaded_unless_the_next_edit_adds_it),
        file_test(an_undone_mesh_stays_loaded_as_a_proxy_or_for_a_deleted_node),
        file_test(the_mesh_of_a_placeholder_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
