/* New, Open, Save and Quit, with the questions that keep work from being lost. */
#ifndef EDITOR_FILES_H
#define EDITOR_FILES_H

#include "editor.h"

/* Opens the command line's file, or else the sample level. False, with the reason printed, if it cannot. */
bool files_open_first(editor *e);

/* Goes ahead with `intent`, after a question if there are unsaved changes. */
void files_intend(editor *e, file_intent intent);

void files_save(editor *e);
void files_browse(editor *e, dialog_kind kind);

/* Takes up a placing tool in a 3D pane, loading its model if it has one. */
void files_take_up(editor *e, session_tool tool, const session_asset *asset);

/* A model is opened or added; a folder goes on the shelf. */
void files_dropped(editor *e, const char *path);

/* Acts on an answered dialog, and tells of new warnings. Call it between frames. */
void files_update(editor *e);

#endif
