/* Guides in 3D: gathers the selection's neighbours in the active grid's frame, for the guide solver. */
#include "base/exact.h"
#include "solve/move.h"

enum {
    DT_GUIDE_RANGE = 6 /* How far neighbours count, in lengths of the selection. */
};

/* The nearest neighbours, sorted, so that the order in which the tree reports them does not matter. */
typedef struct dt_neighborhood {
    const dt_view *view;
    dt_affine frame; /* From the boxes' space to the world. */
    size_t count;
    dt_guide_box *boxes;
    struct dt_neighbor_rank {
        double distance;
        uint64_t id;
    } ranks[DT_GUIDE_NEIGHBORS];
} dt_neighborhood;

static dt_guide_box guide_box_of(detent_box box) {
    return (dt_guide_box){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

static detent_box shifted_box(detent_box box, detent_vec3 shift) {
    return (detent_box){dt_add(box.min, shift), dt_add(box.max, shift)};
}

static void rank_neighbor(dt_neighborhood *near_ones, detent_object object, detent_box range, double square) {
    struct dt_neighbor_rank rank = {square, object.id};
    size_t place = near_ones->count;
    near_ones->count += near_ones->count < DT_GUIDE_NEIGHBORS;
    for (; place > 0; place--) {
        struct dt_neighbor_rank other = near_ones->ranks[place - 1];
        if (other.distance < rank.distance || (other.distance == rank.distance && other.id < rank.id)) {
            break;
        }
        if (place < DT_GUIDE_NEIGHBORS) {
            near_ones->ranks[place] = other;
            near_ones->boxes[place] = near_ones->boxes[place - 1];
        }
    }
    if (place < DT_GUIDE_NEIGHBORS) {
        near_ones->ranks[place] = rank;
        near_ones->boxes[place] = guide_box_of(range);
    }
}

static double keep_neighbor(void *user, detent_object object, detent_box range, double square) {
    dt_neighborhood *near_ones = user;
    if (detent__view_cuts_box(near_ones->view, &near_ones->frame, range) != DT_CUT_AWAY) {
        rank_neighbor(near_ones, object, range, square);
    }
    return near_ones->count == DT_GUIDE_NEIGHBORS ? near_ones->ranks[DT_GUIDE_NEIGHBORS - 1].distance
                                                  : HUGE_VAL;
}

static dt_guide_query guides_among(const dt_query *query, const dt_affine *axes, detent_box box,
                                   dt_neighborhood *near_ones) {
    const dt_view *view = &query->setup->view;
    double reach = query->settings->radius * view->ui_scale * dt_view_pixel_size(view, query->aim.base);
    detent_vec3 size = dt_sub(box.max, box.min);
    double length = dt_component(size, dt_largest_axis(size));
    length = length > 0 ? length : 4 * reach;
    dt_selector others = dt_selection_targets(query->selection, false);
    near_ones->view = view;
    near_ones->frame = *axes;
    near_ones->frame.origin = query->setup->pivot;
    detent__shapes_neighbors(query->scene, query->scratch, &others, query->setup->pivot, axes->axis, box,
                             DT_GUIDE_RANGE * length + reach, keep_neighbor, near_ones);
    return (dt_guide_query){.moving = guide_box_of(box),
                            .neighbours = near_ones->boxes,
                            .count = near_ones->count,
                            .reach = {reach, reach, reach}};
}

dt_guide_query detent__guides_around(const dt_query *query, const dt_affine *axes, detent_box box,
                                     dt_guide_box *neighbors) {
    return guides_among(query, axes, box, &(dt_neighborhood){.boxes = neighbors});
}

/* On an axis, only the grid's axis nearest to it has guides; in a plane, all but the one nearest its normal.
 */
static void limit_reach(const dt_query *query, double reach[3]) {
    bool on_axis = query->constraint.freedom == 1;
    int special = dt_grid_axis_along(&query->grid, detent__move_direction(query));
    for (int axis = 0; axis < 3; axis++) {
        bool unseen =
            detent__move_hides_depth(query) &&
            dt_length(dt_cross(query->grid.frame.axis[axis], query->setup->view.forward)) < DT_PARALLEL;
        reach[axis] = (axis == special) == on_axis && !unseen ? reach[axis] : 0;
    }
}

/* The translation that follows the guides where there are any, and `below` on the other axes. */
static detent_vec3 guided_shift(const dt_query *query, const dt_total *below, const dt_guide_answer *answer) {
    const dt_grid *grid = &query->grid;
    detent_vec3 raw = dt_affine_pull(&grid->frame, query->raw.shift);
    detent_vec3 local = dt_affine_pull(&grid->frame, dt_total_translation(below));
    for (int axis = 0; axis < 3; axis++) {
        if (answer->snapped[axis]) {
            local = dt_with_component(local, axis, dt_component(raw, axis) + answer->shift[axis]);
        }
    }
    detent_vec3 direction = query->constraint.direction;
    if (query->constraint.freedom == 1) {
        int axis = dt_grid_axis_along(grid, direction);
        return dt_scale(direction, dt_component(local, axis) / dt_dot(direction, grid->frame.axis[axis]));
    }
    detent_vec3 shift = dt_affine_vector(&grid->frame, local);
    return query->constraint.freedom == 2 ? detent__grid_into_plane(grid, shift, dt_vec3(0, 0, 0), direction)
                                          : shift;
}

static void guide_point_to_world(const dt_affine *space, double point[3]) {
    detent_vec3 world = dt_affine_point(space, dt_vec3(point[0], point[1], point[2]));
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = dt_component(world, axis);
    }
}

void detent__guides_show(const dt_query *query, const dt_affine *axes, detent_box box, dt_guide_query *guides,
                         dt_proposal *proposal) {
    guides->moving = guide_box_of(box);
    for (int axis = 0; axis < 3; axis++) {
        guides->reach[axis] *= 1e-6;
    }
    dt_guide_answer answer;
    if (!detent__guides_solve(guides, &answer)) {
        return;
    }
    dt_affine space = *axes;
    space.origin = query->setup->pivot;
    proposal->guide_count = answer.line_count;
    for (size_t i = 0; i < answer.line_count; i++) {
        proposal->guides[i] = answer.lines[i];
        guide_point_to_world(&space, proposal->guides[i].from);
        guide_point_to_world(&space, proposal->guides[i].to);
    }
}

static detent_verdict move_along_guides(const dt_query *query, dt_proposal *proposal) {
    if (!query->scene) {
        return DT_REFUSED;
    }
    const dt_affine *axes = &query->grid.frame;
    detent_box box = detent__query_box(query, axes);
    dt_guide_box neighbors[DT_GUIDE_NEIGHBORS];
    dt_guide_query guides = detent__guides_around(
        query, axes, shifted_box(box, dt_affine_pull(axes, query->raw.shift)), neighbors);
    limit_reach(query, guides.reach);
    dt_guide_answer answer;
    if (!detent__guides_solve(&guides, &answer)) {
        return DT_REFUSED;
    }
    detent_vec3 shift =
        detent__settle_decimal(guided_shift(query, &proposal->total, &answer), dt_length(query->raw.shift));
    proposal->total = dt_total_shift(shift);
    proposal->element = DETENT_ELEMENT_GUIDE;
    detent__guides_show(query, axes, shifted_box(box, dt_affine_pull(axes, shift)), &guides, proposal);
    return DT_ACCEPTED;
}

typedef struct dt_guide_report {
    const dt_query *query;
    const dt_neighborhood *near_ones;
    detent_candidate_callback report;
    void *user;
} dt_guide_report;

static void report_guide(const dt_guide_report *to, const dt_guide_answer *answer, int axis, size_t neighbor,
                         detent_verdict verdict) {
    const dt_query *query = to->query;
    dt_affine space = query->grid.frame;
    space.origin = query->setup->pivot;
    const dt_guide_line *line = answer->lines;
    detent_vec3 middle = dt_lerp(dt_vec3(line->from[0], line->from[1], line->from[2]),
                                 dt_vec3(line->to[0], line->to[1], line->to[2]), 0.5);
    detent_object object = {to->near_ones->ranks[neighbor].id};
    detent_object_info info = DETENT_INIT(detent_object_info);
    (void)detent_object_get(query->scene, object, &info);
    detent_hit hit = DETENT_DESC(
        detent_hit, .element = DETENT_ELEMENT_GUIDE, .point = dt_affine_point(&space, middle),
        .normal = space.axis[axis], .object = object, .host_id = info.host_id, .instance = DETENT_NO_INDEX,
        .primitive = DETENT_NO_INDEX, .vertices = {DETENT_NO_INDEX, DETENT_NO_INDEX},
        .rotation = dt_quat_identity(),
        .distance = fabs(answer->shift[axis]) / dt_view_pixel_size(&query->setup->view, query->aim.base));
    to->report(to->user, &hit, verdict);
}

/* The best guide on the axis, and then what each other neighbour would offer if it were alone. */
static void explain_axis(const dt_guide_report *to, dt_guide_query guides, int axis, bool won) {
    guides.reach[(axis + 1) % 3] = guides.reach[(axis + 2) % 3] = 0;
    dt_guide_answer best, other;
    if (!detent__guides_solve(&guides, &best) || best.line_count == 0) {
        return;
    }
    report_guide(to, &best, axis, best.neighbour[axis], won ? DETENT_VERDICT_WON : DETENT_VERDICT_OUTRANKED);
    guides.count = 1;
    for (size_t i = 0; i < to->near_ones->count; i++) {
        guides.neighbours = &to->near_ones->boxes[i];
        if (i != best.neighbour[axis] && detent__guides_solve(&guides, &other) && other.line_count > 0) {
            report_guide(to, &other, axis, i, won ? DETENT_VERDICT_FARTHER : DETENT_VERDICT_OUTRANKED);
        }
    }
}

void detent__guides_explain(const dt_query *query, bool won, detent_candidate_callback report, void *user) {
    if (!query->scene || !(query->settings->elements & DETENT_ELEMENT_GUIDE) || query->aim.lost) {
        return;
    }
    const dt_affine *axes = &query->grid.frame;
    detent_box box = shifted_box(detent__query_box(query, axes), dt_affine_pull(axes, query->raw.shift));
    dt_guide_box boxes[DT_GUIDE_NEIGHBORS];
    dt_neighborhood near_ones = {.boxes = boxes};
    dt_guide_query guides = guides_among(query, axes, box, &near_ones);
    limit_reach(query, guides.reach);
    for (int axis = 0; axis < 3; axis++) {
        explain_axis(&(dt_guide_report){query, &near_ones, report, user}, guides, axis, won);
    }
}

const dt_source detent__guide_source = {.elements = DETENT_ELEMENT_GUIDE, .build_on = move_along_guides};
