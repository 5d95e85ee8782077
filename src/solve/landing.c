#include "solve/landing.h"

#include "base/exact.h"

dt_shape_span detent__drag_shapes(const detent_context *context, const dt_member *member) {
    const dt_selection *selection = &context->drag.selection;
    if (!member || selection->count == 1 || selection->shapes.count == 0) {
        return (dt_shape_span){context->scene, selection->shapes.items, selection->shapes.count};
    }
    return (dt_shape_span){context->scene, selection->shapes.items + member->first_shape,
                           member->shape_count};
}

detent_box detent__drag_box(detent_context *context, const dt_affine *axes) {
    dt_drag_cache *cache = &context->drag.cache;
    const detent_vec3 *known = cache->box_axes.axis;
    if (!dt_equal(known[0], axes->axis[0]) || !dt_equal(known[1], axes->axis[1])) {
        dt_shape_span shapes = detent__drag_shapes(context, NULL);
        detent_box box = detent__shapes_bounds(shapes, context->drag.setup.pivot, axes->axis);
        cache->box = dt_box_is_empty(box) ? (detent_box){{0, 0, 0}, {0, 0, 0}} : box;
        cache->box_axes = *axes;
    }
    return cache->box;
}

static detent_vec3 selection_center(detent_context *context) {
    dt_drag *drag = &context->drag;
    if (!drag->cache.has_center) {
        dt_affine world = dt_affine_identity();
        drag->cache.center = dt_add(drag->setup.pivot, dt_box_center(detent__drag_box(context, &world)));
        drag->cache.has_center = true;
    }
    return drag->cache.center;
}

detent_vec3 detent__base_fixed(detent_context *context) {
    const dt_drag *drag = &context->drag;
    if (drag->input.picked.element != DETENT_ELEMENT_NONE) {
        return drag->input.picked.point;
    }
    switch (context->settings.base) {
    case DT_BASE_CENTER:
        return selection_center(context);
    case DT_BASE_ACTIVE:
        return drag->selection.members[0].origin;
    case DT_BASE_POINTER:
        return drag->setup.grab.point;
    default:
        return drag->setup.pivot;
    }
}

static bool base_is_auto_or(const detent_context *context, int base) {
    return context->drag.input.picked.element == DETENT_ELEMENT_NONE &&
           (context->settings.base == base || context->settings.base == DT_BASE_AUTO);
}

bool detent__base_is_closest(const detent_context *context) {
    return base_is_auto_or(context, DT_BASE_CLOSEST);
}

bool detent__base_rests(const detent_context *context) {
    return base_is_auto_or(context, DT_BASE_CONTACT);
}

detent_vec3 detent__base_closest(const detent_context *context, detent_element element, detent_vec3 point) {
    dt_shape_span shapes = detent__drag_shapes(context, NULL);
    detent_vec3 base;
    bool found = element == DETENT_ELEMENT_BOUNDS ? detent__shapes_nearest_bounds_point(shapes, point, &base)
                                                  : detent__shapes_nearest_vertex(shapes, point, &base);
    return found ? base : context->drag.setup.pivot;
}

bool detent__may_land_on(const detent_context *context, const dt_member *member, detent_vec3 normal) {
    detent_vec3 up = dt_context_up(context);
    double slope = detent__atan2_degrees(dt_length(dt_cross(up, normal)), dt_dot(up, normal));
    return member->alignment == DETENT_ALIGN_WALL || slope <= context->settings.slope_limit + 1e-4;
}

static detent_quat alignment_turn(const detent_context *context, const dt_member *member,
                                  detent_vec3 normal) {
    int up_axis = context->settings.up_axis;
    detent_vec3 up = dt_axis(up_axis);
    detent_vec3 front = member->axes.axis[(up_axis + 1) % 3];
    if (member->alignment == DETENT_ALIGN_WALL) {
        bool has_heading =
            dt_length(dt_reject(normal, up)) >= DT_PARALLEL && dt_length(dt_reject(front, up)) >= DT_PARALLEL;
        return detent__quat_from_axis(up, has_heading ? dt_angle_about(up, front, normal) : 0);
    }
    bool stands = member->alignment == DETENT_ALIGN_STAND ||
                  (member->alignment == DETENT_ALIGN_DEFAULT && context->settings.align_to_target);
    return stands ? detent__shortest_arc(member->axes.axis[up_axis], normal, front) : dt_quat_identity();
}

dt_total detent__land_on_face(const detent_context *context, const dt_lander *lander, detent_vec3 point,
                              detent_vec3 normal) {
    normal = detent__normal_cleaned(normal);
    dt_total total =
        dt_total_between(lander->base, dt_add_scaled(point, normal, context->settings.surface_offset));
    if (lander->may_turn) {
        total.rotation = alignment_turn(context, lander->active, normal);
    }
    detent_vec3 unturned_normal = detent__quat_rotate(dt_quat_conjugate(total.rotation), normal);
    double level;
    if (lander->rests && detent__shapes_lowest(lander->shapes, lander->base, unturned_normal, &level)) {
        total.from = dt_add_scaled(lander->base, unturned_normal, level);
    }
    return total;
}

bool detent__land_on_socket(const detent_context *context, const detent_hit *hit, detent_vec3 near_point,
                            bool may_turn, dt_total *total) {
    detent_vec3 position;
    detent_quat own;
    if (hit->element != DETENT_ELEMENT_SOCKET ||
        !detent__shapes_nearest_socket(detent__drag_shapes(context, NULL), near_point, &position, &own)) {
        return false;
    }
    *total = dt_total_between(position, hit->point);
    bool oriented = dt_quat_dot(hit->rotation, hit->rotation) > 0; /* The host's offers are not. */
    if (may_turn && oriented) {
        const detent_quat about_face = {0, 1, 0, 0};
        detent_quat facing = dt_quat_multiply(hit->rotation, about_face);
        detent_quat turn = detent__quat_normalize(dt_quat_multiply(facing, dt_quat_conjugate(own)));
        bool negligible = dt_length(dt_vec3(turn.x, turn.y, turn.z)) < 1e-14;
        total->rotation = negligible ? dt_quat_identity() : turn;
    }
    return true;
}

static bool is_that_object(void *user, detent_object object, uint64_t host_id) {
    (void)host_id;
    return object.id == ((const detent_object *)user)->id;
}

/*
 * Looks for the hit's object along `direction`, within `reach` of a point of the face's plane. The ray passes
 * a hair to the hit's side, so that a grid point on the very border of the surface counts.
 */
static bool find_surface_near(const detent_context *context, detent_vec3 point, detent_vec3 direction,
                              double reach, detent_hit *hit) {
    if (hit->object.id == 0) { /* The host's own face is taken to go on. */
        hit->point = point;
        return true;
    }
    dt_ray ray = {dt_add_scaled(dt_lerp(point, hit->point, 1e-5), direction, reach), dt_negate(direction), 0};
    dt_selector object = {.only = {.list = &hit->object, .count = 1},
                          .non_targets = true,
                          .accept = is_that_object, /* Not its children, of which the selection may be one. */
                          .user = &hit->object};
    dt_target found;
    if (!detent__probe_ray(context->scene, context->scratch, &object, &ray, 2 * reach, &found) ||
        dt_dot(found.hit.normal, hit->normal) < 0.5) {
        return false;
    }
    *hit = found.hit;
    double rise = dt_dot(dt_sub(hit->point, point), hit->normal) / dt_dot(direction, hit->normal);
    hit->point = detent__settle(dt_add_scaled(point, direction, rise), point, reach);
    return true;
}

/* The corners of the cell around a point, across one axis of the grid, the nearest first. */
static void cell_corners(const dt_grid *grid, detent_vec3 local, int across, detent_vec3 corners[4]) {
    detent_vec3 steps = dt_with_component(grid->spacing, across, 0);
    detent_vec3 nearest = detent_round_vec3(local, steps);
    detent_vec3 sides[2];
    for (int i = 0; i < 2; i++) {
        int axis = (across + 1 + i) % 3;
        double sign = dt_component(local, axis) < dt_component(nearest, axis) ? -1 : 1;
        sides[i] = dt_scale(dt_axis(axis), sign * dt_component(steps, axis));
    }
    int first = dt_distance(dt_add(nearest, sides[1]), local) < dt_distance(dt_add(nearest, sides[0]), local);
    corners[0] = nearest;
    corners[1] = detent_round_vec3(dt_add(nearest, sides[first]), steps);
    corners[2] = detent_round_vec3(dt_add(nearest, sides[!first]), steps);
    corners[3] = detent_round_vec3(dt_add(corners[1], sides[!first]), steps);
}

bool detent__round_on_surface(const detent_context *context, detent_hit *hit) {
    dt_grid grid = detent__context_grid(context);
    int across = dt_grid_axis_along(&grid, hit->normal);
    detent_vec3 direction = grid.frame.axis[across];
    direction = dt_dot(direction, hit->normal) < 0 ? dt_negate(direction) : direction;
    detent_vec3 corners[4];
    cell_corners(&grid, dt_grid_local(&grid, hit->point), across, corners);
    for (int i = 0; i < 4; i++) {
        detent_vec3 corner = dt_affine_point(&grid.frame, corners[i]);
        corner = detent__grid_into_plane(&grid, corner, hit->point, hit->normal);
        /* The face's own plane first, so that the shelf above it does not take the point. */
        double far_reach = dt_max(dt_distance(corner, hit->point), dt_grid_cell(&grid) / 2);
        if (find_surface_near(context, corner, direction, DT_PARALLEL * far_reach, hit) ||
            find_surface_near(context, corner, direction, far_reach, hit)) {
            return true;
        }
    }
    return false;
}
