/* What planes leave of a triangle. */
#ifndef DT_PIECE_H
#define DT_PIECE_H

#include "snap/view.h"

/* Each cut adds one corner at most: the near plane, four sides, a least depth and the view's clip planes. */
#define DT_PIECE_CORNERS (3 + 6 + DETENT_MAX_CLIP_PLANES)
/* The sides of a piece that are numbered from here on were made by a cut. The others are the triangle's
 * edges. */
#define DT_FIRST_CUT 3u

/* A convex polygon. Side k goes from corner k to the next. */
typedef struct dt_cut_piece {
    detent_vec3 at[DT_PIECE_CORNERS];
    uint8_t sides[DT_PIECE_CORNERS];
    int count;
} dt_cut_piece;

static inline void dt_piece_begin(dt_cut_piece *piece, const detent_vec3 at[3]) {
    for (uint8_t k = 0; k < 3; k++) {
        piece->at[k] = at[k];
        piece->sides[k] = k;
    }
    piece->count = 3;
}

/* Keeps the part where the plane is not negative. The side that this makes, if any, gets the number `side`. A
 * corner within `slack` of the plane counts as on it.
 */
void detent__piece_cut(dt_cut_piece *piece, dt_plane plane, double slack, unsigned side);

/* What a view's clip planes leave of a triangle in the world. Plane i makes the side DT_FIRST_CUT + i. */
void detent__piece_kept(dt_cut_piece *piece, const dt_view *view, const detent_vec3 at[3]);

/* Shortens a segment to what the clip planes leave. False if that has no length. */
bool detent__segment_kept(const dt_view *view, detent_vec3 ends[2]);

/* The point of what they leave of a triangle that is nearest to `point`. False if they leave nothing. */
bool detent__nearest_kept(const dt_view *view, const detent_vec3 at[3], detent_vec3 point,
                          detent_vec3 *nearest);

#endif
