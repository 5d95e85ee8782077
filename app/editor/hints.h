/* What the keys and buttons do right now, for the status line. */
#ifndef EDITOR_HINTS_H
#define EDITOR_HINTS_H

#include "editor.h"

typedef struct hint {
    char keys[3 * DETENT_CHORD_TEXT_SIZE];
    const char *meaning;
} hint;

/* The most useful first, as a narrow window shows only some. */
typedef struct hints {
    hint list[20];
    size_t count;
} hints;

hints hints_now(const editor *e);

#endif
