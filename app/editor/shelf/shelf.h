/* The asset shelf: its kits, and which of their pieces it shows. It needs no window. */
#ifndef EDITOR_SHELF_SHELF_H
#define EDITOR_SHELF_SHELF_H

#include "folder.h"
#include "session/session.h"
#include "shelf/kit.h"

#include <jansson.h>

enum {
    SHELF_MOST_RECENT = 24
};

/* A piece goes by its key: a model's absolute path, or a primitive's name. */
typedef struct shelf_piece {
    const char *key, *name;
} shelf_piece;

typedef enum shelf_page {
    SHELF_ALL,
    SHELF_RECENT,
    SHELF_SHAPES,
    SHELF_FOLDER
} shelf_page;

/* Zeroed, it has no kits. Call shelf_refresh to list what it shows. */
typedef struct shelf {
    LIST(kit) kits;
    shelf_page page;
    char folder[PATH_CAPACITY]; /* that of SHELF_FOLDER */
    char search[128];           /* words; while there are any, they choose among all pieces */
    LIST(shelf_piece) shown;    /* valid until the next call that changes the shelf */

    json_t *memory;           /* the editor's preferences, for recent pieces and alignments; not owned */
    char held[PATH_CAPACITY]; /* the key of the piece last taken up, or "" */
    char held_name[256];
    document_identity copied; /* the piece of the level that is in hand in place of that, or 0 */
    session_tool tool;        /* that a click takes a piece up with; SESSION_TOOL_SELECT stands for placing */
} shelf;

/* Adds a kit, or reads one that is there again. NULL if the folder cannot be read; nothing changes then. */
const kit *shelf_add_kit(shelf *s, const char *folder, document_error *error);
void shelf_remove_kit(shelf *s, size_t index);
void shelf_free(shelf *s);

/* Also ends a search. `folder` is for SHELF_FOLDER. */
void shelf_open(shelf *s, shelf_page page, const char *folder);

/* Lists the pieces of the page, or those that the search finds. */
void shelf_refresh(shelf *s);

/* The folder that is open, else the first kit's; NULL without kits. */
const char *shelf_current_folder(const shelf *s);

/* Makes a piece the held one, and the most recent. */
void shelf_hold(shelf *s, const char *key);

/* The key of the first piece with this name, which may end in a copy's number; NULL if there is none. */
const char *shelf_find_named(const shelf *s, const char *name);

/* A piece as the session takes it, without name or alignment. It points into `key`. */
session_asset shelf_asset_of(const char *key);

/* False if nothing was taken up yet. `asset` points into the shelf. */
bool shelf_held_asset(const shelf *s, session_asset *asset);

/* How the held piece turns when it lands. It is remembered for that piece. */
document_alignment shelf_alignment(const shelf *s);
void shelf_set_alignment(shelf *s, document_alignment alignment);

#endif
