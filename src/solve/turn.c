/* Rotations and scales: a typed value, else a target if the settings ask for one, else the step. */
#include "base/exact.h"
#include "base/sized.h"
#include "solve/landing.h"
#include "solve/motion.h"
#include "solve/targets.h"

#define DT_SMALLEST_FACTOR 1e-4

static dt_motion motion_about_pivot(const dt_drag *drag) {
    return (dt_motion){&drag->setup.view, drag->setup.pivot, drag->input.start, drag->input.pointer.now};
}

static detent_vec3 rotation_axis(const dt_drag *drag) {
    bool unconstrained = drag->input.constraint == DETENT_FREE;
    return unconstrained ? dt_sub(dt_vec3(0, 0, 0), drag->setup.view.forward) : dt_drag_direction(drag);
}

static dt_total rotation_total(const dt_drag *drag, double degrees) {
    dt_total total = dt_total_between(drag->setup.pivot, drag->setup.pivot);
    total.rotation = detent__quat_from_axis(rotation_axis(drag), degrees);
    return total;
}

static dt_total scale_total(const dt_drag *drag, double factor) {
    dt_total total = dt_total_between(drag->setup.pivot, drag->setup.pivot);
    total.factor = factor;
    total.scaled = dt_drag_axes(drag);
    total.frame = dt_drag_frame(drag);
    return total;
}

/* The part of the way from the pivot to a point that the operation acts on. */
static detent_vec3 lever_to(const dt_drag *drag, detent_vec3 point) {
    detent_vec3 offset = dt_sub(point, drag->setup.pivot);
    return drag->setup.operation == DETENT_ROTATE ? dt_reject(offset, rotation_axis(drag))
                                                  : dt_drag_allowed(drag, offset);
}

static bool has_lever(const dt_drag *drag, detent_vec3 point) {
    return dt_length(lever_to(drag, point)) > 1e-3 * dt_view_pixel_size(&drag->setup.view, drag->setup.pivot);
}

/* A base on the pivot points nowhere and never moves; the point that was pressed stands in for it. */
static detent_vec3 base_with_lever(const dt_drag *drag, detent_vec3 base) {
    if (has_lever(drag, base) || has_lever(drag, drag->setup.grab.point)) {
        return has_lever(drag, base) ? base : drag->setup.grab.point;
    }
    if (drag->setup.operation == DETENT_ROTATE) {
        detent_vec2 center = dt_view_project(&drag->setup.view, drag->setup.pivot);
        double radius = dt_length2(dt_sub2(drag->input.start, center)) *
                        dt_view_pixel_size(&drag->setup.view, drag->setup.pivot);
        return dt_add_scaled(drag->setup.pivot, drag->input.spoke, radius);
    }
    dt_motion motion = motion_about_pivot(drag);
    detent_vec3 sight = dt_view_toward_viewer(motion.view, motion.anchor);
    return dt_add(motion.anchor, detent__motion_offset(&motion, motion.start, sight));
}

/*
 * Finds a target for the base, given the raw total and its inverse, and leaves both in the outcome. Without a
 * lever to each of them there is none.
 */
static detent_result find_lever_target(detent_context *context, const dt_total *raw, const dt_total *undo) {
    dt_drag *drag = &context->drag;
    dt_drag_outcome *now = &drag->now;
    if (!context->settings.rotate_scale_to_target) {
        return DETENT_OK;
    }
    detent_vec3 base = base_with_lever(drag, now->base_start);
    /* Also a locked cursor aims with its pointer: the base keeps to a circle or line that may miss the
     * target. */
    bool from_base = context->settings.aim_from_base && has_lever(drag, now->base_start);
    now->foot_base = base;
    DT_TRY(detent__target_find(context, detent__total_point(raw, base), from_base));
    const detent_hit *hit = &now->target.hit;
    if (hit->element != DETENT_ELEMENT_NONE && detent__base_is_closest(context)) {
        detent_vec3 unmoved = detent__total_point(undo, hit->point);
        base = base_with_lever(drag, detent__base_closest(context, hit->element, unmoved));
    }
    if (hit->element != DETENT_ELEMENT_NONE && has_lever(drag, base) && has_lever(drag, hit->point)) {
        now->element = hit->element;
        now->base_start = base;
    } else {
        now->target = (dt_target){.item = 0};
    }
    return DETENT_OK;
}

static detent_result snap_angle(detent_context *context, double *degrees) {
    dt_drag *drag = &context->drag;
    dt_drag_outcome *now = &drag->now;
    dt_total raw = rotation_total(drag, *degrees);
    dt_total undo = rotation_total(drag, -*degrees);
    DT_TRY(find_lever_target(context, &raw, &undo));
    if (now->element != DETENT_ELEMENT_NONE) {
        now->spoke = dt_normalize(lever_to(drag, now->base_start));
        double pointing = dt_angle_about(now->axis, now->spoke, lever_to(drag, now->target.hit.point));
        *degrees = dt_unwrap(pointing, *degrees);
    } else if (detent_context_active(context) && context->settings.rotate_step > 0) {
        now->element = DETENT_ELEMENT_INCREMENT;
        *degrees = detent_round(*degrees, context->settings.rotate_step);
    }
    return DETENT_OK;
}

detent_result detent__solve_rotate(detent_context *context) {
    dt_drag *drag = &context->drag;
    dt_drag_outcome *now = &drag->now;
    dt_motion motion = motion_about_pivot(drag);
    now->axis = rotation_axis(drag);
    drag->input.swept = detent__motion_angle(&motion, now->axis, drag->input.swept, &drag->input.spoke);
    now->spoke = drag->input.spoke;
    if (dt_typed_any(&drag->input.typed)) {
        now->angle = detent__typed_value(&drag->input.typed, 0, 0);
    } else if (drag->input.moved) {
        now->angle = drag->input.swept;
        DT_TRY(snap_angle(context, &now->angle));
    }
    now->total = rotation_total(drag, now->angle);
    return DETENT_OK;
}

static detent_result snap_factor(detent_context *context, double *factor) {
    dt_drag *drag = &context->drag;
    dt_drag_outcome *now = &drag->now;
    dt_total raw = scale_total(drag, *factor);
    dt_total undo = scale_total(drag, fabs(*factor) > DT_SMALLEST_FACTOR ? 1 / *factor : 1);
    DT_TRY(find_lever_target(context, &raw, &undo));
    if (now->element != DETENT_ELEMENT_NONE) {
        detent_vec3 lever = lever_to(drag, now->base_start);
        *factor = dt_dot(lever_to(drag, now->target.hit.point), lever) / dt_dot(lever, lever);
    } else if (detent_context_active(context) && context->settings.scale_step > 0) {
        now->element = DETENT_ELEMENT_INCREMENT;
        *factor = detent_round_factor(*factor, context->settings.scale_step);
    }
    return DETENT_OK;
}

detent_result detent__solve_scale(detent_context *context) {
    dt_drag *drag = &context->drag;
    dt_motion motion = motion_about_pivot(drag);
    double factor = 1;
    if (dt_typed_any(&drag->input.typed)) {
        factor = detent__typed_value(&drag->input.typed, 0, 1);
    } else if (drag->input.moved) {
        factor = dt_drag_freedom(drag) == 1 ? detent__motion_factor_along(&motion, dt_drag_direction(drag))
                                            : detent__motion_factor_on_screen(&motion);
        DT_TRY(snap_factor(context, &factor));
    }
    if (fabs(factor) > DT_SMALLEST_FACTOR && isfinite(factor)) {
        drag->input.factor = factor;
    }
    drag->now.total = scale_total(drag, drag->input.factor);
    return DETENT_OK;
}
