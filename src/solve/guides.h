/* The guide solver, shared by 2D widgets and 3D drags: how far to shift a box so that it lines up with its
 * neighbours or repeats a gap between them. It works in any one frame; 2D boxes are flat in the third axis.
 */
#ifndef DT_SOLVE_GUIDES_H
#define DT_SOLVE_GUIDES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct dt_guide_box {
    double lo[3], hi[3];
} dt_guide_box;

enum {
    DT_GUIDE_LOW = 1,
    DT_GUIDE_CENTER = 2,
    DT_GUIDE_HIGH = 4,
    DT_GUIDE_MAX_LINES = 18
};

typedef struct dt_guide_query {
    dt_guide_box moving; /* unsnapped */
    const dt_guide_box *neighbours;
    size_t count;
    const dt_guide_box *container; /* optional: offers its sides and centre, and no gaps */
    double reach[3];               /* the largest shift on each axis; 0 turns the axis off */
    unsigned only[3];              /* for a resize, the DT_GUIDE_* side that moves; 0 for the whole box */
} dt_guide_query;

typedef struct dt_guide_line {
    double from[3], to[3];
    bool gap; /* one of two equal gaps, not an alignment */
} dt_guide_line;

typedef struct dt_guide_answer {
    bool snapped[3];
    double shift[3];     /* 0 where not snapped */
    size_t neighbour[3]; /* which one decided; the query's count stands for the container */
    size_t line_count;
    dt_guide_line lines[DT_GUIDE_MAX_LINES]; /* where the box is after the shift */
} dt_guide_answer;

/* On each axis the smallest shift wins; among equal ones an alignment beats a gap and a nearer neighbour a
 * farther one. Linear in the neighbours, allocates nothing, and returns whether any axis snapped. */
bool detent__guides_solve(const dt_guide_query *query, dt_guide_answer *answer);

#endif
