/* Drawing the window. */
#ifndef EDITOR_FRAME_H
#define EDITOR_FRAME_H

#include "editor.h"

enum {
    /* Dear ImGui needs this many frames to size a new window and give a field the keyboard. */
    FRAMES_TO_SETTLE = 3
};

/* Runs the panels, which may edit. It is cheap, and need not be followed by drawing. */
void frame_build(editor *e);

/* Draws the panes, with the panels as last built on top. */
void frame_draw(editor *e);

/* Draws nothing but a progress bar: the document is in the middle of a change. */
void frame_draw_progress(editor *e, const char *stage, double fraction);

#endif
