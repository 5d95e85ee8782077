/* The asset shelf's contents: the models of one folder, then the primitives. */
#ifndef EDITOR_SHELF_H
#define EDITOR_SHELF_H

#include "folder.h"
#include "render/render.h"
#include "session/session.h"

#include <jansson.h>

typedef struct shelf_item {
    char *label;
    char *model; /* NULL for a primitive */
    document_shape shape;
    unsigned thumbnail; /* a GL texture, or 0 */
    bool seen;          /* it has been on screen, and so deserves a thumbnail */
    bool pictured;      /* that was attempted */
} shelf_item;

typedef struct shelf {
    char folder[PATH_CAPACITY]; /* absolute, or "" */
    shelf_item *items;
    size_t count;
    size_t held;    /* the item last taken up */
    bool free_draw; /* a click takes it up for strokes, not single pieces */
} shelf;

/* "" leaves only the primitives. If the folder cannot be read the shelf stays as it is, and errno says why.
 */
bool shelf_fill(shelf *s, const char *folder);
void shelf_free(shelf *s);

/* How an item turns when it lands. It is remembered, by the item's file or name, in the editor's preferences.
 */
document_alignment shelf_alignment(const shelf_item *item, const json_t *memory);
void shelf_set_alignment(const shelf_item *item, json_t *memory, document_alignment alignment);

/* Spends a moment on the thumbnails that are wanted. False if none was. */
bool shelf_picture_some(shelf *s, renderer *r, int size);

#endif
