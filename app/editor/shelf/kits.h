/* What the editor does with the shelf: its kits come and go, and pieces are taken from it. */
#ifndef EDITOR_SHELF_KITS_H
#define EDITOR_SHELF_KITS_H

#include "editor.h"

/* At the start: the command line's kits, or else those of the last run. */
void kits_start(editor *e);

/* Puts a folder on the shelf and opens it, now and at the next start. A kit that is there is read again. */
void kits_add(editor *e, const char *folder);
void kits_remove(editor *e, size_t index);
void kits_rescan(editor *e);

/* The kits' folders as a JSON list: absolute, or as the file at `from` would name them. */
json_t *kits_list(const editor *e, const char *from);

/* Replaces the kits by such a list, and those of the command line. */
void kits_use_list(editor *e, const json_t *list, const char *from);

/* When a piece of the level has been picked up, the shelf holds its own piece of that name, or none. */
void kits_follow_hand(editor *e);

/* Takes up the shelf's held piece with a placing tool. */
void kits_take_up(editor *e, session_tool tool);

#endif
