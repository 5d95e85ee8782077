/* The pane, the pointer and the held keys. */
#include "session/internal.h"

#include <math.h>

static bool same_matrix(const detent_mat4 *a, const detent_mat4 *b) {
    for (int i = 0; i < 16; i++)
        if (a->m[i] != b->m[i])
            return false;
    return true;
}

static bool same_clip_planes(const detent_view *a, const detent_view *b) {
    for (int i = 0; i < 4 * DETENT_MAX_CLIP_PLANES; i++)
        if (a->clip_planes[i / 4][i % 4] != b->clip_planes[i / 4][i % 4])
            return false;
    return true;
}

static bool same_view(const detent_view *a, const detent_view *b) {
    return a->depth == b->depth && a->width == b->width && a->height == b->height &&
           a->ui_scale == b->ui_scale && a->clip_y_down == b->clip_y_down &&
           same_matrix(&a->view, &b->view) && same_matrix(&a->projection, &b->projection) &&
           same_clip_planes(a, b);
}

static bool same_canvas(const session_canvas *a, const session_canvas *b) {
    return a->size.x == b->size.x && a->size.y == b->size.y && a->origin.x == b->origin.x &&
           a->origin.y == b->origin.y && a->zoom == b->zoom && a->width == b->width &&
           a->height == b->height && a->ui_scale == b->ui_scale;
}

static bool keeps_pane(const session *s) {
    return session_pressed(s) || (s->gesture != GESTURE_NONE && s->gesture != GESTURE_PLACE);
}

/* A preview is taken away here and shown again, in the new pane, when the call is over. */
static void change_pane(session *s, uint64_t pane, bool canvas) {
    gesture_cancel(s);
    s->pane = pane;
    s->has_view = !canvas;
    s->has_canvas = canvas;
}

static bool follows_view(const session *s, uint64_t pane) {
    bool wanted = false;
    (void)detent_settings_get_bool(detent_context_settings(s->context), "follow_view", &wanted);
    return wanted && detent_context_busy(s->context) && s->has_view && pane == s->pane;
}

bool session_set_view(session *s, uint64_t pane, const detent_view *view) {
    bool follows = follows_view(s, pane);
    if ((keeps_pane(s) && !follows) || (s->has_view && pane == s->pane && same_view(view, &s->view)))
        return true;
    session_event event = {.kind = SESSION_SET_VIEW, .pane = pane, .view = view};
    detent_ray ray;
    if (!call_enter(s, &event))
        return false;
    if (!check_library(s, detent_view_ray(view, (detent_vec2){0, 0}, &ray)))
        return call_leave(s, false);
    if (!follows)
        change_pane(s, pane, false);
    s->view = *view;
    return call_leave(s, !follows ||
                             (check_library(s, detent_drag_set_view(s->context, view)) && gesture_apply(s)));
}

static bool canvas_is_valid(const session_canvas *c) {
    return isfinite(c->size.x + c->size.y + c->origin.x + c->origin.y + c->zoom + c->width + c->height +
                    c->ui_scale) &&
           c->size.x > 0 && c->size.y > 0 && c->zoom > 0 && c->width > 0 && c->height > 0 && c->ui_scale >= 0;
}

bool session_set_canvas(session *s, uint64_t pane, const session_canvas *canvas) {
    if (keeps_pane(s) || (s->has_canvas && pane == s->pane && same_canvas(canvas, &s->canvas)))
        return true;
    session_event event = {.kind = SESSION_SET_CANVAS, .pane = pane, .canvas = canvas};
    if (!call_enter(s, &event))
        return false;
    if (!canvas_is_valid(canvas))
        return call_leave(s, document_fail(&s->error, "the canvas needs sizes and a zoom above 0"));
    change_pane(s, pane, true);
    s->canvas = *canvas;
    return call_leave(s, true);
}

const detent_view *session_view(const session *s) {
    return s->has_view ? &s->view : NULL;
}

const session_canvas *session_canvas_view(const session *s) {
    return s->has_canvas ? &s->canvas : NULL;
}

uint64_t session_pane(const session *s) {
    return s->pane;
}

detent_vec2 session_pointer(const session *s) {
    return s->pointer;
}

static bool update_gesture(session *s) {
    if (tool_leads(s))
        return tool_apply(s);
    return s->gesture == GESTURE_NONE ||
           (check_library(s, detent_drag_update(s->context, s->pointer)) && gesture_apply(s));
}

static bool move_pointer(session *s, detent_vec2 pixel) {
    const double farthest = 1e12; /* As for the library's drags. */
    if (!(fabs(pixel.x) <= farthest && fabs(pixel.y) <= farthest))
        return document_fail(&s->error, "the pointer is too far from the pane");
    s->pointer = pixel;
    return button_follow_pointer(s) && update_gesture(s);
}

bool session_pointer_to(session *s, detent_vec2 pixel) {
    session_event event = {.kind = SESSION_POINTER_TO, .pixel = pixel};
    return call_enter(s, &event) && call_leave(s, move_pointer(s, pixel));
}

bool session_pointer_by(session *s, detent_vec2 motion) {
    session_event event = {.kind = SESSION_POINTER_BY, .pixel = motion};
    detent_vec2 pixel = {s->pointer.x + motion.x, s->pointer.y + motion.y};
    return call_enter(s, &event) && call_leave(s, move_pointer(s, pixel));
}

bool session_hold(session *s, uint32_t modifiers) {
    if (modifiers == s->modifiers)
        return true;
    session_event event = {.kind = SESSION_HOLD, .choice = modifiers};
    if (!call_enter(s, &event))
        return false;
    s->modifiers = modifiers;
    detent_result result =
        detent_context_hold(s->context, modifiers & DETENT_MODIFIER_SHIFT, modifiers & DETENT_MODIFIER_CTRL);
    return call_leave(s, check_library(s, result) && gesture_apply(s));
}

uint32_t session_modifiers(const session *s) {
    return s->modifiers;
}

bool session_is_provisional(const session *s) {
    detent_hit hit = DETENT_INIT(detent_hit);
    if (!detent_context_busy(s->context))
        return s->spot_is_provisional;
    return detent_drag_get_hit(s->context, &hit) == DETENT_OK && hit.provisional;
}

bool session_refresh(session *s) {
    session_event event = {.kind = SESSION_REFRESH};
    if (s->spot_is_provisional)
        (void)session_spot(s, &DETENT_INIT(detent_hit));
    return call_enter(s, &event) && call_leave(s, update_gesture(s));
}
