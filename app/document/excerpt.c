/* Some subtrees as a file of their own, and such a file's nodes added to a document. */
#include "document/pieces.h"

#include "base/encoding.h"
#include "base/json.h"
#include "document/model.h"

#include <stdlib.h>
#include <string.h>

#define EXCERPT_PREFIX "data:model/gltf-binary;base64,"

enum {
    MOST_TEXT_BYTES = 90 << 20 /* Of the GLB file, so that its text fits into a recording. */
};

static json_t *present_children(const document *doc, document_node parent) {
    json_t *list = json_array();
    for (document_node n = document_first_child(doc, parent); n; n = document_next_sibling(doc, n))
        if (node_item(doc, n))
            json_array_append_new(list, json_from_index(n - 1));
    return list;
}

/* An instance that is taken without its instanced object becomes a plain node. */
static json_t *item_of_instance(const document *doc, document_node node) {
    json_t *item = gltf_named_item(document_name(doc, document_parent(doc, node)));
    json_put(item, "mesh", edit_mesh_reference(doc, document_mesh_of(doc, node)));
    json_put(item, "weights",
             json_incref(json_object_get(node_item(doc, document_parent(doc, node)), "weights")));
    return item;
}

/* A root at the top level keeps its bits unless the excerpt has a space of its own. */
static detent_transform pose_of_root(document *doc, document_node root, const detent_mat4 *from_world) {
    detent_mat4 identity = detent_mat4_from_transform(detent_transform_identity());
    if (!document_parent(doc, root) && same_bits(from_world, &identity, sizeof identity))
        return document_transform(doc, root);
    bool exact = true;
    detent_transform pose =
        pose_nearest(detent_mat4_multiply(*from_world, document_world(doc, root)), &exact);
    if (!exact)
        document_warn(doc,
                      "the copy of \"%s\" has another shape, since it lacks the uneven scale of its parent",
                      document_name(doc, root));
    return pose;
}

static bool put_subtree(document *doc, document_node root, const detent_mat4 *from_world, json_t *nodes) {
    bool ok = true;
    for (document_node node = root; ok && node; node = document_next(doc, node, root)) {
        json_t *item = node_item(doc, node);
        if (!item && node != root)
            continue;
        json_t *copy = item ? json_copy(item) : item_of_instance(doc, node);
        detent_transform pose = document_transform(doc, node);
        if (node == root) {
            pose = pose_of_root(doc, root, from_world);
            gltf_set_own_data(copy, "apart", NULL);
        }
        json_put(copy, "children", present_children(doc, node));
        pose_write(copy, &pose);
        ok = !node_is_instanced(copy) || instances_write(doc, node, copy);
        json_array_set_new(nodes, node - 1, copy);
    }
    return ok;
}

static bool names_a_taken_node(void *nodes, gltf_kind target, json_t *reference) {
    return target != GLTF_NODE || json_is_object(json_array_get(nodes, json_as_index(reference)));
}

/* A skin whose joints are not in the scene has no effect, and cannot come along. */
static void drop_broken_skins(const document *doc, json_t *nodes) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *item = json_array_get(nodes, i);
        json_t *skin = gltf_item(doc->file, GLTF_SKIN, json_get_index(item, "skin"));
        if (skin && !gltf_each_reference(GLTF_SKIN, skin, names_a_taken_node, nodes))
            json_object_del(item, "skin");
    }
}

/* These can be taken in any order. That of other nodes shows in warnings and in the numbers of accessors. */
static bool are_instances(const document *doc, const document_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (document_kind_of(doc, nodes[i]) != DOCUMENT_INSTANCE)
            return false;
    return true;
}

/* The document's tree with the excerpt's nodes and their animations, and null for the other nodes. Its arrays
 * are its own, but their items are shared. */
static json_t *cut_out(document *doc, const document_nodes *roots, const detent_mat4 *from_world) {
    json_t *nodes = json_array(), *tops = json_array(), *root = json_copy(doc->file->root);
    bool ok = true;
    for (size_t i = 1; i < doc->nodes.count; i++)
        json_array_append_new(nodes, json_null());
    const document_node *sorted = document_sorted(doc, roots->items, roots->count);
    const document_node *in_turn = are_instances(doc, sorted, roots->count) ? sorted : roots->items;
    for (size_t i = 0; ok && i < roots->count; i++) {
        ok = edit_check_node(doc, in_turn[i]) && put_subtree(doc, in_turn[i], from_world, nodes);
        json_array_append_new(tops, json_from_index(roots->items[i] - 1));
    }
    drop_broken_skins(doc, nodes);
    json_put(root, "nodes", nodes);
    json_put(root, "scenes", json_pack("[{s:o}]", "nodes", tops));
    ok = ok && animations_write(doc, root);
    for (gltf_kind kind = GLTF_SKIN; kind < GLTF_KINDS; kind++)
        json_put(gltf_own_holder(root, kind), gltf_kind_name(kind),
                 json_copy(gltf_array(doc->file->root, kind)));
    if (ok)
        return root;
    json_decref(root);
    return NULL;
}

/* Merging leaves nodes, animations and skins to its caller. They keep their numbers until pruning closes the
 * gaps. */
static bool fill_file(document *doc, gltf_file *file, gltf_file *source) {
    gltf_map map;
    bool ok = (gltf_map_init(&map, source->root) || document_fail_memory(&doc->error)) &&
              gltf_merge(file, source, &map, &doc->error);
    for (gltf_kind kind = GLTF_SKIN; ok && kind >= GLTF_NODE; kind--)
        for (size_t i = 0; i < gltf_count(source, kind); i++) {
            if (kind == GLTF_SKIN && map.to[kind][i] == NO_INDEX)
                json_array_set_new(gltf_array(source->root, kind), i, json_null());
            map.to[kind][i] = i;
        }
    for (gltf_kind kind = GLTF_NODE; ok && kind <= GLTF_SKIN; kind++)
        for (size_t i = 0; i < gltf_count(source, kind); i++)
            gltf_append(file, kind, gltf_renumbered(kind, gltf_item(source, kind, i), &map));
    json_put(file->root, "scenes", json_incref(gltf_array(source->root, GLTF_SCENE)));
    json_put(file->root, "scene", json_integer(0));
    gltf_map_free(&map);
    return ok && (gltf_prune(file, file->root) || document_fail_memory(&doc->error));
}

/* A skinned mesh needs its skeleton. Duplication finds and makes one, so in a scene with skins the excerpt is
 * cut from duplicates, which the caller takes back. */
static bool gather_roots(document *doc, const document_excerpt *excerpt, document_nodes *roots) {
    for (size_t i = 0; i < excerpt->count; i++)
        if (!LIST_PUSH(*roots, excerpt->roots[i]))
            return document_fail_memory(&doc->error);
    if (!doc->skins.count)
        return true;
    document_node first = (document_node)doc->nodes.count;
    if (!document_duplicate_all(doc, roots->items, roots->count))
        return false;
    roots->count = 0;
    for (document_node node = first; node < doc->nodes.count; node++)
        if (document_parent(doc, node) < first && !LIST_PUSH(*roots, node))
            return document_fail_memory(&doc->error);
    return true;
}

/* A file that stands alone, as if it were at `path`. */
static gltf_file *file_of_excerpt(document *doc, const document_excerpt *excerpt, const char *path) {
    size_t failures = json_memory_failures();
    gltf_extent before = gltf_measure(doc->file);
    checkpoint start = change_checkpoint(doc);
    document_nodes roots = {0};
    json_t *root = gather_roots(doc, excerpt, &roots) ? cut_out(doc, &roots, &excerpt->from_world) : NULL;
    gltf_file *file = root ? gltf_create(path) : NULL, source = *doc->file;
    source.root = root;
    bool ok = file && fill_file(doc, file, &source);
    if (json_memory_failures() != failures || (root && !file))
        ok = document_fail_memory(&doc->error);
    json_decref(root);
    free(roots.items);
    change_finish(doc, &start, false);
    before.items[GLTF_MESH] = gltf_count(doc->file, GLTF_MESH); /* The numbers of posed meshes are kept. */
    gltf_truncate(doc->file, &before); /* Writing instances and keys has added accessors. */
    if (!ok)
        gltf_destroy(file);
    return ok ? file : NULL;
}

bool document_save_excerpt(document *doc, const document_excerpt *excerpt, const char *path) {
    if (!document_can_save(path))
        return document_fail(&doc->error, "%s: a piece's name must end in .gltf or .glb", path);
    gltf_file *file = file_of_excerpt(doc, excerpt, path);
    char *sidecar = NULL;
    bool ok = file && gltf_write(file, file->root, path, &sidecar, &doc->error);
    free(sidecar);
    gltf_destroy(file);
    return ok;
}

char *document_excerpt_text(document *doc, const document_excerpt *excerpt) {
    gltf_file *file = file_of_excerpt(doc, excerpt, "/clipboard");
    if (!file)
        return NULL;
    char *bytes = NULL, *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    bool written = stream && gltf_write_glb(file, stream);
    written = stream && fclose(stream) == 0 && written;
    if (size > MOST_TEXT_BYTES)
        document_fail(&doc->error,
                      "the clipboard takes at most %d MiB: save the selection as a piece instead",
                      MOST_TEXT_BYTES >> 20);
    else if (!written || !(text = base64_encode(EXCERPT_PREFIX, bytes, size)))
        document_fail_memory(&doc->error);
    free(bytes);
    gltf_destroy(file);
    return text;
}

bool document_is_excerpt_text(const char *text) {
    return text && strncmp(text, EXCERPT_PREFIX, strlen(EXCERPT_PREFIX)) == 0;
}

static bool add_nodes_of(document *doc, gltf_file *source) {
    size_t failures = json_memory_failures();
    gltf_map map;
    bool ok = (gltf_map_init(&map, source->root) || document_fail_memory(&doc->error)) &&
              meshes_check_claims(doc, source) && gltf_merge(doc->file, source, &map, &doc->error) &&
              (json_memory_failures() == failures || document_fail_memory(&doc->error));
    checkpoint start = change_checkpoint(doc);
    ok = change_finish(doc, &start, ok && graft(doc, source->root, &map, 0, NULL));
    gltf_map_free(&map);
    return ok;
}

document_node document_add_excerpt(document *doc, const char *text) {
    size_t size = 0;
    uint8_t *bytes =
        document_is_excerpt_text(text) ? base64_decode(text + strlen(EXCERPT_PREFIX), &size) : NULL;
    if (!bytes)
        return document_fail(&doc->error, "the clipboard: its text is damaged");
    gltf_file *source = gltf_parse(bytes, size, "/clipboard", NULL, &doc->error);
    document_node last = doc->details.items[0].last;
    bool ok = source && add_nodes_of(doc, source);
    gltf_destroy(source);
    document_node first = last ? doc->nodes.items[last].next : doc->nodes.items[0].first;
    if (ok && !first)
        ok = document_fail(&doc->error, "it has no objects");
    return ok ? first : document_fail_in(&doc->error, "the clipboard");
}
