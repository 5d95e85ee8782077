/* Which skins and animations name a node, so that an edit costs only what it touches. */
#include "document/model.h"

#include "gltf/animation.h"

#include <stdlib.h>

const rig_link *link_at(const document *doc, uint32_t link) {
    return link ? &doc->links.items[link - 1] : NULL;
}

bool links_push(document *doc, rig_link link) {
    node_details *details = &doc->details.items[link.node];
    link.next = details->first_link;
    if (link.kind == LINK_SKINNED)
        link.next_skinned = doc->skins.items[link.item].first_skinned;
    if (!LIST_PUSH(doc->links, link))
        return document_fail_memory(&doc->error);
    details->first_link = (uint32_t)doc->links.count;
    if (link.kind == LINK_SKINNED)
        doc->skins.items[link.item].first_skinned = details->first_link;
    return true;
}

static bool add_link(document *doc, link_kind kind, size_t index, size_t item, size_t channel) {
    return index >= doc->nodes.count - 1 ||
           links_push(doc,
                      (rig_link){kind, (document_node)index + 1, (uint32_t)item, (uint32_t)channel, 0, 0});
}

static bool link_skin(document *doc, size_t index) {
    const json_t *skin = gltf_item(doc->file, GLTF_SKIN, index), *joints = json_object_get(skin, "joints");
    bool ok = LIST_PUSH(doc->skins, (skin_record){0}) || document_fail_memory(&doc->error);
    for (size_t i = 0; ok && i < json_array_size(joints); i++)
        ok = add_link(doc, LINK_JOINT, json_as_index(json_array_get(joints, i)), index, 0);
    return ok && add_link(doc, LINK_SKELETON, json_get_index(skin, "skeleton"), index, 0);
}

static bool link_animation(document *doc, size_t index) {
    const json_t *channels = json_object_get(gltf_item(doc->file, GLTF_ANIMATION, index), "channels");
    for (size_t i = json_array_size(channels); i--;) { /* The last link of a node is met first. */
        channel_target target = channel_target_of(json_array_get(channels, i));
        if (target.kind == GLTF_NODE && !add_link(doc, LINK_CHANNEL, target.index, index, i))
            return false;
    }
    return true;
}

bool links_catch_up(document *doc) {
    bool ok = true;
    while (ok && doc->skins.count < gltf_count(doc->file, GLTF_SKIN))
        ok = link_skin(doc, doc->skins.count);
    while (ok && doc->linked_animations < gltf_count(doc->file, GLTF_ANIMATION))
        ok = link_animation(doc, doc->linked_animations++);
    return ok;
}

bool links_add_skinned(document *doc, document_node node) {
    size_t skin = json_get_index(doc->nodes.items[node].item, "skin");
    return skin >= doc->skins.count || add_link(doc, LINK_SKINNED, node - 1, skin, 0);
}

void rigging_truncate(document *doc, const checkpoint *to) {
    while (doc->links.count > to->links) {
        const rig_link *link = &doc->links.items[--doc->links.count];
        doc->details.items[link->node].first_link = link->next;
        if (link->kind == LINK_SKINNED)
            doc->skins.items[link->item].first_skinned = link->next_skinned;
    }
    doc->skins.count = to->skins;
    doc->linked_animations = to->animations;
    gltf_extent extent = gltf_measure(doc->file);
    extent.items[GLTF_SKIN] = to->skins;
    extent.items[GLTF_ANIMATION] = to->animations;
    gltf_truncate(doc->file, &extent);
}

document_node skin_joint(const json_t *skin, size_t index) {
    return (document_node)(json_as_index(json_array_get(json_object_get(skin, "joints"), index)) + 1);
}

static size_t joint_count(const json_t *skin) {
    return json_array_size(json_object_get(skin, "joints"));
}

bool skin_is_whole(const document *doc, const json_t *skin) {
    for (size_t i = 0; i < joint_count(skin); i++)
        if (!document_exists(doc, skin_joint(skin, i)))
            return false;
    return joint_count(skin) > 0;
}

/* True the first time within an edit. */
static bool first_sight(document *doc, size_t skin) {
    bool first = doc->skins.items[skin].seen_in != doc->stamp;
    doc->skins.items[skin].seen_in = doc->stamp;
    return first;
}

static bool queue_skins(document *doc, document_node node, bool as_joint, rig *r) {
    for (const rig_link *l = link_at(doc, doc->details.items[node].first_link); l; l = link_at(doc, l->next))
        if ((l->kind == LINK_JOINT || (l->kind == LINK_SKINNED && !as_joint)) && first_sight(doc, l->item) &&
            skin_is_whole(doc, gltf_item(doc->file, GLTF_SKIN, l->item))) {
            if (!LIST_PUSH(r->skins, l->item))
                return false;
            if (!as_joint) /* A node may be a joint of one rig and a mesh of another. */
                break;
        }
    return true;
}

static bool take_skin(document *doc, size_t index, rig *r) {
    const json_t *skin = gltf_item(doc->file, GLTF_SKIN, index);
    for (size_t i = 0; i < joint_count(skin); i++)
        if (!LIST_PUSH(r->joints, skin_joint(skin, i)) || !queue_skins(doc, skin_joint(skin, i), true, r))
            return false;
    for (const rig_link *l = link_at(doc, doc->skins.items[index].first_skinned); l;
         l = link_at(doc, l->next_skinned))
        if (document_exists(doc, l->node) && !LIST_PUSH(r->meshes, l->node))
            return false;
    return true;
}

/* Gathers a rig of the node's that has not been seen yet, if it has one. */
static bool next_rig(document *doc, document_node node, rig *r) {
    r->skins.count = r->joints.count = r->meshes.count = 0;
    bool ok = queue_skins(doc, node, false, r);
    for (size_t i = 0; ok && i < r->skins.count; i++)
        ok = take_skin(doc, r->skins.items[i], r);
    return ok || document_fail_memory(&doc->error);
}

bool rigs_visit(document *doc, const document_nodes *marked,
                bool (*visit)(document *doc, const rig *r, void *user), void *user) {
    rig r = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < marked->count; i += !r.skins.count)
        ok = next_rig(doc, marked->items[i], &r) && (!r.skins.count || visit(doc, &r, user));
    free(r.skins.items);
    free(r.joints.items);
    free(r.meshes.items);
    return ok;
}

bool document_any_rigged(document *doc, const document_node *roots, size_t count, bool *rigged) {
    document_nodes marked = {0};
    bool ok = !doc->skins.count || nodes_mark(doc, roots, count, &marked);
    *rigged = false;
    for (size_t i = 0; !*rigged && i < marked.count; i++)
        for (const rig_link *l = link_at(doc, doc->details.items[marked.items[i]].first_link); l;
             l = link_at(doc, l->next))
            *rigged = *rigged || l->kind != LINK_CHANNEL;
    free(marked.items);
    return ok;
}

/* A skeleton can go only with its mesh and move only as a whole. Where trees may be shared between scenes,
 * the two also move together. */
static bool check_skin(document *doc, size_t index, bool deleting) {
    const json_t *skin = gltf_item(doc->file, GLTF_SKIN, index);
    document_node skeleton = (document_node)(json_get_index(skin, "skeleton") + 1);
    size_t within = 0;
    for (size_t i = 0; i < joint_count(skin); i++)
        within += node_is_marked(doc, skin_joint(skin, i));
    bool any = within || (skeleton && node_is_marked(doc, skeleton));
    bool whole = within == joint_count(skin) && (!skeleton || node_is_marked(doc, skeleton));
    bool shared = gltf_count(doc->file, GLTF_SCENE) > 1;
    for (const rig_link *l = link_at(doc, doc->skins.items[index].first_skinned); l;
         l = link_at(doc, l->next_skinned)) {
        const node_record *record = &doc->nodes.items[l->node];
        bool has_mesh = node_is_marked(doc, l->node);
        bool breaks = deleting ? any && !has_mesh : (any && !whole) || (shared && has_mesh != any);
        if (record->alive && breaks)
            return document_fail(&doc->error, "that would part the joints of the skinned mesh \"%s\" from it",
                                 json_get_text(record->item, "name"));
    }
    return true;
}

bool rigs_check(document *doc, const document_nodes *marked, bool deleting) {
    for (size_t i = 0; i < marked->count; i++)
        for (const rig_link *l = link_at(doc, doc->details.items[marked->items[i]].first_link); l;
             l = link_at(doc, l->next))
            if (l->kind != LINK_CHANNEL && first_sight(doc, l->item) && !check_skin(doc, l->item, deleting))
                return false;
    return true;
}
