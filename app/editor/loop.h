/* The main loop: events in order, frames only when something may have changed. */
#ifndef EDITOR_LOOP_H
#define EDITOR_LOOP_H

#include "editor.h"

/* True if the user quit; false if a signal ended it, so that nobody was asked about unsaved work. */
bool loop_run(editor *e);

#endif
