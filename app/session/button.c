/* The main button: from a press to a click, a box or a drag. */
#include "session/internal.h"

#include <math.h>
#include <stdlib.h>

enum {
    DRAG_THRESHOLD = 3
};

static bool is_picking_base(const session *s) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    return detent_drag_get_status(s->context, &status) == DETENT_OK && status.busy && status.picking_base;
}

static bool press_to_select(session *s) {
    if (handle_under_pointer(s)) {
        s->button.state = BUTTON_ON_HANDLE;
        return true;
    }
    s->button.node = pick_node(s);
    s->button.state = s->button.node ? BUTTON_ON_NODE : BUTTON_ON_NOTHING;
    return true;
}

static bool press(session *s) {
    if (s->button.state != BUTTON_UP)
        return true;
    if (!s->has_view && !s->has_canvas)
        return document_fail(&s->error, "there is no view");
    s->button = (button){.state = BUTTON_SPENT, .pressed_at = s->pointer};
    if (is_picking_base(s))
        return session_perform(s, detent_action_name(DETENT_ACTION_PICK_BASE));
    if (s->gesture != GESTURE_NONE && s->gesture != GESTURE_PLACE)
        return gesture_commit(s);
    if (s->tool.tool == SESSION_TOOL_SELECT || s->has_canvas)
        return press_to_select(s);
    if (!(s->tool.tool == SESSION_TOOL_EXTRUDE ? extrude_begin(s, false) : tool_press(s)))
        return false;
    s->button.state = BUTTON_DRAG;
    return true;
}

bool session_press(session *s) {
    session_event event = {.kind = SESSION_PRESS};
    return call_enter(s, &event) && call_leave(s, press(s));
}

static bool past_threshold(const session *s) {
    double scale = s->has_canvas ? s->canvas.ui_scale : s->view.ui_scale;
    double x = s->pointer.x - s->button.pressed_at.x, y = s->pointer.y - s->button.pressed_at.y;
    return sqrt(x * x + y * y) >= DRAG_THRESHOLD * (scale > 0 ? scale : 1);
}

/* Grabbing what is selected drags the whole selection; anything else is selected first. */
static bool grab_node(session *s) {
    document_node node = s->button.node, owner = document_owner(s->doc, node);
    bool held = s->has_canvas ? session_is_selected(s, node) : selection_holder(s, node) != 0;
    return (held || session_select(s, &owner, 1)) &&
           gesture_begin(s, (session_drag){.space = s->gizmo.space}, s->button.pressed_at);
}

/* A drag begins where the press was, so that the threshold loses no motion. */
bool button_follow_pointer(session *s) {
    button_state state = s->button.state;
    bool waiting = state == BUTTON_ON_HANDLE || state == BUTTON_ON_NODE || state == BUTTON_ON_NOTHING;
    if (!waiting || !past_threshold(s))
        return true;
    if (state == BUTTON_ON_NOTHING) {
        s->button.state = BUTTON_BOX;
        return true;
    }
    bool begun = state == BUTTON_ON_HANDLE ? handle_begin(s) : grab_node(s);
    s->button.state = begun ? BUTTON_DRAG : BUTTON_SPENT;
    return begun;
}

static bool click(session *s, document_node node) {
    document_node owner = document_owner(s->doc, node);
    if (s->modifiers & DETENT_MODIFIER_SHIFT)
        return !node || session_toggle_selected(s, owner);
    return session_select(s, &owner, node ? 1 : 0);
}

static bool select_box(session *s, detent_vec2 min, detent_vec2 max) {
    node_list found = {0};
    size_t kept = s->modifiers & DETENT_MODIFIER_SHIFT ? s->selection.list.count : 0;
    bool done = true;
    for (size_t i = 0; done && i < kept; i++)
        done = check_memory(s, node_list_add(&found, s->selection.list.items[i]));
    done = done && pick_box(s, min, max, &found) && session_select(s, found.items, found.count);
    free(found.items);
    return done;
}

static bool release(session *s) {
    detent_vec2 min, max;
    bool boxed = session_box(s, &min, &max);
    button_state state = s->button.state;
    s->button.state = BUTTON_UP;
    if (boxed)
        return select_box(s, min, max);
    if (state == BUTTON_ON_NODE || state == BUTTON_ON_NOTHING)
        return click(s, s->button.node);
    if (is_picking_base(s)) /* The button must come up before it can click on the base. */
        return true;
    bool dropped = state == BUTTON_UP && s->gesture == GESTURE_PLACE && !tool_hovers(s);
    return !(state == BUTTON_DRAG || dropped) || gesture_commit(s);
}

bool session_release(session *s) {
    session_event event = {.kind = SESSION_RELEASE};
    return call_enter(s, &event) && call_leave(s, release(s));
}

bool session_pressed(const session *s) {
    return s->button.state != BUTTON_UP;
}

bool session_box(const session *s, detent_vec2 *min, detent_vec2 *max) {
    detent_vec2 a = s->button.pressed_at, b = s->pointer;
    *min = (detent_vec2){fmin(a.x, b.x), fmin(a.y, b.y)};
    *max = (detent_vec2){fmax(a.x, b.x), fmax(a.y, b.y)};
    return s->button.state == BUTTON_BOX;
}
