/* What a drag has done since it began, as one map of the world. */
#ifndef DT_SOLVE_TOTAL_H
#define DT_SOLVE_TOTAL_H

#include "base/math.h"

/*
 * A point p goes to `to` + rotation * scale * (p - `from`). A snap gives its base and its target as `from`
 * and `to`, so that the base lands on the target's very bits.
 */
typedef struct dt_total {
    detent_vec3 from;
    detent_vec3 to;
    detent_quat rotation;
    detent_vec3 scale; /* Along the axes of `frame`. */
    detent_vec3
        slip;        /* How far the base ends from where this takes it, since its owner is warped (pose.h). */
    dt_affine frame; /* Read only if the three factors differ. */
} dt_total;

static inline dt_total dt_total_between(detent_vec3 from, detent_vec3 to) {
    return (dt_total){.from = from, .to = to, .rotation = dt_quat_identity(), .scale = {1, 1, 1}};
}

static inline dt_total dt_total_shift(detent_vec3 shift) {
    return dt_total_between(dt_vec3(0, 0, 0), shift);
}

static inline detent_vec3 dt_total_translation(const dt_total *total) {
    return dt_sub(total->to, total->from);
}

/* Stretches from `pivot` by one factor, along those of the frame's axes that are bits of `axes`. */
dt_total detent__total_stretch(detent_vec3 pivot, const dt_affine *frame, unsigned axes, double factor);

detent_vec3 detent__total_vector(const dt_total *total, detent_vec3 vector);
detent_vec3 detent__total_point(const dt_total *total, detent_vec3 point);

#endif
