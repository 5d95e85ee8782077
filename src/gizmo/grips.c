/* The grips on the sides and corners of the selection's box. */
#include "gizmo/gizmo.h"
#include "gizmo/outline.h"

/* An axis that is seen more nearly end-on than this sine cannot be dragged along, so no grip moves it. */
#define DT_GRIP_LEAST_OPENNESS 0.2

detent_vec3 detent__box_point(const dt_gizmo *gizmo, detent_vec3 grip) {
    return dt_affine_point(&gizmo->box_frame, dt_box_grip(gizmo->box, grip));
}

static unsigned open_axes(const dt_gizmo *gizmo, detent_vec3 toward) {
    unsigned axes = gizmo->box_axes;
    for (int axis = 0; axis < 3; axis++) {
        if (dt_length(dt_cross(gizmo->box_frame.axis[axis], toward)) < DT_GRIP_LEAST_OPENNESS) {
            axes &= ~(1u << axis);
        }
    }
    return axes;
}

/* Whether any side that the grip lies on faces the viewer, or is seen edge-on. */
static bool grip_is_in_sight(const dt_gizmo *gizmo, detent_vec3 grip, detent_vec3 point) {
    detent_vec3 facing =
        dt_mul(dt_affine_pull(&gizmo->box_frame, dt_view_toward_viewer(&gizmo->view, point)), grip);
    return gizmo->box_axes != 7 || (grip.x != 0 && facing.x > -1e-6) || (grip.y != 0 && facing.y > -1e-6) ||
           (grip.z != 0 && facing.z > -1e-6);
}

static int add_grip(const dt_gizmo *gizmo, detent_vec3 grip, dt_box_grip_shape *shapes, int count) {
    detent_vec3 point = detent__box_point(gizmo, grip);
    if (!dt_view_in_front(&gizmo->view, point)) {
        return count;
    }
    shapes[count] =
        (dt_box_grip_shape){grip, dt_view_project(&gizmo->view, point), dt_view_depth(&gizmo->view, point),
                            grip_is_in_sight(gizmo, grip, point)};
    return count + 1;
}

int detent__gizmo_grips(const dt_gizmo *gizmo, dt_box_grip_shape *shapes) {
    if (!gizmo->box_axes || gizmo->status.busy) {
        return gizmo->box_axes ? add_grip(gizmo, gizmo->held_grip, shapes, 0) : 0;
    }
    detent_vec3 center = detent__box_point(gizmo, dt_vec3(0, 0, 0));
    unsigned open = open_axes(gizmo, dt_view_toward_viewer(&gizmo->view, center));
    int count = 0;
    for (int i = 0; i < 27; i++) {
        int signs[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        unsigned axes =
            (unsigned)(signs[0] != 0) | (unsigned)(signs[1] != 0) << 1 | (unsigned)(signs[2] != 0) << 2;
        /* A side moves along one of the open axes, and a corner along all of them. */
        bool side = (axes & open) && (axes & (axes - 1)) == 0;
        if (side || (axes && axes == open)) {
            count = add_grip(gizmo, dt_vec3(signs[0], signs[1], signs[2]), shapes, count);
        }
    }
    return count;
}

bool detent__gizmo_grip_at(const dt_gizmo *gizmo, detent_vec3 *grip) {
    dt_box_grip_shape shapes[DT_BOX_GRIPS];
    int count = detent__gizmo_grips(gizmo, shapes);
    const dt_box_grip_shape *best = NULL;
    double least = DT_GRIP_REACH * gizmo->view.ui_scale;
    for (int i = 0; i < count; i++) {
        /* Of two on about one pixel, the nearer to the viewer is meant. */
        double distance = dt_length2(dt_sub2(shapes[i].pixel, gizmo->drag.pointer));
        bool tied = best && fabs(distance - least) < 0.5;
        if (tied ? shapes[i].depth < best->depth : distance < least) {
            best = &shapes[i];
            least = distance;
        }
    }
    if (!best || !dt_within_pixels(gizmo->drag.pointer, gizmo->view.width, gizmo->view.height)) {
        return false;
    }
    *grip = best->grip;
    return true;
}
