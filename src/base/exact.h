/* Keeps results that are exact on paper exact in the file: a snapped 2 is saved as 2, not 1.9999999999999998.
 */
#ifndef DT_EXACT_H
#define DT_EXACT_H

#include "base/math.h"

/* Directions whose sine or cosine is below this count as parallel or at right angles. */
#define DT_PARALLEL 1e-4

/* `computed`, taking each part from `ideal` where the two differ only by rounding at that `magnitude`. */
detent_vec3 detent__settle(detent_vec3 computed, detent_vec3 ideal, double magnitude);

/* Takes a part that is a short decimal but for rounding to be so: 0.1 moved by 0.2 is at 0.3. */
detent_vec3 detent__settle_decimal(detent_vec3 computed, double magnitude);

/* A unit normal without the slight tilt that the rounding of float vertices gives to a level face. */
detent_vec3 detent__normal_cleaned(detent_vec3 normal);

/* A product of turns, of unit length. Quarter turns give the same bits however many of them came before. */
detent_quat detent__quat_cleaned(detent_quat product);

/* The axes of a rotation. One that is a quarter turn but for its last digits gets exact axes. */
dt_affine detent__frame_of(detent_quat rotation);
/* The same clean-up for axes of unit length. */
dt_affine detent__frame_cleaned(dt_affine frame);

/*
 * The smallest turn from one unit direction to another. If they are within 25 degrees of opposite, it is half
 * a turn about `spare` and the smallest turn from there.
 */
detent_quat detent__shortest_arc(detent_vec3 from, detent_vec3 to, detent_vec3 spare);

static inline bool dt_quat_is_identity(detent_quat q) {
    return q.x == 0 && q.y == 0 && q.z == 0;
}

/* What is left of `v` without its part along a unit direction. */
static inline detent_vec3 dt_reject(detent_vec3 v, detent_vec3 direction) {
    return dt_add_scaled(v, direction, -dt_dot(v, direction));
}

/* The right-handed degrees about a unit axis from one direction to another, from -180 to 180. */
static inline double dt_angle_about(detent_vec3 axis, detent_vec3 from, detent_vec3 to) {
    from = dt_reject(from, axis);
    to = dt_reject(to, axis);
    return detent__atan2_degrees(dt_dot(axis, dt_cross(from, to)), dt_dot(from, to));
}

#endif
