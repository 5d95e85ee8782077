/* What planes leave of a triangle. */
#ifndef DT_PIECE_H
#define DT_PIECE_H

#include "snap/view.h"

/* Each cut adds one corner at most: the near plane, four sides, a least depth and eight of the host's. */
#define DT_PIECE_CORNERS 17
/* The sides of a piece that are numbered from here on were made by a cut. The others are the triangle's
 * edges. */
#define DT_FIRST_CUT 3u

/* A convex polygon. Side k goes from corner k to the next. */
typedef struct dt_piece {
    detent_vec3 at[DT_PIECE_CORNERS];
    uint8_t sides[DT_PIECE_CORNERS];
    int count;
} dt_piece;

static inline void dt_piece_begin(dt_piece *piece, const detent_vec3 at[3]) {
    for (uint8_t k = 0; k < 3; k++) {
        piece->at[k] = at[k];
        piece->sides[k] = k;
    }
    piece->count = 3;
}

/* Keeps the part where the plane is not negative. The side that this makes, if any, gets the number `side`.
 */
void detent__piece_cut(dt_piece *piece, dt_plane plane, unsigned side);

#endif
