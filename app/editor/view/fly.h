/* Flying the perspective camera: the mouse looks around, and the keys in the places of W, A, S, D, Q and E
 * move. It lasts while the right button is held, or from the action "fly" to a click. */
#ifndef EDITOR_VIEW_FLY_H
#define EDITOR_VIEW_FLY_H

#include "editor.h"

static inline bool fly_active(const editor *e) {
    return e->pointer.navigation.kind == NAVIGATION_FLY;
}

/* Whether it goes on with no button held, and so with the pointer locked. */
static inline bool fly_hands_free(const editor *e) {
    return fly_active(e) && e->pointer.navigation.button == 0;
}

void fly_begin(editor *e);

/* Without `keep`, the camera goes back to where it took off. */
void fly_end(editor *e, bool keep);

/* Whether the flight takes this press or release. */
bool fly_key(editor *e, const SDL_KeyboardEvent *event);

void fly_change_speed(editor *e, double notches);

/* Moves the camera by the time since the last call. False if no key is moving it. */
bool fly_advance(editor *e);

#endif
