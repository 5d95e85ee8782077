/*
 * A small conservative depth buffer over the search circle. What is deeper than a cell's depth is hidden for
 * certain, anywhere in that cell; of anything else the buffer says nothing, and a line of sight decides.
 * A cell on the border of a surface also knows which of its 8 by 8 dots that surface covers. So a pipe that
 * is two pixels wide hides what is behind it, and several hide together.
 *
 * Triangles too small to cover a dot cover it together, as a patch. A dot that the patch's border encloses,
 * and does not touch, lies wholly inside the patch.
 *
 * On the ground near the horizon, depth changes so much within a cell that nothing just under it counts as
 * hidden. So the dots of one such patch are kept apart, as the shade, and its plane says what is behind them.
 */
#ifndef DT_DEPTH_BUFFER_H
#define DT_DEPTH_BUFFER_H

#include "base/math.h"

/* Cells on a side. Positions are in cells too, so the aim is at half of this. A row of them fits one word. */
#define DT_CELLS 32
/* Dots on a cell's side. A cell's dots fit one word, with a byte for each row. */
#define DT_DOTS 8
/* What is drawn may be misplaced by half of this share of a cell. */
#define DT_CELL_MARGIN 0x1p-7
#define DT_COVERS 4

/* The surfaces that cover a part of one cell. */
typedef struct dt_covers {
    uint64_t dots[DT_COVERS];
    float depths[DT_COVERS];
} dt_covers;

typedef struct dt_depth_buffer {
    float depths[DT_CELLS][DT_CELLS];
    float searched[DT_CELLS][DT_CELLS]; /* Up to this depth, the cell has been searched for occluders. */
    uint32_t partial[DT_CELLS];         /* A bit for each cell whose `covers` are set. */
    dt_covers covers[DT_CELLS][DT_CELLS];
    uint32_t shade_cells; /* How many have some of the shade. */
    uint64_t shade[DT_CELLS][DT_CELLS];
} dt_depth_buffer;

/* The dots from `left` to `right` and from `top` to `bottom`, those included. */
typedef struct dt_dots {
    int left, right, top, bottom;
} dt_dots;

/*
 * Nearness is what changes linearly over a triangle on screen: the inverse of depth, or in an orthographic
 * view its negative.
 */
typedef struct dt_nearness {
    double at_zero, per_x, per_y;
    double least;
} dt_nearness;

typedef struct dt_screen_patch {
    /* In each row of dots, every crossing of the border flips the dots from there to the end of its cell.
     * Once it is committed, these are the dots inside. */
    uint64_t flips[DT_CELLS][DT_CELLS];
    uint64_t border[DT_CELLS][DT_CELLS];
    float nearness[DT_CELLS][DT_CELLS + 4]; /* The least in each cell. Rows are written four at a time. */
    /* No sliver is less near than this, in any cell. It slopes as the first one does along its length. */
    dt_nearness slivers;
    uint32_t rows;  /* A bit for each row of cells that the border passes. */
    uint32_t cells; /* How many it has dots of, once it is committed. */
} dt_screen_patch;

/* Nothing is hidden, but for the corners outside the circle, where nothing is wanted. */
void detent__depth_clear(dt_depth_buffer *buffer);

bool detent__depth_hides(const dt_depth_buffer *buffer, dt_dots dots, float depth);

/* Whether all the dots are in the shade, of a buffer that has a shade. */
bool detent__depth_shades(const dt_depth_buffer *buffer, dt_dots dots);

/*
 * Finds the position of a dot that does not hide a depth, near to the aim, and in a cell that has not been
 * searched that far. False if there is none.
 */
bool detent__depth_find_open(const dt_depth_buffer *buffer, dt_dots dots, float depth, detent_vec2 *position);

void detent__patch_begin(dt_screen_patch *patch);
/* Notes how near a polygon of the patch is, within its box. It is convex, and within a few cells of the
 * buffer. */
void detent__patch_fill(dt_screen_patch *patch, const detent_vec2 *corners, int count,
                        const dt_nearness *nearness);
/* The same for a polygon that fills little of its box, by the nearness of each corner. */
void detent__patch_fill_sliver(dt_screen_patch *patch, const detent_vec2 *corners, int count,
                               const double *nearness);
/*
 * Adds a side to the border. Every side of every polygon must be added, but for pairs that have the very same
 * ends. A side without length makes a hole.
 */
void detent__patch_border(dt_screen_patch *patch, detent_vec2 from, detent_vec2 to);
/* `margin` is added to every depth. False if the patch hides nothing new. */
bool detent__patch_commit(dt_screen_patch *patch, bool orthographic, double margin, dt_depth_buffer *buffer);
/* Makes a committed patch the shade, if it is larger than the last by a row of cells. Returns whether it did.
 */
bool detent__patch_cast_shade(const dt_screen_patch *patch, dt_depth_buffer *buffer);

/* The dot that a coordinate is in, or else the nearest one. */
static inline int dt_dot_at(double coordinate) {
    return (int)dt_clamp(coordinate * DT_DOTS, 0, DT_CELLS * DT_DOTS - 1);
}

#endif
