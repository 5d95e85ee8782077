#include "base/math.h"

detent_result detent__quat_check(detent_quat q) {
    double norm = dt_quat_dot(q, q);
    if (!isfinite(norm)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    return norm > 1e-200 ? DETENT_OK : DETENT_ERROR_VALUE;
}

detent_quat detent__quat_normalize(detent_quat q) {
    double norm = dt_quat_dot(q, q);
    if (!(norm > 0)) {
        return dt_quat_identity();
    }
    if (fabs(norm - 1) < 5e-16) {
        return q; /* Dividing would only shuffle the last bits. */
    }
    double length = sqrt(norm);
    return (detent_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

detent_quat detent__quat_from_axis(detent_vec3 axis, double degrees) {
    double sine;
    double cosine;
    detent__sincos_degrees(degrees / 2, &sine, &cosine);
    return (detent_quat){axis.x * sine + 0.0, axis.y * sine + 0.0, axis.z * sine + 0.0, cosine};
}

detent_quat detent__quat_from_axes(detent_vec3 x, detent_vec3 y, detent_vec3 z) {
    detent_quat q;
    if (x.x + y.y + z.z > 0) {
        q = (detent_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x >= y.y && x.x >= z.z) {
        q = (detent_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    } else if (y.y >= z.z) {
        q = (detent_quat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    } else {
        q = (detent_quat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
    }
    return detent__quat_normalize(q.w < 0 ? (detent_quat){0 - q.x, 0 - q.y, 0 - q.z, 0 - q.w} : q);
}

/* The homogeneous form, divided by the norm: equal components cancel exactly, whatever their rounding. */
static dt_affine rotation_matrix(detent_quat q) {
    double xx = q.x * q.x;
    double yy = q.y * q.y;
    double zz = q.z * q.z;
    double ww = q.w * q.w;
    double n = (xx + yy) + (zz + ww);
    if (!(n > 0)) {
        return dt_identity;
    }
    return (dt_affine){
        {{((ww + xx) - (yy + zz)) / n, 2 * (q.x * q.y + q.z * q.w) / n, 2 * (q.x * q.z - q.y * q.w) / n},
         {2 * (q.x * q.y - q.z * q.w) / n, ((ww + yy) - (xx + zz)) / n, 2 * (q.y * q.z + q.x * q.w) / n},
         {2 * (q.x * q.z + q.y * q.w) / n, 2 * (q.y * q.z - q.x * q.w) / n, ((ww + zz) - (xx + yy)) / n}},
        {0, 0, 0}};
}

detent_vec3 detent__quat_rotate(detent_quat q, detent_vec3 v) {
    dt_affine m = rotation_matrix(q);
    return dt_affine_vector(&m, v);
}

dt_affine detent__affine_from_transform(const detent_transform *transform) {
    dt_affine m = rotation_matrix(transform->rotation);
    for (int i = 0; i < 3; i++) {
        m.axis[i] = dt_scale(m.axis[i], dt_component(transform->scale, i));
    }
    m.origin = transform->translation;
    return m;
}

/* The axis that takes a mirror: flipping it leaves the smallest rotation. */
static int most_reversed_axis(const detent_vec3 unit[3]) {
    return unit[0].x <= unit[1].y && unit[0].x <= unit[2].z ? 0 : unit[1].y <= unit[2].z ? 1 : 2;
}

void detent__orthonormalize(detent_vec3 unit[3]) {
    int a = 0;
    while (a < 3 && dt_dot(unit[a], unit[a]) == 0) {
        a++;
    }
    if (a == 3) {
        a = 0;
        unit[0] = dt_axis(0);
    }
    int b = (a + 1) % 3;
    int c = (a + 2) % 3;
    detent_vec3 across = dt_cross(unit[a], unit[b]);
    detent_vec3 second =
        dt_dot(across, across) > 1e-24 ? dt_cross(across, unit[a]) : dt_cross(unit[c], unit[a]);
    unit[b] =
        dt_dot(second, second) > 1e-24 ? dt_normalize(second) : dt_cross(dt_perpendicular(unit[a]), unit[a]);
    unit[c] = dt_cross(unit[a], unit[b]);
}

detent_transform detent__affine_to_transform(const dt_affine *m) {
    detent_vec3 unit[3];
    double scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = dt_length(m->axis[i]);
        unit[i] = dt_normalize(m->axis[i]);
    }
    if (dt_dot(unit[0], dt_cross(unit[1], unit[2])) < 0) {
        int flipped = most_reversed_axis(unit);
        scale[flipped] = -scale[flipped];
        unit[flipped] = dt_negate(unit[flipped]);
    }
    detent__orthonormalize(unit);
    return (detent_transform){
        m->origin, detent__quat_from_axes(unit[0], unit[1], unit[2]), {scale[0], scale[1], scale[2]}};
}
