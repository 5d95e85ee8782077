// Dear ImGui's SDL and OpenGL back ends behind one face, whichever version is installed.
// ImGui works in device pixels here, like the rest of the editor.
#ifndef EDITOR_UI_BACKEND_H
#define EDITOR_UI_BACKEND_H

#include "ui/common.h"

namespace ui {

bool backend_start(const editor_window &window);
void backend_stop();
void backend_event(const SDL_Event &event);

// With `blind` the panels do not see the mouse: a pane has it.
void backend_begin_frame(const editor_window &window, bool blind);
void backend_end_frame();
void backend_draw();

ImTextureID texture_id(unsigned gl_texture);

} // namespace ui

#endif
