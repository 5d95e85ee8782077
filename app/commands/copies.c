/* Sockets, alignment and proxy belong to an asset. They are stored on each copy, so that a saved level means
 * the same to every reader, and these functions keep the copies alike. */
#include "commands/parts.h"

#include "document/draw.h"

#include <stdlib.h>

static document_mesh first_mesh(const document *doc, document_node top) {
    document_node part = top;
    while (part && !document_mesh_of(doc, part))
        part = document_next_part(doc, part, top);
    return document_mesh_of(doc, part);
}

typedef struct asset_entry {
    document_node node;
    uint32_t next;
} asset_entry;

/* One node for each asset, chained by the first mesh that it shows. Entry 0 ends a chain. */
typedef struct asset_index {
    uint32_t *heads; /* By mesh. */
    asset_entry *entries;
    uint32_t count;
} asset_index;

static bool is_listed(const document *doc, const asset_index *index, document_node node) {
    for (uint32_t i = index->heads[first_mesh(doc, node)]; i; i = index->entries[i].next)
        if (document_same_asset(doc, node, index->entries[i].node))
            return true;
    return false;
}

static void list_asset(const document *doc, asset_index *index, document_node node) {
    document_mesh mesh = first_mesh(doc, node);
    if (!mesh || is_listed(doc, index, node))
        return;
    index->entries[++index->count] = (asset_entry){node, index->heads[mesh]};
    index->heads[mesh] = index->count;
}

/* Adds to a set the copies of its nodes, until it has `most`. */
static bool add_copies(const document *doc, node_set *set, size_t most) {
    asset_index index = {.heads = list_new(document_mesh_count(doc) + 1, sizeof *index.heads),
                         .entries = list_new(set->list.count + 1, sizeof *index.entries)};
    bool done = index.heads && index.entries;
    for (size_t i = 0; done && i < set->list.count; i++)
        list_asset(doc, &index, set->list.items[i]);
    for (document_node n = document_next(doc, 0, 0); done && n && set->list.count < most;
         n = document_next(doc, n, 0))
        done = !is_listed(doc, &index, n) || node_set_add(set, n);
    free(index.heads);
    free(index.entries);
    return done;
}

static bool set_on_node(document *doc, document_node node, const command_properties *p) {
    return (!p->alignment || document_set_alignment(doc, node, *p->alignment)) &&
           (!p->proxy || document_set_proxy(doc, node, document_mesh_of(doc, *p->proxy))) &&
           (!p->sockets || document_set_sockets(doc, node, p->sockets, p->socket_count));
}

bool copies_set(session *s, const document_node *nodes, size_t count, const command_properties *properties) {
    if (properties->proxy && *properties->proxy && !document_mesh_of(s->doc, *properties->proxy))
        return document_fail(&s->error, "the object that is to be the proxy has no mesh");
    /* The given nodes go first, so that one which does not exist is refused before it is looked at. */
    node_set all = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = check_document(s, set_on_node(s->doc, nodes[i], properties)) &&
               check_memory(s, node_set_add(&all, nodes[i]));
    done = done && check_memory(s, !s->commands.rules.share_properties || add_copies(s->doc, &all, SIZE_MAX));
    for (size_t i = count; done && i < all.list.count; i++)
        done = check_document(s, set_on_node(s->doc, all.list.items[i], properties));
    if (done && all.list.count > count)
        note(s, "Set on all %zu copies", all.list.count);
    node_set_free(&all);
    return done;
}

static bool copy_sockets(session *s, document_node from, document_node to) {
    size_t count = document_socket_count(s->doc, from);
    if (count == 0 && document_socket_count(s->doc, to) == 0)
        return true;
    document_socket *sockets = list_new(count, sizeof *sockets);
    for (size_t i = 0; sockets && i < count; i++)
        sockets[i] = document_socket_at(s->doc, from, i);
    bool done = check_memory(s, sockets != NULL) &&
                check_document(s, document_set_sockets(s->doc, to, sockets, count));
    free(sockets);
    return done;
}

static bool copy_properties(session *s, document_node from, document_node to) {
    document *doc = s->doc;
    document_alignment alignment = document_alignment_of(doc, from);
    document_mesh proxy = document_proxy(doc, from);
    return copy_sockets(s, from, to) &&
           check_document(s, (alignment == document_alignment_of(doc, to) ||
                              document_set_alignment(doc, to, alignment)) &&
                                 (proxy == document_proxy(doc, to) || document_set_proxy(doc, to, proxy)));
}

/* The preview has inherited already, which spares each piece of a stroke a search of the level. */
static bool find_older_copy(session *s, document_node piece, document_node *older) {
    *older = s->tool.preview;
    if (s->tool.stroking && *older && document_same_asset(s->doc, piece, *older))
        return true;
    node_set pair = {0};
    bool done = check_memory(s, node_set_add(&pair, piece) && add_copies(s->doc, &pair, 2));
    *older = pair.list.count == 2 ? pair.list.items[1] : 0;
    node_set_free(&pair);
    return done;
}

bool copies_inherit(session *s, document_node piece) {
    if (!s->commands.rules.share_properties)
        return true;
    document_node older;
    bool done = find_older_copy(s, piece, &older);
    for (document_node from = older, to = piece; done && from && to;
         from = document_next_part(s->doc, from, older), to = document_next_part(s->doc, to, piece))
        done = copy_properties(s, from, to);
    return done;
}
