/* From a document back to a glTF tree in which only what was edited differs. */
#include "document/model.h"

#include "base/file.h"
#include "base/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With `placeholders`, the deleted children of the original file; without, the present ones. */
static json_t *list_children(const document *doc, document_node parent, bool placeholders) {
    json_t *list = json_array();
    for (document_node child = doc->nodes.items[parent].first; child; child = doc->nodes.items[child].next)
        if (placeholders ? child <= doc->file->original.items[GLTF_NODE] : !node_is_gone(doc, child - 1))
            json_array_append_new(list, json_integer(child - 1));
    return list;
}

/* An empty list that the file had may stay. */
static void put_list(json_t *item, const char *key, json_t *list) {
    if (json_equal(json_object_get(item, key), list))
        json_decref(list);
    else
        json_put(item, key, list);
}

static void write_active_grid(const document *doc, document_node node, json_t *copy) {
    json_t *grid = json_object_get(gltf_own_data(copy), "grid");
    bool active = node == document_active_grid(doc);
    if (!json_is_object(grid) || json_is_true(json_object_get(grid, "active")) == active)
        return;
    grid = json_copy(grid);
    json_put(grid, "active", active ? json_true() : NULL);
    gltf_set_own_data(copy, "grid", grid);
}

/* Most nodes are as they were read, and then their items are shared rather than held twice. */
static bool write_node(document *doc, document_node node, json_t *nodes) {
    const node_record *record = &doc->nodes.items[node];
    json_t *copy = json_copy(record->item);
    put_list(copy, "children", list_children(doc, node, false));
    pose_write(copy, &doc->details.items[node].transform);
    write_active_grid(doc, node, copy);
    bool ok = record->offstage || !node_is_instanced(copy) || instances_write(doc, node, copy);
    json_array_append(nodes, record->offstage || json_equal(copy, record->item) ? record->item : copy);
    json_decref(copy);
    return ok;
}

/* Holds a deleted node's index for an extension that may name it or a later one. It is in no scene. */
static json_t *write_placeholder(const document *doc, document_node node) {
    json_t *item = json_object();
    json_put(item, "children", list_children(doc, node, true));
    return item;
}

static bool write_nodes(document *doc, json_t *root) {
    json_t *nodes = json_array();
    bool ok = true;
    for (document_node node = 1; ok && node < doc->nodes.count; node++) {
        if (node_is_gone(doc, node - 1))
            json_array_append_new(nodes,
                                  node <= doc->fixed_nodes ? write_placeholder(doc, node) : json_null());
        else
            ok = write_node(doc, node, nodes);
    }
    json_put(root, "nodes", nodes);
    return ok;
}

static json_t *remaining_roots(const document *doc, const json_t *roots) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(roots); i++) {
        size_t index = json_as_index(json_array_get(roots, i));
        if (!node_is_gone(doc, index) && !doc->nodes.items[index + 1].parent)
            json_array_append(list, json_array_get(roots, i));
    }
    return list;
}

static void write_scenes(const document *doc, json_t *root) {
    size_t shown = scene_shown(root);
    json_t *scenes = json_array();
    for (size_t i = 0; i < gltf_count(doc->file, GLTF_SCENE); i++) {
        json_t *scene = json_copy(gltf_item(doc->file, GLTF_SCENE, i));
        put_list(scene, "nodes",
                 i == shown ? list_children(doc, 0, false)
                            : remaining_roots(doc, json_object_get(scene, "nodes")));
        json_array_append_new(scenes, scene);
    }
    bool edited = doc->version != doc->serial || doc->open.steps.count;
    if (shown == NO_INDEX && edited) {
        json_t *scene = json_object();
        json_put(scene, "nodes", list_children(doc, 0, false));
        json_array_append_new(scenes, scene);
        json_put(root, "scene", json_integer(0));
    }
    json_put(root, "scenes", scenes);
}

/* `root` is the caller's to release, also after a failure. */
static bool write_tree(document *doc, json_t **root) {
    size_t failures = json_memory_failures();
    *root = json_copy(doc->file->root);
    if (!write_nodes(doc, *root))
        return false;
    write_scenes(doc, *root);
    if (!animations_write(doc, *root))
        return false;
    /* Writing instances and keys may have begun these arrays. */
    for (gltf_kind kind = GLTF_ACCESSOR; kind <= GLTF_BUFFER; kind++)
        json_put(*root, gltf_kind_name(kind), json_incref(gltf_array(doc->file->root, kind)));
    bool whole = json_memory_failures() == failures && gltf_prune(doc->file, *root);
    return (whole && json_memory_failures() == failures) || document_fail_memory(&doc->error);
}

static bool write_file(document *doc, const char *path, char **sidecar) {
    *sidecar = NULL;
    if (!document_can_save(path))
        return document_fail(&doc->error, "%s: a scene's name must end in .gltf or .glb", path);
    gltf_extent before = gltf_measure(doc->file);
    json_t *root = NULL;
    bool ok = (write_tree(doc, &root) || document_fail_in(&doc->error, "%s", path)) &&
              gltf_write(doc->file, root, path, sidecar, &doc->error);
    json_decref(root);
    gltf_truncate(doc->file, &before);
    return ok;
}

bool document_save_copy(document *doc, const char *path) {
    char *sidecar;
    bool ok = write_file(doc, path, &sidecar);
    free(sidecar);
    return ok;
}

bool document_save(document *doc, const char *path) {
    char *sidecar = NULL, *copy = strdup(path);
    if (!copy)
        return document_fail_memory(&doc->error);
    if (!write_file(doc, path, &sidecar)) {
        free(sidecar);
        free(copy);
        return false;
    }
    bool replaced = doc->path && strcmp(doc->path, copy) == 0;
    if (replaced && doc->sidecar && (!sidecar || strcmp(sidecar, doc->sidecar) != 0))
        (void)remove(doc->sidecar);
    free(doc->sidecar);
    free(doc->path);
    doc->sidecar = sidecar;
    doc->path = copy;
    document_mark_unmodified(doc);
    return true;
}
