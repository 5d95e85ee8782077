/* One run of the library's drag engine, from its beginning to an entry of the history. */
#include "session/internal.h"

bool gesture_describe(session *s, detent_vec2 pointer, detent_drag_desc *desc) {
    desc->view = &s->view;
    desc->pane = s->pane;
    desc->pointer = pointer;
    return s->has_view || document_fail(&s->error, "there is no 3D view");
}

/* A placed model takes the alignment that its file gives its top node. */
detent_alignment gesture_alignment(const document *doc, document_node node) {
    static const detent_alignment alignments[] = {
        [DOCUMENT_ALIGN_DEFAULT] = DETENT_ALIGN_DEFAULT,
        [DOCUMENT_ALIGN_STAND] = DETENT_ALIGN_STAND,
        [DOCUMENT_ALIGN_UPRIGHT] = DETENT_ALIGN_UPRIGHT,
        [DOCUMENT_ALIGN_WALL] = DETENT_ALIGN_WALL,
    };
    if (document_kind_of(doc, node) == DOCUMENT_INSTANCE)
        node = document_parent(doc, node);
    document_node top = document_first_child(doc, node);
    if (document_alignment_of(doc, node) == DOCUMENT_ALIGN_DEFAULT && top &&
        document_alignment_of(doc, top) != DOCUMENT_ALIGN_DEFAULT && document_owner(doc, top) == node)
        node = top;
    return alignments[document_alignment_of(doc, node)];
}

bool gesture_describe_selection(session *s, bool beginning, detent_drag_desc *desc) {
    const node_list *nodes = &s->selection.list;
    if (!list_grow(&s->items, &s->item_capacity, nodes->count, sizeof(detent_drag_item)))
        return check_memory(s, false);
    lineage held = {.s = s, .test = session_is_selected};
    for (size_t i = 0; i < nodes->count; i++) {
        document_glance_ahead(s->doc, nodes->items, i, nodes->count);
        document_node node = nodes->items[i];
        s->items[i] =
            DETENT_DESC(detent_drag_item, .object = document_object(s->doc, node),
                        .alignment = beginning ? gesture_alignment(s->doc, node) : DETENT_ALIGN_DEFAULT,
                        .carried = lineage_passes(&held, document_parent(s->doc, node)));
    }
    lineage_free(&held);
    desc->items = s->items;
    desc->item_count = nodes->count;
    return !beginning || check_document(s, document_followers(s->doc, nodes->items, nodes->count,
                                                              &desc->attached, &desc->attached_count));
}

bool gesture_started(session *s, gesture_kind kind, detent_result result) {
    if (!check_library(s, result))
        return false;
    s->gesture = kind;
    s->moved = false;
    if (session_pressed(s))
        s->button.state = DETENT_BUTTON_SPENT;
    return true;
}

bool gesture_begin(session *s, session_drag drag, detent_vec2 pointer) {
    if (!selection_needed(s))
        return false;
    if (selection_is_widgets(s))
        return widget_begin(s, drag, pointer);
    detent_drag_desc desc = DETENT_DESC(detent_drag_desc, .operation = drag.operation, .space = drag.space,
                                        .constraint = drag.constraint, .locked = drag.locked,
                                        .grip = drag.sides, .filter = drag.filter);
    if (!gesture_describe(s, pointer, &desc) || !gesture_describe_selection(s, true, &desc))
        return false;
    detent_result result = detent_drag_begin(s->context, &desc);
    if (drag.operation == DETENT_RESIZE && result == DETENT_ERROR_VALUE)
        return document_fail(&s->error, "a resize needs a grip such as \"x+\" or \"x-y+z+\"");
    if (drag.operation == DETENT_RESIZE && result == DETENT_ERROR_SINGULAR)
        return document_fail(&s->error, "the selection has no size to stretch along that grip");
    return gesture_started(s, GESTURE_NODES, result);
}

bool session_begin(session *s, session_drag drag) {
    session_event event = {.kind = SESSION_BEGIN, .drag = drag};
    if (!call_enter(s, &event))
        return false;
    if (!detent_operation_transforms(drag.operation))
        return call_leave(s, document_fail(&s->error, "a drag moves, rotates, scales or resizes"));
    return call_leave(s, gesture_begin(s, drag, s->pointer));
}

static bool apply_to_selection(session *s) {
    pose_list poses = pose_list_for(s->selection.list.count);
    bool done = true;
    for (size_t i = 0; done && i < s->selection.list.count; i++) {
        if (s->items[i].carried)
            continue;
        detent_pose pose = DETENT_INIT(detent_pose);
        done = check_library(s, detent_drag_pose(s->context, i, &pose));
        s->moved |= pose.changed;
        if (done && s->moved)
            done = pose_list_add(s, &poses, s->selection.list.items[i], &pose.after);
    }
    return pose_list_finish(s, &poses, done);
}

bool gesture_apply(session *s) {
    switch (s->gesture) {
    case GESTURE_NODES:
        return apply_to_selection(s);
    case GESTURE_WIDGETS:
        return widget_apply(s);
    case GESTURE_EXTRUDE:
        return extrude_apply(s);
    case GESTURE_PLACE:
    case GESTURE_BRUSH:
        return tool_apply(s);
    default:
        return true;
    }
}

static void end_gesture(session *s) {
    s->gesture = GESTURE_NONE;
    s->tool.preview = 0;
    s->tool.stroking = false;
    s->tool.pieces.count = 0;
    extrude_forget(s);
    if (s->button.state == DETENT_BUTTON_DRAGGING)
        s->button.state = DETENT_BUTTON_SPENT;
}

double swap_search_budget(session *s, double budget) {
    double before = 0;
    detent_settings_get_number(detent_context_settings(s->context), "search_budget", &before);
    detent_settings_set_number(detent_context_settings(s->context), "search_budget", budget);
    return before;
}

/* So what is kept does not depend on how long the pointer has rested, and a recording plays back the same. */
static bool finish_search(session *s) {
    if (!detent_context_busy(s->context) || !session_is_provisional(s))
        return true;
    double budget = swap_search_budget(s, 0);
    detent_result result = detent_drag_update_by(s->context, (detent_vec2){0, 0});
    swap_search_budget(s, budget);
    return check_library(s, result) && gesture_apply(s);
}

bool gesture_commit(session *s) {
    if (s->gesture == GESTURE_NONE)
        return document_fail(&s->error, "no drag is running");
    bool brushes = s->gesture == GESTURE_BRUSH;
    if (!finish_search(s) || (!brushes && !check_library(s, detent_drag_commit(s->context, NULL))) ||
        ((brushes || s->gesture == GESTURE_PLACE) && !tool_finish(s)) || !duplicates_guard_gesture(s)) {
        gesture_cancel(s);
        return false;
    }
    end_gesture(s);
    return history_keep(s);
}

void gesture_cancel(session *s) {
    if (s->gesture == GESTURE_NONE)
        return;
    bool fresh = s->history.fresh && tool_hovers(s);
    detent_drag_cancel(s->context);
    history_discard(s);
    end_gesture(s);
    s->history.fresh = fresh; /* A preview that makes way does not come between an edit and its merge. */
}

bool session_commit(session *s) {
    session_event event = {.kind = SESSION_COMMIT};
    return call_enter(s, &event) && call_leave(s, gesture_commit(s));
}

bool session_cancel(session *s) {
    session_event event = {.kind = SESSION_CANCEL};
    if (!call_enter(s, &event))
        return false;
    gesture_cancel(s);
    tool_leave(s);
    s->button.state = DETENT_BUTTON_UP;
    return call_leave(s, true);
}

static bool drop_to_floor(session *s) {
    detent_drag_desc desc = DETENT_DESC(detent_drag_desc, .operation = DETENT_DROP);
    if (selection_is_widgets(s))
        return document_fail(&s->error, "a widget has no floor to drop to");
    if (!selection_needed(s) || !gesture_describe_selection(s, true, &desc) ||
        !gesture_started(s, GESTURE_NODES, detent_drag_begin(s->context, &desc)))
        return false;
    if (gesture_apply(s))
        return gesture_commit(s);
    gesture_cancel(s);
    return false;
}

bool session_drop_to_floor(session *s) {
    session_event event = {.kind = SESSION_DROP_TO_FLOOR};
    return call_enter(s, &event) && call_leave(s, drop_to_floor(s));
}
