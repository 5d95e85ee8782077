/* The keyboard: SDL's keys as the session's chords, and chords as words. */
#ifndef EDITOR_KEYBOARD_H
#define EDITOR_KEYBOARD_H

#include "editor.h"

typedef struct chord_text {
    char text[DETENT_CHORD_TEXT_SIZE];
} chord_text;

bool keyboard_is_modifier(const SDL_KeyboardEvent *event);

/* Tells the session which modifiers are down, given as SDL's bits. */
void keyboard_hold(editor *e, Uint16 modifiers);

/* Performs the key's action, or binds the key if the preferences wait for one. */
void keyboard_press(editor *e, const SDL_KeyboardEvent *event);

/* The key of an action as on a menu, such as "Ctrl+Shift+Z"; "" if it has none. */
chord_text keyboard_shortcut(const editor *e, const char *action);

#endif
