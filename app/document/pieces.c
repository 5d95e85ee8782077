/* Groups, the parts of models, and which nodes are copies of one asset. */
#include "document/pieces.h"

#include "document/draw.h"
#include "document/model.h"

document_node document_add_group(document *doc, document_node parent, const char *name) {
    json_t *item = gltf_named_item(name);
    gltf_set_own_data(item, "group", json_true());
    if (node_model(doc, parent))
        gltf_set_own_data(item, "apart", json_true());
    return edit_add_item(doc, parent, item);
}

bool document_is_group(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].group;
}

bool document_is_model(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].model;
}

bool document_is_attached(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].apart;
}

bool document_is_container(const document *doc, document_node node) {
    const json_t *item = node_item(doc, node);
    document_node first = document_first_child(doc, node);
    if (!item || document_kind_of(doc, node) != DOCUMENT_EMPTY)
        return false;
    if (document_is_model(doc, node))
        return document_is_model(doc, first) || document_is_group(doc, first) ||
               document_next_sibling(doc, first);
    return document_is_group(doc, node) ||
           (first && !json_object_get(item, "camera") && !json_object_get(item, "extensions"));
}

document_node document_next_part(const document *doc, document_node node, document_node top) {
    if (node == top && !document_is_model(doc, top))
        return 0;
    node = node_walk(doc, node, top, true);
    while (node && (!document_exists(doc, node) || document_is_attached(doc, node)))
        node = node_walk(doc, node, top, false);
    return node;
}

static bool same_primitive(const document *doc, document_mesh a, document_mesh b, size_t index) {
    document_primitive p = {0}, q = {0};
    bool same =
        document_primitive_read(doc, a, index, &p) && document_primitive_read(doc, b, index, &q) &&
        p.topology == q.topology && p.vertex_count == q.vertex_count && p.index_count == q.index_count &&
        (!p.vertex_count || same_bits(p.positions, q.positions, 3 * p.vertex_count * sizeof(float))) &&
        (!p.index_count || same_bits(p.indices, q.indices, p.index_count * sizeof(uint32_t)));
    document_primitive_free(&p);
    document_primitive_free(&q);
    return same;
}

bool document_same_shape(const document *doc, document_mesh a, document_mesh b) {
    if (a == b)
        return true;
    /* Equal bounds are rare between different shapes, so meshes are seldom decoded for nothing. */
    const mesh_record *p = mesh_find(doc, a), *q = mesh_find(doc, b);
    size_t count = p && q ? document_primitive_count(doc, a) : 0;
    bool same = count > 0 && count == document_primitive_count(doc, b) &&
                same_bits(&p->bounds, &q->bounds, sizeof p->bounds);
    for (size_t i = 0; same && i < count; i++)
        same = same_primitive(doc, a, b, i);
    return same;
}

bool document_same_asset(const document *doc, document_node a, document_node b) {
    bool shows_something = false;
    document_node p = a, q = b;
    if (!node_item(doc, a) || !node_item(doc, b))
        return false;
    for (; p && q; p = document_next_part(doc, p, a), q = document_next_part(doc, q, b)) {
        detent_transform here = document_transform(doc, p), there = document_transform(doc, q);
        if (document_mesh_of(doc, p) != document_mesh_of(doc, q) ||
            (p != a && !same_bits(&here, &there, sizeof here)))
            return false;
        shows_something |= document_mesh_of(doc, p) != 0;
    }
    return shows_something && !p && !q;
}
