/*
 * The listed centres, in a digital search tree. A mark goes down by the halves that hold its centre and stays
 * at the first free place, so threads add to it with one swap and nothing ever moves.
 */
#include "topology/survey.h"

/* Below this, marks in one place are told apart by the bits of their names. */
#define SPATIAL_LEVELS 45u

/* Each level halves one side of a cube. The bits of `place` say in which halves the mark is. */
static unsigned way_down(const dt_mark *mark, const uint32_t place[3], unsigned level) {
    return level < SPATIAL_LEVELS ? place[level % 3] >> (SPATIAL_LEVELS - 1 - level) / 3 & 1
                                  : mark->half_edge >> (level - SPATIAL_LEVELS) % 32 & 1;
}

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The maxima are kept negated, so a bound only ever falls. */
static void widen_bounds(dt_mark *above, const uint32_t bounds[6]) {
    for (int i = 0; i < 6; i++) {
        uint32_t held = dt_acquire_word(&above->bounds[i]);
        while (float_of(bounds[i]) < float_of(held) && !dt_swap_word(&above->bounds[i], held, bounds[i])) {
            held = dt_acquire_word(&above->bounds[i]);
        }
    }
}

void detent__marks_add(const dt_mesh *mesh, void **root, dt_mark *mark, detent_box box) {
    uint32_t place[3];
    uint32_t bounds[6];
    for (int axis = 0; axis < 3; axis++) {
        double share = dt_component(dt_sub(dt_box_center(box), mesh->tree.box.min), axis) /
                       dt_max(1e6 * mesh->weld, 1e-100);
        place[axis] = (uint32_t)(dt_clamp(share, 0, 1) * ((1u << SPATIAL_LEVELS / 3) - 1));
        float low = (float)(dt_component(box.min, axis) - dt_seam_gap(mesh));
        float high = -(float)(dt_component(box.max, axis) + dt_seam_gap(mesh));
        memcpy(&bounds[axis], &low, sizeof low);
        memcpy(&bounds[3 + axis], &high, sizeof high);
    }
    memcpy(mark->bounds, bounds, sizeof bounds);
    void **link = root;
    for (unsigned level = 0; dt_load_pointer(link) || !dt_swap_pointer(link, NULL, mark); level++) {
        dt_mark *above = dt_load_pointer(link);
        if (above->half_edge == mark->half_edge) {
            detent__release(mesh->tree.memory, mark, mark->bytes, 1);
            return;
        }
        widen_bounds(above, bounds);
        link = &above->children[way_down(mark, place, level)];
    }
}

void detent__marks_destroy(dt_memory *memory, dt_mark *root) {
    if (root) {
        detent__marks_destroy(memory, root->children[0]);
        detent__marks_destroy(memory, root->children[1]);
        detent__release(memory, root, root->bytes, 1);
    }
}

static double bound_of_marks(const dt_mark *mark, dt_mark_walk *walk) {
    if (!mark) {
        return HUGE_VAL;
    }
    double b[6];
    for (int i = 0; i < 6; i++) {
        b[i] = (double)float_of(dt_load_word(&mark->bounds[i]));
    }
    return walk->bound(walk, (detent_box){{b[0], b[1], b[2]}, {-b[3], -b[4], -b[5]}});
}

static void walk_marks(const dt_mark *mark, dt_mark_walk *walk) {
    const dt_mark *children[2] = {dt_load_pointer(&mark->children[0]), dt_load_pointer(&mark->children[1])};
    const double bounds[2] = {bound_of_marks(children[0], walk), bound_of_marks(children[1], walk)};
    for (unsigned i = 0, side = bounds[1] < bounds[0]; i < 2; i++, side = !side) {
        if (children[side] && bounds[side] <= *walk->limit) {
            walk_marks(children[side], walk);
        }
    }
    /* Last, since those near the root are seldom the nearest. */
    walk->visit(walk, mark);
}

void detent__marks_walk(const dt_mesh *mesh, dt_mark_kind kind, dt_mark_walk *walk) {
    const dt_survey *survey = dt_survey_if_any(mesh, kind);
    const dt_mark *root = survey ? dt_load_pointer(&survey->marks[kind]) : NULL;
    if (root) {
        walk_marks(root, walk);
    }
}
