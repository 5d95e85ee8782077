/* Surveys the triangles on a cut. */
#include "topology/cut.h"
#include "topology/spokes.h"

/* After so many cuts, a small mesh is surveyed whole. */
#define CUTS_BEFORE_WHOLE 16u

/* Beside the bits of a triangle's byte. */
#define FACE_KNOWN 0x100u

/* The lowest bits of an entry in the table of what is finished are a goal, or one of these. */
enum {
    WALLS_ENTRY = DT_FIND_CENTERS + 1,
    SCANNED_ENTRY
};

typedef struct cutter {
    dt_surveyor *surveyor;
    dt_survey_goal goal;
    unsigned needed;    /* The bits that a surveyed triangle has. */
    unsigned face_bits; /* Any of these says that its face is surveyed. */
    bool glances;       /* It passes over the convex quads that it can. */
    dt_survey_cut cut;
    void **finished;
    size_t quota; /* It surveys at most so many more triangles. */
    bool refines;
} cutter;

DT_INLINE bool may_cut_on(const cutter *c) {
    return c->quota > 0 && dt_may_go_on(c->surveyor);
}

/* Walls need not survey a convex quad: its centre is on it, where the square finds it. */
DT_INLINE bool is_only_on_walls(const cutter *c, unsigned parts) {
    return c->glances && !(parts & DT_CUT_SQUARE);
}

DT_INLINE bool is_surveyed(const cutter *c, unsigned parts, uint32_t triangle) {
    unsigned state = dt_survey_state(c->surveyor->survey, triangle);
    unsigned face = is_only_on_walls(c, parts) ? state >> DT_FACE_SHIFT : state & c->face_bits;
    state |= (unsigned)(face != 0) * FACE_KNOWN;
    return (state & c->needed) == c->needed;
}

static void survey_triangle(const cutter *c, uint32_t triangle) {
    dt_surveyor *surveyor = c->surveyor;
    dt_survey_goal goal = c->goal;
    if (goal == DT_FIND_RIMS) {
        /* The last edge of an open arc is not in its chain, but ends at a vertex that is. */
        detent__survey_corners(surveyor, triangle);
        return;
    }
    if (dt_marks_for(goal) == DT_FACE_MARKS &&
        !(dt_survey_state(surveyor->survey, triangle) & c->face_bits)) {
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

/*
 * A convex quad has its centre at least a third of the way from each side to the corner opposite. So each
 * centre that is on one of its triangles is between that triangle's own and the middle third of the diagonal.
 */
static bool is_needless_quad(const cutter *c, unsigned parts, uint32_t triangle, dt_corners corners) {
    if (!dt_quad_of(dt_survey_state(c->surveyor->survey, triangle))) {
        detent__glance_at_face(c->surveyor, triangle);
    }
    unsigned quad = dt_quad_of(dt_survey_state(c->surveyor->survey, triangle));
    if (!quad || !(parts & DT_CUT_SQUARE)) {
        return quad != 0;
    }
    dt_f4 thirds[3];
    for (unsigned i = 0; i < 3; i++) {
        thirds[i] = dt_mul4(dt_load3(corners.at[(quad - 1 + i) % 3]), dt_splat4(1.0f / 3));
    }
    float at[3][4];
    for (unsigned i = 0; i < 3; i++) {
        dt_store4(at[i], dt_add4(dt_add4(thirds[0], thirds[1]), thirds[i]));
        corners.at[i] = (const unsigned char *)at[i];
    }
    return !dt_cut_meets(&c->cut, DT_CUT_SQUARE, corners);
}

/* This and the functions below return whether all that they were given is surveyed now. */
DT_INLINE bool survey_if_cut(cutter *c, unsigned parts, uint32_t triangle, dt_corners corners) {
    if (!dt_cut_meets(&c->cut, parts, corners) || !may_cut_on(c)) {
        return false;
    }
    if (is_surveyed(c, parts, triangle)) {
        return true;
    }
    if (c->glances && is_needless_quad(c, parts, triangle, corners)) {
        return is_only_on_walls(c, parts);
    }
    c->quota--;
    survey_triangle(c, triangle);
    c->surveyor->lookup.budget -= DT_COST_OF_STEP;
    return dt_may_go_on(c->surveyor);
}

/* The lanes of a leaf that are not surveyed. It asks for their indices, if they are needed. */
DT_INLINE unsigned open_lanes(const cutter *c, unsigned parts, const dt_leaf *leaf) {
    unsigned open = 0;
    DT_UNROLL for (int lane = 0; lane < DT_LANES; lane++) {
        open |= (unsigned)!is_surveyed(c, parts, leaf->triangles[lane]) << lane;
    }
    open &= dt_leaf_lanes(leaf);
    for (unsigned lanes = leaf->first_vertex == UINT32_MAX ? open : 0; lanes; lanes &= lanes - 1) {
        dt_soup_prefetch_indices(&c->surveyor->lookup.mesh->tree.soup, leaf->triangles[dt_lowest_bit(lanes)]);
    }
    return open;
}

/* Goes through some leaves of one node. Their bytes, indices and positions may all be far apart, so each is
 * asked for a pass ahead. */
static bool cut_leaves(cutter *c, const unsigned parts[], const dt_leaf *const leaves[], unsigned count) {
    const dt_soup soup = c->surveyor->lookup.mesh->tree.soup;
    for (unsigned i = 0; i < count * DT_LANES; i++) {
        DT_PREFETCH(&c->surveyor->survey->states[leaves[i / DT_LANES]->triangles[i % DT_LANES] / 4]);
    }
    uint64_t open = 0;
    for (unsigned i = 0; i < count; i++) {
        open |= (uint64_t)open_lanes(c, parts[i], leaves[i]) << DT_LANES * i;
    }
    dt_corners corners[DT_LANES * DT_LANES];
    uint8_t places[DT_LANES * DT_LANES];
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned lanes = open >> DT_LANES * i & 0xff; lanes; lanes &= lanes - 1) {
            corners[found] = dt_leaf_corners(&soup, leaves[i], dt_lowest_bit(lanes));
            DT_PREFETCH(corners[found].at[0]);
            DT_PREFETCH(corners[found].at[2]);
            places[found++] = (uint8_t)(DT_LANES * i + (unsigned)dt_lowest_bit(lanes));
        }
    }
    bool all = true;
    for (unsigned k = 0; k < found; k++) {
        unsigned i = places[k] / DT_LANES;
        all &= survey_if_cut(c, parts[i], leaves[i]->triangles[places[k] % DT_LANES], corners[k]);
    }
    return all;
}

static bool cut_cell(cutter *c, unsigned parts, const dt_cell *cell) {
    const dt_soup soup = c->surveyor->lookup.mesh->tree.soup;
    bool all = true;
    for (uint32_t i = 0; i < cell->run_count; i++) {
        dt_cell_prefetch(&soup, cell, i);
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            if (!is_surveyed(c, parts, run.first)) {
                all &= survey_if_cut(c, parts, run.first, dt_soup_locate(&soup, run.first));
            }
        }
    }
    return all;
}

static bool cut_below(cutter *c, unsigned parts, void *const *from);

/* The table of what is finished keeps one entry in each slot. One that was pushed out is merely done again.
 */
static void **finished_slot(const cutter *c, const void *entry) {
    uint64_t mixed = (uint64_t)(uintptr_t)entry * 0x9e3779b97f4a7c15u >> 32;
    return &c->finished[mixed * dt_finished_slots(c->surveyor->lookup.mesh) >> 32];
}

static bool is_finished(const cutter *c, const void *entry) {
    return c->finished && dt_load_pointer(finished_slot(c, entry)) == entry;
}

static void note_finished(const cutter *c, void *entry) {
    if (c->finished) {
        void **slot = finished_slot(c, entry);
        dt_swap_pointer(slot, dt_load_pointer(slot), entry);
    }
}

/* The table remembers the answer, as one of two addresses within the node. */
static bool has_dead_end(const cutter *c, dt_bundle_node *node, unsigned lane, unsigned end) {
    bool dead = is_finished(c, &node->ends[2 + end][lane]);
    if (!dead && !is_finished(c, &node->ends[end][lane])) {
        dead = detent__is_dead_end(&c->surveyor->lookup, node, lane, end);
        note_finished(c, &node->ends[2 * dead + end][lane]);
    }
    return dead;
}

/* Whether the long edges of a bundle are of no use. A loop goes on at both their ends, and an arc at one. */
static bool is_in_no_arc(const cutter *c, dt_bundle_node *node, unsigned lane) {
    if (c->goal == DT_FIND_CIRCLES) {
        return has_dead_end(c, node, lane, 0) || has_dead_end(c, node, lane, 1);
    }
    return c->goal == DT_FIND_RIMS && has_dead_end(c, node, lane, 0) && has_dead_end(c, node, lane, 1);
}

static bool cut_node(cutter *c, unsigned parts, const void *link) {
    const dt_node *node = dt_link_target(link);
    unsigned below[DT_LANES];
    unsigned lanes = detent__cut_lanes(&c->cut, parts, link, below);
    for (unsigned left = lanes; left; left &= left - 1) {
        dt_prefetch_link(dt_load_pointer(&node->links[dt_lowest_bit(left)]));
    }
    bool all = lanes == dt_used_lanes(&node->boxes);
    const dt_leaf *leaves[DT_LANES];
    unsigned leaf_parts[DT_LANES];
    unsigned count = 0;
    for (; lanes && may_cut_on(c); lanes &= lanes - 1) {
        unsigned lane = (unsigned)dt_lowest_bit(lanes);
        unsigned own = below[lane] & ~DT_CUT_BETWEEN_ENDS;
        const void *child = dt_load_pointer(&node->links[lane]);
        all &= is_only_on_walls(c, own) == is_only_on_walls(c, parts);
        if (dt_link_kind(child) == DT_LINK_LEAF) {
            leaf_parts[count] = own;
            leaves[count++] = dt_link_target(child);
        } else {
            all &= !(below[lane] & DT_CUT_BETWEEN_ENDS && is_in_no_arc(c, dt_link_target(link), lane)) &&
                   cut_below(c, own, &node->links[lane]);
        }
    }
    return cut_leaves(c, leaf_parts, leaves, count) && all && !lanes;
}

static bool cut_below(cutter *c, unsigned parts, void *const *from) {
    void *link = dt_follow_to_cluster(&c->surveyor->lookup, from);
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        return cut_leaves(c, &parts, &(const dt_leaf *){dt_link_target(link)}, 1);
    }
    void *entry = dt_link(dt_link_target(link), is_only_on_walls(c, parts) ? WALLS_ENTRY : c->goal);
    if (is_finished(c, entry)) {
        return true;
    }
    bool is_cell = dt_link_kind(link) == DT_LINK_CELL;
    /* A cell is scanned by the first cut that meets it, which is quick, and refined by the second. */
    if (is_cell && c->refines && !is_finished(c, dt_link(dt_link_target(link), SCANNED_ENTRY))) {
        note_finished(c, dt_link(dt_link_target(link), SCANNED_ENTRY));
    } else if (is_cell && c->refines && dt_follow_and_pay(&c->surveyor->lookup, from) != link) {
        return cut_below(c, parts, from);
    }
    bool all = is_cell ? cut_cell(c, parts, dt_link_target(link)) : cut_node(c, parts, link);
    if (all) {
        note_finished(c, entry);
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

/* About how many a surveyor will get through. */
static double triangles_within(const dt_surveyor *surveyor, size_t quota) {
    double most = dt_min((double)quota, surveyor->lookup.mesh->tree.soup.count);
    return dt_min(most, surveyor->lookup.budget / DT_COST_OF_TRIANGLE);
}

/* Takes a cutter that has its surveyor, its goal, its quota and its cut. */
static void run_cutter(cutter *c) {
    dt_mesh *mesh = c->surveyor->lookup.mesh;
    dt_survey *survey = c->surveyor->survey = detent__survey_of(mesh, dt_marks_for(c->goal));
    if (!survey) {
        c->surveyor->out_of_memory = true;
        return;
    }
    static const unsigned needed[] = {[DT_FIND_FACES] = FACE_KNOWN,
                                      [DT_FIND_CIRCLES] = DT_EDGES_TRACED,
                                      [DT_FIND_RIMS] = DT_CORNERS_TRACED,
                                      [DT_FIND_RUNS] = DT_EDGES_TRACED,
                                      [DT_FIND_CENTERS] = FACE_KNOWN | DT_EDGES_TRACED};
    c->needed = needed[c->goal];
    c->face_bits = (mesh->of_slivers ? 1u : 15u) << DT_FACE_SHIFT;
    c->glances = mesh->of_slivers && c->goal == DT_FIND_FACES && c->refines;
    bool in_one_go = !c->refines && triangles_within(c->surveyor, c->quota) == mesh->tree.soup.count;
    c->finished = in_one_go ? NULL : finished_nodes(mesh, survey);
    if (cut_below(c, c->cut.parts, &mesh->tree.root)) {
        unsigned more = c->goal == DT_FIND_CENTERS ? 1u << DT_ARC_MARKS : 0;
        dt_publish_bits(&survey->complete, 1u << dt_marks_for(c->goal) | more);
        if (dt_marks_for(c->goal) == DT_FACE_MARKS) {
            detent__drop_paused_face(mesh, survey);
        }
    }
}

void detent__survey_ahead(dt_surveyor *surveyor, dt_survey_goal goal, size_t quota) {
    /* All these triangles will be asked about, so chunks for them need not be earned first. */
    surveyor->lookup.savings = 2 * triangles_within(surveyor, quota);
    run_cutter(&(cutter){.surveyor = surveyor,
                         .goal = goal == DT_FIND_RIMS ? DT_FIND_CIRCLES : goal,
                         .cut.parts = DT_CUT_SQUARE,
                         .quota = quota < surveyor->lookup.mesh->tree.soup.count ? quota : SIZE_MAX});
}

void detent__survey_prism(dt_surveyor *surveyor, dt_survey_goal goal, const dt_prism *prism) {
    dt_mesh *mesh = surveyor->lookup.mesh;
    dt_survey *survey = detent__survey_of(mesh, dt_marks_for(goal));
    uint32_t count = mesh->tree.soup.count;
    if (survey && count <= DT_SMALL_MESH &&
        (count <= DT_WHOLE_AT_ONCE || dt_add_size(&survey->cuts, 1) > CUTS_BEFORE_WHOLE)) {
        detent__survey_ahead(surveyor, goal, SIZE_MAX);
        return;
    }
    cutter c = {.surveyor = surveyor, .goal = goal, .quota = SIZE_MAX, .refines = true};
    detent__cut_lay(&c.cut, mesh, goal, prism);
    run_cutter(&c);
}
