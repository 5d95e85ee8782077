/* One piece in the place of another. */
#include "commands/parts.h"

#include <stdlib.h>

/* The topmost nodes below a piece that are not its own parts. A group's members are all its own. */
static bool find_attached(const document *doc, document_node piece, node_list *attached) {
    if (document_is_container(doc, piece) && !document_is_model(doc, piece))
        return true;
    for (document_node part = piece; part; part = document_next_part(doc, part, piece))
        for (document_node n = document_first_child(doc, part); n; n = document_next_sibling(doc, n)) {
            bool own = document_kind_of(doc, n) == DOCUMENT_INSTANCE ||
                       (document_is_model(doc, piece) && !document_is_attached(doc, n));
            if (!own && !node_list_add(attached, n))
                return false;
        }
    return true;
}

bool remove_piece(session *s, document_node piece, document_node heir) {
    if (!document_exists(s->doc, piece))
        return true;
    node_list attached = {0};
    bool done = check_memory(s, find_attached(s->doc, piece, &attached));
    bool can_inherit = attached.count > 0 && document_exists(s->doc, heir) &&
                       document_kind_of(s->doc, heir) != DOCUMENT_INSTANCE &&
                       !document_is_within(s->doc, heir, piece);
    for (size_t i = 0; done && i < attached.count; i++)
        done = check_document(s, document_reparent(s->doc, attached.items[i],
                                                   can_inherit ? heir : document_parent(s->doc, piece)));
    free(attached.items);
    return done && check_document(s, document_delete(s->doc, piece));
}

document_node replace_piece(session *s, document_node old, document_node prototype) {
    document_node parent = document_parent(s->doc, old), piece = document_duplicate(s->doc, prototype);
    detent_transform pose = document_transform(s->doc, old);
    bool done = piece && document_set_hidden(s->doc, piece, document_hidden(s->doc, old)) &&
                document_attach(s->doc, piece, parent) && document_set_transform(s->doc, piece, &pose);
    return check_document(s, done) && remove_piece(s, old, piece) ? piece : 0;
}

static document_node make_prototype(session *s, const session_asset *asset) {
    if (asset)
        return asset_add(s, asset);
    if (session_tools[s->tool.tool].needs_asset)
        return s->tool.make(s->tool.user, s->doc, &s->error);
    return document_fail(&s->error, "take up a piece to replace the selection with");
}

bool run_replace(const job *j) {
    session *s = j->s;
    document_node prototype = make_prototype(s, j->command->asset);
    node_list made = {0};
    bool done = prototype != 0;
    for (size_t i = 0; done && i < j->count; i++) {
        if (document_kind_of(s->doc, j->roots[i]) == DOCUMENT_GRID)
            continue;
        document_node piece = replace_piece(s, j->roots[i], prototype);
        done = piece && check_memory(s, node_list_add(&made, piece));
    }
    done = done && (made.count > 0 || document_fail(&s->error, "a grid cannot be replaced with a piece")) &&
           check_document(s, document_delete(s->doc, prototype)) && select_made(s, &made);
    free(made.items);
    if (done && !j->command->asset)
        tool_leave(s);
    return done;
}
