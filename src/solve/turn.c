/* The sources of rotations and scales: a target if the settings ask for one, else the step. */
#include "base/exact.h"
#include "solve/geometry.h"
#include "solve/motion.h"
#include "solve/pose.h"

#define DT_SMALLEST_FACTOR 1e-4
#define DT_FACTOR_DOUBLINGS 12

static dt_total rotation_total(const dt_query *query, double degrees) {
    dt_total total = dt_total_between(query->setup->pivot, query->setup->pivot);
    total.rotation = detent__quat_from_axis(query->raw.axis, degrees);
    return total;
}

static dt_total scale_total(const dt_query *query, double factor) {
    return detent__total_stretch(query->setup->pivot, &query->constraint.frame, query->constraint.axes,
                                 factor);
}

/* The part of the way from the pivot to a point that the operation acts on. */
static detent_vec3 lever_to(const dt_query *query, detent_vec3 point) {
    detent_vec3 offset = dt_sub(point, query->setup->pivot);
    return query->setup->operation == DETENT_ROTATE ? dt_reject(offset, query->raw.axis)
                                                    : detent__constrain(&query->constraint, offset);
}

static bool has_lever(const dt_query *query, detent_vec3 point) {
    return dt_length(lever_to(query, point)) >
           1e-3 * dt_view_pixel_size(&query->setup->view, query->setup->pivot);
}

/* A base on the pivot points nowhere and never moves; the point that was pressed stands in for it. */
static detent_vec3 base_with_lever(const dt_query *query, detent_vec3 base) {
    const dt_drag_setup *setup = query->setup;
    if (has_lever(query, base)) {
        return base;
    }
    if (has_lever(query, setup->grab.point)) {
        return setup->grab.point;
    }
    if (setup->operation == DETENT_ROTATE) {
        detent_vec2 center = dt_view_project(&setup->view, setup->pivot);
        double radius =
            dt_length2(dt_sub2(query->input->start, center)) * dt_view_pixel_size(&setup->view, setup->pivot);
        return dt_add_scaled(setup->pivot, query->raw.spoke, radius);
    }
    dt_motion motion = dt_query_motion(query, setup->pivot);
    detent_vec3 sight = dt_view_toward_viewer(motion.view, motion.anchor);
    return dt_add(motion.anchor, detent__motion_offset(&motion, motion.start, sight));
}

static bool turns_to_targets(const detent_settings *settings) {
    return settings->rotate_scale_to_target;
}

/* Also a locked cursor aims with its pointer: the base keeps to a circle or line that may miss the target. */
static void aim_with_lever(dt_query *query, dt_total raw) {
    if (turns_to_targets(query->settings)) {
        detent_vec3 base = base_with_lever(query, query->base.fixed);
        bool from_base = query->settings->aim_from_base && has_lever(query, query->base.fixed);
        detent__query_aim(query, base, detent__total_point(&raw, base), from_base);
    }
}

/* Chooses the base for the proposal's hit, given the raw total's inverse. False without a lever to each. */
static bool choose_lever(const dt_query *query, dt_total undo, dt_proposal *proposal) {
    const detent_hit *hit = &proposal->candidate.target.hit;
    proposal->base =
        base_with_lever(query, detent__base_for(query, hit, detent__total_point(&undo, hit->point)));
    return has_lever(query, proposal->base) && has_lever(query, hit->point);
}

static void follow_turn_about(dt_query *query, detent_vec3 axis) {
    dt_raw_motion *raw = &query->raw;
    dt_motion motion = dt_query_motion(query, query->setup->pivot);
    raw->axis = axis;
    raw->swept = detent__motion_angle(&motion, axis, raw->swept, &raw->spoke);
    if (dt_query_is_typed(query)) {
        raw->angle = detent__typed_value(&query->input->typed, 0, 0);
    } else if (query->input->moved) {
        raw->angle = raw->swept;
    }
}

static void follow_rotation(dt_query *query) {
    detent_vec3 toward_viewer = dt_sub(dt_vec3(0, 0, 0), query->setup->sight);
    follow_turn_about(query, dt_query_is_free(query) ? toward_viewer : query->constraint.direction);
    if (query->input->moved && !dt_query_is_typed(query)) {
        aim_with_lever(query, rotation_total(query, query->raw.angle));
    }
}

/* The canvas is seen along +Z. */
static void follow_widget_rotation(dt_query *query) {
    if (query->input->moved || dt_query_is_typed(query)) {
        follow_turn_about(query, dt_axis(2));
    }
}

static detent_verdict propose_angle(const dt_query *query, double degrees, detent_vec3 spoke,
                                    dt_proposal *proposal) {
    proposal->angle = degrees;
    proposal->axis = query->raw.axis;
    proposal->spoke = spoke;
    proposal->total = rotation_total(query, degrees);
    return DT_ACCEPTED;
}

/* Where the proposal's base really ends under a total. */
static detent_vec3 base_after(const dt_query *query, const dt_proposal *proposal, const dt_member *owner,
                              dt_total total) {
    return dt_add(detent__total_point(&total, proposal->base),
                  detent__slip(query, &total, owner, proposal->base));
}

/* Notes how far the base misses where the proposal's total takes it, and says whether it does at all. */
static bool note_slip(const dt_query *query, const dt_member *owner, dt_proposal *proposal) {
    proposal->total.slip = detent__slip(query, &proposal->total, owner, proposal->base);
    return dt_largest(proposal->total.slip) > 0;
}

/* A base that slips goes round an ellipse. Its distance from the plane of axis and hit is c + a cos + b sin.
 */
static bool aim_slipping_base(const dt_query *query, const dt_member *owner, const dt_proposal *proposal,
                              double *degrees) {
    detent_vec3 center = query->setup->individual ? owner->origin : query->setup->pivot;
    detent_vec3 toward = dt_reject(dt_sub(proposal->candidate.target.hit.point, center), query->raw.axis);
    double off[3];
    for (int i = 0; i < 3; i++) {
        detent_vec3 base = base_after(query, proposal, owner, rotation_total(query, 90 * i));
        off[i] = dt_dot(dt_cross(query->raw.axis, toward), dt_sub(base, center));
    }
    double c = (off[0] + off[2]) / 2;
    double a = off[0] - c;
    double b = off[1] - c;
    double square = a * a + b * b - c * c;
    *degrees = HUGE_VAL;
    for (int sign = -1; sign <= 1 && square > 0; sign += 2) {
        double angle = detent__atan2_degrees(b, a) + sign * detent__atan2_degrees(sqrt(square), -c);
        angle = dt_unwrap(angle, query->raw.angle);
        bool points_at =
            dt_dot(dt_sub(base_after(query, proposal, owner, rotation_total(query, angle)), center), toward) >
            0;
        if (points_at && fabs(angle - query->raw.angle) < fabs(*degrees - query->raw.angle)) {
            *degrees = angle;
        }
    }
    return isfinite(*degrees);
}

static detent_verdict rotate_to_geometry(const dt_query *query, dt_proposal *proposal) {
    if (!choose_lever(query, rotation_total(query, -query->raw.angle), proposal)) {
        return DT_REFUSED;
    }
    detent_vec3 spoke = dt_normalize(lever_to(query, proposal->base));
    double pointing =
        dt_angle_about(query->raw.axis, spoke, lever_to(query, proposal->candidate.target.hit.point));
    const dt_member *owner = detent__owner_of(query, proposal->base);
    propose_angle(query, dt_unwrap(pointing, query->raw.angle), spoke, proposal);
    if (note_slip(query, owner, proposal)) {
        if (!aim_slipping_base(query, owner, proposal, &pointing)) {
            return DT_REFUSED;
        }
        propose_angle(query, pointing, spoke, proposal);
        note_slip(query, owner, proposal);
    }
    return DT_ACCEPTED;
}

/* By how many degrees the active object is turned about the axis already, against the world or the grid. */
static double angle_at_start(const dt_query *query) {
    const dt_drag_setup *setup = query->setup;
    dt_affine zero = setup->space == DETENT_GRID_SPACE ? setup->grid_axes : dt_identity;
    dt_affine own = zero;
    for (int i = 0; i < 3; i++) {
        own.axis[i] = dt_affine_pull(&zero, setup->local_axes.axis[i]);
    }
    return detent__frame_twist(&own, dt_affine_pull(&zero, query->raw.axis));
}

static detent_verdict rotate_by_steps(const dt_query *query, dt_proposal *proposal) {
    double step = query->settings->rotate_step;
    if (!query->active || step <= 0) {
        return DT_REFUSED;
    }
    proposal->element = DETENT_ELEMENT_INCREMENT;
    double start = query->settings->absolute_angles ? angle_at_start(query) : 0;
    return propose_angle(query, detent_round(start + query->raw.angle, step) - start, query->raw.spoke,
                         proposal);
}

static detent_verdict rotate_unsnapped(const dt_query *query, dt_proposal *proposal) {
    return propose_angle(query, query->raw.angle, query->raw.spoke, proposal);
}

static void follow_scale(dt_query *query) {
    query->raw.factor = detent__motion_factor(query);
    if (query->input->moved && !dt_query_is_typed(query)) {
        aim_with_lever(query, scale_total(query, query->raw.factor));
    }
}

/* Near zero the last factor is held, so that no pose is singular. */
static detent_verdict propose_factor(const dt_query *query, double factor, dt_proposal *proposal) {
    proposal->factor = fabs(factor) > DT_SMALLEST_FACTOR && isfinite(factor) ? factor : query->input->factor;
    proposal->total = scale_total(query, proposal->factor);
    return DT_ACCEPTED;
}

static bool falls_short(const dt_query *query, const dt_member *owner, const dt_proposal *proposal,
                        double factor) {
    detent_vec3 base = base_after(query, proposal, owner, scale_total(query, factor));
    return dt_dot(dt_sub(proposal->candidate.target.hit.point, base), lever_to(query, proposal->base)) > 0;
}

/* A base that slips is no linear function of the factor. The search widens from the proposal's, and then
 * bisects. */
static bool reach_with_slipping_base(const dt_query *query, const dt_member *owner,
                                     const dt_proposal *proposal, double *factor) {
    double known = proposal->factor;
    bool is_short = falls_short(query, owner, proposal, known);
    double beyond = known;
    for (int i = 2; falls_short(query, owner, proposal, beyond) == is_short; i++) {
        double times = 1 << i / 2;
        beyond = i % 2 ? known / times : known * times;
        if (i > 2 * DT_FACTOR_DOUBLINGS) {
            return false;
        }
    }
    for (int i = 0; i < 53 + DT_FACTOR_DOUBLINGS; i++) {
        *factor = (known + beyond) / 2;
        *(falls_short(query, owner, proposal, *factor) == is_short ? &known : &beyond) = *factor;
    }
    return fabs(*factor) > DT_SMALLEST_FACTOR;
}

static detent_verdict scale_to_geometry(const dt_query *query, dt_proposal *proposal) {
    double raw = query->raw.factor;
    if (!choose_lever(query, scale_total(query, fabs(raw) > DT_SMALLEST_FACTOR ? 1 / raw : 1), proposal)) {
        return DT_REFUSED;
    }
    detent_vec3 lever = lever_to(query, proposal->base);
    double level = dt_dot(lever_to(query, proposal->candidate.target.hit.point), lever);
    double factor = level / dt_dot(lever, lever);
    const dt_member *owner = detent__owner_of(query, proposal->base);
    if (!(fabs(factor) > DT_SMALLEST_FACTOR && isfinite(factor))) { /* It would be held, short of the hit. */
        return DT_REFUSED;
    }
    propose_factor(query, factor, proposal);
    if (note_slip(query, owner, proposal)) {
        if (!reach_with_slipping_base(query, owner, proposal, &factor)) {
            return DT_REFUSED;
        }
        propose_factor(query, factor, proposal);
        note_slip(query, owner, proposal);
    }
    return DT_ACCEPTED;
}

static detent_verdict scale_by_steps(const dt_query *query, dt_proposal *proposal) {
    double step = query->settings->scale_step;
    if (!query->active || step <= 0) {
        return DT_REFUSED;
    }
    proposal->element = DETENT_ELEMENT_INCREMENT;
    return propose_factor(query, detent_round_factor(query->raw.factor, step), proposal);
}

static detent_verdict scale_unsnapped(const dt_query *query, dt_proposal *proposal) {
    return propose_factor(query, query->raw.factor, proposal);
}

#define DT_TARGET_SOURCE(function) \
    { \
        .elements = DT_GEOMETRY_ELEMENTS, .is_enabled = turns_to_targets, .gather = detent__geometry_gather, \
        .find = detent__geometry_find, .explain = detent__geometry_explain, .propose = (function) \
    }

/* Turns and scales go by steps whatever the elements. */
static const dt_source rotate_geometry = DT_TARGET_SOURCE(rotate_to_geometry);
static const dt_source rotate_steps = {.propose = rotate_by_steps};
static const dt_source rotate_raw = {.propose = rotate_unsnapped};
static const dt_source *const rotate_sources[] = {&rotate_geometry, &rotate_steps, &rotate_raw, NULL};
const dt_solver detent__rotate_solver = {follow_rotation, rotate_sources};

static const dt_source *const widget_rotate_sources[] = {&rotate_steps, &rotate_raw, NULL};
const dt_solver detent__widget_rotate_solver = {follow_widget_rotation, widget_rotate_sources};

static const dt_source scale_geometry = DT_TARGET_SOURCE(scale_to_geometry);
static const dt_source scale_steps = {.propose = scale_by_steps};
static const dt_source scale_raw = {.propose = scale_unsnapped};
static const dt_source *const scale_sources[] = {&scale_geometry, &scale_steps, &scale_raw, NULL};
const dt_solver detent__scale_solver = {follow_scale, scale_sources};
