/* An occlusion baker on the ray queries of the scene that snapping uses. */
#ifndef BAKE_H
#define BAKE_H

#include "level.h"

/* Whether each piece can be seen from anywhere in each cell, as far as sampling can tell. */
typedef struct visibility {
    bool seen[LEVEL_CELLS][LEVEL_PIECES];
} visibility;

detent_result bake(const detent_scene *scene, const detent_object *objects, visibility *table);

#endif
