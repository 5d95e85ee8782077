/* Edits that take no gesture. */
#include "session/internal.h"

#include <stdlib.h>

static bool edited(session *s, bool done) {
    return call_leave_edit(s, check_document(s, done));
}

bool session_delete(session *s) {
    session_event event = {.kind = SESSION_DELETE};
    if (!call_enter(s, &event))
        return false;
    node_list roots = {0};
    bool done = selection_needed(s) && selection_roots(s, &roots) &&
                check_document(s, document_delete_all(s->doc, roots.items, roots.count));
    free(roots.items);
    return call_leave_edit(s, done && selection_set_by_edit(s, NULL, 0));
}

static bool duplicate_selection(session *s) {
    node_list nodes = {0};
    bool done = selection_needed(s) && selection_roots(s, &nodes) &&
                check_document(s, document_duplicate_all(s->doc, nodes.items, nodes.count));
    done = done && check_memory(s, name_uniquely(s->doc, nodes.items, nodes.count)) &&
           selection_set_by_edit(s, nodes.items, nodes.count);
    if (done && !selection_is_widgets(s))
        repeat_watch(s, session_active(s));
    free(nodes.items);
    return done;
}

/* The change stays open through the move, so that both are one entry. */
bool session_duplicate(session *s) {
    session_event event = {.kind = SESSION_DUPLICATE};
    if (!call_enter(s, &event))
        return false;
    bool done = duplicate_selection(s);
    if (!done || !(selection_is_widgets(s) ? s->has_canvas : s->has_view))
        return call_leave_edit(s, done && duplicates_leave_out(s));
    if (!gesture_begin(s, (session_drag){.space = handle_space_of_keys(s), .locked = true}, s->pointer))
        return call_leave_edit(s, false);
    return call_leave(s, true);
}

bool session_reparent(session *s, document_node parent) {
    session_event event = {.kind = SESSION_REPARENT, .node = parent};
    if (!call_enter(s, &event))
        return false;
    node_list roots = {0};
    bool done = selection_needed(s) && selection_roots(s, &roots);
    for (size_t i = 0; done && i < roots.count; i++)
        done = check_document(s, document_reparent(s->doc, roots.items[i], parent));
    free(roots.items);
    return call_leave_edit(s, done);
}

bool session_set_transform(session *s, document_node node, const detent_transform *transform) {
    session_event event = {.kind = SESSION_SET_TRANSFORM, .node = node, .transform = transform};
    return call_enter(s, &event) && edited(s, document_set_transform(s->doc, node, transform));
}

bool session_set_widget(session *s, document_node node, const document_widget *widget) {
    session_event event = {.kind = SESSION_SET_WIDGET, .node = node, .widget = widget};
    return call_enter(s, &event) && edited(s, document_set_widget(s->doc, node, widget));
}

bool session_set_name(session *s, document_node node, const char *name) {
    session_event event = {.kind = SESSION_SET_NAME, .node = node, .text = name};
    return call_enter(s, &event) && edited(s, document_set_name(s->doc, node, name));
}

bool session_set_hidden(session *s, document_node node, bool hidden) {
    session_event event = {.kind = SESSION_SET_HIDDEN, .node = node, .flag = hidden};
    return call_enter(s, &event) && edited(s, document_set_hidden(s->doc, node, hidden));
}

bool session_set_snap_target(session *s, document_node node, bool target) {
    session_event event = {.kind = SESSION_SET_SNAP_TARGET, .node = node, .flag = target};
    return call_enter(s, &event) && edited(s, document_set_snap_target(s->doc, node, target));
}

bool session_set_sides(session *s, document_node node, document_sides sides) {
    session_event event = {.kind = SESSION_SET_SIDES, .node = node, .choice = sides};
    return call_enter(s, &event) && edited(s, document_set_sides(s->doc, node, sides));
}

bool session_set_alignment(session *s, document_node node, document_alignment alignment) {
    session_event event = {.kind = SESSION_SET_ALIGNMENT, .node = node, .choice = alignment};
    return call_enter(s, &event) &&
           call_leave_edit(s, copies_set(s, &node, 1, &(command_properties){.alignment = &alignment}));
}

bool session_set_sockets(session *s, document_node node, const document_socket *sockets, size_t count) {
    session_event event = {.kind = SESSION_SET_SOCKETS, .node = node, .sockets = sockets, .count = count};
    static const document_socket none = {0}; /* NULL would mean that they stay. */
    command_properties given = {.sockets = count > 0 ? sockets : &none, .socket_count = count};
    return call_enter(s, &event) && call_leave_edit(s, copies_set(s, &node, 1, &given));
}

bool session_set_proxy(session *s, document_node node, document_node source) {
    session_event event = {.kind = SESSION_SET_PROXY, .node = node, .other = source};
    return call_enter(s, &event) &&
           call_leave_edit(s, copies_set(s, &node, 1, &(command_properties){.proxy = &source}));
}

bool session_add_widget(session *s, document_node parent, const char *name, const document_widget *widget) {
    session_event event = {.kind = SESSION_ADD_WIDGET, .node = parent, .text = name, .widget = widget};
    if (!call_enter(s, &event))
        return false;
    document_node node = document_add_widget(s->doc, parent, name ? name : "widget", widget);
    return call_leave_edit(s, check_document(s, node != 0) &&
                                  check_memory(s, name || name_uniquely(s->doc, &node, 1)) &&
                                  selection_set_by_edit(s, &node, 1));
}
