/* Vectors, rotations and matrices in double. Only exactly rounded operations, so every platform agrees. */
#ifndef DT_MATH_H
#define DT_MATH_H

#include "detent/base.h"

#include <math.h>

#define DT_PI 3.14159265358979323846
#define DT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline double dt_min(double a, double b) {
    return a < b ? a : b;
}
static inline double dt_max(double a, double b) {
    return a > b ? a : b;
}
static inline double dt_clamp(double x, double low, double high) {
    return dt_min(dt_max(x, low), high);
}

static inline detent_vec2 dt_vec2(double x, double y) {
    return (detent_vec2){x, y};
}
static inline detent_vec2 dt_add2(detent_vec2 a, detent_vec2 b) {
    return dt_vec2(a.x + b.x, a.y + b.y);
}
static inline detent_vec2 dt_sub2(detent_vec2 a, detent_vec2 b) {
    return dt_vec2(a.x - b.x, a.y - b.y);
}
static inline detent_vec2 dt_scale2(detent_vec2 a, double s) {
    return dt_vec2(a.x * s, a.y * s);
}
static inline double dt_dot2(detent_vec2 a, detent_vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline double dt_cross2(detent_vec2 a, detent_vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline double dt_length2(detent_vec2 a) {
    return sqrt(dt_dot2(a, a));
}
static inline bool dt_finite2(detent_vec2 a) {
    return isfinite(a.x) && isfinite(a.y);
}

static inline detent_vec3 dt_vec3(double x, double y, double z) {
    return (detent_vec3){x, y, z};
}
static inline detent_vec3 dt_add(detent_vec3 a, detent_vec3 b) {
    return dt_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline detent_vec3 dt_sub(detent_vec3 a, detent_vec3 b) {
    return dt_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline detent_vec3 dt_mul(detent_vec3 a, detent_vec3 b) {
    return dt_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline detent_vec3 dt_scale(detent_vec3 a, double s) {
    return dt_vec3(a.x * s, a.y * s, a.z * s);
}
static inline detent_vec3 dt_negate(detent_vec3 a) {
    return dt_vec3(-a.x, -a.y, -a.z);
}
static inline detent_vec3 dt_abs(detent_vec3 a) {
    return dt_vec3(fabs(a.x), fabs(a.y), fabs(a.z));
}
/* a + b * s */
static inline detent_vec3 dt_add_scaled(detent_vec3 a, detent_vec3 b, double s) {
    return dt_add(a, dt_scale(b, s));
}
static inline detent_vec3 dt_lerp(detent_vec3 a, detent_vec3 b, double t) {
    return dt_add_scaled(a, dt_sub(b, a), t);
}
static inline double dt_dot(detent_vec3 a, detent_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double dt_length(detent_vec3 a) {
    return sqrt(dt_dot(a, a));
}
static inline double dt_distance(detent_vec3 a, detent_vec3 b) {
    return dt_length(dt_sub(a, b));
}
static inline bool dt_equal(detent_vec3 a, detent_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline bool dt_finite(detent_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}
static inline double dt_component(detent_vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}
static inline detent_vec3 dt_axis(int axis) {
    return dt_vec3(axis == 0, axis == 1, axis == 2);
}

static inline detent_vec3 dt_with_component(detent_vec3 a, int axis, double value) {
    return dt_vec3(axis == 0 ? value : a.x, axis == 1 ? value : a.y, axis == 2 ? value : a.z);
}

static inline detent_vec3 dt_cross(detent_vec3 a, detent_vec3 b) {
    return dt_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Zero stays zero. Dividing, rather than scaling by the inverse, keeps a vector along an axis exact. */
static inline detent_vec3 dt_normalize(detent_vec3 a) {
    double length = dt_length(a);
    return length > 0 ? dt_vec3(a.x / length, a.y / length, a.z / length) : dt_vec3(0, 0, 0);
}

static inline int dt_largest_axis(detent_vec3 a) {
    detent_vec3 size = dt_abs(a);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/* A fixed order of points. */
static inline bool dt_before(detent_vec3 a, detent_vec3 b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* The size of the largest component. */
static inline double dt_largest(detent_vec3 a) {
    return dt_max(dt_max(fabs(a.x), fabs(a.y)), fabs(a.z));
}

/* Some unit vector at right angles to `a`. */
static inline detent_vec3 dt_perpendicular(detent_vec3 a) {
    return dt_normalize(dt_cross(a, dt_axis((dt_largest_axis(a) + 1) % 3)));
}

/* The function dot(normal, p) + offset. */
typedef struct dt_plane {
    detent_vec3 normal;
    double offset;
} dt_plane;

static inline double dt_plane_at(dt_plane plane, detent_vec3 p) {
    return dt_dot(plane.normal, p) + plane.offset;
}

static inline detent_box dt_box_empty(void) {
    return (detent_box){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}
static inline bool dt_box_is_empty(detent_box box) {
    return !(box.min.x <= box.max.x);
}
static inline detent_vec3 dt_box_center(detent_box box) {
    return dt_scale(dt_add(box.min, box.max), 0.5);
}
static inline detent_vec3 dt_box_half(detent_box box) {
    return dt_scale(dt_sub(box.max, box.min), 0.5);
}

static inline detent_box dt_box_union(detent_box a, detent_box b) {
    return (detent_box){{dt_min(a.min.x, b.min.x), dt_min(a.min.y, b.min.y), dt_min(a.min.z, b.min.z)},
                        {dt_max(a.max.x, b.max.x), dt_max(a.max.y, b.max.y), dt_max(a.max.z, b.max.z)}};
}
static inline detent_box dt_box_with(detent_box box, detent_vec3 p) {
    return dt_box_union(box, (detent_box){p, p});
}

static inline detent_box dt_box_grown(detent_box box, double margin) {
    detent_vec3 all = {margin, margin, margin};
    return (detent_box){dt_sub(box.min, all), dt_add(box.max, all)};
}

static inline detent_vec3 dt_box_nearest(detent_box box, detent_vec3 p) {
    return dt_vec3(dt_clamp(p.x, box.min.x, box.max.x), dt_clamp(p.y, box.min.y, box.max.y),
                   dt_clamp(p.z, box.min.z, box.max.z));
}

/* Bits 0, 1 and 2 of `corner` choose the maximum of x, y and z. */
static inline detent_vec3 dt_box_corner(detent_box box, int corner) {
    return dt_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                   corner & 4 ? box.max.z : box.min.z);
}

static inline detent_quat dt_quat_identity(void) {
    return (detent_quat){0, 0, 0, 1};
}
static inline detent_quat dt_quat_conjugate(detent_quat q) {
    return (detent_quat){-q.x, -q.y, -q.z, q.w};
}
static inline double dt_quat_dot(detent_quat a, detent_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* Turns by `b`, then by `a`. */
static inline detent_quat dt_quat_multiply(detent_quat a, detent_quat b) {
    return (detent_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* An affine map: the images of the three axes and of the origin. */
typedef struct dt_affine {
    detent_vec3 axis[3];
    detent_vec3 origin;
} dt_affine;

static const dt_affine dt_identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};

static inline detent_vec3 dt_affine_vector(const dt_affine *m, detent_vec3 v) {
    return dt_add_scaled(dt_add_scaled(dt_scale(m->axis[0], v.x), m->axis[1], v.y), m->axis[2], v.z);
}
static inline detent_vec3 dt_affine_point(const dt_affine *m, detent_vec3 p) {
    return dt_add(dt_affine_vector(m, p), m->origin);
}
/* The transposed linear part applied to `v`: pulls a direction of measurement back into the map's source. */
static inline detent_vec3 dt_affine_pull(const dt_affine *m, detent_vec3 v) {
    return dt_vec3(dt_dot(m->axis[0], v), dt_dot(m->axis[1], v), dt_dot(m->axis[2], v));
}
/* How far the image of a box reaches from its centre along `direction`. */
static inline double dt_affine_half_width(const dt_affine *m, detent_box box, detent_vec3 direction) {
    return dt_dot(dt_abs(dt_affine_pull(m, direction)), dt_box_half(box));
}
static inline double dt_affine_determinant(const dt_affine *m) {
    return dt_dot(m->axis[0], dt_cross(m->axis[1], m->axis[2]));
}
static inline bool dt_affine_finite(const dt_affine *m) {
    return dt_finite(m->axis[0]) && dt_finite(m->axis[1]) && dt_finite(m->axis[2]) && dt_finite(m->origin);
}

static inline bool dt_affine_equal(const dt_affine *a, const dt_affine *b) {
    return dt_equal(a->axis[0], b->axis[0]) && dt_equal(a->axis[1], b->axis[1]) &&
           dt_equal(a->axis[2], b->axis[2]) && dt_equal(a->origin, b->origin);
}

/* The map from p to dot(axes[i], p - from), in coordinate i. */
static inline dt_affine dt_affine_measuring(detent_vec3 from, const detent_vec3 axes[3]) {
    const detent_vec3 *a = axes;
    return (dt_affine){{{a[0].x, a[1].x, a[2].x}, {a[0].y, a[1].y, a[2].y}, {a[0].z, a[1].z, a[2].z}},
                       {-dt_dot(a[0], from), -dt_dot(a[1], from), -dt_dot(a[2], from)}};
}

/* Exact at multiples of 30 and 90 degrees where the value can be, and equal in both at 45. */
void detent__sincos_degrees(double degrees, double *sine, double *cosine);
/* From -180 to 180; exact at multiples of 45. */
double detent__atan2_degrees(double y, double x);

/* Zero becomes the identity. */
detent_quat detent__quat_normalize(detent_quat q);
/* `axis` has unit length. */
detent_quat detent__quat_from_axis(detent_vec3 axis, double degrees);
/* The rotation whose axes are those three, which are orthonormal and right-handed. */
detent_quat detent__quat_from_axes(detent_vec3 x, detent_vec3 y, detent_vec3 z);
/* Makes three unit or zero vectors a right-handed frame, keeping the first that is not zero. */
void detent__orthonormalize(detent_vec3 unit[3]);
/* `q` need not have unit length. A quarter turn about an axis is exact. */
detent_vec3 detent__quat_rotate(detent_quat q, detent_vec3 v);

/* DETENT_ERROR_NOT_FINITE, or DETENT_ERROR_VALUE for a zero quaternion. */
detent_result detent__quat_check(detent_quat q);
detent_result detent__transform_check(const detent_transform *transform);

dt_affine detent__affine_from_transform(const detent_transform *transform);
detent_transform detent__affine_to_transform(const dt_affine *m);
dt_affine detent__affine_from_mat4(const detent_mat4 *matrix);
detent_mat4 detent__affine_to_mat4(const dt_affine *m);
/* Applies `b`, then `a`. */
dt_affine detent__affine_multiply(const dt_affine *a, const dt_affine *b);
/* False if it is singular or the inverse is not finite. */
bool detent__affine_invert(const dt_affine *m, dt_affine *inverse);
/* The box around the image of a box. */
detent_box detent__affine_box(const dt_affine *m, detent_box box);
bool detent__mat4_finite(const detent_mat4 *matrix);

#endif
