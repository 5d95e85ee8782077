/* Terrain and voxels, as their makers describe them. */
#ifndef MODELING_CELLS_H
#define MODELING_CELLS_H

#include "gltf/geometry.h"

/* Sample (column, row) is at (column * spacing_x, heights[row * columns + column], row * spacing_z). */
typedef struct document_terrain {
    uint32_t columns, rows; /* Samples, at least 2 each. */
    double spacing_x, spacing_z;
    const float *heights;
    const float *colors; /* Linear rgba for each sample, or NULL. */
    document_look look;
} document_terrain;

/* Cell (x, y, z) is cells[(z * size[1] + y) * size[0] + x], solid unless 0, and spans from
 * (x, y, z) * cell_size to (x + 1, y + 1, z + 1) * cell_size. */
typedef struct document_voxels {
    uint32_t size[3];
    double cell_size;
    const uint8_t *cells;
    const float *palette; /* Linear rgba for each cell value from 0 to the highest used, or NULL. */
    document_look look;
} document_voxels;

#endif
