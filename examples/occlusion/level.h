/* A small level of boxes: three rooms in a row along X, parted by a glass pane and by a wall. */
#ifndef LEVEL_H
#define LEVEL_H

#include <detent/detent.h>

enum {
    LEVEL_PIECES = 6,
    LEVEL_CELLS = 3
};

typedef struct level_piece {
    const char *name;
    detent_box box;
    bool see_through;
} level_piece;

extern const level_piece level_pieces[LEVEL_PIECES];
extern const detent_box level_cells[LEVEL_CELLS];

/* Adds every piece, with its index as its host id, and writes their LEVEL_PIECES handles. */
detent_result level_build(detent_scene *scene, detent_object *objects);

#endif
