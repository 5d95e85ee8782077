/* What a level remembers of how it was being edited: its steps, kits and cameras. */
#ifndef EDITOR_WORKSPACE_H
#define EDITOR_WORKSPACE_H

#include "editor.h"

/* Just before the level is saved to `path`, from which its kits are named. With NULL they are absolute. */
void editor_store_workspace(editor *e, const char *path);

/* Just after the level at `path` was opened. What it does not remember stays as it is. */
void editor_restore_workspace(editor *e, const char *path);

#endif
