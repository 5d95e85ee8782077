/* Which nodes are selected. */
#include "session/internal.h"

#include <stdlib.h>

static bool is_widget(const session *s, document_node node) {
    return document_kind_of(s->doc, node) == DOCUMENT_WIDGET;
}

bool selection_set(session *s, const document_node *nodes, size_t count) {
    node_set next = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        document_glance_ahead(s->doc, nodes, i, count);
        bool fits = next.list.count == 0 || is_widget(s, nodes[i]) == is_widget(s, next.list.items[0]);
        if (fits && document_exists(s->doc, nodes[i]) && !document_within_lock(s->doc, nodes[i]))
            done = node_set_add(&next, nodes[i]);
    }
    node_set_free(done ? &s->selection : &next);
    if (done)
        s->selection = next;
    return check_memory(s, done);
}

bool selection_set_by_edit(session *s, const document_node *nodes, size_t count) {
    history_entry *open = &s->history.open;
    if (!open->selects) {
        open->selection.count = 0;
        for (size_t i = 0; i < s->selection.list.count; i++)
            if (!node_list_add(&open->selection, s->selection.list.items[i]))
                return check_memory(s, false);
        open->selects = true;
    }
    return selection_set(s, nodes, count);
}

document_node selection_holder(const session *s, document_node node) {
    while (node && !node_set_has(&s->selection, node))
        node = document_parent(s->doc, node);
    return node;
}

bool selection_roots(session *s, node_list *roots) {
    lineage held = {.s = s, .test = session_is_selected};
    bool done = true;
    for (size_t i = 0; done && i < s->selection.list.count; i++) {
        document_glance_ahead(s->doc, s->selection.list.items, i, s->selection.list.count);
        document_node node = s->selection.list.items[i];
        done = lineage_passes(&held, document_parent(s->doc, node)) || node_list_add(roots, node);
    }
    lineage_free(&held);
    return check_memory(s, done);
}

bool selection_needed(session *s) {
    return s->selection.list.count > 0 || document_fail(&s->error, "nothing is selected");
}

bool selection_is_widgets(const session *s) {
    return is_widget(s, session_active(s));
}

bool session_select(session *s, const document_node *nodes, size_t count) {
    session_event event = {.kind = SESSION_SELECT, .nodes = nodes, .count = count};
    if (!call_enter(s, &event))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!check_node(s, nodes[i]))
            return call_leave(s, false);
    return call_leave(s, selection_set(s, nodes, count));
}

static bool toggle_selected(session *s, document_node node) {
    node_list next = {0};
    bool done = node_set_has(&s->selection, node) || node_list_add(&next, node);
    for (size_t i = 0; done && i < s->selection.list.count; i++)
        done = s->selection.list.items[i] == node || node_list_add(&next, s->selection.list.items[i]);
    done = check_memory(s, done) && selection_set(s, next.items, next.count);
    free(next.items);
    return done;
}

bool session_toggle_selected(session *s, document_node node) {
    session_event event = {.kind = SESSION_TOGGLE_SELECTED, .node = node};
    return call_enter(s, &event) && call_leave(s, check_node(s, node) && toggle_selected(s, node));
}

const document_node *session_selection(const session *s, size_t *count) {
    *count = s->selection.list.count;
    return s->selection.list.items;
}

document_node *session_selection_roots(session *s, size_t *count) {
    node_list roots = {0};
    *count = selection_roots(s, &roots) ? roots.count : 0;
    return roots.items;
}

document_node session_active(const session *s) {
    return s->selection.list.count > 0 ? s->selection.list.items[0] : 0;
}

bool session_is_selected(const session *s, document_node node) {
    return node_set_has(&s->selection, node);
}
