#include "pointer.h"

#include "navigate.h"
#include "view/fly.h"

/* A right button that travels less than this is a click, which puts down the tool. */
static const double CLICK_PIXELS = 4;

bool pointer_captured(const editor *e) {
    return e->pointer.pressed || e->pointer.locked || e->pointer.navigation.kind != NAVIGATION_NONE;
}

static void show_session_pane(editor *e, int pane) {
    if (pane == PANE_CANVAS) {
        session_canvas canvas = pane_canvas(&e->panes);
        (void)session_set_canvas(e->session, PANE_CANVAS, &canvas);
    } else {
        detent_view view = pane_view(&e->panes, pane);
        (void)session_set_view(e->session, (uint64_t)pane, &view);
    }
}

/* The pane under the pointer; over the panels, the one that it came from. */
static int pane_in_use(const editor *e) {
    int pane = pane_at(&e->panes, e->pointer.at);
    if (pane != PANE_NONE)
        return pane;
    pane = (int)session_pane(e->session);
    if (pane_shown(&e->panes, pane))
        return pane;
    return e->panes.single;
}

static void aim_session(editor *e) {
    show_session_pane(e, pane_in_use(e));
    detent_vec2 pixel = pane_pixel(&e->panes, (int)session_pane(e->session), e->pointer.at);
    detent_vec2 known = session_pointer(e->session);
    if (pixel.x != known.x || pixel.y != known.y)
        (void)editor_check(e, session_pointer_to(e->session, pixel));
}

void pointer_sync(editor *e) {
    detent_drag_status drag = editor_drag(e);
    bool locked = (drag.busy && drag.locked) || fly_hands_free(e);
    if (locked && !e->pointer.locked)
        window_lock_pointer();
    else if (!locked && e->pointer.locked)
        window_unlock_pointer(&e->window, e->pointer.at.x, e->pointer.at.y);
    e->pointer.locked = locked;
    if (!locked && e->pointer.navigation.kind == NAVIGATION_NONE && e->dialog.kind == DIALOG_NONE)
        aim_session(e);
}

void pointer_move(editor *e, const SDL_MouseMotionEvent *event) {
    if (e->pointer.locked) {
        double density = e->window.density;
        detent_vec2 way = {event->xrel * density, event->yrel * density};
        if (fly_active(e))
            navigate_by(e, way);
        else
            (void)editor_check(e, session_pointer_by(e->session, way));
        return;
    }
    detent_vec2 motion = {event->x - e->pointer.at.x, event->y - e->pointer.at.y};
    e->pointer.at = (detent_vec2){event->x, event->y};
    if (e->pointer.navigation.kind != NAVIGATION_NONE)
        navigate_by(e, motion);
}

void pointer_abandon(editor *e) {
    (void)session_cancel(e->session);
    e->pointer.pressed = false;
    e->pointer.navigation.kind = NAVIGATION_NONE;
}

void pointer_press(editor *e, int button) {
    if (fly_hands_free(e)) {
        fly_end(e, button != SDL_BUTTON_RIGHT);
        return;
    }
    int pane = pane_at(&e->panes, e->pointer.at);
    if (e->pointer.navigation.kind != NAVIGATION_NONE || (pane == PANE_NONE && !pointer_captured(e)))
        return;
    bool alt = (e->pointer.modifiers & DETENT_MODIFIER_ALT) != 0;
    if (button == SDL_BUTTON_LEFT && (!alt || editor_dragging(e))) {
        e->pointer.pressed = true;
        (void)editor_check(e, session_press(e->session));
    } else if (button == SDL_BUTTON_RIGHT && editor_dragging(e)) {
        pointer_abandon(e);
    } else if (pane != PANE_NONE && button <= SDL_BUTTON_RIGHT) {
        navigate_begin(e, pane, button);
    }
}

static void end_navigation(editor *e) {
    navigation *nav = &e->pointer.navigation;
    if (fly_active(e))
        fly_end(e, true);
    nav->kind = NAVIGATION_NONE;
    if (nav->button == SDL_BUTTON_RIGHT && nav->travelled < CLICK_PIXELS * e->panes.ui_scale)
        (void)session_cancel(e->session);
}

void pointer_release(editor *e, int button) {
    if (e->pointer.navigation.kind != NAVIGATION_NONE && button == e->pointer.navigation.button)
        end_navigation(e);
    if (button != SDL_BUTTON_LEFT)
        return;
    bool dropping = session_tool_of(e->session) == SESSION_TOOL_DROP;
    int pane = pane_at(&e->panes, e->pointer.at);
    if (dropping && (pane == PANE_NONE || pane == PANE_CANVAS))
        (void)session_cancel(e->session);
    else if (dropping || e->pointer.pressed)
        (void)editor_check(e, session_release(e->session));
    e->pointer.pressed = false;
}

void pointer_wheel(editor *e, const SDL_MouseWheelEvent *event) {
    int pane = pane_at(&e->panes, e->pointer.at);
    if (fly_active(e))
        fly_change_speed(e, event->preciseY);
    else if (pane != PANE_NONE)
        navigate_zoom(e, pane, event->preciseY);
}
