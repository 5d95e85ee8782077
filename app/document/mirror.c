/* Keeps the snap scene in step with the nodes. An instance is an ordinary child object there, so that undo
 * treats it like any node. */
#include "document/model.h"

#include <stdlib.h>

bool mirror_pose(document *doc, document_node node) {
    const node_record *record = &doc->nodes.items[node];
    detent_mat4 matrix;
    doc->revision = next_serial();
    if (record->has_matrix && pose_matrix(&record->state, &matrix))
        return library_ok(doc, detent_object_set_matrix(doc->scene, record->object, &matrix));
    return library_ok(doc, detent_object_set_transform(doc->scene, record->object, &record->state.transform));
}

static bool load_handle(document *doc, document_mesh mesh, detent_mesh *handle) {
    if (mesh && !mesh_load(doc, mesh))
        return false;
    *handle = mesh ? mesh_find(doc, mesh)->handle : (detent_mesh){0};
    return true;
}

static bool mirror_sockets(document *doc, detent_object object, document_node owner) {
    size_t count = document_socket_count(doc, owner);
    detent_socket *sockets = count ? list_new(count, sizeof *sockets) : NULL;
    if (count && !sockets)
        return document_fail_memory(&doc->error);
    for (size_t i = 0; i < count; i++) {
        document_socket socket = document_socket_at(doc, owner, i);
        sockets[i] = (detent_socket){socket.name, socket.position, socket.rotation};
    }
    bool ok = library_ok(doc, detent_object_set_sockets(doc->scene, object, sockets, count));
    free(sockets);
    return ok;
}

/* `owner` is the node whose mesh, proxy and sockets this one offers, or 0. */
static bool mirror_geometry(document *doc, node_record *record, document_node owner) {
    size_t index = json_get_index(node_item(doc, owner), "mesh");
    detent_mesh mesh, proxy;
    record->mesh = index == NO_INDEX ? 0 : (document_mesh)index + 1;
    return load_handle(doc, record->mesh, &mesh) && load_handle(doc, document_proxy(doc, owner), &proxy) &&
           library_ok(doc, detent_object_set_mesh(doc->scene, record->object, mesh, proxy)) &&
           mirror_sockets(doc, record->object, owner);
}

static bool mirror_flags(document *doc, node_record *record) {
    const json_t *item = record->state.item, *data = gltf_own_data(item);
    record->hidden = json_is_true(json_object_get(data, "hidden")) ||
                     json_is_false(json_get_path(item, "extensions/KHR_node_visibility/visible"));
    record->no_target = json_is_false(json_object_get(data, "snap_target"));
    uint32_t flags = (record->hidden || !record->state.alive ? DETENT_OBJECT_HIDDEN : 0U) |
                     (record->no_target ? DETENT_OBJECT_NO_TARGET : 0U);
    return library_ok(doc, detent_object_set_flags(doc->scene, record->object, flags));
}

static bool mirror_instanced(document *doc, document_node node) {
    bool ok = mirror_geometry(doc, &doc->nodes.items[node], 0);
    for (document_node child = document_first_child(doc, node); ok && child;
         child = document_next_sibling(doc, child))
        ok = node_item(doc, child) || mirror_geometry(doc, &doc->nodes.items[child], node);
    return ok;
}

bool mirror_node(document *doc, document_node node) {
    node_record *record = &doc->nodes.items[node];
    doc->revision = next_serial();
    if (!node)
        return true;
    if (!record->object.id) {
        detent_object_desc desc = DETENT_DESC(detent_object_desc, .host_id = node,
                                              .parent = doc->nodes.items[record->parent].object);
        if (!library_ok(doc, detent_object_add(doc->scene, &desc, &record->object)))
            return false;
    }
    record->has_matrix = json_object_get(record->state.item, "matrix") != NULL;
    if (!node_note_name(doc, node) || !mirror_flags(doc, record) || !mirror_pose(doc, node))
        return false;
    if (node_is_instanced(record->state.item))
        return mirror_instanced(doc, node);
    return mirror_geometry(doc, record,
                           !record->state.alive ? 0
                           : record->state.item ? node
                                                : record->parent);
}
