#include "probe/piece.h"

#include "geometry/nearest.h"

#include <string.h>

/* Rounding can bend a piece enough to be cut in more places than two. What then does not fit is as thin. */
static void add_corner(dt_cut_piece *piece, detent_vec3 at, unsigned side) {
    if (piece->count < DT_PIECE_CORNERS) {
        piece->at[piece->count] = at;
        piece->sides[piece->count++] = (uint8_t)side;
    }
}

void detent__piece_cut(dt_cut_piece *piece, dt_plane plane, double slack, unsigned side) {
    double heights[DT_PIECE_CORNERS];
    bool whole = true;
    for (int k = 0; k < piece->count; k++) {
        heights[k] = dt_plane_at(plane, piece->at[k]);
        heights[k] = fabs(heights[k]) <= slack ? 0 : heights[k];
        whole &= heights[k] >= 0;
    }
    if (whole) {
        return;
    }
    dt_cut_piece left;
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

/* A point on a clip plane that lies across an axis gets exactly that plane's coordinate. */
static detent_vec3 settled_on(dt_plane clip, detent_vec3 point) {
    int axis = dt_largest_axis(clip.normal);
    if (dt_largest(dt_with_component(clip.normal, axis, 0)) > 0) {
        return point;
    }
    return dt_with_component(point, axis, 0 - clip.offset * dt_component(clip.normal, axis));
}

static void settle_corners(dt_cut_piece *piece, dt_plane clip, unsigned side) {
    for (int k = 0, before = piece->count - 1; k < piece->count; before = k++) {
        if (piece->sides[k] == side || piece->sides[before] == side) {
            piece->at[k] = settled_on(clip, piece->at[k]);
        }
    }
}

void detent__piece_kept(dt_cut_piece *piece, const dt_view *view, const detent_vec3 at[3]) {
    /* The slack is the same for all triangles at a corner, and within that of a point. */
    dt_piece_begin(piece, at);
    for (int i = 0; i < view->clip_count; i++) {
        detent__piece_cut(piece, view->clips[i], dt_clip_slack(view, i, 0), DT_FIRST_CUT + (unsigned)i);
        settle_corners(piece, view->clips[i], DT_FIRST_CUT + (unsigned)i);
    }
}

bool detent__segment_kept(const dt_view *view, detent_vec3 ends[2]) {
    for (int i = 0; i < view->clip_count; i++) {
        double heights[2] = {dt_plane_at(view->clips[i], ends[0]), dt_plane_at(view->clips[i], ends[1])};
        int out = heights[1] < heights[0];
        double slack = dt_clip_slack(view, i, dt_largest(ends[out]));
        if (heights[out] >= -slack) {
            continue;
        }
        if (heights[!out] <= slack) {
            return false;
        }
        ends[out] = settled_on(
            view->clips[i], dt_lerp(ends[!out], ends[out], heights[!out] / (heights[!out] - heights[out])));
    }
    return true;
}

bool detent__nearest_kept(const dt_view *view, const detent_vec3 at[3], detent_vec3 point,
                          detent_vec3 *nearest) {
    dt_cut_piece piece;
    detent__piece_kept(&piece, view, at);
    double least = HUGE_VAL;
    for (int k = 2; k < piece.count; k++) {
        const detent_vec3 part[3] = {piece.at[0], piece.at[k - 1], piece.at[k]};
        detent_vec3 found = dt_nearest_on_triangle(part, point);
        if (dt_distance(found, point) < least) {
            least = dt_distance(found, point);
            *nearest = found;
        }
    }
    return least < HUGE_VAL;
}
