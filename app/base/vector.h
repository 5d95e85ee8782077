/* Arithmetic on the library's vectors, for all of the programs. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include <detent/base.h>
#include <math.h>

#define VEC_PI 3.14159265358979323846

static inline detent_vec3 vec_make(double x, double y, double z) {
    detent_vec3 v = {x, y, z};
    return v;
}

static inline detent_vec3 vec_add(detent_vec3 a, detent_vec3 b) {
    return vec_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline detent_vec3 vec_sub(detent_vec3 a, detent_vec3 b) {
    return vec_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline detent_vec3 vec_scale(detent_vec3 v, double factor) {
    return vec_make(v.x * factor, v.y * factor, v.z * factor);
}

static inline double vec_dot(detent_vec3 a, detent_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline detent_vec3 vec_cross(detent_vec3 a, detent_vec3 b) {
    return vec_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(detent_vec3 v) {
    return sqrt(vec_dot(v, v));
}

/* A zero vector stays zero. */
static inline detent_vec3 vec_normalize(detent_vec3 v) {
    double length = vec_length(v);
    return length > 0 ? vec_make(v.x / length, v.y / length, v.z / length) : v;
}

/* The turn `b`, and then `a`. */
static inline detent_quat quat_multiply(detent_quat a, detent_quat b) {
    detent_quat q = {
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    return q;
}

#endif
