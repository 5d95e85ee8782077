/* Surveys the triangles on a cut. */
#include "topology/cut.h"

/* A cut refines this many small cells, and scans the others. So it is never slow, and gets quicker. */
#define CELLS_TO_REFINE 24u
/* It refines one more for so many triangles that it surveys, which take far longer than that. */
#define TRIANGLES_FOR_A_CELL 8u
/* After so many cuts, a small mesh is surveyed whole. */
#define CUTS_BEFORE_WHOLE 16u

/* Beside the bits of a triangle's byte. */
#define FACE_KNOWN 0x100u

typedef struct cutter {
    dt_surveyor *surveyor;
    dt_survey_goal goal;
    unsigned needed; /* The bits that a surveyed triangle has. */
    dt_survey_cut cut;
    void **finished;
    size_t budget;
    bool refines;
    unsigned to_refine;
} cutter;

DT_INLINE bool is_surveyed(const cutter *c, uint32_t triangle) {
    unsigned state = dt_survey_state(c->surveyor->survey, triangle);
    state |= (unsigned)(state >> DT_FACE_SHIFT != 0) * FACE_KNOWN;
    return (state & c->needed) == c->needed;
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
DT_INLINE bool survey_if_cut(cutter *c, unsigned parts, uint32_t triangle, dt_corners corners) {
    if (!dt_cut_meets(&c->cut, parts, corners) || c->budget == 0 || c->surveyor->out_of_memory) {
        return false;
    }
    c->budget--;
    c->to_refine += c->refines && c->budget % TRIANGLES_FOR_A_CELL == 0;
    survey_triangle(c->surveyor, c->goal, triangle);
    return !c->surveyor->out_of_memory;
}

static bool cut_leaf(cutter *c, unsigned parts, const dt_leaf *leaf) {
    const dt_soup *soup = &c->surveyor->lookup.mesh->tree.soup;
    bool all = true;
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        int lane = dt_lowest_bit(lanes);
        if (!is_surveyed(c, leaf->triangles[lane])) {
            all &= survey_if_cut(c, parts, leaf->triangles[lane], dt_leaf_corners(soup, leaf, lane));
        }
    }
    return all;
}

static bool cut_cell(cutter *c, unsigned parts, const dt_cell *cell) {
    const dt_soup soup = c->surveyor->lookup.mesh->tree.soup;
    bool all = true;
    for (uint32_t i = 0; i < cell->run_count; i++) {
        dt_cell_prefetch(&soup, cell, i);
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            if (!is_surveyed(c, run.first)) {
                all &= survey_if_cut(c, parts, run.first, dt_soup_locate(&soup, run.first));
            }
        }
    }
    return all;
}

static bool cut_below(cutter *c, unsigned parts, void *const *from);

/* Asks for the bytes and the indices of the triangles right below a node, or else for their positions. */
DT_INLINE void prefetch_leaves(const cutter *c, const dt_node *node, unsigned lanes, bool positions) {
    const dt_soup *soup = &c->surveyor->lookup.mesh->tree.soup;
    for (; lanes; lanes &= lanes - 1) {
        const void *link = dt_load_pointer(&node->links[dt_lowest_bit(lanes)]);
        const dt_leaf *leaf = dt_link_target(link);
        for (int lane = 0; lane < DT_LANES && dt_link_kind(link) == DT_LINK_LEAF; lane++) {
            if (positions) {
                dt_corners corners = dt_leaf_corners(soup, leaf, lane);
                DT_PREFETCH(corners.at[0]);
                DT_PREFETCH(corners.at[2]);
            } else {
                DT_PREFETCH(&c->surveyor->survey->states[leaf->triangles[lane] / 4]);
                dt_soup_prefetch_indices(soup, leaf->triangles[lane]);
            }
        }
    }
}

static bool cut_node(cutter *c, unsigned parts, const void *link) {
    const dt_node *node = dt_link_target(link);
    unsigned below[DT_LANES];
    unsigned lanes = detent__cut_lanes(&c->cut, parts, link, below);
    for (unsigned left = lanes; left; left &= left - 1) {
        dt_prefetch_link(dt_load_pointer(&node->links[dt_lowest_bit(left)]));
    }
    prefetch_leaves(c, node, lanes, false);
    prefetch_leaves(c, node, lanes, true);
    bool all = lanes == dt_used_lanes(&node->boxes);
    for (; lanes; lanes &= lanes - 1) {
        int lane = dt_lowest_bit(lanes);
        all &= c->budget > 0 && !c->surveyor->out_of_memory && cut_below(c, below[lane], &node->links[lane]);
    }
    return all;
}

/* The table of what is finished keeps one link in each slot. One that was pushed out is merely walked again.
 */
static bool cut_below(cutter *c, unsigned parts, void *const *from) {
    dt_mesh *mesh = c->surveyor->lookup.mesh;
    void *link = dt_follow_to_cluster(mesh, from);
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        return cut_leaf(c, parts, dt_link_target(link));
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
            return cut_below(c, parts, from);
        }
    }
    bool all = is_cell ? cut_cell(c, parts, dt_link_target(link)) : cut_node(c, parts, link);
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

/* Takes a cutter that has its surveyor, its goal, its budget and its cut. */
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
    bool in_one_go = c->budget == SIZE_MAX && !c->refines;
    c->finished = in_one_go ? NULL : finished_nodes(mesh, survey);
    if (cut_below(c, c->cut.parts, &mesh->tree.root)) {
        unsigned more = c->goal == DT_FIND_CENTERS ? 1u << DT_ARC_MARKS : 0;
        dt_publish_bits(&survey->complete, 1u << dt_marks_for(c->goal) | more);
    }
}

bool detent__survey_ahead(dt_mesh *mesh, dt_survey_goal goal, size_t budget) {
    dt_surveyor surveyor = dt_surveyor_for(mesh, NULL);
    /* All these triangles will be asked about, so chunks for them need not be earned first. */
    surveyor.lookup.savings = 2 * dt_min((double)budget, mesh->tree.soup.count);
    run_cutter(&(cutter){.surveyor = &surveyor,
                         .goal = goal == DT_FIND_RIMS ? DT_FIND_CIRCLES : goal,
                         .cut.parts = DT_CUT_SQUARE,
                         .budget = budget < mesh->tree.soup.count ? budget : SIZE_MAX});
    return detent__surveyor_finish(&surveyor);
}

void detent__survey_prism(dt_surveyor *surveyor, dt_survey_goal goal, const dt_prism *prism) {
    dt_mesh *mesh = surveyor->lookup.mesh;
    dt_survey *survey = detent__survey_of(mesh, dt_marks_for(goal));
    uint32_t count = mesh->tree.soup.count;
    if (survey && count <= DT_SMALL_MESH &&
        (count <= DT_WHOLE_AT_ONCE || dt_add_size(&survey->cuts, 1) > CUTS_BEFORE_WHOLE)) {
        surveyor->out_of_memory |= !detent__survey_ahead(mesh, goal, SIZE_MAX);
        return;
    }
    cutter c = {.surveyor = surveyor,
                .goal = goal,
                .budget = SIZE_MAX,
                .refines = true,
                .to_refine = CELLS_TO_REFINE};
    detent__cut_lay(&c.cut, mesh, goal, prism);
    run_cutter(&c);
}
