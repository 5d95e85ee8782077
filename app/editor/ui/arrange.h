// The menu and the small windows of the designer's commands.
#ifndef EDITOR_UI_ARRANGE_H
#define EDITOR_UI_ARRANGE_H

#include "commands/commands.h"
#include "ui/common.h"

#include <vector>

namespace ui {

// The items of the Arrange menu.
void arrange_items(editor &e);

void array_window(editor &e);
void check_window(editor &e);
void piece_window(editor &e);

// Begins a window of a fixed width at the top left of the panes. End it whatever this returns.
bool begin_command_window(const editor &e, const char *title, bool &open, float width);

// Rows of a form: a label, and the fields beside it. A number that is NaN shows as "mixed".
void caption(const char *text);
bool number_row(editor &e, const char *label, const std::string &name, const std::vector<double *> &parts);
bool vector_row(editor &e, const char *label, const std::string &name, detent_vec3 &value);

} // namespace ui

#endif
