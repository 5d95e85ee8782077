/* Points in packed float arrays, and boxes around them. */
#ifndef BASE_POINTS_H
#define BASE_POINTS_H

#include "base/vector.h"

static inline detent_vec3 vec_at(const float *points, size_t index) {
    return (detent_vec3){points[3 * index], points[3 * index + 1], points[3 * index + 2]};
}

static inline void vec_store(float *points, size_t index, detent_vec3 v) {
    points[3 * index] = (float)v.x;
    points[3 * index + 1] = (float)v.y;
    points[3 * index + 2] = (float)v.z;
}

/* Along the normal of a triangle, and twice its area long. */
static inline detent_vec3 vec_area(detent_vec3 a, detent_vec3 b, detent_vec3 c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

static inline bool vec_finite(detent_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Up, for a vector with no direction. */
static inline detent_vec3 vec_unit(detent_vec3 v) {
    double length = vec_length(v);
    return length > 0 && isfinite(length) ? vec_normalize(v) : (detent_vec3){0, 1, 0};
}

static inline detent_vec3 mat_column(const detent_mat4 *matrix, size_t column) {
    const double *m = matrix->m + 4 * column;
    return (detent_vec3){m[0], m[1], m[2]};
}

static inline bool mat_mirrors(const detent_mat4 *matrix) {
    return vec_dot(mat_column(matrix, 0), vec_cross(mat_column(matrix, 1), mat_column(matrix, 2))) < 0;
}

/* What a matrix makes of a surface's normal: by its cofactors, which need no inverse. */
static inline detent_vec3 vec_normal_through(const detent_mat4 *matrix, detent_vec3 n) {
    detent_vec3 x = mat_column(matrix, 0), y = mat_column(matrix, 1), z = mat_column(matrix, 2);
    detent_vec3 sum = vec_add(vec_add(vec_scale(vec_cross(y, z), n.x), vec_scale(vec_cross(z, x), n.y)),
                              vec_scale(vec_cross(x, y), n.z));
    return vec_normalize(mat_mirrors(matrix) ? vec_scale(sum, -1) : sum);
}

static inline detent_box box_empty(void) {
    return (detent_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool box_is_empty(detent_box box) {
    return box.min.x > box.max.x;
}

/* Bits 0, 1 and 2 of `corner` choose the high X, Y and Z. */
static inline detent_vec3 box_corner(detent_box box, int corner) {
    return (detent_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                         corner & 4 ? box.max.z : box.min.z};
}

static inline void box_include(detent_box *box, detent_vec3 p) {
    if (!vec_finite(p))
        return;
    detent_vec3 low = box->min, high = box->max;
    box->min = (detent_vec3){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y, p.z < low.z ? p.z : low.z};
    box->max =
        (detent_vec3){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y, p.z > high.z ? p.z : high.z};
}

/* Whether a vertex that is off by `loss` in a mesh with these bounds matters. It does not within the distance
 * at which vertices are welded, nor within a ten-thousandth of both a unit and the mesh. */
static inline bool box_feels_loss(detent_box box, double loss) {
    double size = box_is_empty(box) ? 0 : vec_length(vec_sub(box.max, box.min));
    return size > 0 && loss > fmax(1e-6 * size, 1e-4 * fmin(size, 1));
}

#endif
