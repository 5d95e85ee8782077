/* When recovery copies are made, offered and deleted. */
#ifndef EDITOR_AUTOSAVE_H
#define EDITOR_AUTOSAVE_H

#include "editor.h"

/* Asks whether to recover what an editor that died has left, if there is anything. */
void autosave_offer(editor *e);

/* Keeps the copy in step with the document. Returns the milliseconds until it must be called again, or -1. */
int autosave_update(editor *e);

/* At exit. With `keep`, unsaved work is left for the next start. */
void autosave_finish(editor *e, bool keep);

#endif
