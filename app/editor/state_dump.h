/* --state: what the window shows, as JSON, for programs that drive it. */
#ifndef EDITOR_STATE_DUMP_H
#define EDITOR_STATE_DUMP_H

#include "editor.h"

/* Replaces the file in one step. `idle` says that no further frame is due until something happens. */
void state_dump(editor *e, bool idle);

#endif
