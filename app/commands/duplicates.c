/* The rule that no edit leaves a piece exactly in the place of the same piece. */
#include "commands/parts.h"

#include "check/twins.h"

#include <stdlib.h>

static bool find_in_selection(session *s, size_t most, twin_list *twins) {
    if (!s->commands.rules.refuse_duplicates || selection_is_widgets(s) || s->selection.list.count == 0)
        return true;
    node_list roots = {0};
    bool done = selection_roots(s, &roots) &&
                check_memory(s, twins_find(s->doc, roots.items, roots.count, most, twins));
    free(roots.items);
    return done;
}

static bool refuse(session *s, document_node original) {
    const char *name = document_name(s->doc, original);
    if (!*name)
        return document_fail(&s->error, "the same piece is already there");
    return document_fail(&s->error, "the same piece is already there: \"%.200s\"", name);
}

static bool refuse_twins(session *s, bool also_among_selected) {
    twin_list twins = {0};
    bool done = find_in_selection(s, also_among_selected ? 1 : SIZE_MAX, &twins);
    lineage held = {.s = s, .test = session_is_selected};
    for (size_t i = 0; done && i < twins.count; i++)
        if (also_among_selected || !lineage_passes(&held, twins.items[i].original))
            done = refuse(s, twins.items[i].original);
    lineage_free(&held);
    free(twins.items);
    return done;
}

/* Twins within a selection that has moved as one body were there before, and are for Check level to find. */
bool duplicates_refuse(session *s) {
    return refuse_twins(s, false);
}

bool duplicates_refuse_any(session *s) {
    return refuse_twins(s, true);
}

static bool shows_a_mesh(const document *doc, document_node root) {
    for (document_node n = root; n; n = document_next(doc, n, root))
        if (document_mesh_of(doc, n))
            return true;
    return false;
}

/* Drops from the selection what is gone, and groups that have lost all their pieces. */
static bool keep_the_rest(session *s, node_list *rest) {
    for (size_t i = 0; i < s->selection.list.count; i++) {
        document_node node = s->selection.list.items[i];
        if (document_is_group(s->doc, node) && !shows_a_mesh(s->doc, node) && !document_delete(s->doc, node))
            return check_document(s, false);
        if (document_exists(s->doc, node) && !node_list_add(rest, node))
            return check_memory(s, false);
    }
    return selection_set_by_edit(s, rest->items, rest->count);
}

static bool leave_out(session *s, const twin_list *twins) {
    document_node first_original = twins->items[0].original;
    node_list rest = {0};
    bool done = true;
    /* Last first: an original is older than its twin, and so still there to take over what was attached. */
    for (size_t i = twins->count; done && i-- > 0;)
        done = remove_piece(s, twins->items[i].piece, twins->items[i].original);
    done = done && keep_the_rest(s, &rest) && (rest.count > 0 || refuse(s, first_original));
    free(rest.items);
    return done &&
           note(s, "Left out %zu that %s already there", twins->count, twins->count == 1 ? "was" : "were");
}

bool duplicates_leave_out(session *s) {
    twin_list twins = {0};
    repeat_follow(s);
    bool done = find_in_selection(s, SIZE_MAX, &twins) && (twins.count == 0 || leave_out(s, &twins));
    free(twins.items);
    return done;
}

/* A gesture changes the selection only to what it has made. */
bool duplicates_guard_gesture(session *s) {
    if (s->history.open.selects)
        return duplicates_leave_out(s);
    return s->gesture != GESTURE_NODES || !s->moved || duplicates_refuse(s);
}
