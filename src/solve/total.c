#include "solve/total.h"

#include "base/exact.h"

dt_total detent__total_stretch(detent_vec3 pivot, const dt_affine *frame, unsigned axes, double factor) {
    dt_total total = dt_total_between(pivot, pivot);
    total.scale = dt_vec3(axes & 1 ? factor : 1, axes & 2 ? factor : 1, axes & 4 ? factor : 1);
    total.frame = *frame;
    return total;
}

static detent_vec3 scaled_offset(const dt_total *total, detent_vec3 offset) {
    if (total->scale.x == total->scale.y && total->scale.y == total->scale.z) {
        return dt_scale(offset, total->scale.x);
    }
    return dt_affine_vector(&total->frame, dt_mul(dt_affine_pull(&total->frame, offset), total->scale));
}

detent_vec3 detent__total_vector(const dt_total *total, detent_vec3 vector) {
    vector = scaled_offset(total, vector);
    return dt_quat_is_identity(total->rotation) ? vector : detent__quat_rotate(total->rotation, vector);
}

detent_vec3 detent__total_point(const dt_total *total, detent_vec3 point) {
    detent_vec3 offset = detent__total_vector(total, dt_sub(point, total->from));
    /* A coordinate that changed only by rounding keeps its bits. */
    double magnitude = dt_length(total->from) + dt_length(offset);
    detent_vec3 moved = detent__settle(dt_add(total->to, offset), point, magnitude);
    if (dt_equal(point, total->from)) {
        return moved;
    }
    /* Any other point is a sum, and one that is a short decimal on paper should be so in the file. */
    detent_vec3 tidy = detent__settle_decimal(moved, magnitude);
    return dt_vec3(moved.x == point.x ? point.x : tidy.x, moved.y == point.y ? point.y : tidy.y,
                   moved.z == point.z ? point.z : tidy.z);
}
