/*
 * A cut is the part of a mesh's space that every face or arc with its centre in a prism must touch.
 *
 * Seen along the prism, it is a square and up to two walls. For faces the walls are two opposite sides of the
 * square, drawn on without end. With the square they part all else into convex pieces, and a face that keeps
 * to one of those has its centre there too. A loop that misses the prism goes round it, so for circles one
 * wall from the middle outward will do.
 */
#ifndef DT_CUT_H
#define DT_CUT_H

#include "topology/survey.h"

/* Each part of a cut is where some of eight half-spaces meet, and is named by their bits. */
enum {
    DT_CUT_SQUARE = 0x0f,
    DT_CUT_WALLS = 0xf0 /* Two walls of two bits each, or one of four. */
};

/* One that is all zero, but for its square among the parts, holds everything. */
typedef struct dt_survey_cut {
    unsigned parts;
    bool round; /* It is for arcs: of the square only the disc counts, and there is one wall at most. */
    dt_prism prism;
    float planes[8][4]; /* A half-space is where dot(plane, (x, y, z, 1)) is not positive. */
    float rows[4][8];   /* The same, transposed. */
} dt_survey_cut;

void detent__cut_lay(dt_survey_cut *cut, const dt_mesh *mesh, dt_survey_goal goal, const dt_prism *prism);

/* Beside the parts that a bundle is on: only its long edges are, and neither of its ends. */
#define DT_CUT_BETWEEN_ENDS 0x100u

/* Writes which of some parts each lane of a node is on. Returns the lanes that are on any. */
unsigned detent__cut_lanes(const dt_survey_cut *cut, unsigned parts, const void *link,
                           unsigned below[DT_LANES]);

bool detent__cut_disc_meets(const dt_survey_cut *cut, dt_corners corners);

DT_INLINE unsigned dt_used_lanes(const dt_boxes *boxes) {
    return dt_at_most4(dt_load4(boxes->rows[0]), dt_load4(boxes->rows[3])) |
           dt_at_most4(dt_load4(boxes->rows[0] + 4), dt_load4(boxes->rows[3] + 4)) << 4;
}

/* Of the bits of half-spaces that something reaches into, keeps those that make up a whole part. */
DT_INLINE unsigned dt_whole_parts(const dt_survey_cut *cut, unsigned reached) {
    unsigned pairs = reached & reached >> 1 & 0x55;
    unsigned fours = pairs & pairs >> 2 & 0x11;
    return cut->round ? fours * 15 : (fours & 1) * 15 | (pairs & 0x50) * 3;
}

/* The bits of those of four half-spaces, from `first` on, that a triangle reaches into. */
DT_INLINE unsigned dt_cut_reached(const dt_survey_cut *cut, int first, dt_corners corners) {
    dt_f4 least = dt_splat4(0);
    DT_UNROLL for (int k = 0; k < 3; k++) {
        float at[3];
        memcpy(at, corners.at[k], sizeof at);
        dt_f4 sum = dt_load4(cut->rows[3] + first);
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            sum = dt_add4(sum, dt_mul4(dt_load4(cut->rows[axis] + first), dt_splat4(at[axis])));
        }
        least = k > 0 ? dt_min4(least, sum) : sum;
    }
    return (dt_less4(dt_splat4(0), least) ^ 15) << first;
}

/* Whether a triangle is on any of some parts. */
DT_INLINE bool dt_cut_meets(const dt_survey_cut *cut, unsigned parts, dt_corners corners) {
    unsigned reached = parts & DT_CUT_SQUARE ? dt_cut_reached(cut, 0, corners) : 0;
    reached |= parts & DT_CUT_WALLS ? dt_cut_reached(cut, 4, corners) : 0;
    parts &= dt_whole_parts(cut, reached);
    return parts == DT_CUT_SQUARE && cut->round ? detent__cut_disc_meets(cut, corners) : parts != 0;
}

#endif
