/* Where a cut lies, and what is on it. */
#include "topology/cut.h"

static detent_vec2 seen_along(const dt_prism *prism, detent_vec3 point) {
    return dt_vec2(dt_dot(prism->axes[0], point) + prism->offsets[0],
                   dt_dot(prism->axes[1], point) + prism->offsets[1]);
}

/* A slanting sliver reaches into all sides of the square from far off. This tries its own sides. */
bool detent__cut_disc_meets(const dt_survey_cut *cut, dt_corners corners) {
    detent_vec3 at[3];
    if (!dt_corners_read(corners, at)) {
        return false;
    }
    detent_vec2 seen[3];
    double reach = 0;
    for (int k = 0; k < 3; k++) {
        seen[k] = seen_along(&cut->prism, at[k]);
        reach = dt_max(reach, dt_dot(cut->prism.flare, at[k]) + cut->prism.flare_offset + cut->prism.reach);
    }
    for (int k = 0; k < 3; k++) {
        detent_vec2 side = dt_sub2(seen[(k + 1) % 3], seen[k]);
        double near = dt_cross2(side, seen[k]);
        double far = dt_cross2(side, seen[(k + 2) % 3]);
        if (near * far > 0 && dt_min(near * near, far * far) > reach * reach * dt_dot2(side, side)) {
            return false;
        }
    }
    return true;
}

/* Whether the cylinder around a lane's slivers keeps clear of the square, or of the disc. */
static bool rod_misses_square(const dt_survey_cut *cut, const dt_rods *rods, unsigned lane, detent_box box) {
    const dt_prism *prism = &cut->prism;
    detent_vec3 point = {(double)rods->point[0][lane], (double)rods->point[1][lane],
                         (double)rods->point[2][lane]};
    detent_vec3 along = dt_rod_along(rods, lane);
    /* The plane through the prism's axis that runs beside the rod. */
    detent_vec2 heading = {dt_dot(prism->axes[0], along), dt_dot(prism->axes[1], along)};
    detent_vec3 normal = dt_sub(dt_scale(prism->axes[1], heading.x), dt_scale(prism->axes[0], heading.y));
    double reach = dt_dot(prism->flare, dt_box_center(box)) + dt_dot(dt_abs(prism->flare), dt_box_half(box)) +
                   prism->flare_offset + prism->reach;
    double width = cut->round ? dt_length2(heading) : fabs(heading.x) + fabs(heading.y);
    return fabs(dt_cross2(heading, seen_along(prism, point))) >
           reach * width + (double)rods->radius[lane] * dt_length(normal);
}

/* A bit for each box that reaches into a half-space. */
DT_INLINE unsigned lanes_under(const dt_boxes *boxes, const float plane[4]) {
    unsigned above = 0;
    DT_UNROLL for (int half = 0; half < DT_LANES; half += 4) {
        dt_f4 least = dt_splat4(plane[3]);
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            const float *row = boxes->rows[plane[axis] < 0 ? 3 + axis : axis];
            least = dt_add4(least, dt_mul4(dt_splat4(plane[axis]), dt_load4(row + half)));
        }
        above |= dt_less4(dt_splat4(0), least) << half;
    }
    return ~above;
}

/* A byte for each box, with a bit for each of the half-spaces of some parts that it reaches into. */
static uint64_t half_spaces_reached(const dt_survey_cut *cut, unsigned parts, const dt_boxes *boxes) {
    unsigned used = dt_used_lanes(boxes);
    uint64_t reached = 0;
    for (; parts; parts &= parts - 1) {
        int i = dt_lowest_bit(parts);
        uint64_t lanes = lanes_under(boxes, cut->planes[i]) & used;
        reached |= (((lanes & 0x7f) * 0x2040810204081u & 0x101010101010101u) | lanes >> 7 << 56) << i;
    }
    return reached;
}

/* A bundle reaches only as far as its two ends do. */
static unsigned parts_of_bundle(const dt_survey_cut *cut, unsigned parts, const void *link, unsigned lane) {
    dt_boxes spots;
    detent__bundle_spots(dt_link_target(link), lane, false, &spots);
    uint64_t reached = half_spaces_reached(cut, parts, &spots);
    unsigned first = reached & 0xff;
    unsigned second = reached >> 8 & 0xff;
    parts = dt_whole_parts(cut, first | second);
    bool at_an_end = dt_whole_parts(cut, first) || dt_whole_parts(cut, second);
    return parts && !at_an_end ? parts | DT_CUT_BETWEEN_ENDS : parts;
}

unsigned detent__cut_lanes(const dt_survey_cut *cut, unsigned parts, const void *link,
                           unsigned below[DT_LANES]) {
    const dt_boxes *boxes = &((const dt_node *)dt_link_target(link))->boxes;
    uint64_t reached = half_spaces_reached(cut, parts, boxes);
    const dt_rods *rods = dt_link_rods(link);
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < DT_LANES; lane++) {
        below[lane] = dt_whole_parts(cut, reached >> 8 * lane & 0xff);
        if (rods && below[lane] & DT_CUT_SQUARE &&
            rod_misses_square(cut, rods, lane, dt_bounds_box(dt_boxes_get(boxes, lane)))) {
            below[lane] &= DT_CUT_WALLS;
        }
        if (rods && below[lane] && !dt_link_is_within_bundle(link) && dt_has_rod(rods, lane)) {
            below[lane] = parts_of_bundle(cut, below[lane], link, lane);
        }
        lanes |= (unsigned)(below[lane] != 0) << lane;
    }
    return lanes;
}

/* Sets one of the half-spaces to where dot(normal, p) + offset is at most zero, with room for rounding. */
static void set_half_space(dt_survey_cut *cut, int i, const dt_mesh *mesh, detent_vec3 normal,
                           double offset) {
    double scale = dt_largest(normal) > 0 ? 1 / dt_length(normal) : 0;
    offset = offset * scale - dt_seam_gap(mesh) - 0x1p-20 * fabs(offset * scale);
    const double values[4] = {normal.x * scale, normal.y * scale, normal.z * scale,
                              dt_clamp(offset, -1e30, 1e30)};
    for (int row = 0; row < 4; row++) {
        cut->rows[row][i] = cut->planes[i][row] = (float)values[row];
    }
}

/* Side 2i of a prism is toward its axis i, and the next is away from it. Gives the one on which the mesh ends
 * soonest; or, with `both`, one of the two that are best together. */
static int shortest_way_out(const dt_mesh *mesh, const dt_prism *prism, bool both) {
    int best = 0;
    double least = HUGE_VAL;
    for (int side = 0; side < 4; side++) {
        detent_vec3 axis = prism->axes[side / 2];
        double middle = dt_dot(axis, dt_box_center(mesh->tree.box)) + prism->offsets[side / 2];
        double way = dt_dot(dt_abs(axis), dt_box_half(mesh->tree.box)) + (both       ? 0
                                                                          : side % 2 ? -middle
                                                                                     : middle);
        if (way < least) {
            least = way;
            best = side;
        }
    }
    return best;
}

void detent__cut_lay(dt_survey_cut *cut, const dt_mesh *mesh, dt_survey_goal goal, const dt_prism *prism) {
    bool walled = goal == DT_FIND_FACES || goal == DT_FIND_CIRCLES;
    *cut = (dt_survey_cut){.parts = DT_CUT_SQUARE | (walled ? DT_CUT_WALLS : 0),
                           .round = goal != DT_FIND_FACES,
                           .prism = *prism};
    int out = shortest_way_out(mesh, prism, !cut->round);
    for (int i = 0; i < 4; i++) {
        int side = i ^ out ^ 2; /* The two beside the way out, then that one, and the one opposite. */
        double sign = side % 2 ? -1 : 1;
        detent_vec3 normal = dt_scale(prism->axes[side / 2], sign);
        double offset = sign * prism->offsets[side / 2] - prism->reach;
        detent_vec3 flared = dt_sub(normal, prism->flare);
        set_half_space(cut, i, mesh, flared, offset - prism->flare_offset);
        if (cut->round && side != out) {
            set_half_space(cut, 4 + i, mesh, normal, offset);
        } else if (!cut->round && i < 2) {
            set_half_space(cut, 4 + 2 * i, mesh, flared, offset - prism->flare_offset);
            set_half_space(cut, 5 + 2 * i, mesh, dt_negate(flared), prism->flare_offset - offset);
        }
    }
    for (int i = 0; i < 2; i++) {
        cut->prism.reach += dt_seam_gap(mesh) * dt_length(prism->axes[i]) + 0x1p-40 * fabs(prism->offsets[i]);
    }
    cut->prism.reach += dt_seam_gap(mesh) * dt_length(prism->flare);
}
