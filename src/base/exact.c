#include "base/exact.h"

#include "base/sized.h"
#include "detent/grid.h"

#define DT_FEW_ROUNDINGS 1e-15
#define DT_LAST_DIGITS 1e-14
#define DT_FLOAT_TILT 1e-6
#define DT_CEILING_SINE 0.4226 /* 25 degrees. */

detent_vec3 detent__settle(detent_vec3 computed, detent_vec3 ideal, double magnitude) {
    for (int axis = 0; axis < 3; axis++) {
        double wanted = dt_component(ideal, axis);
        if (fabs(dt_component(computed, axis) - wanted) <= DT_FEW_ROUNDINGS * (magnitude + fabs(wanted))) {
            computed = dt_with_component(computed, axis, wanted);
        }
    }
    return computed;
}

detent_vec3 detent__settle_decimal(detent_vec3 computed, double magnitude) {
    const detent_vec3 step = {1e-6, 1e-6, 1e-6};
    return detent__settle(computed, detent_round_vec3(computed, step), magnitude);
}

static detent_vec3 without_parts_below(detent_vec3 unit, double least) {
    return dt_normalize(dt_vec3(fabs(unit.x) < least ? 0 : unit.x, fabs(unit.y) < least ? 0 : unit.y,
                                fabs(unit.z) < least ? 0 : unit.z));
}

detent_vec3 detent__normal_cleaned(detent_vec3 normal) {
    return without_parts_below(normal, DT_FLOAT_TILT);
}

static double quarter_turn_part(double part) {
    const double exact[] = {0, 0.5, sqrt(0.5), 1};
    for (size_t i = 0; i < DT_COUNT(exact); i++) {
        if (fabs(fabs(part) - exact[i]) <= DT_FEW_ROUNDINGS) {
            return part < 0 ? 0 - exact[i] : exact[i];
        }
    }
    return part;
}

detent_quat detent__quat_cleaned(detent_quat product) {
    detent_quat q = detent__quat_normalize(product);
    return (detent_quat){quarter_turn_part(q.x), quarter_turn_part(q.y), quarter_turn_part(q.z),
                         quarter_turn_part(q.w)};
}

dt_affine detent__frame_cleaned(dt_affine frame) {
    for (int i = 0; i < 3; i++) {
        frame.axis[i] = without_parts_below(frame.axis[i], DT_LAST_DIGITS);
    }
    return frame;
}

dt_affine detent__frame_of(detent_quat rotation) {
    detent_transform turn = {{0, 0, 0}, rotation, {1, 1, 1}};
    return detent__frame_cleaned(detent__affine_from_transform(&turn));
}

detent_quat detent__shortest_arc(detent_vec3 from, detent_vec3 to, detent_vec3 spare) {
    detent_vec3 across = dt_cross(from, to);
    double sine = dt_length(across);
    double cosine = dt_dot(from, to);
    if (cosine > 0 && sine < DT_LAST_DIGITS) {
        return dt_quat_identity();
    }
    if (cosine < 0 && sine < DT_CEILING_SINE) {
        /* Nearly opposite, the shortest arc would swing the heading round with each slight tilt. */
        detent_quat over = detent__quat_from_axis(dt_normalize(dt_reject(spare, from)), 180);
        return sine < DT_FLOAT_TILT
                   ? over
                   : dt_quat_multiply(detent__shortest_arc(dt_negate(from), to, spare), over);
    }
    return detent__quat_from_axis(dt_normalize(across), detent__atan2_degrees(sine, cosine));
}
