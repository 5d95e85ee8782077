/* Guides in 3D: gathers the selection's neighbours in the active grid's frame, for the guide solver. */
#include "base/exact.h"
#include "solve/landing.h"

enum {
    DT_GUIDE_NEIGHBORS = 48,
    DT_GUIDE_RANGE = 6 /* How far neighbours count, in lengths of the selection. */
};

/* The nearest neighbours, sorted, so that the order in which the tree reports them does not matter. */
typedef struct dt_neighborhood {
    detent_box moving;
    size_t count;
    dt_guide_box boxes[DT_GUIDE_NEIGHBORS];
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

static double keep_neighbor(void *user, detent_object object, detent_box range, double square) {
    dt_neighborhood *near_ones = user;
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
    return near_ones->count == DT_GUIDE_NEIGHBORS ? near_ones->ranks[DT_GUIDE_NEIGHBORS - 1].distance
                                                  : HUGE_VAL;
}

static void gather_neighbors(const detent_context *context, const dt_affine *axes, double reach,
                             dt_neighborhood *near_ones) {
    detent_vec3 size = dt_sub(near_ones->moving.max, near_ones->moving.min);
    double length = dt_component(size, dt_largest_axis(size));
    length = length > 0 ? length : 4 * reach;
    dt_selector others = detent__selection_targets(&context->drag.selection, false);
    near_ones->count = 0;
    detent__shapes_neighbors(context->scene, context->scratch, &others, context->drag.setup.pivot, axes->axis,
                             near_ones->moving, DT_GUIDE_RANGE * length + reach, keep_neighbor, near_ones);
}

/* On an axis, only the grid's axis nearest to it has guides; in a plane, all but the one nearest its normal.
 */
static void limit_reach(const detent_context *context, const dt_grid *grid, double pixels, double reach[3]) {
    const dt_drag *drag = &context->drag;
    bool on_axis = dt_drag_freedom(drag) == 1;
    int special = dt_grid_axis_along(grid, on_axis ? dt_drag_direction(drag) : detent__move_plane(context));
    for (int axis = 0; axis < 3; axis++) {
        reach[axis] = (axis == special) == on_axis ? pixels : 0;
    }
}

/* The translation that follows the guides where there are any, and the outcome so far on the other axes. */
static detent_vec3 guided_shift(const dt_drag *drag, const dt_grid *grid, const dt_guide_answer *answer) {
    detent_vec3 raw = dt_affine_pull(&grid->frame, drag->now.raw);
    detent_vec3 local = dt_affine_pull(&grid->frame, dt_sub(drag->now.total.to, drag->now.total.from));
    for (int axis = 0; axis < 3; axis++) {
        if (answer->snapped[axis]) {
            local = dt_with_component(local, axis, dt_component(raw, axis) + answer->shift[axis]);
        }
    }
    detent_vec3 direction = dt_drag_direction(drag);
    if (dt_drag_freedom(drag) == 1) {
        int axis = dt_grid_axis_along(grid, direction);
        return dt_scale(direction, dt_component(local, axis) / dt_dot(direction, grid->frame.axis[axis]));
    }
    detent_vec3 shift = dt_affine_vector(&grid->frame, local);
    return dt_drag_freedom(drag) == 2 ? detent__grid_into_plane(grid, shift, dt_vec3(0, 0, 0), direction)
                                      : shift;
}

static void guide_point_to_world(const dt_affine *space, double point[3]) {
    detent_vec3 world = dt_affine_point(space, dt_vec3(point[0], point[1], point[2]));
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = dt_component(world, axis);
    }
}

static void keep_guide_lines(dt_drag *drag, dt_affine space, const dt_guide_answer *answer) {
    space.origin = drag->setup.pivot;
    drag->now.guide_count = answer->line_count;
    for (size_t i = 0; i < answer->line_count; i++) {
        drag->now.guides[i] = answer->lines[i];
        guide_point_to_world(&space, drag->now.guides[i].from);
        guide_point_to_world(&space, drag->now.guides[i].to);
    }
}

void detent__move_along_guides(detent_context *context) {
    dt_drag *drag = &context->drag;
    if (!context->scene) {
        return;
    }
    dt_grid grid = detent__context_grid(context);
    const dt_view *view = &drag->setup.view;
    double reach = context->settings.radius * view->ui_scale * dt_view_pixel_size(view, drag->now.aim_base);
    detent_box box = detent__drag_box(context, &grid.frame);
    dt_neighborhood near_ones;
    near_ones.moving = shifted_box(box, dt_affine_pull(&grid.frame, drag->now.raw));
    gather_neighbors(context, &grid.frame, reach, &near_ones);
    dt_guide_query query = {
        .moving = guide_box_of(near_ones.moving), .neighbours = near_ones.boxes, .count = near_ones.count};
    limit_reach(context, &grid, reach, query.reach);
    dt_guide_answer answer;
    if (!detent__guides_solve(&query, &answer)) {
        return;
    }
    detent_vec3 shift = detent__settle_decimal(guided_shift(drag, &grid, &answer), dt_length(drag->now.raw));
    drag->now.total = dt_total_shift(shift);
    drag->now.element = DETENT_ELEMENT_GUIDE;

    /* The grid may have moved the other axes, so the lines are asked for again where the box ends up. */
    query.moving = guide_box_of(shifted_box(box, dt_affine_pull(&grid.frame, shift)));
    for (int axis = 0; axis < 3; axis++) {
        query.reach[axis] *= 1e-6;
    }
    if (detent__guides_solve(&query, &answer)) {
        keep_guide_lines(drag, grid.frame, &answer);
    }
}
