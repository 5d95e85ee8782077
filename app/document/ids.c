/* Handing out the ids of nodes and taking them back, and the limit on their number. */
#include "document/model.h"

#include "base/capacity.h"

static void blank(document *doc, size_t node) {
    doc->nodes.items[node] = (node_record){0};
    doc->details.items[node] =
        (node_details){.transform = detent_transform_identity(), .row = NO_ROW, .born_in = doc->open.to};
}

bool nodes_extend(document *doc, size_t end) {
    size_t more = end > doc->nodes.count ? end - doc->nodes.count : 0;
    if (!LIST_RESERVE(doc->nodes, more) || !LIST_RESERVE(doc->details, more))
        return document_fail_memory(&doc->error);
    for (; doc->nodes.count < end; doc->details.count = ++doc->nodes.count)
        blank(doc, doc->nodes.count);
    return true;
}

void node_set_counted(document *doc, document_node node, bool counted) {
    node_record *record = &doc->nodes.items[node];
    counted = counted || node <= doc->fixed_nodes;
    doc->counted_nodes = doc->counted_nodes - record->counted + counted;
    record->counted = counted;
}

document_node nodes_append(document *doc, size_t count) {
    size_t first = doc->nodes.count;
    if (count > LIMIT_NODES || doc->counted_nodes + count > LIMIT_NODES)
        return document_fail(&doc->error, "there would be more than the limit of %llu objects", LIMIT_NODES);
    if (!nodes_extend(doc, first + count))
        return 0;
    for (size_t node = first; node < first + count; node++)
        node_set_counted(doc, (document_node)node, true);
    return (document_node)first;
}

void nodes_drop(document *doc, size_t first, size_t end) {
    for (size_t node = end; node-- > first;)
        node_unlink(doc, (document_node)node);
    for (size_t node = end; node-- > first;) {
        const node_record *record = &doc->nodes.items[node];
        (void)detent_object_remove(doc->scene, record->object);
        node_forget_instances(doc, (document_node)node);
        node_set_counted(doc, (document_node)node, false);
        json_decref(record->item);
        blank(doc, node);
    }
    if (end == doc->nodes.count)
        doc->details.count = doc->nodes.count = first;
}

/* The low half is the id. The high half is its generation: the low bits of the serial of its making. */
document_identity document_identity_of(const document *doc, document_node node) {
    if (!document_exists(doc, node))
        return 0;
    uint64_t change = doc->details.items[node].born_in;
    return (change ? change : doc->serial) << 32 | node;
}

document_node document_identified(const document *doc, document_identity identity) {
    document_node node = (document_node)identity;
    return document_identity_of(doc, node) == identity ? node : 0;
}
