/* Nearest points of segments and triangles, and the points of a box that can be snapped to. */
#ifndef DT_NEAREST_H
#define DT_NEAREST_H

#include "geometry/soup.h"

/* Where the foot from `p` is on the line, with 0 at `a` and 1 at `b`. */
static inline double dt_foot_on_line(detent_vec3 a, detent_vec3 b, detent_vec3 p) {
    detent_vec3 along = dt_sub(b, a);
    double square = dt_dot(along, along);
    return square > 0 ? dt_dot(dt_sub(p, a), along) / square : 0;
}

/* Held to the segment, and exact at both ends. */
static inline detent_vec3 dt_on_segment(detent_vec3 a, detent_vec3 b, double t) {
    return t >= 1 ? b : t > 0 ? dt_lerp(a, b, t) : a;
}

static inline detent_vec3 dt_nearest_on_triangle(const detent_vec3 at[3], detent_vec3 p) {
    detent_vec3 normal = dt_normalize(dt_triangle_cross(at));
    detent_vec3 nearest = dt_add_scaled(p, normal, dt_dot(dt_sub(at[0], p), normal));
    double least = HUGE_VAL;
    for (int k = 0; k < 3; k++) {
        detent_vec3 a = at[k];
        detent_vec3 b = at[(k + 1) % 3];
        if (dt_dot(dt_cross(dt_sub(b, a), dt_sub(p, a)), normal) <= 0) {
            detent_vec3 on_edge = dt_on_segment(a, b, dt_foot_on_line(a, b, p));
            double distance = dt_distance(on_edge, p);
            nearest = distance < least ? on_edge : nearest;
            least = dt_min(least, distance);
        }
    }
    return dt_box_nearest(dt_triangle_box(at), nearest);
}

/* The eight corners, then the centres of the six sides. */
#define DT_BOUNDS_POINTS 14u

static inline detent_vec3 dt_bounds_point(detent_box box, uint32_t number) {
    if (number < 8) {
        return dt_box_corner(box, (int)number);
    }
    int axis = (int)(number - 8) / 2;
    return dt_with_component(dt_box_center(box), axis, dt_component(number % 2 ? box.max : box.min, axis));
}

#endif
