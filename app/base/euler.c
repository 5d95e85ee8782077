#include "base/euler.h"

#include "base/vector.h"

/* Rounded to where a quaternion stored as floats stops meaning anything. */
static double degrees_of(double sine, double cosine) {
    double degrees = round(atan2(sine, cosine) * (180 / VEC_PI) * 1e4) / 1e4;
    return degrees == -180 ? 180 : degrees;
}

detent_vec3 euler_from_quat(detent_quat rotation) {
    detent_transform turn = detent_transform_identity();
    turn.rotation = rotation;
    detent_mat4 matrix = detent_mat4_from_transform(turn);
    const double *m = matrix.m;
    double level = hypot(m[8], m[10]);
    if (level < 1e-6)
        return vec_make(degrees_of(-m[9], level), degrees_of(-m[2], m[0]), 0);
    return vec_make(degrees_of(-m[9], level), degrees_of(m[8], m[10]), degrees_of(m[1], m[5]));
}

typedef struct half_angle {
    double s, c;
} half_angle;

/* Both as sines, so that quarter turns have equal parts and half turns exact zeros. */
static half_angle half_of(double degrees) {
    double half = remainder(degrees, 360) / 2;
    return (half_angle){sin(half * (VEC_PI / 180)), sin((90 - fabs(half)) * (VEC_PI / 180))};
}

detent_quat euler_to_quat(detent_vec3 degrees) {
    half_angle x = half_of(degrees.x);
    half_angle y = half_of(degrees.y);
    half_angle z = half_of(degrees.z);
    return (detent_quat){y.c * x.s * z.c + y.s * x.c * z.s, y.s * x.c * z.c - y.c * x.s * z.s,
                         y.c * x.c * z.s - y.s * x.s * z.c, y.c * x.c * z.c + y.s * x.s * z.s};
}
