/* The gizmo: what it shows, and what a press on it begins. */
#include "session/internal.h"

bool session_set_gizmo(session *s, session_gizmo gizmo) {
    session_event event = {.kind = SESSION_SET_GIZMO, .gizmo = gizmo};
    if (!call_enter(s, &event))
        return false;
    if (!detent_operation_transforms(gizmo.operation) || gizmo.space > DETENT_GRID_SPACE)
        return call_leave(s, document_fail(&s->error, "a gizmo moves, rotates, scales or resizes"));
    s->gizmo = gizmo;
    return call_leave(s, true);
}

session_gizmo session_gizmo_of(const session *s) {
    return s->gizmo;
}

detent_space handle_space_of_keys(const session *s) {
    return s->gizmo.space == DETENT_GRID_SPACE && !s->has_canvas ? DETENT_GRID_SPACE : DETENT_WORLD;
}

detent_vec2 handle_pointer(const session *s, uint64_t pane) {
    detent_vec2 min, max;
    if (pane != s->pane || session_box(s, &min, &max))
        return (detent_vec2){-1, -1};
    return button_waits_on(s, PRESS_ON_HANDLE) ? s->button.pressed_at : s->pointer;
}

/* Where no gizmo belongs, it is described with nothing selected. */
static bool describe_gizmo(session *s, uint64_t pane, const detent_view *view, detent_drag_desc *desc) {
    *desc = DETENT_DESC(detent_drag_desc, .operation = s->gizmo.operation, .space = s->gizmo.space,
                        .view = view, .pane = pane, .pointer = handle_pointer(s, pane));
    bool shown = !s->gizmo.hidden && s->tool.tool == SESSION_TOOL_SELECT && !selection_is_widgets(s) &&
                 s->gesture != GESTURE_EXTRUDE;
    return !shown || gesture_describe_selection(s, button_waits_on(s, PRESS_ON_HANDLE), desc);
}

bool handle_under_pointer(session *s) {
    if (s->has_canvas)
        return widget_grip(s) != DETENT_GRIP_NONE;
    detent_drag_desc desc;
    detent_handle handle = DETENT_HANDLE_NONE;
    if (describe_gizmo(s, s->pane, &s->view, &desc))
        detent_gizmo_hover(s->context, &DETENT_DESC(detent_gizmo, .drag = &desc), &handle);
    return handle != DETENT_HANDLE_NONE;
}

bool handle_begin(session *s) {
    if (s->has_canvas)
        return widget_begin(s, (session_drag){.grip = widget_grip(s)}, s->button.pressed_at);
    detent_drag_desc desc;
    detent_gizmo gizmo = DETENT_DESC(detent_gizmo, .drag = &desc);
    return describe_gizmo(s, s->pane, &s->view, &desc) &&
           check_library(s, detent_gizmo_press(s->context, &gizmo, NULL)) &&
           gesture_started(s, GESTURE_NODES, detent_context_busy(s->context) ? DETENT_OK : DETENT_ERROR_IDLE);
}

const detent_overlay *session_overlay(session *s, uint64_t pane, const detent_view *view) {
    detent_drag_desc desc;
    detent_gizmo gizmo = DETENT_DESC(detent_gizmo, .drag = &desc);
    bool filled = describe_gizmo(s, pane, view, &desc) &&
                  detent_overlay_gizmo(s->overlay, s->context, &gizmo) == DETENT_OK;
    return filled ? s->overlay : NULL;
}
