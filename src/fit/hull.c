/* Quickhull in the plane: https://en.wikipedia.org/wiki/Quickhull */
#include "fit/body.h"

/* A round outline is cut short at this depth. Its edges are too short to be sides anyway. */
#define HULL_DEPTH 6

typedef struct hull_builder {
    detent_vec2 *corners;
    size_t count, capacity;
    double noise;
} hull_builder;

static double right_of(detent_vec2 a, detent_vec2 b, detent_vec2 point) {
    return dt_cross2(dt_sub2(point, a), dt_sub2(b, a));
}

/* Adds the corners between `a` and `b`, then `b`. */
static void wrap_between(hull_builder *h, detent_vec2 *points, size_t count, detent_vec2 a, detent_vec2 b,
                         int depth) {
    double least = h->noise * dt_length2(dt_sub2(b, a));
    double most = least;
    detent_vec2 farthest = a;
    size_t outside = 0;
    for (size_t i = 0; i < count && depth > 0; i++) {
        detent_vec2 point = points[i];
        double distance = right_of(a, b, point);
        if (distance > least) {
            points[i] = points[outside];
            points[outside++] = point;
        }
        if (distance > most) {
            most = distance;
            farthest = point;
        }
    }
    if (outside > 0) {
        wrap_between(h, points, outside, a, farthest, depth - 1);
        wrap_between(h, points, outside, farthest, b, depth - 1);
    } else if (h->count < h->capacity) {
        h->corners[h->count++] = b;
    }
}

/* Of points that are equally far out, one in the middle of an edge may have been taken. */
static void drop_straight_corners(hull_builder *h) {
    for (size_t i = 0; i < h->count && h->count > 3;) {
        detent_vec2 before = h->corners[(i + h->count - 1) % h->count];
        detent_vec2 after = h->corners[(i + 1) % h->count];
        if (right_of(before, after, h->corners[i]) > h->noise * dt_length2(dt_sub2(after, before))) {
            i++;
        } else {
            memmove(&h->corners[i], &h->corners[i + 1], (--h->count - i) * sizeof *h->corners);
        }
    }
}

size_t detent__hull(detent_vec2 *points, size_t count, double noise, detent_vec2 *hull, size_t capacity) {
    hull_builder h = {hull, 0, capacity, noise};
    detent_vec2 first = points[0];
    detent_vec2 last = points[0];
    for (size_t i = 1; i < count; i++) {
        if (dt_before(dt_raised(points[i], 0), dt_raised(first, 0))) {
            first = points[i];
        }
        if (dt_before(dt_raised(last, 0), dt_raised(points[i], 0))) {
            last = points[i];
        }
    }
    wrap_between(&h, points, count, first, last, HULL_DEPTH);
    wrap_between(&h, points, count, last, first, HULL_DEPTH);
    drop_straight_corners(&h);
    return h.count;
}
