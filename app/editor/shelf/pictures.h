/* The pictures on the shelf's tiles. Only those that are on screen are taken, and the latest are kept. */
#ifndef EDITOR_SHELF_PICTURES_H
#define EDITOR_SHELF_PICTURES_H

#include "base/list.h"
#include "shelf/studio.h"

typedef struct tile_picture {
    char *key;
    uint64_t stamp;   /* of the model's file, when its picture was first wanted */
    uint64_t seen;    /* the last round in which it was wanted */
    unsigned texture; /* GL's, or 0 */
    char *fault;      /* why the model cannot be opened, or NULL */
    bool taken;
} tile_picture;

/* Zeroed, it has none. */
typedef struct pictures {
    struct studio *studio;
    LIST(tile_picture) kept;
    uint64_t round;
    size_t pending; /* wanted in the last round, and not yet taken */
} pictures;

/* For each tile on screen, in every frame. The result lasts until the next call; NULL if memory runs out. */
const tile_picture *pictures_want(pictures *p, const char *key);

/* After the frame: orders what it lacked. */
void pictures_order(pictures *p);

/* Takes in what has been finished. False if nothing has. */
bool pictures_collect(pictures *p);

/* Forgets those whose files have changed. */
void pictures_drop_stale(pictures *p);

void pictures_free(pictures *p);

#endif
