/* Cheap facts about two pieces, from their boxes alone. */
#include "check/survey.h"

/* Where another piece's box lies along one axis of a piece, measured from that piece's centre. */
typedef struct interval {
    double low, high;
} interval;

static interval seen_from(const piece *a, unsigned axis, const piece *b) {
    double middle = vec_dot(vec_sub(b->center, a->center), a->axes[axis]),
           radius = piece_radius(b, a->axes[axis]);
    return (interval){middle - radius, middle + radius};
}

static double separation_along_axes_of(const piece *a, const piece *b) {
    double widest = -INFINITY;
    for (unsigned i = 0; i < 3; i++) {
        interval other = seen_from(a, i, b);
        widest = fmax(widest, fmax(other.low - a->half[i], -a->half[i] - other.high));
    }
    return widest;
}

double boxes_separation(const piece *a, const piece *b) {
    return fmax(separation_along_axes_of(a, b), separation_along_axes_of(b, a));
}

/* The part of `a` along one of its axes that `b` covers. A flat piece is covered or not. */
static double covered(const piece *a, unsigned axis, const piece *b) {
    interval other = seen_from(a, axis, b);
    double length = fmin(other.high, a->half[axis]) - fmax(other.low, -a->half[axis]);
    double slack = CHECK_EXACT * a->size;
    if (a->half[axis] < slack)
        return other.low < -slack ? other.high > slack : fabs(other.low) + fabs(other.high) < 2 * slack;
    return fmax(length, 0) / (2 * a->half[axis]);
}

double boxes_share(const piece *a, const piece *b) {
    return fmax(covered(a, 0, b) * covered(a, 1, b) * covered(a, 2, b),
                covered(b, 0, a) * covered(b, 1, a) * covered(b, 2, a));
}

static bool is_near(double a, double b, double part) {
    return fabs(a - b) <= part * fmax(a, b);
}

/* Whether the heights that they span are mostly the same. */
static bool stand_level(const piece *a, const piece *b, double part) {
    interval other = seen_from(a, a->up, b);
    double own = a->half[a->up];
    return fmin(other.high, own) - fmax(other.low, -own) >=
           part * (fmax(other.high, own) - fmin(other.low, -own));
}

static double long_side(const piece *p) {
    return fmax(p->half[(p->up + 1) % 3], p->half[(p->up + 2) % 3]);
}

static double short_side(const piece *p) {
    return fmin(p->half[(p->up + 1) % 3], p->half[(p->up + 2) % 3]);
}

bool boxes_are_alike(const piece *a, const piece *b) {
    if (a->is_land || b->is_land)
        return false;
    bool same_ground = is_near(long_side(a), long_side(b), 0.1) && is_near(short_side(a), short_side(b), 0.1);
    /* A tile with an arch or a tree on it is neither as high nor as wide as its plain neighbour. */
    bool same_module =
        is_near(short_side(a), short_side(b), 0.1) && a->half[a->up] < short_side(a) &&
        b->half[b->up] < short_side(b) &&
        fabs(piece_bottom(a, a->axes[a->up]) - piece_bottom(b, a->axes[a->up])) < CHECK_SMALL_GAP * a->size;
    return same_ground || same_module || stand_level(a, b, 0.6);
}

bool boxes_cross(const piece *a, const piece *b) {
    unsigned first = (a->up + 1) % 3, second = (a->up + 2) % 3;
    double along = piece_radius(b, a->axes[first]) / a->half[first];
    double across = piece_radius(b, a->axes[second]) / a->half[second];
    bool is_wall = long_side(a) >= 2 * short_side(a) || long_side(b) >= 2 * short_side(b);
    return is_wall && stand_level(a, b, 0.8) && fmax(along, across) > 1.2 && fmin(along, across) < 0.9;
}
