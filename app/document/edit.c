/* Adding, deleting and reparenting. */
#include "document/model.h"

#include "base/points.h"
#include "gltf/animation.h"

#include <stdlib.h>
#include <string.h>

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

json_t *edit_mesh_reference(const document *doc, document_mesh mesh) {
    document_mesh source = mesh && mesh <= doc->meshes.count ? doc->meshes.items[mesh - 1].source : 0;
    return json_from_index((size_t)(source ? source : mesh) - 1);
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
    json_put(item, "mesh", edit_mesh_reference(doc, mesh));
    return edit_add_item(doc, parent, item);
}

static node_state moved_state(const document *doc, document_node node, const detent_transform *transform) {
    return (node_state){json_incref(node_item(doc, node)), *transform, true};
}

static bool delete_marked(document *doc, const document_node *roots, size_t count,
                          const document_nodes *marked) {
    /* Children go before their parents, so the snap scene only ever loses a leaf. */
    document_nodes order = {0};
    bool ok = LIST_RESERVE(order, marked->count) || document_fail_memory(&doc->error);
    for (size_t i = 0; ok && i < count; i++) {
        document_look_ahead(doc, roots, i, count);
        for (document_node each = roots[i]; document_exists(doc, each);
             each = document_next(doc, each, roots[i]))
            order.items[order.count++] = each;
        while (ok && order.count) {
            document_node each = order.items[--order.count];
            ok = change_state(
                doc, each,
                (node_state){json_incref(node_item(doc, each)), document_transform(doc, each), false}, true);
        }
    }
    free(order.items);
    return ok;
}

bool document_delete_all(document *doc, const document_node *nodes, size_t count) {
    checkpoint start = change_checkpoint(doc);
    document_nodes marked = {0};
    nodes = document_sorted(doc, nodes, count);
    bool ok = nodes_mark(doc, nodes, count, &marked) && rigs_check(doc, &marked, true) &&
              delete_marked(doc, nodes, count, &marked);
    free(marked.items);
    return change_finish(doc, &start, ok);
}

bool document_delete(document *doc, document_node node) {
    return document_delete_all(doc, &node, 1);
}

static bool check_skins(document *doc, document_node node) {
    document_nodes marked = {0};
    bool ok = !doc->skins.count || (nodes_mark(doc, &node, 1, &marked) && rigs_check(doc, &marked, false));
    free(marked.items);
    return ok;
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
    return check_skins(doc, node);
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

static bool adopt(document *doc, document_node node, document_node parent,
                  const detent_transform *transform) {
    checkpoint start = change_checkpoint(doc);
    return change_finish(doc, &start,
                         change_state(doc, node, adopted_state(doc, node, parent, transform), true) &&
                             change_parent(doc, node, parent));
}

/* Only when it was scaled evenly can keys that turn a node be moved with it. */
static bool turning_is_distorted(const document *doc, document_node node, detent_vec3 was) {
    detent_vec3 now = document_transform(doc, node).scale;
    double x = fabs(now.x / was.x), y = fabs(now.y / was.y), z = fabs(now.z / was.z);
    if (!(fmax(x, fmax(y, z)) > (1 + POSE_TOLERANCE) * fmin(x, fmin(y, z))))
        return false;
    for (const rig_link *l = link_at(doc, doc->details.items[node].first_link); l;
         l = link_at(doc, l->next)) {
        const json_t *channels = json_object_get(gltf_item(doc->file, GLTF_ANIMATION, l->item), "channels");
        if (l->kind == LINK_CHANNEL &&
            strcmp(channel_target_of(json_array_get(channels, l->channel)).property, "rotation") == 0)
            return true;
    }
    return false;
}

bool document_reparent(document *doc, document_node node, document_node parent) {
    if (document_exists(doc, node) && document_parent(doc, node) == parent)
        return true;
    detent_mat4 before = document_world(doc, node);
    detent_vec3 scale = document_transform(doc, node).scale;
    detent_transform transform;
    if (!check_new_parent(doc, node, parent) || !transform_under(doc, node, parent, &transform) ||
        !adopt(doc, node, parent, &transform))
        return false;
    detent_mat4 after = document_world(doc, node);
    if (!pose_same_shape(&before, &after))
        document_warn(doc,
                      "reparenting changed the shape of \"%s\": it is turned against a parent's uneven "
                      "scale, and a transform cannot hold the shear that this needs",
                      document_name(doc, node));
    else if (turning_is_distorted(doc, node, scale))
        document_warn(doc,
                      "reparenting changed the animation of \"%s\": it turns against a parent's uneven "
                      "scale, which stretches it",
                      document_name(doc, node));
    return true;
}

bool document_attach(document *doc, document_node node, document_node parent) {
    detent_transform transform = document_transform(doc, node);
    return (document_exists(doc, node) && document_parent(doc, node) == parent) ||
           (check_new_parent(doc, node, parent) && adopt(doc, node, parent, &transform));
}
