#include "probe/piece.h"

#include <string.h>

/* Rounding can bend a piece enough to be cut in more places than two. What then does not fit is as thin. */
static void add_corner(dt_piece *piece, detent_vec3 at, unsigned side) {
    if (piece->count < DT_PIECE_CORNERS) {
        piece->at[piece->count] = at;
        piece->sides[piece->count++] = (uint8_t)side;
    }
}

void detent__piece_cut(dt_piece *piece, dt_plane plane, unsigned side) {
    double heights[DT_PIECE_CORNERS];
    bool whole = true;
    for (int k = 0; k < piece->count; k++) {
        heights[k] = dt_plane_at(plane, piece->at[k]);
        whole &= heights[k] >= 0;
    }
    if (whole) {
        return;
    }
    dt_piece left;
    left.count = 0;
    for (int k = 0; k < piece->count; k++) {
        int next = k + 1 < piece->count ? k + 1 : 0;
        bool kept = heights[k] >= 0;
        if (kept) {
            add_corner(&left, piece->at[k], piece->sides[k]);
        }
        if (kept != (heights[next] >= 0)) {
            /* From the end that is kept, so that both triangles at an edge get the same bits. */
            int in = kept ? k : next;
            int out = kept ? next : k;
            add_corner(&left,
                       dt_lerp(piece->at[in], piece->at[out], heights[in] / (heights[in] - heights[out])),
                       kept ? side : piece->sides[k]);
        }
    }
    memcpy(piece->at, left.at, (size_t)left.count * sizeof *left.at);
    memcpy(piece->sides, left.sides, sizeof left.sides);
    piece->count = left.count;
}
