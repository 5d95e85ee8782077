/* What an undone change had added leaves the document, and waits in the change for a redo. So it costs the
 * document nothing, its ids are free for the next edit, and it goes when the change is destroyed.
 *
 * A redo finds the document as the undo left it, and no list ever shrinks, so coming back needs no memory. */
#include "document/model.h"

#include <stdlib.h>

/* A node's state is in the change's steps. This is the rest. */
typedef struct parked_node {
    document_node parent, previous;
    uint32_t row;
    bool linked, veiled;
} parked_node;

struct parking {
    json_t *skins, *animations;
    rig_link *links;
    uint64_t born_in, isolations;
    parked_node nodes[];
};

void parking_free(parking *parked) {
    if (!parked)
        return;
    json_decref(parked->skins);
    json_decref(parked->animations);
    free(parked->links);
    free(parked);
}

static json_t *items_from(const document *doc, gltf_kind kind, size_t first) {
    json_t *items = json_array();
    for (size_t i = first; items && i < gltf_count(doc->file, kind); i++)
        if (json_array_append(items, gltf_item(doc->file, kind, i)) != 0) {
            json_decref(items);
            return NULL;
        }
    return items;
}

static bool park_rigging(document *doc, const checkpoint *start, parking *parked) {
    parked->skins = items_from(doc, GLTF_SKIN, start->skins);
    parked->animations = items_from(doc, GLTF_ANIMATION, start->animations);
    parked->links = list_new(doc->links.count - start->links, sizeof *parked->links);
    if (!parked->skins || !parked->animations || !parked->links)
        return false;
    for (size_t i = start->links; i < doc->links.count; i++)
        parked->links[i - start->links] = doc->links.items[i];
    rigging_truncate(doc, start);
    return true;
}

parking *park(document *doc, const checkpoint *start, const checkpoint *end) {
    size_t count = end->nodes - start->nodes;
    if (!count || start->nodes < doc->pinned_ids)
        return NULL;
    parking *parked = calloc(1, sizeof *parked + count * sizeof *parked->nodes);
    if (!parked || !park_rigging(doc, start, parked)) {
        parking_free(parked);
        doc->pinned_ids = end->nodes; /* They stay as deleted nodes do, and so must all that they hang on. */
        return NULL;
    }
    parked->born_in = doc->details.items[start->nodes].born_in;
    parked->isolations = doc->isolations;
    for (size_t i = count; i--;) {
        document_node node = (document_node)(start->nodes + i);
        const node_record *record = &doc->nodes.items[node];
        const node_details *details = &doc->details.items[node];
        parked->nodes[i] = (parked_node){record->parent, details->previous, details->row,
                                         node_is_linked(doc, node), record->veiled};
        node_unlink(doc, node);
    }
    nodes_drop(doc, start->nodes, end->nodes);
    doc->parked_ids = end->nodes > doc->parked_ids ? end->nodes : doc->parked_ids;
    return parked;
}

static void unpark_rigging(document *doc, const parking *parked, size_t link_count) {
    for (size_t i = 0; i < json_array_size(parked->skins); i++) {
        (void)gltf_append(doc->file, GLTF_SKIN, json_incref(json_array_get(parked->skins, i)));
        doc->skins.items[doc->skins.count++] = (skin_record){0};
    }
    for (size_t i = 0; i < json_array_size(parked->animations); i++, doc->linked_animations++)
        (void)gltf_append(doc->file, GLTF_ANIMATION, json_incref(json_array_get(parked->animations, i)));
    for (size_t i = 0; i < link_count; i++)
        (void)links_push(doc, parked->links[i]);
}

void unpark(document *doc, const checkpoint *start, const checkpoint *end, const parking *parked) {
    (void)nodes_extend(doc, end->nodes);
    for (size_t node = start->nodes; node < end->nodes; node++) {
        const parked_node *was = &parked->nodes[node - start->nodes];
        doc->nodes.items[node].veiled = was->veiled && parked->isolations == doc->isolations;
        doc->details.items[node].row = was->row;
        doc->details.items[node].born_in = parked->born_in;
        if (was->linked)
            node_link(doc, (document_node)node, was->parent, was->previous);
    }
    unpark_rigging(doc, parked, end->links - start->links);
}

bool document_skip_undone_ids(document *doc) {
    return nodes_extend(doc, doc->parked_ids);
}
