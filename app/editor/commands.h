/* The editor's own actions. They join the session's list, so keys, menus and the guard treat all alike. */
#ifndef EDITOR_COMMANDS_H
#define EDITOR_COMMANDS_H

#include "editor.h"

/* Before the preferences are loaded. False if memory runs out. */
bool commands_register(editor *e);

/* Does what the panels asked for during the frame. */
void commands_perform_request(editor *e);

#endif
