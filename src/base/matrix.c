#include "base/math.h"

detent_result detent__transform_check(const detent_transform *transform) {
    if (!dt_finite(transform->translation) || !dt_finite(transform->scale)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    return detent__quat_check(transform->rotation);
}

dt_affine detent__affine_from_mat4(const detent_mat4 *matrix) {
    const double *m = matrix->m;
    return (dt_affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

detent_mat4 detent__affine_to_mat4(const dt_affine *m) {
    const detent_vec3 *a = m->axis;
    return (detent_mat4){{a[0].x, a[0].y, a[0].z, 0, a[1].x, a[1].y, a[1].z, 0, a[2].x, a[2].y, a[2].z, 0,
                          m->origin.x, m->origin.y, m->origin.z, 1}};
}

dt_affine detent__affine_multiply(const dt_affine *a, const dt_affine *b) {
    return (dt_affine){
        {dt_affine_vector(a, b->axis[0]), dt_affine_vector(a, b->axis[1]), dt_affine_vector(a, b->axis[2])},
        dt_affine_point(a, b->origin)};
}

bool detent__affine_invert(const dt_affine *m, dt_affine *inverse) {
    detent_vec3 x = dt_cross(m->axis[1], m->axis[2]);
    detent_vec3 y = dt_cross(m->axis[2], m->axis[0]);
    detent_vec3 z = dt_cross(m->axis[0], m->axis[1]);
    double d = dt_dot(m->axis[0], x);
    if (d == 0 || !isfinite(d)) {
        return false;
    }
    dt_affine result = {
        {{x.x / d, y.x / d, z.x / d}, {x.y / d, y.y / d, z.y / d}, {x.z / d, y.z / d, z.z / d}}, {0, 0, 0}};
    result.origin = dt_negate(dt_affine_vector(&result, m->origin));
    if (!dt_affine_finite(&result)) {
        return false;
    }
    *inverse = result;
    return true;
}

detent_box detent__affine_box(const dt_affine *m, detent_box box) {
    if (dt_box_is_empty(box)) {
        return box;
    }
    dt_affine spread = {{dt_abs(m->axis[0]), dt_abs(m->axis[1]), dt_abs(m->axis[2])}, {0, 0, 0}};
    detent_vec3 center = dt_affine_point(m, dt_box_center(box));
    detent_vec3 half = dt_affine_vector(&spread, dt_box_half(box));
    return (detent_box){dt_sub(center, half), dt_add(center, half)};
}

bool detent__mat4_finite(const detent_mat4 *matrix) {
    for (int i = 0; i < 16; i++) {
        if (!isfinite(matrix->m[i])) {
            return false;
        }
    }
    return true;
}

detent_transform detent_transform_identity(void) {
    return (detent_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
}

detent_mat4 detent_mat4_from_transform(detent_transform transform) {
    dt_affine m = detent__affine_from_transform(&transform);
    return detent__affine_to_mat4(&m);
}

detent_transform detent_transform_from_mat4(detent_mat4 matrix) {
    dt_affine m = detent__affine_from_mat4(&matrix);
    return detent__affine_to_transform(&m);
}

detent_mat4 detent_mat4_from_floats(const float *floats) {
    detent_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i] = floats ? (double)floats[i] : (double)(i % 5 == 0);
    }
    return matrix;
}

void detent_mat4_to_floats(detent_mat4 matrix, float *floats) {
    for (int i = 0; floats && i < 16; i++) {
        floats[i] = (float)matrix.m[i];
    }
}

detent_mat4 detent_mat4_multiply(detent_mat4 a, detent_mat4 b) {
    detent_mat4 product = {{0}};
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++) {
            product.m[i] += a.m[4 * k + i % 4] * b.m[i / 4 * 4 + k];
        }
    }
    return product;
}

static double cofactor(const detent_mat4 *matrix, int column, int row) {
    dt_affine minor = dt_identity;
    for (int i = 0; i < 3; i++) {
        int first = 4 * (i + (i >= column));
        const double *m = &matrix->m[first];
        minor.axis[i] = dt_vec3(m[row <= 0], m[1 + (row <= 1)], m[2 + (row <= 2)]);
    }
    double determinant = dt_affine_determinant(&minor);
    return (column + row) % 2 ? 0 - determinant : determinant;
}

detent_result detent_mat4_invert(detent_mat4 matrix, detent_mat4 *inverse) {
    if (!inverse) {
        return DETENT_ERROR_NULL;
    }
    double determinant = 0;
    for (int row = 0; row < 4; row++) {
        determinant += matrix.m[row] * cofactor(&matrix, 0, row);
    }
    if (determinant == 0 || !isfinite(determinant)) {
        return DETENT_ERROR_SINGULAR;
    }
    detent_mat4 result;
    for (int i = 0; i < 16; i++) {
        result.m[i] = cofactor(&matrix, i % 4, i / 4) / determinant;
    }
    if (!detent__mat4_finite(&result)) {
        return DETENT_ERROR_SINGULAR;
    }
    *inverse = result;
    return DETENT_OK;
}

detent_vec3 detent_mat4_point(detent_mat4 matrix, detent_vec3 point) {
    dt_affine m = detent__affine_from_mat4(&matrix);
    return dt_affine_point(&m, point);
}
