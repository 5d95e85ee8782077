/* The main button: what the library's press, click and drag mean here. */
#include "session/internal.h"

#include <math.h>
#include <stdlib.h>

static bool feed_button(session *s, bool down, detent_button_event *event) {
    const double threshold = 3; /* In pixels, before the interface's scale. */
    s->button.threshold = threshold * (s->has_canvas ? s->canvas.ui_scale : s->view.ui_scale);
    return check_library(s, detent_button_feed(&s->button, s->context, down, s->pointer, event));
}

bool button_holds_gesture(const session *s) {
    return s->button.state == DETENT_BUTTON_DRAGGING && s->gesture != GESTURE_NONE;
}

bool button_waits_on(const session *s, press_target target) {
    bool live = s->button.state == DETENT_BUTTON_PRESSED || s->button.state == DETENT_BUTTON_DRAGGING;
    return live && s->gesture == GESTURE_NONE && s->pressed_on == target;
}

/* The button holds the gesture that was just begun for it; if none was, it has no more to do. */
static bool hold_gesture(session *s, bool begun) {
    s->button.state = begun && s->gesture != GESTURE_NONE ? DETENT_BUTTON_DRAGGING : DETENT_BUTTON_SPENT;
    return begun;
}

static void note_what_is_pressed(session *s) {
    s->pressed_on = PRESS_ON_HANDLE;
    if (handle_under_pointer(s))
        return;
    s->pressed_node = document_identity_of(s->doc, pick_node(s));
    s->pressed_on = s->pressed_node ? PRESS_ON_NODE : PRESS_ON_NOTHING;
}

static bool press(session *s) {
    detent_button_event event;
    if (session_pressed(s))
        return true;
    if (!s->has_view && !s->has_canvas)
        return document_fail(&s->error, "there is no view");
    if (!feed_button(s, true, &event))
        return false;
    if (event == DETENT_BUTTON_PICK_BASE)
        return session_perform(s, detent_action_name(DETENT_ACTION_PICK_BASE));
    if (event == DETENT_BUTTON_COMMIT)
        return gesture_commit(s);
    if (s->tool.tool != SESSION_TOOL_SELECT && !s->has_canvas)
        return hold_gesture(s, tool_press(s));
    note_what_is_pressed(s);
    return true;
}

bool session_press(session *s) {
    session_event event = {.kind = SESSION_PRESS};
    return call_enter(s, &event) && call_leave(s, press(s));
}

/* Grabbing what is selected drags the whole selection; anything else is selected first. */
static bool grab_node(session *s) {
    document_node node = document_identified(s->doc, s->pressed_node), owner = groups_target(s, node);
    bool held = s->has_canvas ? session_is_selected(s, node) : selection_holder(s, node) != 0;
    return (held || session_select(s, &owner, 1)) &&
           gesture_begin(s, (session_drag){.space = s->gizmo.space}, s->button.pressed_at);
}

/* A drag begins where the press was, so that the threshold loses no motion. */
bool button_follow_pointer(session *s) {
    detent_button_event event;
    if (!feed_button(s, session_pressed(s), &event))
        return false;
    if (event != DETENT_BUTTON_DRAG || s->pressed_on == PRESS_ON_NOTHING)
        return true;
    return hold_gesture(s, s->pressed_on == PRESS_ON_HANDLE ? handle_begin(s) : grab_node(s));
}

/* A click on a node that has gone since the press is refused. */
static bool click(session *s) {
    bool on_node = s->pressed_on == PRESS_ON_NODE;
    document_node owner = groups_target(s, document_identified(s->doc, s->pressed_node));
    if (s->modifiers & DETENT_MODIFIER_SHIFT)
        return !on_node || session_toggle_selected(s, owner);
    return session_select(s, &owner, on_node ? 1 : 0);
}

static bool select_box(session *s, detent_vec2 min, detent_vec2 max) {
    node_list found = {0};
    size_t kept = s->modifiers & DETENT_MODIFIER_SHIFT ? s->selection.list.count : 0;
    bool done = true;
    for (size_t i = 0; done && i < kept; i++)
        done = check_memory(s, node_list_add(&found, s->selection.list.items[i]));
    done = done && pick_box(s, min, max, &found) &&
           (found.count == kept || groups_widen(s, found.items + kept, found.count - kept)) &&
           session_select(s, found.items, found.count);
    free(found.items);
    return done;
}

static bool release(session *s) {
    detent_vec2 min, max;
    bool boxed = session_box(s, &min, &max);
    /* An asset that was dragged in from outside the pane had no press here, and lands on the release. */
    bool dropped = !session_pressed(s) && s->gesture == GESTURE_PLACE && !tool_hovers(s);
    detent_button_event event;
    if (!feed_button(s, false, &event))
        return false;
    if (boxed)
        return select_box(s, min, max);
    if (event == DETENT_BUTTON_CLICK)
        return s->pressed_on == PRESS_ON_HANDLE || click(s);
    return !(event == DETENT_BUTTON_COMMIT || dropped) || gesture_commit(s);
}

bool session_release(session *s) {
    session_event event = {.kind = SESSION_RELEASE};
    return call_enter(s, &event) && call_leave(s, release(s));
}

bool session_pressed(const session *s) {
    return s->button.state != DETENT_BUTTON_UP;
}

bool session_box(const session *s, detent_vec2 *min, detent_vec2 *max) {
    detent_vec2 a = s->button.pressed_at, b = s->pointer;
    *min = (detent_vec2){fmin(a.x, b.x), fmin(a.y, b.y)};
    *max = (detent_vec2){fmax(a.x, b.x), fmax(a.y, b.y)};
    return s->button.state == DETENT_BUTTON_DRAGGING && button_waits_on(s, PRESS_ON_NOTHING);
}
