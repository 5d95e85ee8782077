/* Moves that end where the selection touches something: slide to touch, and drop to floor. */
#include "scene/facts.h"
#include "solve/landing.h"

/* How far shapes, moved by `offset`, can go; HUGE_VAL without end. Without geometry, how far `origin` can. */
static double clearance_of(const detent_context *context, dt_shape_span shapes, detent_vec3 origin,
                           detent_vec3 offset, detent_vec3 direction) {
    if (!context->scene) {
        return HUGE_VAL;
    }
    dt_selector others = detent__selection_targets(&context->drag.selection, false);
    double distance;
    if (detent__shapes_lowest(shapes, origin, direction, &distance)) {
        bool blocked =
            detent__shapes_sweep(shapes, context->scratch, &others, offset, direction, HUGE_VAL, &distance);
        return blocked ? distance : HUGE_VAL;
    }
    dt_ray ray = {dt_add(origin, offset), direction, 0};
    dt_target found;
    bool blocked = detent__probe_ray(context->scene, context->scratch, &others, &ray, HUGE_VAL, &found);
    return blocked ? dt_distance(found.hit.point, ray.origin) : HUGE_VAL;
}

static double clearance_from_start(detent_context *context, struct dt_clearance *known,
                                   detent_vec3 direction) {
    uint64_t revision = detent__scene_revision(context->scene);
    if (!dt_equal(known->direction, direction) || known->scene_revision != revision) {
        double distance = clearance_of(context, detent__drag_shapes(context, NULL), context->drag.setup.pivot,
                                       dt_vec3(0, 0, 0), direction);
        *known = (struct dt_clearance){direction, distance, revision};
    }
    return known->distance;
}

void detent__move_until_touch(detent_context *context) {
    dt_drag *drag = &context->drag;
    dt_drag_outcome *now = &drag->now;
    detent_vec3 axis = dt_drag_direction(drag);
    double wanted = dt_dot(dt_sub(now->total.to, now->total.from), axis);
    if (wanted == 0) {
        return;
    }
    detent_vec3 direction = wanted < 0 ? dt_negate(axis) : axis;
    double clear = clearance_from_start(context, &drag->cache.clearance[wanted < 0], direction);
    if (clear < fabs(wanted)) {
        now->total = dt_total_shift(dt_scale(direction, clear));
        now->target = (dt_target){.item = 0};
        now->element = DETENT_ELEMENT_NONE;
        now->normal = dt_vec3(0, 0, 0);
        now->guide_count = 0;
        now->touching = true;
    }
}

/* How far down the active grid's plane is; 0 if it is not below. */
static double height_above_grid(const detent_context *context, dt_shape_span shapes, detent_vec3 origin,
                                detent_vec3 offset) {
    dt_grid grid = detent__context_grid(context);
    double rate = dt_dot(grid.frame.axis[1], dt_context_up(context));
    detent_vec3 normal = rate < 0 ? dt_negate(grid.frame.axis[1]) : grid.frame.axis[1];
    double level;
    if (!detent__shapes_lowest(shapes, grid.frame.origin, normal, &level)) {
        level = dt_dot(dt_sub(origin, grid.frame.origin), normal);
    }
    return fabs(rate) < DT_PARALLEL ? 0 : dt_max(0, (level + dt_dot(offset, normal)) / fabs(rate));
}

dt_total detent__move_down(detent_context *context, dt_shape_span shapes, detent_vec3 origin,
                           dt_total total) {
    detent_vec3 down = dt_negate(dt_context_up(context));
    detent_vec3 offset = dt_sub(total.to, total.from);
    double distance = clearance_of(context, shapes, origin, offset, down);
    if (isfinite(distance)) {
        context->drag.now.touching = true;
    } else {
        distance = height_above_grid(context, shapes, origin, offset);
    }
    total.to = dt_add_scaled(total.to, down, distance);
    return total;
}

detent_result detent__solve_drop(detent_context *context) {
    dt_drag *drag = &context->drag;
    drag->now.each = context->settings.project_individual;
    if (!drag->now.each) {
        drag->now.total = detent__move_down(context, detent__drag_shapes(context, NULL), drag->setup.pivot,
                                            drag->now.total);
    }
    return DETENT_OK;
}
