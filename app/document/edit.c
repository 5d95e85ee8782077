/* Edits of the tree and of transforms. */
#include "document/model.h"

#include <stdlib.h>

bool edit_check_node(document *doc, document_node node) {
    return document_exists(doc, node) || document_fail(&doc->error, "there is no object %u", node);
}

bool edit_check_parent(document *doc, document_node parent) {
    return !parent ||
           (edit_check_node(doc, parent) &&
            (node_item(doc, parent) || document_fail(&doc->error, "an instance cannot have children")));
}

bool edit_check_mesh(document *doc, document_mesh mesh) {
    return mesh <= gltf_count(doc->file, GLTF_MESH) ||
           document_fail(&doc->error, "there is no mesh %u", mesh);
}

document_node edit_add_item(document *doc, document_node parent, json_t *item) {
    detent_transform identity = detent_transform_identity();
    if (!item)
        return document_fail_memory(&doc->error);
    if (doc->models.count && node_model(doc, parent))
        gltf_set_own_data(item, "apart", json_true());
    if (edit_check_parent(doc, parent))
        return change_add_node(doc, parent, item, &identity);
    json_decref(item);
    return 0;
}

document_node document_add(document *doc, document_node parent, const char *name, document_mesh mesh) {
    if (!edit_check_mesh(doc, mesh))
        return 0;
    json_t *item = gltf_named_item(name);
    json_put(item, "mesh", mesh ? json_from_index(mesh - 1) : NULL);
    return edit_add_item(doc, parent, item);
}

static node_state moved_state(const document *doc, document_node node, const detent_transform *transform) {
    return (node_state){json_incref(node_item(doc, node)), *transform, true};
}

bool document_set_transform(document *doc, document_node node, const detent_transform *transform) {
    return edit_check_node(doc, node) && change_state(doc, node, moved_state(doc, node, transform), false);
}

static size_t joints_within(const document *doc, const json_t *skin, document_node root) {
    const json_t *joints = json_object_get(skin, "joints");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(joints); i++)
        count += document_is_within(doc, (document_node)(json_as_index(json_array_get(joints, i)) + 1), root);
    return count;
}

/* Whether deleting or reparenting a subtree would leave a skinned mesh invalid. A skeleton can go only with
 * its mesh and move only as a whole; where trees may be shared between scenes, the two also move together. */
static bool breaks_skin(const document *doc, document_node root, bool deleting, document_node skinned,
                        const json_t *skin) {
    size_t within = joints_within(doc, skin, root), skeleton = json_get_index(skin, "skeleton");
    bool has_mesh = document_is_within(doc, skinned, root);
    if (deleting)
        return within && !has_mesh;
    bool whole = within == json_array_size(json_object_get(skin, "joints")) &&
                 (skeleton == NO_INDEX || document_is_within(doc, (document_node)skeleton + 1, root));
    return (within && !whole) || (gltf_count(doc->file, GLTF_SCENE) > 1 && has_mesh != (within > 0));
}

static bool touches_rigging(const document *doc, document_node root) {
    bool touches = false;
    for (size_t i = 0; !touches && i < gltf_count(doc->file, GLTF_SKIN); i++)
        touches = joints_within(doc, gltf_item(doc->file, GLTF_SKIN, i), root) > 0;
    for (document_node node = root; !touches && node; node = document_next(doc, node, root))
        touches = json_object_get(node_item(doc, node), "skin") != NULL;
    return touches;
}

static bool check_skins(document *doc, document_node root, bool deleting) {
    if (!touches_rigging(doc, root))
        return true;
    for (document_node node = 1; node < doc->nodes.count; node++) {
        const node_state *state = &doc->nodes.items[node].state;
        const json_t *skin = gltf_item(doc->file, GLTF_SKIN, json_get_index(state->item, "skin"));
        if (state->alive && skin && breaks_skin(doc, root, deleting, node, skin))
            return document_fail(&doc->error, "that would part the joints of the skinned mesh \"%s\" from it",
                                 json_get_text(state->item, "name"));
    }
    return true;
}

/* Children go before their parents, so the snap scene only ever loses a leaf. */
bool document_delete(document *doc, document_node node) {
    if (!edit_check_node(doc, node) || !check_skins(doc, node, true))
        return false;
    checkpoint start = change_checkpoint(doc);
    LIST(document_node) subtree = {0};
    bool ok = true;
    for (document_node each = node; ok && each; each = document_next(doc, each, node))
        ok = LIST_PUSH(subtree, each) || document_fail_memory(&doc->error);
    while (ok && subtree.count) {
        document_node each = subtree.items[--subtree.count];
        node_state state = {json_incref(node_item(doc, each)), document_transform(doc, each), false};
        ok = change_state(doc, each, state, true);
    }
    free(subtree.items);
    return change_finish(doc, &start, ok);
}

static bool check_new_parent(document *doc, document_node node, document_node parent) {
    if (!edit_check_node(doc, node) || !edit_check_parent(doc, parent))
        return false;
    if (!node_item(doc, node))
        return document_fail(&doc->error, "an instance stays with its instanced object");
    if (document_is_within(doc, parent, node))
        return document_fail(&doc->error, "\"%s\" cannot go inside itself", document_name(doc, node));
    if (parent && (document_kind_of(doc, node) == DOCUMENT_WIDGET) !=
                      (document_kind_of(doc, parent) == DOCUMENT_WIDGET))
        return document_fail(&doc->error, "widgets and 3D objects cannot contain each other");
    return check_skins(doc, node, false);
}

/* Between parents that differ only in position, rotation and scale keep their bits. */
static bool transform_under(document *doc, document_node node, document_node parent,
                            detent_transform *transform) {
    detent_mat4 from = document_world(doc, document_parent(doc, node)), to = document_world(doc, parent),
                inverse;
    if (detent_mat4_invert(to, &inverse) != DETENT_OK)
        return document_fail(&doc->error, "\"%s\" is scaled to nothing", document_name(doc, parent));
    detent_transform nearest =
        detent_transform_from_mat4(detent_mat4_multiply(inverse, document_world(doc, node)));
    *transform = document_transform(doc, node);
    if (!same_bits(from.m, to.m, 12 * sizeof *to.m))
        *transform = nearest;
    else if (!same_bits(from.m, to.m, sizeof to.m))
        transform->translation = nearest.translation;
    return true;
}

/* What is put below an added model does not become a part of it. */
static node_state adopted_state(const document *doc, document_node node, document_node parent,
                                const detent_transform *transform) {
    document_node model = node_model(doc, parent);
    bool apart = model && model != node_model(doc, node);
    if (apart == json_is_true(json_object_get(gltf_own_data(node_item(doc, node)), "apart")))
        return moved_state(doc, node, transform);
    json_t *item = json_copy(node_item(doc, node));
    gltf_set_own_data(item, "apart", apart ? json_true() : NULL);
    return item ? (node_state){item, *transform, true} : moved_state(doc, node, transform);
}

bool document_reparent(document *doc, document_node node, document_node parent) {
    detent_transform transform;
    if (document_exists(doc, node) && document_parent(doc, node) == parent)
        return true;
    if (!check_new_parent(doc, node, parent) || !transform_under(doc, node, parent, &transform))
        return false;
    checkpoint start = change_checkpoint(doc);
    return change_finish(doc, &start,
                         change_state(doc, node, adopted_state(doc, node, parent, &transform), true) &&
                             change_parent(doc, node, parent));
}

static document_node copy_node(document *doc, document_node node, document_node parent) {
    node_record original = doc->nodes.items[node];
    document_node copy =
        change_add_node(doc, parent, json_incref(original.state.item), &original.state.transform);
    if (copy)
        doc->nodes.items[copy].row = original.row;
    return copy;
}

/* The copy of originals.items[i] has the id first + i. */
typedef struct copies {
    document_node first;
    LIST(document_node) originals;
} copies;

static bool point_at_copy(void *user, gltf_kind target, json_t *reference) {
    const copies *made = user;
    for (size_t i = 0; target == GLTF_NODE && i < made->originals.count; i++)
        if (made->originals.items[i] - 1 == json_as_index(reference))
            return json_integer_set(reference, made->first - 1 + (json_int_t)i) == 0;
    return target != GLTF_NODE;
}

/* A skinned mesh copied with its whole skeleton follows the new one. */
static bool copy_skins(document *doc, copies *made) {
    for (document_node copy = made->first; copy < doc->nodes.count; copy++) {
        json_t *skin =
            json_deep_copy(gltf_item(doc->file, GLTF_SKIN, json_get_index(node_item(doc, copy), "skin")));
        if (!skin || !gltf_each_reference(GLTF_SKIN, skin, point_at_copy, made)) {
            json_decref(skin);
            continue;
        }
        json_t *item = json_copy(node_item(doc, copy));
        json_put(item, "skin", json_from_index(gltf_append(doc->file, GLTF_SKIN, skin)));
        if (!change_item(doc, copy, item))
            return false;
    }
    return true;
}

static bool copy_subtree(document *doc, document_node root, copies *made) {
    document_node copy = 0;
    for (document_node node = root, last = 0; node; last = node, node = document_next(doc, node, root)) {
        document_node parent = node == root ? document_parent(doc, root) : copy;
        for (; last && last != document_parent(doc, node); last = document_parent(doc, last))
            parent = document_parent(doc, parent);
        copy = copy_node(doc, node, parent);
        if (!copy || !(LIST_PUSH(made->originals, node) || document_fail_memory(&doc->error)))
            return false;
    }
    return true;
}

document_node document_duplicate(document *doc, document_node node) {
    if (!edit_check_node(doc, node))
        return 0;
    checkpoint start = change_checkpoint(doc);
    copies made = {.first = (document_node)doc->nodes.count};
    bool ok = copy_subtree(doc, node, &made) && copy_skins(doc, &made);
    free(made.originals.items);
    return change_finish(doc, &start, ok) ? made.first : 0;
}
