/* Lends the session the system's clipboard, so that pieces pass between two running editors. */
#ifndef EDITOR_CLIPBOARD_H
#define EDITOR_CLIPBOARD_H

#include "session/session.h"

void clipboard_lend(session *s);

#endif
