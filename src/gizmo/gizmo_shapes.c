#include "gizmo/gizmo.h"

#include "gizmo/outline.h"

/* A ring shows this far behind its middle, so that one seen almost face-on is whole. */
#define DT_RING_BEHIND 0.18

/*
 * The projection is taken as linear around the pivot, so the near plane never cuts a handle. The cosine
 * undoes the stretch that a wide view has toward its rim.
 */
detent_vec2 detent__gizmo_offset(const dt_gizmo *gizmo, detent_vec3 offset) {
    const dt_view *view = &gizmo->view;
    double recession = dt_dot(view->w.normal, offset);
    detent_vec2 slope = dt_vec2(dt_dot(view->x.normal, offset) - gizmo->center.x * recession,
                                dt_dot(view->y.normal, offset) - gizmo->center.y * recession);
    return dt_scale2(slope, gizmo->length * dt_length(view->per_y) * -dt_dot(gizmo->toward, view->forward));
}

static detent_vec2 handle_pixel(const dt_gizmo *gizmo, detent_vec3 offset) {
    return dt_add2(gizmo->center, detent__gizmo_offset(gizmo, offset));
}

/* `openness` is the sine of the angle by which a handle is turned from end-on or edge-on. */
static double handle_fade(const dt_gizmo *gizmo, const dt_handle_shape *shape, double openness) {
    return shape->handle == gizmo->held ? 1 : dt_clamp((openness - 0.12) / 0.16, 0, 1);
}

/* A held scale handle stretches with the selection. */
static double handle_stretch(const dt_gizmo *gizmo, const dt_handle_shape *shape) {
    return shape->handle == gizmo->held ? dt_clamp(gizmo->status.factor, -1e3, 1e3) : 1;
}

/* A shaft between two distances along the axis, and a knob given as (forward, sideways) from its end. */
static void handle_spoke(const dt_gizmo *gizmo, double from, double to, const detent_vec2 *knob, int count,
                         dt_handle_shape *shape) {
    detent_vec3 axis = shape->axes[shape->axis];
    detent_vec2 along = detent__gizmo_offset(gizmo, axis);
    detent_vec2 forward = dt_length2(along) > 0 ? dt_scale2(along, 1 / dt_length2(along)) : dt_vec2(1, 0);
    forward = dt_scale2(forward, gizmo->length);
    shape->alpha = handle_fade(gizmo, shape, dt_length(dt_cross(axis, gizmo->toward)));
    shape->nearness = dt_dot(axis, gizmo->toward) * to;
    shape->solid = true;
    shape->path[0] = dt_add2(gizmo->center, dt_scale2(along, from));
    shape->path[1] = dt_add2(gizmo->center, dt_scale2(along, to));
    shape->path_count = 2;
    for (int i = 0; i < count; i++) {
        detent_vec2 turned =
            dt_add2(dt_scale2(forward, knob[i].x), dt_scale2(dt_vec2(-forward.y, forward.x), knob[i].y));
        shape->fill[shape->fill_count++] = dt_add2(shape->path[1], turned);
    }
}

/* Beside other handles an arrow reaches past them, and leaves the inner part of its axis to a scale knob. */
static void handle_arrow(const dt_gizmo *gizmo, dt_handle_shape *shape) {
    static const detent_vec2 head[] = {{0, -0.062}, {0.19, 0}, {0, 0.062}};
    bool crowded = (gizmo->handles & ~(uint32_t)DETENT_HANDLES_MOVE) != 0;
    bool knob = (gizmo->handles & ((uint32_t)DETENT_HANDLE_SCALE_X << shape->axis)) != 0;
    handle_spoke(gizmo, knob ? 1.04 : 0.16, crowded ? 1.22 : 0.81, head, DT_COUNT(head), shape);
}

static void handle_knob(const dt_gizmo *gizmo, dt_handle_shape *shape) {
    static const detent_vec2 block[] = {{-0.055, -0.055}, {0.055, -0.055}, {0.055, 0.055}, {-0.055, 0.055}};
    bool crowded = (gizmo->handles & ~(uint32_t)DETENT_HANDLES_SCALE) != 0;
    double stretch = handle_stretch(gizmo, shape);
    handle_spoke(gizmo, 0.16 * stretch, (crowded ? 0.7 : 0.94) * stretch, block, DT_COUNT(block), shape);
}

/* A patch in the plane across the axis, with its corners given along the other two. */
static void handle_patch(const dt_gizmo *gizmo, const detent_vec2 *corners, int count,
                         dt_handle_shape *shape) {
    detent_vec3 u = dt_scale(shape->axes[(shape->axis + 1) % 3], handle_stretch(gizmo, shape));
    detent_vec3 v = dt_scale(shape->axes[(shape->axis + 2) % 3], handle_stretch(gizmo, shape));
    shape->alpha = handle_fade(gizmo, shape, fabs(dt_dot(shape->axes[shape->axis], gizmo->toward)));
    shape->nearness = 0.4 * dt_dot(dt_add(u, v), gizmo->toward);
    for (int i = 0; i < count; i++) {
        shape->fill[shape->fill_count++] =
            handle_pixel(gizmo, dt_add_scaled(dt_scale(u, corners[i].x), v, corners[i].y));
    }
}

/* The near side of the ring, which stays to be grabbed when it is edge-on; all of it while it is held. */
static void handle_ring(const dt_gizmo *gizmo, dt_handle_shape *shape) {
    detent_vec3 u = shape->axes[(shape->axis + 1) % 3];
    detent_vec3 v = shape->axes[(shape->axis + 2) % 3];
    detent_vec2 nearest = dt_vec2(dt_dot(u, gizmo->toward), dt_dot(v, gizmo->toward));
    double spare = dt_dot2(nearest, nearest) - DT_RING_BEHIND * DT_RING_BEHIND;
    bool whole = spare <= 0 || shape->handle == gizmo->held;
    double half = whole ? 180 : detent__atan2_degrees(sqrt(spare), -DT_RING_BEHIND);
    double middle = whole ? 0 : detent__atan2_degrees(nearest.y, nearest.x);
    shape->nearness = dt_length2(nearest) - 2;
    shape->path_count = DT_HANDLE_PATH;
    for (int i = 0; i < DT_HANDLE_PATH; i++) {
        double sine;
        double cosine;
        detent__sincos_degrees(middle + half * (2.0 * i / (DT_HANDLE_PATH - 1) - 1), &sine, &cosine);
        shape->path[i] =
            handle_pixel(gizmo, dt_scale(dt_add_scaled(dt_scale(u, cosine), v, sine), DT_RING_RADIUS));
    }
}

static void handle_circle(const dt_gizmo *gizmo, double radius, dt_handle_shape *shape) {
    detent__circle_points(gizmo->center, radius * gizmo->length, DT_HANDLE_PATH - 1, shape->path);
    shape->path[DT_HANDLE_PATH - 1] = shape->path[0];
    shape->path_count = DT_HANDLE_PATH;
    shape->nearness = -3;
}

static void handle_center(const dt_gizmo *gizmo, dt_handle_shape *shape) {
    detent__circle_points(gizmo->center, DT_CENTER_RADIUS * gizmo->length, DT_HANDLE_FILL, shape->fill);
    shape->fill_count = DT_HANDLE_FILL;
    shape->nearness = 2;
}

static void handle_axial(const dt_gizmo *gizmo, int first, dt_handle_shape *shape) {
    static const detent_vec2 square[] = {{0.26, 0.26}, {0.5, 0.26}, {0.5, 0.5}, {0.26, 0.5}};
    static const detent_vec2 wedge[] = {{0.26, 0.26}, {0.58, 0.26}, {0.26, 0.58}};
    if (first == DETENT_HANDLE_MOVE_X) {
        handle_arrow(gizmo, shape);
    } else if (first == DETENT_HANDLE_MOVE_YZ) {
        handle_patch(gizmo, square, DT_COUNT(square), shape);
    } else if (first == DETENT_HANDLE_ROTATE_X) {
        handle_ring(gizmo, shape);
    } else if (first == DETENT_HANDLE_SCALE_X) {
        handle_knob(gizmo, shape);
    } else if (!(gizmo->handles & ((uint32_t)DETENT_HANDLE_MOVE_YZ << shape->axis))) {
        handle_patch(gizmo, wedge, DT_COUNT(wedge), shape);
    }
}

static void handle_frame(const dt_gizmo *gizmo, dt_handle_shape *shape) {
    bool local = gizmo->local_handles & (uint32_t)shape->handle;
    bool flips = gizmo->flipping_handles & (uint32_t)shape->handle;
    for (int i = 0; i < 3; i++) {
        detent_vec3 axis = local ? detent__quat_rotate(gizmo->local_frame, dt_axis(i)) : gizmo->axes[i];
        /* The margin keeps an axis that lies across the view from flickering. */
        if (flips && !gizmo->view.orthographic && dt_dot(gizmo->view.forward, axis) > 1e-3) {
            axis = dt_negate(axis);
            shape->flipped = shape->flipped || i == shape->axis;
        }
        shape->axes[i] = axis;
    }
}

bool detent__gizmo_shape(const dt_gizmo *gizmo, int index, dt_handle_shape *shape) {
    shape->handle = (detent_handle)(1 << index);
    shape->axis = dt_handle_kind_at(index).axis;
    shape->alpha = 1;
    shape->nearness = 0;
    shape->solid = shape->flipped = false;
    shape->path_count = shape->fill_count = 0;
    if (!(gizmo->handles & (uint32_t)shape->handle)) {
        return false;
    }
    if (shape->axis >= 0) {
        handle_frame(gizmo, shape);
        handle_axial(gizmo, 1 << (index - shape->axis), shape);
    } else if (shape->handle == DETENT_HANDLE_MOVE_FREE) {
        handle_center(gizmo, shape);
    } else if (shape->handle == DETENT_HANDLE_ROTATE_VIEW) {
        handle_circle(gizmo, DT_VIEW_RING_RADIUS, shape);
    } else {
        bool crowded = (gizmo->handles & ~(uint32_t)DETENT_HANDLES_SCALE) != 0;
        handle_circle(gizmo, (crowded ? 1.54 : 1.16) * handle_stretch(gizmo, shape), shape);
    }
    return shape->alpha > 0 && shape->path_count + shape->fill_count > 0;
}
