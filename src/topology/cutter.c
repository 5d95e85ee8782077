/* Surveys the triangles along a cut that every face or arc with its centre in a prism must cross. */
#include "geometry/bundle.h"
#include "topology/survey.h"

/* A cut refines this many small cells, and scans the others. So it is never slow, and gets quicker. */
#define CELLS_TO_REFINE 24u
/* It refines one more for so many triangles that it surveys, which take far longer than that. */
#define TRIANGLES_FOR_A_CELL 8u
/* After so many cuts, a small mesh is surveyed whole. */
#define CUTS_BEFORE_WHOLE 16u

/* Four half-spaces, each where x * rows[0] + y * rows[1] + z * rows[2] + rows[3] is not positive. */
typedef struct half_spaces {
    dt_f4 rows[4];
} half_spaces;

typedef struct cutter {
    dt_surveyor surveyor;
    dt_survey_goal goal;
    dt_prism prism;
    /* Seen along the prism, the cut is a square and a half-line, or a band and its middle line. A triangle is
     * on it if it reaches into all four half-spaces of either. */
    half_spaces wide, thin;
    bool has_thin;
    bool round; /* Of the square, only its disc counts. */
    void **finished;
    size_t budget;
    bool refines;
    unsigned to_refine;
} cutter;

DT_INLINE dt_f4 heights_of(const half_spaces *spaces, const unsigned char *position) {
    float at[3];
    memcpy(at, position, sizeof at);
    dt_f4 sum = spaces->rows[3];
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        sum = dt_add4(sum, dt_mul4(spaces->rows[axis], dt_splat4(at[axis])));
    }
    return sum;
}

DT_INLINE bool reaches_triangle(const half_spaces *spaces, dt_corners corners) {
    dt_f4 least = dt_min4(dt_min4(heights_of(spaces, corners.at[0]), heights_of(spaces, corners.at[1])),
                          heights_of(spaces, corners.at[2]));
    return !dt_less4(dt_splat4(0), least);
}

DT_INLINE bool reaches_lane(const half_spaces *spaces, const dt_boxes *boxes, unsigned lane) {
    dt_f4 least = spaces->rows[3];
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        least = dt_add4(least, dt_min4(dt_mul4(spaces->rows[axis], dt_splat4(boxes->rows[axis][lane])),
                                       dt_mul4(spaces->rows[axis], dt_splat4(boxes->rows[3 + axis][lane]))));
    }
    return !dt_less4(dt_splat4(0), least);
}

static detent_vec2 seen_along(const dt_prism *prism, detent_vec3 point) {
    return dt_vec2(dt_dot(prism->axes[0], point) + prism->offsets[0],
                   dt_dot(prism->axes[1], point) + prism->offsets[1]);
}

/* A slanting sliver reaches into all sides of the square from far off. This tries its own sides. */
static bool meets_disc(const cutter *c, const detent_vec3 at[3]) {
    detent_vec2 seen[3];
    double reach = 0;
    for (int k = 0; k < 3; k++) {
        seen[k] = seen_along(&c->prism, at[k]);
        reach = dt_max(reach, dt_dot(c->prism.flare, at[k]) + c->prism.flare_offset + c->prism.reach);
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

DT_INLINE bool cuts_triangle(const cutter *c, dt_corners corners) {
    if (c->has_thin && reaches_triangle(&c->thin, corners)) {
        return true;
    }
    detent_vec3 at[3];
    return reaches_triangle(&c->wide, corners) &&
           (!c->round || (dt_corners_read(corners, at) && meets_disc(c, at)));
}

DT_INLINE bool is_surveyed(const cutter *c, uint32_t triangle) {
    unsigned state = dt_survey_state(c->surveyor.survey, triangle);
    bool face = state >> DT_FACE_SHIFT != 0;
    bool edges = (state & DT_EDGES_TRACED) == DT_EDGES_TRACED;
    switch (c->goal) {
    case DT_FIND_FACES:
        return face;
    case DT_FIND_CENTERS:
        return face && edges;
    case DT_FIND_RIMS:
        return (state & DT_CORNERS_TRACED) != 0;
    default:
        return edges;
    }
}

static void survey_triangle(dt_surveyor *surveyor, dt_survey_goal goal, uint32_t triangle) {
    if (goal == DT_FIND_RIMS) {
        /* The last edge of an open arc is not in its chain, but ends at a vertex that is. */
        detent__survey_corners(surveyor, triangle);
        return;
    }
    if (dt_marks_for(goal) == DT_FACE_MARKS &&
        dt_survey_state(surveyor->survey, triangle) >> DT_FACE_SHIFT == 0) {
        detent__survey_face(surveyor, triangle);
    }
    for (uint32_t k = 0; k < 3 && goal != DT_FIND_FACES; k++) {
        if (goal == DT_FIND_RUNS) {
            detent__survey_run(surveyor, 3 * triangle + k);
        } else {
            detent__survey_edge(surveyor, 3 * triangle + k);
        }
    }
}

/* This and the functions below return whether all that they were given is surveyed now. */
DT_INLINE bool survey_if_cut(cutter *c, uint32_t triangle, dt_corners corners) {
    if (!cuts_triangle(c, corners) || c->budget == 0 || c->surveyor.out_of_memory) {
        return false;
    }
    c->budget--;
    c->to_refine += c->refines && c->budget % TRIANGLES_FOR_A_CELL == 0;
    survey_triangle(&c->surveyor, c->goal, triangle);
    return !c->surveyor.out_of_memory;
}

static bool cut_leaf(cutter *c, const dt_leaf *leaf) {
    const dt_soup *soup = &c->surveyor.lookup.mesh->tree.soup;
    bool all = true;
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        int lane = dt_lowest_bit(lanes);
        if (!is_surveyed(c, leaf->triangles[lane])) {
            all &= survey_if_cut(c, leaf->triangles[lane], dt_leaf_corners(soup, leaf, lane));
        }
    }
    return all;
}

static bool cut_cell(cutter *c, const dt_cell *cell) {
    const dt_soup soup = c->surveyor.lookup.mesh->tree.soup;
    bool all = true;
    for (uint32_t i = 0; i < cell->run_count; i++) {
        dt_cell_prefetch(&soup, cell, i);
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            if (!is_surveyed(c, run.first)) {
                all &= survey_if_cut(c, run.first, dt_soup_locate(&soup, run.first));
            }
        }
    }
    return all;
}

static bool cut_below(cutter *c, void *const *from);

/* Whether the cylinder around a lane's slivers keeps clear of the disc. */
static bool rod_misses_disc(const cutter *c, const dt_rods *rods, unsigned lane, detent_box box) {
    const dt_prism *prism = &c->prism;
    detent_vec3 point = {(double)rods->point[0][lane], (double)rods->point[1][lane],
                         (double)rods->point[2][lane]};
    detent_vec3 along = {(double)rods->along[0][lane], (double)rods->along[1][lane],
                         (double)rods->along[2][lane]};
    /* The plane through the prism's axis that runs beside the rod. */
    detent_vec2 heading = {dt_dot(prism->axes[0], along), dt_dot(prism->axes[1], along)};
    detent_vec3 normal = dt_sub(dt_scale(prism->axes[1], heading.x), dt_scale(prism->axes[0], heading.y));
    double reach = dt_dot(prism->flare, dt_box_center(box)) + dt_dot(dt_abs(prism->flare), dt_box_half(box)) +
                   prism->flare_offset + prism->reach;
    return fabs(dt_cross2(heading, seen_along(prism, point))) >
           reach * dt_length2(heading) + (double)rods->radius[lane] * dt_length(normal);
}

static bool cuts_lane(const cutter *c, const void *link, unsigned lane) {
    const dt_boxes *boxes = &((const dt_node *)dt_link_target(link))->boxes;
    if (c->has_thin && reaches_lane(&c->thin, boxes, lane)) {
        return true;
    }
    if (!reaches_lane(&c->wide, boxes, lane)) {
        return false;
    }
    const dt_rods *rods = c->round ? dt_link_rods(link) : NULL;
    return !rods || !rod_misses_disc(c, rods, lane, dt_bounds_box(dt_boxes_get(boxes, lane)));
}

static bool cut_node(cutter *c, const void *link) {
    const dt_node *node = dt_link_target(link);
    bool all = true;
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < DT_LANES; lane++) {
        const dt_boxes *boxes = &node->boxes;
        if (!(boxes->rows[0][lane] <= boxes->rows[3][lane])) {
            continue;
        }
        if (cuts_lane(c, link, lane)) {
            lanes |= 1u << lane;
            dt_prefetch_link(dt_load_pointer(&node->links[lane]));
        } else {
            all = false;
        }
    }
    for (; lanes; lanes &= lanes - 1) {
        all &=
            c->budget > 0 && !c->surveyor.out_of_memory && cut_below(c, &node->links[dt_lowest_bit(lanes)]);
    }
    return all;
}

/* The table of what is finished keeps one link in each slot. One that was pushed out is merely walked again.
 */
static bool cut_below(cutter *c, void *const *from) {
    dt_mesh *mesh = c->surveyor.lookup.mesh;
    void *link = dt_follow_to_cluster(mesh, from);
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        return cut_leaf(c, dt_link_target(link));
    }
    void *entry = dt_link(dt_link_target(link), c->goal);
    uint64_t mixed = (uint64_t)(uintptr_t)entry * 0x9e3779b97f4a7c15u >> 32;
    void **slot = c->finished ? &c->finished[mixed * dt_finished_slots(mesh) >> 32] : NULL;
    void *held = slot ? dt_load_pointer(slot) : NULL;
    if (held == entry) {
        return true;
    }
    bool is_cell = dt_link_kind(link) == DT_LINK_CELL;
    if (is_cell && c->to_refine > 0) {
        c->to_refine--;
        dt_tree_follow(&mesh->tree, from);
        if (dt_load_pointer(from) != link) {
            return cut_below(c, from);
        }
    }
    bool all = is_cell ? cut_cell(c, dt_link_target(link)) : cut_node(c, link);
    if (all && slot) {
        dt_swap_pointer(slot, held, entry);
    }
    return all;
}

static void **finished_nodes(const dt_mesh *mesh, dt_survey *survey) {
    if (!dt_load_pointer(&survey->finished)) {
        void **made = DT_NEW(mesh->tree.memory, void *, dt_finished_slots(mesh));
        if (!dt_swap_pointer(&survey->finished, NULL, made)) {
            detent__release(mesh->tree.memory, made, dt_finished_slots(mesh), sizeof(void *));
        }
    }
    return dt_load_pointer(&survey->finished);
}

/* Takes a cutter that has its goal, its budget and its cut. */
static bool run_cutter(cutter *c, dt_mesh *mesh) {
    dt_survey *survey = detent__survey_of(mesh, dt_marks_for(c->goal));
    if (!survey) {
        return false;
    }
    c->surveyor = dt_surveyor_for(mesh, survey);
    bool in_one_go = c->budget == SIZE_MAX && !c->refines;
    c->finished = in_one_go ? NULL : finished_nodes(mesh, survey);
    if (cut_below(c, &mesh->tree.root)) {
        unsigned more = c->goal == DT_FIND_CENTERS ? 1u << DT_ARC_MARKS : 0;
        dt_publish_bits(&survey->complete, 1u << dt_marks_for(c->goal) | more);
    }
    return detent__surveyor_finish(&c->surveyor);
}

bool detent__survey_ahead(dt_mesh *mesh, dt_survey_goal goal, size_t budget) {
    cutter c = {.goal = goal == DT_FIND_RIMS ? DT_FIND_CIRCLES : goal,
                .budget = budget < mesh->tree.soup.count ? budget : SIZE_MAX};
    return run_cutter(&c, mesh);
}

/* Sets one of four half-spaces to where dot(normal, p) + offset is at most zero, with room for rounding. */
static void set_half_space(half_spaces *spaces, int lane, const dt_mesh *mesh, detent_vec3 normal,
                           double offset) {
    double scale = dt_largest(normal) > 0 ? 1 / dt_length(normal) : 0;
    offset = offset * scale - dt_seam_gap(mesh) - 0x1p-20 * fabs(offset * scale);
    const double values[4] = {normal.x * scale, normal.y * scale, normal.z * scale,
                              dt_clamp(offset, -1e30, 1e30)};
    for (int row = 0; row < 4; row++) {
        float lanes[4];
        dt_store4(lanes, spaces->rows[row]);
        lanes[lane] = (float)values[row];
        spaces->rows[row] = dt_load4(lanes);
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

/*
 * A face with its centre in the prism has triangles on both sides of any plane through that centre, so it
 * crosses a band. A loop that misses the prism goes round it, and so crosses any half-line.
 */
static void lay_cut(cutter *c, const dt_mesh *mesh) {
    const dt_prism *prism = &c->prism;
    bool band = c->goal == DT_FIND_FACES;
    int out = shortest_way_out(mesh, prism, band);
    c->round = !band;
    /* The band has its middle line in it, unless the mesh reaches behind the viewer. */
    double narrowest = dt_dot(prism->flare, dt_box_center(mesh->tree.box)) + prism->flare_offset -
                       dt_dot(dt_abs(prism->flare), dt_box_half(mesh->tree.box));
    c->has_thin = band ? narrowest < 0 : c->goal == DT_FIND_CIRCLES;
    for (int side = 0; side < 4; side++) {
        double sign = side % 2 ? -1 : 1;
        detent_vec3 normal = dt_scale(prism->axes[side / 2], sign);
        double offset = sign * prism->offsets[side / 2] - prism->reach;
        bool across = side / 2 != out / 2;
        if (across || !band) {
            set_half_space(&c->wide, side, mesh, dt_sub(normal, prism->flare), offset - prism->flare_offset);
        }
        if (across || (!band && side != out)) {
            set_half_space(&c->thin, side, mesh, normal, offset);
        }
    }
}

bool detent__survey_prism(dt_mesh *mesh, dt_survey_goal goal, const dt_prism *prism) {
    dt_survey *survey = detent__survey_of(mesh, dt_marks_for(goal));
    uint32_t count = mesh->tree.soup.count;
    if (survey && count <= DT_SMALL_MESH &&
        (count <= DT_WHOLE_AT_ONCE || dt_add_size(&survey->cuts, 1) > CUTS_BEFORE_WHOLE)) {
        return detent__survey_ahead(mesh, goal, SIZE_MAX);
    }
    cutter c = {
        .goal = goal, .prism = *prism, .budget = SIZE_MAX, .refines = true, .to_refine = CELLS_TO_REFINE};
    lay_cut(&c, mesh);
    for (int i = 0; i < 2; i++) {
        c.prism.reach += dt_seam_gap(mesh) * dt_length(prism->axes[i]) + 0x1p-40 * fabs(prism->offsets[i]);
    }
    c.prism.reach += dt_seam_gap(mesh) * dt_length(prism->flare);
    return run_cutter(&c, mesh);
}
