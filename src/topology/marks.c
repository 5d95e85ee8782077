/*
 * The listed centres, in a digital search tree. A mark goes down by the halves that hold its centre and stays
 * at the first free place, so threads add to it with one swap and nothing ever moves.
 */
#include "topology/survey.h"

/* Below this, marks in one place are told apart by the bits of their names. */
#define SPATIAL_LEVELS 45u
#define WIDEST_SPREAD 16.0

static detent_box half_of(detent_box box, unsigned level, unsigned side) {
    if (level >= SPATIAL_LEVELS) {
        return box;
    }
    int axis = dt_largest_axis(dt_sub(box.max, box.min));
    double middle = dt_component(dt_box_center(box), axis);
    if (side) {
        return (detent_box){dt_with_component(box.min, axis, middle), box.max};
    }
    return (detent_box){box.min, dt_with_component(box.max, axis, middle)};
}

static unsigned side_for(const dt_mark *mark, detent_box box, unsigned level) {
    if (level >= SPATIAL_LEVELS) {
        return (mark->half_edge ^ mark->other * 0x9e3779b1u) >> (level - SPATIAL_LEVELS) % 32 & 1;
    }
    int axis = dt_largest_axis(dt_sub(box.max, box.min));
    return dt_component(mark->center, axis) >= dt_component(dt_box_center(box), axis);
}

static double mesh_diagonal(const dt_mesh *mesh) {
    return 1e6 * mesh->weld;
}

void detent__marks_add(const dt_mesh *mesh, void **root, dt_mark *mark, double spread) {
    /* A centre outside the mesh's box is filed at the border, and reaches out from there. */
    detent_box box = mesh->tree.box;
    spread += dt_distance(mark->center, dt_box_nearest(box, mark->center));
    mark->spreads = 1;
    for (double bound = WIDEST_SPREAD / 2;
         mark->spreads < 1u << 31 && spread <= bound * mesh_diagonal(mesh);) {
        mark->spreads <<= 1;
        bound /= 2;
    }
    uint32_t own_spread = mark->spreads;
    void **place = root;
    for (unsigned level = 0; dt_load_pointer(place) || !dt_swap_pointer(place, NULL, mark); level++) {
        dt_mark *above = dt_load_pointer(place);
        if (above->half_edge == mark->half_edge && above->other == mark->other) {
            detent__release(mesh->tree.memory, mark, mark->bytes, 1);
            return;
        }
        if (!(dt_acquire_word(&above->spreads) & own_spread)) {
            dt_publish_bits(&above->spreads, own_spread);
        }
        unsigned side = side_for(mark, box, level);
        box = half_of(box, level, side);
        place = &above->children[side];
    }
}

void detent__marks_destroy(dt_memory *memory, dt_mark *root) {
    if (root) {
        detent__marks_destroy(memory, root->children[0]);
        detent__marks_destroy(memory, root->children[1]);
        detent__release(memory, root, root->bytes, 1);
    }
}

static double bound_of_marks(const dt_mesh *mesh, const dt_mark *mark, detent_box box, dt_mark_walk *walk) {
    if (!mark) {
        return HUGE_VAL;
    }
    double margin = mesh->weld;
    if (walk->rims) {
        margin += mesh_diagonal(mesh) * WIDEST_SPREAD / (1u << dt_lowest_bit(dt_load_word(&mark->spreads)));
    }
    detent_vec3 out = {margin, margin, margin};
    return walk->bound(walk, (detent_box){dt_sub(box.min, out), dt_add(box.max, out)});
}

static void walk_marks(const dt_mesh *mesh, const dt_mark *mark, detent_box box, unsigned level,
                       dt_mark_walk *walk) {
    walk->visit(walk, mark);
    const dt_mark *children[2] = {dt_load_pointer(&mark->children[0]), dt_load_pointer(&mark->children[1])};
    const detent_box halves[2] = {half_of(box, level, 0), half_of(box, level, 1)};
    const double bounds[2] = {bound_of_marks(mesh, children[0], halves[0], walk),
                              bound_of_marks(mesh, children[1], halves[1], walk)};
    for (unsigned i = 0, side = bounds[1] < bounds[0]; i < 2; i++, side = !side) {
        if (children[side] && bounds[side] <= *walk->limit) {
            walk_marks(mesh, children[side], halves[side], level + 1, walk);
        }
    }
}

void detent__marks_walk(const dt_mesh *mesh, dt_mark_kind kind, dt_mark_walk *walk) {
    const dt_survey *survey = dt_survey_if_any(mesh, kind);
    const dt_mark *root = survey ? dt_load_pointer(&survey->marks[kind]) : NULL;
    if (root) {
        walk_marks(mesh, root, mesh->tree.box, 0, walk);
    }
}
