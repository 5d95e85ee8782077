/* Surveys the triangles along a cut that every face or arc with its centre in a prism must cross. */
#include "topology/survey.h"

typedef struct cutter {
    dt_surveyor surveyor;
    dt_survey_goal goal;
    dt_prism prism;
    double slack[2];
    void **finished;
} cutter;

/* The range of the prism's two coordinates over something. */
typedef struct prism_span {
    double low[2], high[2];
} prism_span;

/* Seen along the prism it is a disc, and the cut is made of that disc and of a band or a half-line. */
static bool is_cut(const cutter *c, const prism_span *span) {
    double gaps[2];
    for (int i = 0; i < 2; i++) {
        gaps[i] = dt_max(dt_max(span->low[i], -span->high[i]) - c->slack[i], 0);
    }
    if (gaps[0] * gaps[0] + gaps[1] * gaps[1] <= c->prism.reach * c->prism.reach) {
        return true;
    }
    switch (c->goal) {
    case DT_FIND_FACES:
        return gaps[0] <= c->prism.reach;
    case DT_FIND_CIRCLES: /* A loop that misses the disc goes round it, and so crosses any half-line. */
        return gaps[0] == 0 && span->high[1] >= 0;
    default:
        return false;
    }
}

static bool cuts_box(const cutter *c, detent_box box) {
    detent_vec3 slope = c->prism.least_slope;
    if (c->goal == DT_FIND_MEETINGS &&
        dt_distance(box.min, box.max) <
            dt_dot(slope, dt_box_center(box)) - dt_dot(dt_abs(slope), dt_box_half(box)) + c->prism.least) {
        return false;
    }
    prism_span span;
    for (int i = 0; i < 2; i++) {
        double middle = dt_dot(c->prism.axes[i], dt_box_center(box)) + c->prism.offsets[i];
        double spread = dt_dot(dt_abs(c->prism.axes[i]), dt_box_half(box));
        span.low[i] = middle - spread;
        span.high[i] = middle + spread;
    }
    return is_cut(c, &span);
}

static bool cuts_triangle(const cutter *c, dt_corners corners) {
    const detent_vec3 at[3] = {dt_read_position(corners.at[0]), dt_read_position(corners.at[1]),
                               dt_read_position(corners.at[2])};
    if (c->goal == DT_FIND_MEETINGS && !cuts_box(c, dt_triangle_box(at))) {
        return false;
    }
    prism_span span;
    for (int i = 0; i < 2; i++) {
        detent_vec3 axis = c->prism.axes[i];
        const double values[3] = {dt_dot(axis, at[0]), dt_dot(axis, at[1]), dt_dot(axis, at[2])};
        span.low[i] = dt_min(dt_min(values[0], values[1]), values[2]) + c->prism.offsets[i];
        span.high[i] = dt_max(dt_max(values[0], values[1]), values[2]) + c->prism.offsets[i];
    }
    return is_cut(c, &span);
}

static bool is_surveyed(const cutter *c, uint32_t triangle) {
    unsigned state = dt_survey_state(c->surveyor.survey, triangle);
    if (c->goal == DT_FIND_FACES) {
        return state >> DT_FACE_SHIFT != 0;
    }
    return c->goal != DT_FIND_RIMS ? (state & DT_EDGES_TRACED) == DT_EDGES_TRACED
                                   : (state & DT_CORNERS_TRACED) != 0;
}

/* With the stars at hand, the rest is done in order when the surveyor finishes. */
static bool cutter_goes_on(const cutter *c) {
    return !c->surveyor.out_of_memory && !c->surveyor.lookup.stars.welded;
}

static void survey_on_cut(cutter *c, uint32_t triangle) {
    if (c->goal != DT_FIND_RIMS) {
        detent__survey_triangle(&c->surveyor, dt_marks_for(c->goal), triangle);
    } else {
        /* The last edge of an open arc is not in its chain, but ends at a vertex that is. */
        detent__survey_corners(&c->surveyor, triangle);
    }
    detent__surveyor_watch_waste(&c->surveyor);
}

/* Each returns whether all below is surveyed now. */
static bool cut_leaf(cutter *c, const dt_leaf *leaf) {
    const dt_soup *soup = &c->surveyor.lookup.mesh->tree.soup;
    bool all = true;
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        uint32_t triangle = leaf->triangles[dt_lowest_bit(lanes)];
        if (is_surveyed(c, triangle)) {
            continue;
        }
        if (cutter_goes_on(c) && cuts_triangle(c, dt_leaf_corners(soup, leaf, dt_lowest_bit(lanes)))) {
            survey_on_cut(c, triangle);
        } else {
            all = false;
        }
    }
    return all && !c->surveyor.out_of_memory;
}

static bool cut_below(cutter *c, void *const *from);

/* The table keeps one node in each slot. One that was pushed out is merely walked again. */
static bool cut_node(cutter *c, const dt_node *node) {
    void *entry = dt_link(node, c->goal);
    uint64_t mixed = (uint64_t)(uintptr_t)entry * 0x9e3779b97f4a7c15u >> 32;
    void **slot = &c->finished[mixed * dt_finished_slots(c->surveyor.lookup.mesh) >> 32];
    void *held = dt_load_pointer(slot);
    if (held == entry) {
        return true;
    }
    bool all = true;
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < DT_LANES; lane++) {
        detent_box box = dt_bounds_box(dt_boxes_get(&node->boxes, lane));
        if (!dt_box_is_empty(box) && cuts_box(c, box)) {
            lanes |= 1u << lane;
            dt_prefetch_link(dt_load_pointer(&node->links[lane]));
        } else {
            all &= dt_box_is_empty(box);
        }
    }
    for (; lanes; lanes &= lanes - 1) {
        all &= cutter_goes_on(c) && cut_below(c, &node->links[dt_lowest_bit(lanes)]);
    }
    if (all) {
        dt_swap_pointer(slot, held, entry);
    }
    return all;
}

static bool cut_below(cutter *c, void *const *from) {
    void *link = dt_tree_follow(&c->surveyor.lookup.mesh->tree, from);
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        return cut_leaf(c, dt_link_target(link));
    }
    if (dt_link_kind(link) != DT_LINK_CELL) {
        return cut_node(c, dt_link_target(link));
    }
    bool all = true;
    for (dt_scan scan = {0}; detent__cell_scan(dt_link_target(link), &scan);) {
        all &= cut_leaf(c, &scan.leaf);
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

bool detent__survey_prism(dt_mesh *mesh, dt_survey_goal goal, const dt_prism *prism) {
    /* Among long slivers every cut takes a good share of the mesh. One wait is better than many. */
    bool small = mesh->tree.soup.count <= (goal == DT_FIND_ARCS ? DT_SMALL_MESH : DT_WHOLE_AT_ONCE);
    if ((small && goal != DT_FIND_MEETINGS) || (mesh->of_slivers && goal < DT_FIND_RUNS)) {
        return detent__survey_ahead(mesh, 1u << dt_marks_for(goal), SIZE_MAX);
    }
    /* Runs and meetings may be as many as edges, so a large mesh is never surveyed whole for them. */
    cutter c = {{.lookup.mesh = mesh,
                 .survey = detent__survey_of(mesh, dt_marks_for(goal)),
                 .rationed = goal >= DT_FIND_RUNS},
                goal,
                *prism,
                {0, 0},
                NULL};
    c.finished = c.surveyor.survey ? finished_nodes(mesh, c.surveyor.survey) : NULL;
    if (!c.finished) {
        return false;
    }
    /* Welded corners may be a little apart, and so may the triangles at a T-junction. */
    double gap = 4 * mesh->weld + 0x1p-20 * mesh->tree.magnitude;
    for (int i = 0; i < 2; i++) {
        double length = dt_length(prism->axes[i]);
        c.slack[i] = gap * length + 0x1p-40 * fabs(prism->offsets[i]);
    }
    if (goal == DT_FIND_ARCS) {
        c.goal = DT_FIND_CIRCLES;
        cut_below(&c, &mesh->tree.root);
        c.goal = DT_FIND_RIMS;
    }
    cut_below(&c, &mesh->tree.root);
    return detent__surveyor_finish(&c.surveyor, dt_marks_for(goal));
}
