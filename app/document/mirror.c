/* Keeps the snap scene in step with the nodes. An instance is an ordinary child object there, so that undo
 * treats it like any node. A deleted node's object stays, hidden and outside the tree.
 *
 * A change to an object costs the library its whole subtree, so only what differs is set. */
#include "document/model.h"

#include "base/points.h"

#include <stdlib.h>

static bool matrix_of(const document *doc, document_node node, detent_mat4 *matrix) {
    const node_record *record = &doc->nodes.items[node];
    return record->has_matrix && pose_matrix(record->item, &doc->details.items[node].transform, matrix);
}

/* Any other transform goes to the library at once, which may refuse it. */
static bool is_ordinary(const detent_transform *t) {
    detent_quat q = t->rotation;
    double square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return vec_finite(t->translation) && vec_finite(t->scale) && square > 0.5 && square < 2;
}

bool mirror_pose(document *doc, document_node node) {
    const node_record *record = &doc->nodes.items[node];
    detent_mat4 matrix;
    if (doc->holds_poses && is_ordinary(&doc->details.items[node].transform) &&
        LIST_PUSH(doc->held_poses, node))
        return true;
    if (matrix_of(doc, node, &matrix))
        return library_ok(doc, detent_object_set_matrix(doc->scene, record->object, &matrix));
    return library_ok(
        doc, detent_object_set_transform(doc->scene, record->object, &doc->details.items[node].transform));
}

void mirror_hold_poses(document *doc) {
    doc->holds_poses = true;
}

static bool mirror_held_poses(const document *doc) {
    size_t count = doc->held_poses.count;
    LIST(detent_object) by_transform = {0}, by_matrix = {0};
    LIST(detent_transform) transforms = {0};
    LIST(detent_mat4) matrices = {0};
    bool ok = LIST_RESERVE(by_transform, count) && LIST_RESERVE(transforms, count);
    for (size_t i = 0; ok && i < count; i++) {
        document_look_ahead(doc, doc->held_poses.items, i, count);
        document_node node = doc->held_poses.items[i];
        const node_record *record = &doc->nodes.items[node];
        detent_mat4 matrix;
        if (matrix_of(doc, node, &matrix))
            ok = LIST_PUSH(by_matrix, record->object) && LIST_PUSH(matrices, matrix);
        else
            ok = LIST_PUSH(by_transform, record->object) &&
                 LIST_PUSH(transforms, doc->details.items[node].transform);
    }
    ok = ok &&
         detent_objects_set_transforms(doc->scene, by_transform.items, transforms.items,
                                       by_transform.count) == DETENT_OK &&
         detent_objects_set_matrices(doc->scene, by_matrix.items, matrices.items, by_matrix.count) ==
             DETENT_OK;
    free(by_transform.items);
    free(by_matrix.items);
    free(transforms.items);
    free(matrices.items);
    return ok;
}

void mirror_release_poses(document *doc) {
    doc->holds_poses = false;
    /* One by one they need no memory. */
    bool done = doc->held_poses.count > 1 && mirror_held_poses(doc);
    for (size_t i = 0; !done && i < doc->held_poses.count; i++)
        (void)mirror_pose(doc, doc->held_poses.items[i]);
    doc->held_poses.count = 0;
}

static bool load_handle(document *doc, document_mesh mesh, detent_mesh *handle) {
    if (mesh && !mesh_load(doc, mesh))
        return false;
    *handle = mesh ? mesh_find(doc, mesh)->handle : (detent_mesh){0};
    return true;
}

static bool mirror_sockets(document *doc, node_record *record, document_node owner) {
    size_t count = document_socket_count(doc, owner);
    if (!count && !record->has_sockets)
        return true;
    detent_socket *sockets = list_new(count, sizeof *sockets);
    if (!sockets)
        return document_fail_memory(&doc->error);
    for (size_t i = 0; i < count; i++) {
        document_socket socket = document_socket_at(doc, owner, i);
        sockets[i] = (detent_socket){socket.name, socket.position, socket.rotation};
    }
    record->has_sockets = count > 0;
    bool ok = library_ok(doc, detent_object_set_sockets(doc->scene, record->object, sockets, count));
    free(sockets);
    return ok;
}

/* The node whose mesh, proxy and sockets this one offers, or 0. */
static document_node geometry_owner(const document *doc, document_node node) {
    const node_record *record = &doc->nodes.items[node];
    if (!record->alive || record->instanced)
        return 0;
    return record->item ? node : record->parent;
}

/* Most nodes have no data of their own. */
static bool has_mark(const json_t *data, const char *key) {
    return data && json_is_true(json_object_get(data, key));
}

static document_kind bare_kind_of(const json_t *data) {
    if (!data)
        return DOCUMENT_EMPTY;
    if (json_is_object(json_object_get(data, "grid")))
        return DOCUMENT_GRID;
    return json_is_object(json_object_get(data, "widget")) ? DOCUMENT_WIDGET : DOCUMENT_EMPTY;
}

/* Returns the node's geometry_owner. */
static document_node read_item(const document *doc, document_node node) {
    node_record *record = &doc->nodes.items[node];
    const json_t *item = record->item, *data = gltf_own_data(item);
    record->bare_kind = (uint8_t)bare_kind_of(data);
    record->alignment = (uint8_t)alignment_in(data);
    record->instanced = node_is_instanced(item);
    record->carrier = has_mark(data, "carrier");
    record->group = has_mark(data, "group");
    record->model = has_mark(data, "model");
    record->apart = has_mark(data, "apart");
    record->locked = has_mark(data, "locked");
    document_node owner = geometry_owner(doc, node);
    record->mesh = (document_mesh)(json_get_index(node_item(doc, owner), "mesh") + 1);
    if (record->mesh && doc->details.items[owner].posed)
        record->mesh = doc->details.items[owner].posed;
    record->hidden = has_mark(data, "hidden") ||
                     json_is_false(json_get_path(item, "extensions/KHR_node_visibility/visible"));
    record->no_target = json_is_false(json_object_get(data, "snap_target"));
    record->has_matrix = json_object_get(item, "matrix") != NULL;
    return owner;
}

static bool add_object(document *doc, document_node node, detent_object_desc *desc) {
    node_record *record = &doc->nodes.items[node];
    desc->host_id = node;
    desc->transform = &doc->details.items[node].transform;
    return library_ok(doc, detent_object_add(doc->scene, desc, &record->object)) &&
           (!record->has_matrix || mirror_pose(doc, node));
}

static detent_result update_object(detent_scene *scene, detent_object object,
                                   const detent_object_desc *desc) {
    detent_object_info now = DETENT_INIT(detent_object_info);
    detent_result result = detent_object_get(scene, object, &now);
    if (result == DETENT_OK && now.flags != desc->flags)
        result = detent_object_set_flags(scene, object, desc->flags);
    if (result == DETENT_OK && now.parent.id != desc->parent.id)
        result = detent_object_set_parent(scene, object, desc->parent);
    if (result == DETENT_OK && (now.mesh.id != desc->mesh.id || now.proxy.id != desc->proxy.id))
        result = detent_object_set_mesh(scene, object, desc->mesh, desc->proxy);
    return result;
}

static bool mirror_one(document *doc, document_node node) {
    static const uint32_t side_flags[] = {
        [DOCUMENT_FRONT_SIDE] = DETENT_OBJECT_FRONT_ONLY, [DOCUMENT_BACK_SIDE] = DETENT_OBJECT_BACK_ONLY};
    node_record *record = &doc->nodes.items[node];
    document_node owner = read_item(doc, node);
    if (record->alive)
        node_inherit(doc, node);
    detent_object_desc desc = DETENT_INIT(detent_object_desc);
    desc.parent = document_object(doc, document_parent(doc, node));
    bool flat = document_kind_of(doc, node) == DOCUMENT_WIDGET; /* It has no origin in the world. */
    desc.flags = (record->hidden || record->veiled || !record->alive ? DETENT_OBJECT_HIDDEN : 0U) |
                 (record->no_target || flat ? DETENT_OBJECT_NO_TARGET : 0U) |
                 side_flags[document_sides_of(doc, owner)];
    return names_note(doc, node) && load_handle(doc, record->mesh, &desc.mesh) &&
           load_handle(doc, document_proxy(doc, owner), &desc.proxy) &&
           (record->object.id ? library_ok(doc, update_object(doc->scene, record->object, &desc))
                              : add_object(doc, node, &desc)) &&
           mirror_sockets(doc, record, owner);
}

bool mirror_node(document *doc, document_node node) {
    bool ok = mirror_one(doc, node);
    document_node child = doc->nodes.items[node].instanced ? document_first_child(doc, node) : 0;
    for (; ok && child; child = document_next_sibling(doc, child))
        ok = node_item(doc, child) || mirror_one(doc, child);
    return ok;
}
