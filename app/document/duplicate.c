/* Copies of subtrees. They share meshes with their originals, but have skeletons and animations of their own.
 */
#include "document/model.h"

#include "gltf/animation.h"

#include <stdlib.h>

/* The copy of originals.items[i] has the id first + i. */
typedef struct copies {
    document_node first;
    document_nodes originals;
} copies;

/* Takes the reference to `item`. */
static bool copy_node(document *doc, document_node node, document_node parent, json_t *item, copies *made) {
    detent_transform transform = document_transform(doc, node);
    document_node copy =
        LIST_PUSH(made->originals, node) ? nodes_append(doc, 1) : document_fail_memory(&doc->error);
    if (!copy) {
        json_decref(item);
        return false;
    }
    doc->details.items[copy].row = doc->details.items[node].row;
    return change_start_node(doc, copy, parent, item, &transform);
}

static bool copy_subtree(document *doc, document_node root, copies *made) {
    for (document_node node = root; node; node = document_next(doc, node, root)) {
        document_node parent = document_parent(doc, node);
        doc->details.items[node].copy = (document_node)doc->nodes.count;
        if (!copy_node(doc, node, node == root ? parent : doc->details.items[parent].copy,
                       json_incref(node_item(doc, node)), made))
            return false;
    }
    return true;
}

/* 0 if they lie in several trees. */
static document_node common_ancestor(const document *doc, const document_nodes *nodes) {
    document_node top = nodes->items[0];
    for (size_t i = 1; i < nodes->count; i++)
        while (!document_is_within(doc, nodes->items[i], top))
            top = document_parent(doc, top);
    return top;
}

/* A joint's name and transform, without what it may show. */
static json_t *bare_item(const json_t *item) {
    static const char *const keys[] = {"name", "translation", "rotation", "scale", "matrix"};
    json_t *bare = json_object();
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        json_put(bare, keys[i], json_incref(json_object_get(item, keys[i])));
    return bare;
}

/* Copies a joint, and first what lies above it up to `top`. Copies from `first` on are of this skeleton. */
static bool copy_joint(document *doc, document_node joint, document_node top, document_node first,
                       copies *made) {
    document_nodes path = {0};
    document_node above = joint, outside = document_parent(doc, top);
    bool ok = true;
    for (; ok && above != outside &&
           !(doc->details.items[above].carried_in == doc->stamp &&
             doc->details.items[above].joint_copy >= first);
         above = document_parent(doc, above))
        ok = LIST_PUSH(path, above) || document_fail_memory(&doc->error);
    document_node parent = above == outside ? outside : doc->details.items[above].joint_copy;
    while (ok && path.count) {
        document_node node = path.items[--path.count];
        json_t *item = bare_item(node_item(doc, node));
        doc->details.items[node].carried_in = doc->stamp;
        doc->details.items[node].joint_copy = (document_node)doc->nodes.count;
        ok = item ? copy_node(doc, node, parent, item, made) : document_fail_memory(&doc->error);
        parent = doc->details.items[node].joint_copy;
    }
    free(path.items);
    return ok;
}

/* 0 if there is none. */
static document_node joint_copy_of(const document *doc, document_node node) {
    const node_details *details = &doc->details.items[node];
    if (details->carried_in == doc->stamp)
        return details->joint_copy;
    return node_is_marked(doc, node) ? details->copy : 0;
}

static bool point_at_copy(void *user, gltf_kind target, json_t *reference) {
    return target != GLTF_NODE ||
           gltf_set_reference(reference,
                              (size_t)joint_copy_of(user, (document_node)json_as_index(reference) + 1) - 1);
}

static bool copy_skin(document *doc, size_t index) {
    json_t *skin = json_deep_copy(gltf_item(doc->file, GLTF_SKIN, index));
    document_node skeleton = (document_node)(json_get_index(skin, "skeleton") + 1);
    if (!joint_copy_of(doc, skeleton))
        json_object_del(skin, "skeleton");
    gltf_each_reference(GLTF_SKIN, skin, point_at_copy, doc);
    doc->skins.items[index].copy = gltf_append(doc->file, GLTF_SKIN, skin);
    return doc->skins.items[index].copy != NO_INDEX || document_fail_memory(&doc->error);
}

static bool rebind(document *doc, document_node mesh) {
    document_node copy = doc->details.items[mesh].copy;
    size_t index = json_get_index(node_item(doc, mesh), "skin");
    if (doc->skins.items[index].copy == NO_INDEX && !copy_skin(doc, index))
        return false;
    json_t *item = json_copy(node_item(doc, copy));
    json_put(item, "skin", json_from_index(doc->skins.items[index].copy));
    return item ? change_state(doc, copy, (node_state){item, document_transform(doc, copy), true}, false)
                : document_fail_memory(&doc->error);
}

/* A skinned mesh that shared its original's joints could never stand anywhere else. */
static bool copy_rig(document *doc, const rig *r, void *user) {
    bool any_mesh = false, all_joints = true, ok = true;
    for (size_t i = 0; i < r->meshes.count; i++)
        any_mesh = any_mesh || node_is_marked(doc, r->meshes.items[i]);
    for (size_t i = 0; i < r->joints.count; i++)
        all_joints = all_joints && node_is_marked(doc, r->joints.items[i]);
    if (!any_mesh)
        return true;
    document_node top = common_ancestor(doc, &r->joints), first = (document_node)doc->nodes.count;
    for (size_t i = 0; ok && !all_joints && i < r->joints.count; i++)
        ok = copy_joint(doc, r->joints.items[i], top, first, user);
    for (size_t i = 0; i < r->skins.count; i++)
        doc->skins.items[r->skins.items[i]].copy = NO_INDEX;
    for (size_t i = 0; ok && i < r->meshes.count; i++)
        ok = !node_is_marked(doc, r->meshes.items[i]) || rebind(doc, r->meshes.items[i]);
    return ok;
}

/* `animations` has, under the index of each original, its copy so far. */
static bool copy_channel(const document *doc, const rig_link *link, document_node copy, json_t *animations) {
    json_t *original = gltf_item(doc->file, GLTF_ANIMATION, link->item);
    const json_t *channel = json_array_get(json_object_get(original, "channels"), link->channel);
    json_t *sampler =
        json_array_get(json_object_get(original, "samplers"), json_get_index(channel, "sampler"));
    if (!sampler)
        return true;
    char key[16];
    (void)snprintf(key, sizeof key, "%u", link->item);
    json_t *animation = json_object_get(animations, key);
    if (!animation) {
        animation = json_copy(original);
        json_object_del(animation, "channels");
        json_object_del(animation, "samplers");
        if (json_object_set_new(animations, key, animation) != 0)
            return false;
    }
    json_t *samplers = json_open_array(animation, "samplers"), *own = json_deep_copy(channel);
    return json_array_append_new(json_open_array(animation, "channels"), own) == 0 &&
           channel_retarget(own, copy - 1) &&
           json_object_set_new(own, "sampler", json_from_index(json_array_size(samplers))) == 0 &&
           json_array_append(samplers, sampler) == 0;
}

static bool copy_animations(document *doc, const copies *made) {
    if (!doc->linked_animations)
        return true;
    json_t *animations = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < made->originals.count; i++)
        for (const rig_link *l = link_at(doc, doc->details.items[made->originals.items[i]].first_link);
             ok && l; l = link_at(doc, l->next))
            ok = l->kind != LINK_CHANNEL || copy_channel(doc, l, made->first + (document_node)i, animations);
    for (void *at = json_object_iter(animations); ok && at; at = json_object_iter_next(animations, at))
        ok = gltf_append(doc->file, GLTF_ANIMATION, json_incref(json_object_iter_value(at))) != NO_INDEX;
    json_decref(animations);
    return ok || document_fail_memory(&doc->error);
}

bool document_duplicate_all(document *doc, document_node *nodes, size_t count) {
    checkpoint start = change_checkpoint(doc);
    copies made = {.first = (document_node)doc->nodes.count};
    document_nodes marked = {0};
    bool ok = nodes_mark(doc, nodes, count, &marked);
    for (size_t i = 0; ok && i < count; i++) {
        ok = copy_subtree(doc, nodes[i], &made);
        nodes[i] = doc->details.items[nodes[i]].copy;
    }
    ok =
        ok && rigs_visit(doc, &marked, copy_rig, &made) && copy_animations(doc, &made) && links_catch_up(doc);
    for (document_node copy = made.first; ok && copy < doc->nodes.count; copy++)
        ok = links_add_skinned(doc, copy);
    free(marked.items);
    free(made.originals.items);
    return change_finish(doc, &start, ok);
}

document_node document_duplicate(document *doc, document_node node) {
    return document_duplicate_all(doc, &node, 1) ? node : 0;
}
