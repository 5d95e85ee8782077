#include "session/workspace.h"

#include "session/internal.h"
#include "session/values.h"

static const char *const STEPS[] = {"move_step", "rotate_step", "scale_step", "widget_step"};
enum {
    STEP_COUNT = sizeof STEPS / sizeof *STEPS
};

void session_remember_steps(session *s) {
    json_t *all = value_of_settings(detent_context_settings(s->context)), *steps = json_object();
    for (size_t i = 0; i < STEP_COUNT; i++)
        json_object_set(steps, STEPS[i], json_object_get(all, STEPS[i]));
    document_update_workspace(s->doc, json_pack("{s:o}", "steps", steps));
    json_decref(all);
}

/* A value that will not do is passed over: it must not keep a level from opening. */
void workspace_restore_steps(session *s) {
    const json_t *steps = json_object_get(document_workspace(s->doc), "steps");
    document_error unused;
    for (size_t i = 0; i < STEP_COUNT; i++)
        if (json_object_get(steps, STEPS[i]))
            (void)value_read_setting(json_object_get(steps, STEPS[i]), detent_context_settings(s->context),
                                     STEPS[i], &unused);
}

bool session_is_locked(const session *s, document_node node) {
    return document_within_lock(s->doc, node);
}

/* Setting the selection to itself drops what has been locked. */
static bool leave_locking(session *s, bool done) {
    const node_list *selected = &s->selection.list;
    return call_leave_edit(s, done && selection_set_by_edit(s, selected->items, selected->count));
}

bool session_set_locked(session *s, document_node node, bool locked) {
    session_event event = {.kind = SESSION_SET_LOCKED, .node = node, .flag = locked};
    return call_enter(s, &event) &&
           leave_locking(s, check_document(s, document_set_locked(s->doc, node, locked)));
}

/* An instance has no properties of its own, so all of its kind are locked with it. */
bool workspace_lock_selection(session *s) {
    session_event event = {.kind = SESSION_SET_LOCKED};
    if (!call_enter(s, &event))
        return false;
    bool done = true;
    for (size_t i = 0; done && i < s->selection.list.count; i++) {
        document_node node = s->selection.list.items[i];
        if (document_kind_of(s->doc, node) == DOCUMENT_INSTANCE)
            node = document_parent(s->doc, node);
        done = check_document(s, document_set_locked(s->doc, node, true));
    }
    return leave_locking(s, done);
}

bool workspace_unlock_all(session *s) {
    session_event event = {.kind = SESSION_SET_LOCKED};
    if (!call_enter(s, &event))
        return false;
    bool done = true;
    for (document_node n = document_next(s->doc, 0, 0); n && done; n = document_next(s->doc, n, 0))
        done = !document_locked(s->doc, n) || check_document(s, document_set_locked(s->doc, n, false));
    return call_leave_edit(s, done);
}

bool workspace_toggle_isolation(session *s) {
    session_event event = {.kind = SESSION_SET_HIDDEN};
    if (!call_enter(s, &event))
        return false;
    size_t count = document_isolated(s->doc) ? 0 : s->selection.list.count;
    return call_leave(s, check_document(s, document_isolate(s->doc, s->selection.list.items, count)));
}
