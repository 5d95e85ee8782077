/*
 * A small conservative depth buffer over the search circle. What is deeper than a cell's depth is hidden for
 * certain, anywhere in that cell; of anything else the buffer says nothing, and a line of sight decides.
 *
 * Triangles too small to cover a cell cover it together, as a patch. A cell that a patch touches, and that
 * the patch's border does not, lies wholly inside the patch.
 */
#ifndef DT_DEPTH_BUFFER_H
#define DT_DEPTH_BUFFER_H

#include "base/math.h"

/* Cells on a side. Positions are in cells too, so the aim is at half of this. A row of them fits one word. */
#define DT_CELLS 32
/* What is drawn may be misplaced by half of this share of a cell. */
#define DT_CELL_MARGIN 0x1p-7

typedef struct dt_depth_buffer {
    float depths[DT_CELLS][DT_CELLS];
    float searched[DT_CELLS][DT_CELLS]; /* Up to this depth, the cell has been searched for occluders. */
} dt_depth_buffer;

/* The cells from `left` to `right` and from `top` to `bottom`, those included. */
typedef struct dt_cells {
    int left, right, top, bottom;
} dt_cells;

/*
 * Nearness is what changes linearly over a triangle on screen: the inverse of depth, or in an orthographic
 * view its negative.
 */
typedef struct dt_nearness {
    double at_zero, per_x, per_y;
    double least;
} dt_nearness;

typedef struct dt_screen_patch {
    uint32_t touched[DT_CELLS], border[DT_CELLS];
    float nearness[DT_CELLS]
                  [DT_CELLS + 4]; /* The least in each touched cell. Rows are written four at a time. */
    bool orthographic;
    double margin; /* Added to every depth. */
} dt_screen_patch;

/* Nothing is hidden, but for the corners outside the circle, where nothing is wanted. */
void detent__depth_clear(dt_depth_buffer *buffer);

bool detent__depth_hides(const dt_depth_buffer *buffer, dt_cells cells, float depth);

/*
 * Of the cells that neither hide a depth nor have been searched that far, finds the nearest to the aim. False
 * if there is none.
 */
bool detent__depth_find_open(const dt_depth_buffer *buffer, dt_cells cells, float depth, int *x, int *y);

void detent__patch_begin(dt_screen_patch *patch, bool orthographic, double margin);
/* The polygon is convex, and within a few cells of the buffer. */
void detent__patch_fill(dt_screen_patch *patch, const detent_vec2 *corners, int count,
                        const dt_nearness *nearness);
/* Marks a line beyond which the patch may not go on. */
void detent__patch_border(dt_screen_patch *patch, detent_vec2 from, detent_vec2 to);
/* With `whole`, the patch is all there is of its surface, so the cells on its border count as searched. False
 * if it hides nothing new. */
bool detent__patch_commit(const dt_screen_patch *patch, bool whole, dt_depth_buffer *buffer);

/* The cell that a coordinate is in, or else the nearest one. */
static inline int dt_cell_at(double coordinate) {
    return (int)dt_clamp(coordinate, 0, DT_CELLS - 1);
}

#endif
