/*
 * The gap along z between two triangles is least at a corner of their overlap: where a corner of one lies
 * over the other, or where two edges cross. So one triangle is clipped to the other's outline, and its
 * corners are measured.
 */
#include "geometry/contact.h"

#include <string.h>

#define MAX_CORNERS 12
/* An outline of fewer tolerances across is clipped to without slack, which would go on far beyond its tips.
 */
#define NARROW 1000.0
/* A plane with a greater slope tells nothing about gaps. */
#define STEEPEST 100.0

/* The points p with dot(normal, p) >= offset, for a unit normal. */
typedef struct half_plane {
    detent_vec2 normal;
    double offset;
} half_plane;

/* A triangle's outline. One that is seen edge-on is a segment, with the normal `sides[0]`. */
typedef struct outline {
    const detent_vec3 *at;
    half_plane sides[3];
    bool edge_on;
    double length, area; /* Of its longest side, and twice its own. */
} outline;

typedef struct clipped {
    detent_vec3 at[MAX_CORNERS];
    int count;
} clipped;

static detent_vec2 seen(detent_vec3 p) {
    return dt_vec2(p.x, p.y);
}

static double inside_by(half_plane side, detent_vec3 p) {
    return dt_dot2(side.normal, seen(p)) - side.offset;
}

static half_plane side_through(detent_vec3 p, detent_vec2 normal) {
    return (half_plane){normal, dt_dot2(normal, seen(p))};
}

static outline outline_of(const detent_vec3 at[3], double tolerance) {
    outline o = {.at = at};
    double area = dt_triangle_cross(at).z;
    int longest = 0;
    for (int k = 0; k < 3; k++) {
        detent_vec2 edge = dt_sub2(seen(at[(k + 1) % 3]), seen(at[k]));
        double length = dt_length2(edge);
        double scale = length > 0 ? copysign(1, area) / length : 0;
        o.sides[k] = side_through(at[k], dt_vec2(-edge.y * scale, edge.x * scale));
        longest = length > o.length ? k : longest;
        o.length = dt_max(o.length, length);
    }
    o.area = fabs(area);
    o.edge_on = o.area <= tolerance * o.length;
    if (o.edge_on) {
        o.sides[0] = o.length > tolerance ? o.sides[longest] : side_through(at[0], dt_vec2(1, 0));
    }
    return o;
}

static void keep_inside(const clipped *polygon, half_plane side, double slack, clipped *kept) {
    kept->count = 0;
    for (int k = 0; k < polygon->count && kept->count + 2 <= MAX_CORNERS; k++) {
        detent_vec3 a = polygon->at[k];
        detent_vec3 b = polygon->at[k + 1 < polygon->count ? k + 1 : 0];
        double in_a = inside_by(side, a);
        double in_b = inside_by(side, b);
        if (in_a >= -slack) {
            kept->at[kept->count++] = a;
        }
        if ((in_a > slack && in_b < -slack) || (in_a < -slack && in_b > slack)) {
            kept->at[kept->count++] = dt_lerp(a, b, in_a / (in_a - in_b));
        }
    }
}

/* Keeps what is inside some half planes, in one of two polygons. */
static const clipped *clip_triangle(const detent_vec3 at[3], const half_plane *sides, int count, double slack,
                                    clipped turns[2]) {
    memcpy(turns[0].at, at, 3 * sizeof *at);
    turns[0].count = 3;
    for (int k = 0; k < count; k++) {
        keep_inside(&turns[k % 2], sides[k], slack, &turns[1 - k % 2]);
    }
    return &turns[count % 2];
}

/* How far a triangle reaches into a half plane. */
static double deepest(half_plane side, const detent_vec3 at[3]) {
    return dt_max(dt_max(inside_by(side, at[0]), inside_by(side, at[1])), inside_by(side, at[2]));
}

static half_plane opposite(half_plane side) {
    return (half_plane){dt_scale2(side.normal, -1), -side.offset};
}

/* Whether a side of `o` has the other triangle outside it, or at most on it. */
static bool parts_from(const outline *o, const detent_vec3 at[3], double tolerance) {
    if (o->edge_on) {
        return o->length > tolerance &&
               dt_min(deepest(o->sides[0], at), deepest(opposite(o->sides[0]), at)) <= tolerance;
    }
    return dt_min(dt_min(deepest(o->sides[0], at), deepest(o->sides[1], at)), deepest(o->sides[2], at)) <=
           tolerance;
}

/* The height over `p` of a triangle that is not seen edge-on. */
static double height_over(const detent_vec3 at[3], detent_vec3 p) {
    detent_vec3 n = dt_triangle_cross(at);
    double z = at[0].z - (n.x * (p.x - at[0].x) + n.y * (p.y - at[0].y)) / n.z;
    return dt_clamp(z, dt_min(dt_min(at[0].z, at[1].z), at[2].z), dt_max(dt_max(at[0].z, at[1].z), at[2].z));
}

static void note_gap(dt_contact *contact, double gap) {
    contact->least = dt_min(contact->least, gap);
    contact->most = dt_max(contact->most, gap);
}

/* Clips `cut` to the outline of `onto`. `sign` is 1 if `cut` is the mover. Returns the length of the overlap.
 */
static double measure_over(dt_contact *contact, const detent_vec3 cut[3], const outline *onto, double sign,
                           double slack) {
    clipped turns[2];
    const clipped *polygon = clip_triangle(cut, onto->sides, 3, slack, turns);
    double length = 0;
    for (int k = 0; k < polygon->count; k++) {
        detent_vec3 p = polygon->at[k];
        double height = height_over(onto->at, p);
        note_gap(contact, sign * (height - p.z));
        contact->middle =
            dt_add_scaled(contact->middle, dt_vec3(p.x, p.y, sign > 0 ? p.z : height), 1.0 / polygon->count);
        length = dt_max(length, dt_length2(dt_sub2(seen(p), seen(polygon->at[0]))));
    }
    return length;
}

/* The heights of an edge-on triangle where it crosses a line. False if it does not. */
static bool heights_at(const detent_vec3 at[3], half_plane line, double tolerance, double *low,
                       double *high) {
    clipped turns[2];
    const clipped *polygon =
        clip_triangle(at, (const half_plane[]){line, opposite(line)}, 2, tolerance, turns);
    *low = HUGE_VAL;
    *high = -HUGE_VAL;
    for (int k = 0; k < polygon->count; k++) {
        *low = dt_min(*low, polygon->at[k].z);
        *high = dt_max(*high, polygon->at[k].z);
    }
    return polygon->count > 0;
}

static void measure_across(dt_contact *contact, const outline *mover, half_plane mover_line,
                           const outline *other, half_plane other_line, double tolerance) {
    double back, front, near_side, far_side;
    if (heights_at(mover->at, mover_line, tolerance, &back, &front) &&
        heights_at(other->at, other_line, tolerance, &near_side, &far_side)) {
        note_gap(contact, near_side - front);
        note_gap(contact, far_side - back);
    }
}

static void measure_flush(dt_contact *contact, const outline *mover, const outline *other, double tolerance) {
    detent_vec2 along = dt_vec2(mover->sides[0].normal.y, -mover->sides[0].normal.x);
    half_plane origin = {along, 0};
    double start = dt_max(-deepest(opposite(origin), mover->at), -deepest(opposite(origin), other->at));
    double end = dt_min(deepest(origin, mover->at), deepest(origin, other->at));
    for (int k = 0; k < 6 && end - start > tolerance; k++) {
        half_plane line = side_through(k < 3 ? mover->at[k] : other->at[k - 3], along);
        measure_across(contact, mover, line, other, line, tolerance);
    }
}

static dt_overlap measure_edge_on(dt_contact *contact, const outline *mover, const outline *other,
                                  double tolerance) {
    half_plane line = mover->sides[0];
    double left = deepest(line, other->at);
    double right = deepest(opposite(line), other->at);
    if (other->edge_on && dt_max(left, right) <= tolerance) {
        measure_flush(contact, mover, other, tolerance);
        return DT_OVERLAP_FLUSH;
    }
    if (other->edge_on) {
        if (mover->length > tolerance && other->length > tolerance &&
            !parts_from(mover, other->at, tolerance) && !parts_from(other, mover->at, tolerance)) {
            measure_across(contact, mover, other->sides[0], other, line, tolerance);
        }
        return DT_OVERLAP_FULL;
    }
    double length = measure_over(contact, mover->at, other, 1, tolerance);
    if (!parts_from(mover, other->at, tolerance) && !parts_from(other, mover->at, tolerance)) {
        return DT_OVERLAP_FULL;
    }
    if (mover->length <= tolerance) {
        return DT_OVERLAP_FULL; /* A point, or a line along z, stops on a border too. */
    }
    return length <= 4 * tolerance || dt_min(left, right) > tolerance ? DT_OVERLAP_NONE
           : left > right                                             ? DT_OVERLAP_LEFT
                                                                      : DT_OVERLAP_RIGHT;
}

dt_contact detent__contact(const detent_vec3 mover[3], const detent_vec3 other[3], double tolerance) {
    outline a = outline_of(mover, tolerance);
    outline b = outline_of(other, tolerance);
    dt_contact contact = {DT_OVERLAP_FULL, HUGE_VAL, -HUGE_VAL, {0, 0, 0}, a.edge_on};
    if (a.edge_on) {
        contact.overlap = measure_edge_on(&contact, &a, &b, tolerance);
    } else if (!parts_from(&a, other, tolerance) && !parts_from(&b, mover, tolerance)) {
        const outline *onto = b.edge_on ? &a : &b;
        measure_over(&contact, b.edge_on ? other : mover, onto, b.edge_on ? -1 : 1,
                     onto->area < NARROW * tolerance * onto->length ? 0 : tolerance);
    }
    contact.overlap = contact.least <= contact.most ? contact.overlap : DT_OVERLAP_NONE;
    return contact;
}

bool detent__gentle_normal(const detent_vec3 at[3], detent_vec3 *normal) {
    detent_vec3 cross = dt_triangle_cross(at);
    double size = dt_largest(dt_sub(at[1], at[0])) + dt_largest(dt_sub(at[2], at[0]));
    *normal = dt_scale(cross, 1 / cross.z);
    return dt_max(dt_largest(cross) / STEEPEST, 1e-9 * size * size) < fabs(cross.z);
}

/* `sign` is 1 if `corners` are the mover's. */
static bool plane_rules_out(const detent_vec3 plane[3], const detent_vec3 corners[3], double sign, double low,
                            double high) {
    detent_vec3 normal;
    bool ahead = detent__gentle_normal(plane, &normal);
    bool behind = ahead;
    for (int k = 0; k < 3; k++) {
        double gap = sign * dt_dot(normal, dt_sub(plane[0], corners[k]));
        ahead &= gap > high;
        behind &= gap < low;
    }
    return ahead || behind;
}

bool detent__contact_is_beyond(const detent_vec3 mover[3], const detent_vec3 other[3], double tolerance,
                               double farthest) {
    double slack =
        3 * STEEPEST * tolerance; /* More than a plane rises within the tolerance of its triangle. */
    return plane_rules_out(other, mover, 1, -slack, farthest + slack) ||
           plane_rules_out(mover, other, -1, -slack, farthest + slack);
}
