/* The panels, as the C side of the editor sees them. */
#ifndef EDITOR_UI_UI_H
#define EDITOR_UI_UI_H

#include "editor.h"

bool ui_start(editor *e);
void ui_stop(void);
void ui_event(const SDL_Event *event);

/* Lays out the panels and sets the area of the panes, without drawing. */
void ui_build(editor *e);
void ui_build_progress(editor *e, const char *stage, double fraction);
void ui_draw(void);

/* These three are as of the last frame. */
bool ui_has_mouse(void);
bool ui_is_typing(void);
bool ui_has_menu(void);

/* Whether the last frame moved a control. Scrolling and wrapping then need another. */
bool ui_is_shifting(void);

void ui_stop_typing(void);
void ui_close_menus(void);

/* Calls `visit` for each control of the last frame. */
void ui_each_control(void (*visit)(void *user, const char *name, pixel_rect rect), void *user);

#endif
