/* Setting transforms. Only its joints can move a skinned mesh, so when the mesh's node moves without them,
 * they follow. When all of them move without it, the node follows, and the mesh need not be posed again. */
#include "document/model.h"

#include "base/encoding.h"

#include <stdlib.h>

typedef struct follower {
    document_node node, leader;
    uint32_t depth;
    detent_mat4 world; /* Before the move. */
    detent_mat4 leader_was, leader_is;
} follower;

typedef LIST(follower) follower_list;

static bool set_own_transform(document *doc, document_node node, const detent_transform *transform) {
    return edit_check_node(doc, node) &&
           change_state(doc, node, (node_state){json_incref(node_item(doc, node)), *transform, true}, false);
}

static bool is_carried(const document *doc, document_node node) {
    return doc->details.items[node].carried_in == doc->stamp;
}

/* An armature's own node, which holds nothing but the skeleton, moves in the place of its top joint. */
static document_node outermost_holder(const document *doc, document_node node) {
    for (document_node parent; (parent = document_parent(doc, node)) != 0; node = parent) {
        const json_t *item = node_item(doc, parent);
        bool bare = !json_object_get(item, "mesh") && !json_object_get(item, "camera") &&
                    !json_object_get(item, "extensions") && !gltf_own_data(item) &&
                    !doc->details.items[parent].first_link;
        if (!bare || document_first_child(doc, parent) != node || document_next_sibling(doc, node))
            break;
    }
    return node;
}

static bool add_followers(document *doc, const document_nodes *nodes, document_node leader,
                          follower_list *list) {
    for (size_t i = 0; i < nodes->count; i++) {
        follower f = {.node = nodes->items[i],
                      .leader = leader,
                      .depth = doc->nodes.items[nodes->items[i]].inherited.depth};
        if (!node_is_marked(doc, f.node) && !LIST_PUSH(*list, f))
            return document_fail_memory(&doc->error);
    }
    return true;
}

static size_t count_marked(const document *doc, const document_nodes *nodes, document_node *first) {
    size_t count = 0;
    for (size_t i = nodes->count; i--;)
        if (node_is_marked(doc, nodes->items[i])) {
            *first = nodes->items[i];
            count++;
        }
    return count;
}

static bool list_rig(document *doc, const rig *r, void *user) {
    document_node leader = 0;
    size_t joints = count_marked(doc, &r->joints, &leader);
    if (joints == r->joints.count)
        return add_followers(doc, &r->meshes, leader, user);
    /* To move only some of the joints is to pose the figure. */
    if (joints || !count_marked(doc, &r->meshes, &leader))
        return true;
    return add_followers(doc, &r->joints, leader, user) && add_followers(doc, &r->meshes, leader, user);
}

static int compare_followers(const void *a, const void *b) {
    const follower *x = a, *y = b;
    return x->depth != y->depth ? (x->depth > y->depth) - (x->depth < y->depth)
                                : (x->node > y->node) - (x->node < y->node);
}

/* Leaves out those that another carries, and marks the subtrees of the rest. */
static void keep_topmost(document *doc, follower_list *list) {
    size_t kept = 0;
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_followers);
    for (size_t i = 0; i < list->count; i++) {
        follower f = list->items[i];
        bool is_mesh = json_object_get(node_item(doc, f.node), "skin") != NULL;
        if (is_carried(doc, f.node) || (is_mesh && document_is_within(doc, f.leader, f.node)))
            continue;
        f.node = is_mesh ? f.node : outermost_holder(doc, f.node);
        for (document_node each = f.node; each; each = document_next(doc, each, f.node))
            doc->details.items[each].carried_in = doc->stamp;
        f.world = document_world(doc, f.node);
        f.leader_was = document_world(doc, f.leader);
        list->items[kept++] = f;
    }
    list->count = kept;
}

static bool find_followers(document *doc, const document_node *nodes, size_t count, follower_list *list) {
    document_nodes marked = {0};
    bool ok = !doc->skins.count ||
              (nodes_mark(doc, nodes, count, &marked) && rigs_visit(doc, &marked, list_rig, list));
    free(marked.items);
    if (ok)
        keep_topmost(doc, list);
    return ok;
}

bool document_followers(document *doc, const document_node *nodes, size_t count,
                        const detent_object **objects, size_t *object_count) {
    follower_list list = {0};
    bool ok = find_followers(doc, nodes, count, &list) &&
              (LIST_RESERVE(doc->followers, list.count) || document_fail_memory(&doc->error));
    *objects = doc->followers.items;
    *object_count = 0;
    for (size_t i = 0; ok && i < list.count; i++)
        doc->followers.items[(*object_count)++] = document_object(doc, list.items[i].node);
    free(list.items);
    return ok;
}

/* Without `turns`, its rotation and scale keep their bits. What is scaled to nothing has no place to go. */
static bool put_in_world(document *doc, document_node node, detent_mat4 world, bool turns) {
    detent_mat4 to_parent;
    if (detent_mat4_invert(document_world(doc, document_parent(doc, node)), &to_parent) != DETENT_OK)
        return true;
    detent_transform nearest = detent_transform_from_mat4(detent_mat4_multiply(to_parent, world)),
                     moved = document_transform(doc, node);
    moved.translation = nearest.translation;
    return set_own_transform(doc, node, turns ? &nearest : &moved);
}

static bool follow(document *doc, const follower *f) {
    detent_mat4 back, world = f->world;
    if (same_bits(&f->leader_was, &f->leader_is, sizeof f->leader_is))
        return true;
    if (same_bits(f->leader_was.m, f->leader_is.m, 12 * sizeof *world.m)) {
        for (size_t k = 12; k < 15; k++)
            world.m[k] += f->leader_is.m[k] - f->leader_was.m[k];
        return put_in_world(doc, f->node, world, false);
    }
    return detent_mat4_invert(f->leader_was, &back) != DETENT_OK ||
           put_in_world(doc, f->node, detent_mat4_multiply(detent_mat4_multiply(f->leader_is, back), world),
                        true);
}

static bool note_start(document *doc, document_node node) {
    return LIST_PUSH(doc->move_start.nodes, ((placed_node){node, document_transform(doc, node)})) ||
           document_fail_memory(&doc->error);
}

static size_t place_in(const uint32_t *order, size_t turn) {
    return order ? order[turn] : turn;
}

static bool set_each(document *doc, const document_node *nodes, const detent_transform *transforms,
                     size_t count) {
    bool ok = true;
    uint32_t *order = document_order(doc, nodes, count);
    /* Only the first move of a change takes steps. */
    if (count && document_exists(doc, nodes[0]) && doc->details.items[nodes[0]].noted_in != doc->open.to)
        (void)LIST_RESERVE(doc->open.steps, count);
    mirror_hold_poses(doc);
    for (size_t turn = 0; ok && turn < count; turn++) {
        size_t i = place_in(order, turn);
        if (turn + LOOK_AHEAD < count) {
            size_t ahead = place_in(order, turn + LOOK_AHEAD);
            node_prefetch(doc, nodes[ahead]);
            node_prefetch_item(doc, nodes[place_in(order, turn + LOOK_AHEAD / 2)]);
            __builtin_prefetch(&transforms[ahead]);
            __builtin_prefetch(&transforms[ahead].scale.z);
        }
        ok = set_own_transform(doc, nodes[i], &transforms[i]);
    }
    mirror_release_poses(doc);
    free(order);
    return ok;
}

static bool move_with_followers(document *doc, const document_node *nodes, const detent_transform *transforms,
                                size_t count, follower_list *list) {
    bool ok = true;
    for (size_t i = 0; ok && i < count + list->count; i++)
        ok = note_start(doc, i < count ? nodes[i] : list->items[i - count].node);
    ok = ok && set_each(doc, nodes, transforms, count);
    for (size_t i = 0; i < list->count; i++)
        list->items[i].leader_is = document_world(doc, list->items[i].leader);
    for (size_t i = 0; ok && i < list->count; i++)
        ok = follow(doc, &list->items[i]);
    /* A mesh below its own joints has now been moved twice. */
    for (size_t i = 0; ok && i < count; i++)
        if (is_carried(doc, nodes[i]))
            ok = set_own_transform(doc, nodes[i], &doc->move_start.nodes.items[i].transform);
    return ok;
}

static bool return_to_start(document *doc, uint64_t selection_hash) {
    move_start *start = &doc->move_start;
    bool repeated = start->change == doc->open.to && start->revision == doc->revision &&
                    start->selection_hash == selection_hash;
    bool ok = true;
    for (size_t i = 0; ok && repeated && i < start->nodes.count; i++)
        ok = set_own_transform(doc, start->nodes.items[i].node, &start->nodes.items[i].transform);
    start->nodes.count = 0;
    start->change = doc->open.to;
    start->selection_hash = selection_hash;
    return ok;
}

bool document_set_transforms(document *doc, const document_node *nodes, const detent_transform *transforms,
                             size_t count) {
    follower_list list = {0};
    bool ok = return_to_start(doc, hash_bytes(HASH_START, nodes, count * sizeof *nodes)) &&
              find_followers(doc, nodes, count, &list) &&
              (list.count ? move_with_followers(doc, nodes, transforms, count, &list)
                          : set_each(doc, nodes, transforms, count));
    free(list.items);
    if (!ok) { /* A figure must not be left apart from its joints. */
        document_error cause = doc->error;
        doc->move_start.revision = doc->revision;
        (void)return_to_start(doc, doc->move_start.selection_hash);
        doc->error = cause;
    }
    posing_settle(doc);
    doc->move_start.revision = doc->revision;
    return ok;
}

bool document_set_transform(document *doc, document_node node, const detent_transform *transform) {
    return document_set_transforms(doc, &node, transform, 1);
}
