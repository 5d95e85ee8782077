/* Moving the panes' cameras. In mid-drag they move only with the setting "follow_view". */
#ifndef EDITOR_NAVIGATE_H
#define EDITOR_NAVIGATE_H

#include "editor.h"

/* Starts to orbit or, with Shift and in panes that cannot turn, to pan. */
void navigate_begin(editor *e, int pane, int button);
void navigate_by(editor *e, detent_vec2 motion);
void navigate_zoom(editor *e, int pane, double notches);

/* Has the perspective camera orbit the surface in the middle of its pane, if there is one. */
void navigate_focus_ahead(editor *e);

/* With nothing selected, the same as navigate_frame_all. */
void navigate_frame_selection(editor *e);
void navigate_frame_all(editor *e);

/* Lays the section plane on the surface under the pointer, or else through what the camera looks at. */
void navigate_lay_section(editor *e);

/* Has the cuts follow the active grid, and measures the scene again for the orthographic panes' depth, if it
 * has changed. */
void navigate_follow_scene(editor *e);

#endif
