/* The mouse in the panes: it drives the session's gestures or moves a camera. */
#ifndef EDITOR_POINTER_H
#define EDITOR_POINTER_H

#include "editor.h"

void pointer_move(editor *e, const SDL_MouseMotionEvent *event);
void pointer_press(editor *e, int button);
void pointer_release(editor *e, int button);
void pointer_wheel(editor *e, const SDL_MouseWheelEvent *event);

/* Ends whatever the mouse was doing, and cancels a gesture. */
void pointer_abandon(editor *e);

/* Whether the panes have the mouse to themselves until a button is released or a transform ends. */
bool pointer_captured(const editor *e);

/* Brings the session's view and the pointer's lock in line with the panes and the running gesture. */
void pointer_sync(editor *e);

#endif
