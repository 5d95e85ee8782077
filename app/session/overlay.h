/* What a host draws on top of its panes. Any pane may be asked for, also while the session is busy. */
#ifndef SESSION_OVERLAY_H
#define SESSION_OVERLAY_H

#include "session/session.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The gizmo or the widgets' grips, and what the running gesture shows. Valid until the next of these two
 * calls; NULL, which the library reads as empty, if the view is no good. */
const detent_overlay *session_overlay(session *s, uint64_t pane, const detent_view *view);
const detent_overlay *session_canvas_overlay(session *s, uint64_t pane, const session_canvas *canvas);

/* Visits the visible widgets from back to front, with their corners in the pane's pixels, clockwise from the
 * top left. `visit` must not call the session. */
void session_each_widget(session *s, const session_canvas *canvas,
                         void (*visit)(void *user, document_node node, const detent_vec2 corners[4]),
                         void *user);

#ifdef __cplusplus
}
#endif
#endif
