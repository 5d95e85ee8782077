/* A selection may be in any order, but a pass over a large one is much quicker in the order of memory. */
#include "document/model.h"

#include <stdlib.h>

enum {
    FEWEST_TO_SORT = 256,
    SPARSEST_TO_SORT = 64 /* Sorting costs a pass over all ids. */
};

static bool is_scattered(const document_node *nodes, size_t count) {
    size_t steps_back = 0;
    for (size_t i = 1; i < count; i++)
        steps_back += nodes[i] < nodes[i - 1];
    return steps_back > count / 16 && steps_back < count - count / 16;
}

uint32_t *document_order(const document *doc, const document_node *nodes, size_t count) {
    size_t ids = doc->nodes.count;
    bool pays = count >= FEWEST_TO_SORT && count >= ids / SPARSEST_TO_SORT && is_scattered(nodes, count);
    uint32_t *places = pays && !doc->skins.count ? list_new(ids, sizeof *places) : NULL;
    for (size_t i = 0; places && i < count; i++) {
        if (nodes[i] >= ids || places[nodes[i]]) {
            free(places);
            return NULL;
        }
        places[nodes[i]] = (uint32_t)i + 1;
    }
    for (size_t node = 0, listed = 0; places && node < ids; node++)
        if (places[node])
            places[listed++] = places[node] - 1;
    return places;
}

const document_node *document_sorted(document *doc, const document_node *nodes, size_t count) {
    uint32_t *order = document_order(doc, nodes, count);
    if (!order)
        return nodes;
    for (size_t i = 0; i < count; i++)
        order[i] = nodes[order[i]];
    free(doc->sorted);
    doc->sorted = order;
    return order;
}
