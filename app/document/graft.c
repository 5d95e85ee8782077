/* Turns the nodes of a glTF file into a document's: its own when it opens, or those of an added model. */
#include "document/model.h"

#include "base/file.h"
#include "base/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    NODES_PER_REPORT = 4096
};

typedef struct grafting {
    document *doc;
    const json_t *nodes;
    const gltf_map *map;
    document_node first; /* The id of nodes[0]. */
    size_t count, done;
    size_t *parents; /* NO_INDEX for a root. */
    bool *reached;
    LIST(size_t) pending;
    const document_progress *progress;
} grafting;

size_t scene_shown(const json_t *root) {
    size_t count = json_array_size(gltf_array(root, GLTF_SCENE)), chosen = json_get_index(root, "scene");
    return chosen < count ? chosen : count ? 0 : NO_INDEX;
}

static const json_t *children_of(const grafting *g, size_t index) {
    return json_object_get(json_array_get(g->nodes, index), "children");
}

static bool find_parents(grafting *g) {
    for (size_t i = 0; i < g->count; i++)
        g->parents[i] = NO_INDEX;
    for (size_t i = 0; i < g->count; i++)
        for (size_t k = 0; k < json_array_size(children_of(g, i)); k++) {
            size_t child = json_as_index(json_array_get(children_of(g, i), k));
            if (child == NO_INDEX)
                return document_fail(&g->doc->error, "nodes[%zu]: its children must be indices", i);
            if (g->parents[child] != NO_INDEX && g->parents[child] != i)
                return document_fail(&g->doc->error,
                                     "nodes[%zu]: it is a child of both nodes[%zu] and nodes[%zu]", child,
                                     g->parents[child], i);
            g->parents[child] = i;
        }
    return true;
}

static bool report(grafting *g, bool has_new_mesh) {
    return (g->done++ % NODES_PER_REPORT && !has_new_mesh) ||
           progress_report(g->progress, "Loading", (double)g->done / (double)g->count, &g->doc->error);
}

static bool add_onstage(grafting *g, size_t index, document_node parent) {
    json_t *source = json_array_get(g->nodes, index);
    json_t *item = g->map ? gltf_renumbered(GLTF_NODE, source, g->map) : json_incref(source);
    if (!item)
        return document_fail_memory(&g->doc->error);
    document_node node = g->first + (document_node)index;
    document_mesh mesh = (document_mesh)(json_get_index(item, "mesh") + 1);
    bool has_new_mesh = mesh && !mesh_find(g->doc, mesh);
    detent_transform transform = pose_read(item);
    if (!change_start_node(g->doc, node, parent, item, &transform) || !links_add_skinned(g->doc, node) ||
        !instances_read(g->doc, node))
        return document_fail_in(&g->doc->error, "nodes[%zu]", index);
    return report(g, has_new_mesh);
}

/* The document's own file keeps the nodes of its other scenes; an added model's are left behind. */
static bool add_offstage(grafting *g, size_t index, document_node parent) {
    document_node node = g->first + (document_node)index;
    if (g->map) {
        node_set_counted(g->doc, node, false);
        return true;
    }
    json_t *item = json_incref(json_array_get(g->nodes, index));
    node_exchange_state(g->doc, node, &(node_state){item, pose_read(item), true});
    g->doc->nodes.items[node].offstage = true;
    if (parent)
        node_link(g->doc, node, parent, g->doc->details.items[parent].last);
    return links_add_skinned(g->doc, node);
}

static bool add_tree(grafting *g, size_t root, document_node parent, bool onstage) {
    if (root >= g->count || g->parents[root] != NO_INDEX)
        return true;
    bool ok = LIST_PUSH(g->pending, root);
    while (ok && g->pending.count) {
        size_t index = g->pending.items[--g->pending.count];
        if (g->reached[index])
            continue;
        g->reached[index] = true;
        document_node above = index == root ? parent : g->first + (document_node)g->parents[index];
        if (!(onstage ? add_onstage : add_offstage)(g, index, above))
            return false;
        for (size_t k = json_array_size(children_of(g, index)); ok && k--;)
            ok = LIST_PUSH(g->pending, json_as_index(json_array_get(children_of(g, index), k)));
    }
    return ok || document_fail_memory(&g->doc->error);
}

/* A file without scenes is a library of parts, all of which are shown. */
static bool add_trees(grafting *g, const json_t *root, document_node parent) {
    size_t scene = scene_shown(root);
    const json_t *roots = json_object_get(json_array_get(gltf_array(root, GLTF_SCENE), scene), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++)
        if (!add_tree(g, json_as_index(json_array_get(roots, i)), parent, true))
            return false;
    for (size_t i = 0; i < g->count; i++)
        if (!add_tree(g, i, scene == NO_INDEX ? parent : 0, scene == NO_INDEX))
            return false;
    for (size_t i = 0; i < g->count; i++)
        if (!g->reached[i])
            return document_fail(&g->doc->error, "nodes[%zu]: its parents form a cycle", i);
    return true;
}

/* Skins and animations name nodes, so each copy of a model has its own. */
static bool copy_rigging(const grafting *g, const json_t *root, gltf_map *map) {
    for (size_t i = 0; i < g->count; i++)
        map->to[GLTF_NODE][i] = g->first - 1 + i;
    for (gltf_kind kind = GLTF_ANIMATION; kind <= GLTF_SKIN; kind++)
        for (size_t i = 0; i < json_array_size(gltf_array(root, kind)); i++) {
            if (json_is_null(json_array_get(gltf_array(root, kind), i)))
                continue;
            json_t *item = gltf_renumbered(kind, json_array_get(gltf_array(root, kind), i), map);
            map->to[kind][i] = gltf_append(g->doc->file, kind, item);
            if (map->to[kind][i] == NO_INDEX)
                return document_fail_memory(&g->doc->error);
        }
    return true;
}

static bool is_onstage(void *user, gltf_kind target, json_t *reference) {
    return target != GLTF_NODE || document_exists(user, (document_node)json_as_index(reference) + 1);
}

/* Nodes outside the model's scene are left behind, and a skin cannot be saved without its joints. */
static bool check_joints_came(const grafting *g) {
    for (size_t i = 0; i < g->count; i++) {
        const json_t *item = node_item(g->doc, g->first + (document_node)i);
        json_t *skin = gltf_item(g->doc->file, GLTF_SKIN, json_get_index(item, "skin"));
        if (skin && !gltf_each_reference(GLTF_SKIN, skin, is_onstage, g->doc))
            return document_fail(&g->doc->error,
                                 "nodes[%zu]: the skinned mesh \"%s\" has a joint that is not in its scene; "
                                 "export it with its skeleton",
                                 i, json_get_text(item, "name"));
    }
    return true;
}

bool graft(document *doc, const json_t *root, gltf_map *map, document_node parent,
           const document_progress *progress) {
    grafting g = {.doc = doc, .nodes = gltf_array(root, GLTF_NODE), .map = map, .progress = progress};
    g.count = json_array_size(g.nodes);
    g.first = nodes_append(doc, g.count);
    g.parents = list_new(g.count, sizeof *g.parents);
    g.reached = list_new(g.count, sizeof *g.reached);
    bool ok = g.parents && g.reached;
    if (!ok)
        document_fail_memory(&doc->error);
    ok = ok && g.first && find_parents(&g) && (!map || copy_rigging(&g, root, map)) && links_catch_up(doc) &&
         add_trees(&g, root, parent) && (!map || check_joints_came(&g));
    free(g.parents);
    free(g.reached);
    free(g.pending.items);
    return ok;
}

static merged_model *find_merged(const document *doc, const char *path, uint64_t stamp) {
    for (size_t i = 0; i < doc->models.count; i++)
        if (doc->models.items[i].stamp == stamp && strcmp(doc->models.items[i].path, path) == 0)
            return &doc->models.items[i];
    return NULL;
}

static merged_model *merge(document *doc, const char *path, const document_progress *progress) {
    merged_model model = {.stamp = file_stamp(path)};
    gltf_file *source = model_read(path, progress, &doc->error);
    if (!source)
        return NULL;
    size_t failures = json_memory_failures();
    bool ok = (gltf_map_init(&model.map, source->root) && LIST_RESERVE(doc->models, 1) &&
               (model.path = strdup(path))) ||
              document_fail_memory(&doc->error);
    ok = ok && meshes_check_claims(doc, source) && gltf_merge(doc->file, source, &model.map, &doc->error) &&
         (json_memory_failures() == failures || document_fail_memory(&doc->error));
    if (ok) {
        model.root = json_incref(source->root);
        json_object_del(model.root, "buffers"); /* These two may hold the whole model as text. */
        json_object_del(model.root, "images");
        doc->models.items[doc->models.count++] = model;
    } else {
        document_fail_in(&doc->error, "%s", path);
        gltf_map_free(&model.map);
        free(model.path);
    }
    gltf_destroy(source);
    return ok ? &doc->models.items[doc->models.count - 1] : NULL;
}

document_node document_add_model(document *doc, document_node parent, const char *name, const char *path,
                                 const document_progress *progress) {
    if (!edit_check_parent(doc, parent))
        return 0;
    merged_model *model = find_merged(doc, path, file_stamp(path));
    if (!model && !(model = merge(doc, path, progress)))
        return 0;
    char *stem = name ? NULL : path_stem(path);
    json_t *item = gltf_named_item(name ? name : stem);
    free(stem);
    gltf_set_own_data(item, "model", json_true());
    checkpoint start = change_checkpoint(doc);
    document_node top = edit_add_item(doc, parent, item);
    if (change_finish(doc, &start, top && graft(doc, model->root, &model->map, top, progress)))
        return top;
    return document_fail_in(&doc->error, "%s", path);
}
