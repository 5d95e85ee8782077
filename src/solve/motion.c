#include "solve/motion.h"

#include "base/exact.h"
#include "grid/grid.h"

#define DT_HORIZON 100        /* In distances of the anchor from the viewer. */
#define DT_RING_EDGE_ON 0.1   /* The cosine below which a ring is too thin to go round. */
#define DT_LEVER_PIXELS 100.0 /* The pointer's way for one radian or one factor, where no lever is seen. */

/* An anchor that the viewer cannot see gives no scale to the pointer; one as far ahead stands in for it. */
static detent_vec3 seen_anchor(const dt_motion *motion) {
    const dt_view *view = motion->view;
    double distance = dt_distance(motion->anchor, view->eye);
    if (view->orthographic || dt_view_depth(view, motion->anchor) > DT_PARALLEL * distance) {
        return motion->anchor;
    }
    return dt_add_scaled(view->eye, view->forward, distance > 0 ? distance : 1);
}

/* An orthographic camera may stand anywhere, even on the anchor, so there the view's height counts too. */
static double horizon_of(const dt_view *view, detent_vec3 anchor) {
    double height = view->orthographic ? dt_view_pixel_size(view, anchor) * view->height : 0;
    return DT_HORIZON * dt_max(dt_distance(anchor, view->eye), height);
}

static detent_vec3 no_longer_than(detent_vec3 v, double limit) {
    double length = dt_length(v);
    return length > limit ? dt_scale(v, limit / length) : v;
}

/*
 * How far along the axis from the anchor it comes nearest to a pixel's ray. Beside the vanishing point that
 * place turns back toward the viewer; from where it would, it goes on outward instead.
 */
static double axis_position(const dt_view *view, detent_vec3 anchor, detent_vec3 axis, detent_vec2 pixel) {
    dt_ray ray = detent__view_ray(view, pixel);
    detent_vec3 to_anchor = dt_sub(anchor, ray.origin);
    detent_vec3 gap = dt_reject(to_anchor, axis);
    detent_vec3 across = dt_reject(ray.direction, axis);
    double toward = dt_dot(across, gap);
    double slope = dt_dot(ray.direction, axis);
    double reach = toward / dt_dot(across, across);
    double horizon = horizon_of(view, anchor);
    if (!view->orthographic && !(toward > dt_length(dt_cross(across, gap)))) {
        if (!(toward > 0)) {
            return slope < 0 ? -horizon : horizon;
        }
        reach = dt_dot(gap, gap) / (2 * toward);
    }
    return dt_clamp(reach * slope - dt_dot(to_anchor, axis), -horizon, horizon);
}

/* Where a pixel's ray crosses the plane, from the anchor; at the horizon if that is farther, or nowhere. */
static detent_vec3 plane_position(const dt_view *view, detent_vec3 anchor, detent_vec3 normal,
                                  detent_vec2 pixel) {
    dt_ray ray = detent__view_ray(view, pixel);
    detent_vec3 to_anchor = dt_sub(anchor, ray.origin);
    double reach = dt_dot(to_anchor, normal) / dt_dot(ray.direction, normal);
    double horizon = horizon_of(view, anchor);
    if (!view->orthographic && !(reach > 0 && reach < 1e6 * horizon)) {
        return dt_scale(dt_normalize(dt_reject(ray.direction, normal)), horizon);
    }
    return no_longer_than(dt_reject(dt_sub(dt_scale(ray.direction, reach), to_anchor), normal), horizon);
}

static bool points_at_viewer(const dt_view *view, detent_vec3 anchor, detent_vec3 axis) {
    return dt_length(dt_cross(axis, dt_view_toward_viewer(view, anchor))) < DT_PARALLEL;
}

/* A drag that begins past the horizon has no point to start from, so it goes as if begun on the anchor. */
static dt_motion begun_on_anchor(const dt_motion *motion, detent_vec3 anchor) {
    detent_vec2 pixel = dt_view_project(motion->view, anchor);
    return (dt_motion){motion->view, anchor, pixel, dt_add2(pixel, dt_sub2(motion->now, motion->start))};
}

static bool at_horizon(double distance, double horizon) {
    return distance > horizon * (1 - 1e-9);
}

double detent__motion_along(const dt_motion *motion, detent_vec3 axis) {
    const dt_view *view = motion->view;
    detent_vec3 anchor = seen_anchor(motion);
    if (points_at_viewer(view, anchor, axis)) {
        return 0;
    }
    double horizon = horizon_of(view, anchor);
    bool lost = at_horizon(fabs(axis_position(view, anchor, axis, motion->start)), horizon);
    dt_motion way = lost ? begun_on_anchor(motion, anchor) : *motion;
    double total = axis_position(view, anchor, axis, way.now) - axis_position(view, anchor, axis, way.start);
    return dt_clamp(total, -horizon, horizon);
}

detent_vec3 detent__motion_in_plane(const dt_motion *motion, detent_vec3 normal) {
    const dt_view *view = motion->view;
    detent_vec3 anchor = seen_anchor(motion);
    detent_vec3 sight = dt_view_toward_viewer(view, anchor);
    if (fabs(dt_dot(sight, normal)) < DT_PARALLEL) {
        detent_vec3 line = dt_normalize(dt_cross(normal, sight));
        return dt_scale(line, detent__motion_along(motion, line));
    }
    double horizon = horizon_of(view, anchor);
    bool lost = at_horizon(dt_length(plane_position(view, anchor, normal, motion->start)), horizon);
    dt_motion way = lost ? begun_on_anchor(motion, anchor) : *motion;
    return no_longer_than(dt_sub(plane_position(view, anchor, normal, way.now),
                                 plane_position(view, anchor, normal, way.start)),
                          horizon);
}

detent_vec3 detent__motion_offset(const dt_motion *motion, detent_vec2 pixel, detent_vec3 normal) {
    return plane_position(motion->view, seen_anchor(motion), normal, pixel);
}

detent_vec3 detent__motion_start(const dt_motion *motion, bool on_axis, detent_vec3 direction) {
    const dt_view *view = motion->view;
    detent_vec3 anchor = seen_anchor(motion);
    detent_vec3 sight = dt_view_toward_viewer(view, anchor);
    if (on_axis && !points_at_viewer(view, anchor, direction)) {
        return dt_scale(direction, axis_position(view, anchor, direction, motion->start));
    }
    bool edge_on = on_axis || fabs(dt_dot(sight, direction)) < DT_PARALLEL;
    return plane_position(view, anchor, edge_on ? sight : direction, motion->start);
}

/* Drags the ring's nearest point along its tangent. */
static double edge_on_angle(const dt_motion *motion, detent_vec3 axis, detent_vec3 spoke) {
    const dt_view *view = motion->view;
    detent_vec3 tangent = dt_cross(axis, spoke);
    detent_vec2 on_screen = dt_vec2(dt_dot(tangent, view->right), -dt_dot(tangent, view->up));
    double pixels = dt_dot2(dt_sub2(motion->now, motion->start), on_screen);
    return pixels / (DT_LEVER_PIXELS * view->ui_scale) * (180 / DT_PI);
}

/* The unit direction from the anchor to a pixel, in the plane; zero on the anchor itself. */
static detent_vec3 spoke_at(const dt_view *view, detent_vec3 anchor, detent_vec3 axis, detent_vec2 pixel) {
    detent_vec3 offset = plane_position(view, anchor, axis, pixel);
    bool on_anchor = dt_length(offset) < 1e-3 * dt_view_pixel_size(view, anchor);
    return on_anchor ? dt_vec3(0, 0, 0) : dt_normalize(offset);
}

double detent__motion_angle(const dt_motion *motion, detent_vec3 axis, double previous, detent_vec3 *spoke) {
    const detent_vec3 none = {0, 0, 0};
    detent_vec3 anchor = seen_anchor(motion);
    detent_vec3 sight = dt_view_toward_viewer(motion->view, anchor);
    if (fabs(dt_dot(sight, axis)) < DT_RING_EDGE_ON) {
        *spoke = dt_normalize(dt_reject(sight, axis));
        return edge_on_angle(motion, axis, *spoke);
    }
    detent_vec3 now = spoke_at(motion->view, anchor, axis, motion->now);
    if (dt_equal(*spoke, none)) {
        detent_vec3 start = spoke_at(motion->view, anchor, axis, motion->start);
        *spoke = dt_equal(start, none) ? now : start;
    }
    return dt_equal(now, none) ? previous : dt_unwrap(dt_angle_about(axis, *spoke, now), previous);
}

static double factor_along(const dt_motion *motion, detent_vec3 axis) {
    const dt_view *view = motion->view;
    detent_vec3 anchor = seen_anchor(motion);
    if (points_at_viewer(view, anchor, axis)) {
        return 1;
    }
    double pixel = dt_view_pixel_size(view, anchor);
    double start = axis_position(view, anchor, axis, motion->start);
    if (fabs(start) < pixel || at_horizon(fabs(start), horizon_of(view, anchor))) {
        return 1 + detent__motion_along(motion, axis) / (DT_LEVER_PIXELS * view->ui_scale * pixel);
    }
    return axis_position(view, anchor, axis, motion->now) / start;
}

static double factor_on_screen(const dt_motion *motion) {
    detent_vec2 center = dt_view_project(motion->view, seen_anchor(motion));
    detent_vec2 start = dt_sub2(motion->start, center);
    if (dt_dot2(start, start) < 1) {
        return 1 + (motion->now.x - motion->start.x) / (DT_LEVER_PIXELS * motion->view->ui_scale);
    }
    return dt_dot2(dt_sub2(motion->now, center), start) / dt_dot2(start, start);
}

double detent__motion_factor(const dt_query *query) {
    if (dt_query_is_typed(query) || !query->input->moved) {
        return detent__typed_value(&query->input->typed, 0, 1);
    }
    dt_motion motion = dt_query_motion(query, query->setup->pivot);
    return query->constraint.freedom == 1 ? factor_along(&motion, query->constraint.direction)
                                          : factor_on_screen(&motion);
}
