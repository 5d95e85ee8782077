#include "fit/crossing.h"

#include "geometry/soup.h"

typedef struct facet_heights {
    double of[3];
    bool above, below;
} facet_heights;

bool detent__facet_finish(dt_facet *facet) {
    facet->normal = dt_normalize(dt_triangle_cross(facet->at));
    return dt_dot(facet->normal, facet->normal) > 0.5;
}

static facet_heights heights_over(const dt_facet *facet, const dt_facet *plane, double noise) {
    facet_heights heights = {{0}, false, false};
    for (int k = 0; k < 3; k++) {
        heights.of[k] = dt_dot(plane->normal, dt_sub(facet->at[k], plane->at[0]));
        heights.above |= heights.of[k] > noise;
        heights.below |= heights.of[k] < -noise;
    }
    return heights;
}

bool detent__facet_clears(const dt_facet *facet, const dt_facet *plane, double noise) {
    facet_heights heights = heights_over(facet, plane, noise);
    return heights.above != heights.below && fabs(heights.of[0]) > noise && fabs(heights.of[1]) > noise &&
           fabs(heights.of[2]) > noise;
}

bool detent__facet_misses(const dt_facet *facet, detent_box box, double noise) {
    detent_vec3 center = dt_box_center(box);
    detent_vec3 half = dt_add(dt_box_half(box), dt_vec3(2 * noise, 2 * noise, 2 * noise));
    bool misses =
        fabs(dt_dot(facet->normal, dt_sub(center, facet->at[0]))) > dt_dot(dt_abs(facet->normal), half);
    for (int k = 0, last = 2; k < 3 && !misses; last = k++) {
        detent_vec3 outward = dt_cross(dt_sub(facet->at[k], facet->at[last]), facet->normal);
        misses = dt_dot(outward, dt_sub(center, facet->at[k])) > dt_dot(dt_abs(outward), half);
    }
    return misses;
}

/* The part of the line along `direction` in which a triangle cuts the plane that `heights` are taken from. */
static detent_vec2 cut_interval(const dt_facet *facet, const facet_heights *heights, detent_vec3 direction) {
    detent_vec2 interval = {HUGE_VAL, -HUGE_VAL};
    for (int k = 0, last = 2; k < 3; last = k++) {
        double from = heights->of[last];
        double to = heights->of[k];
        if ((from < 0) != (to < 0)) {
            double along = dt_dot(direction, dt_lerp(facet->at[last], facet->at[k], from / (from - to)));
            interval = dt_vec2(dt_min(interval.x, along), dt_max(interval.y, along));
        }
    }
    return interval;
}

/* For two triangles of one plane: whether all of `other` is outside an edge of `facet`. */
static bool an_edge_parts(const dt_facet *facet, const dt_facet *other, double noise) {
    for (int k = 0, last = 2; k < 3; last = k++) {
        detent_vec3 inward = dt_normalize(dt_cross(facet->normal, dt_sub(facet->at[k], facet->at[last])));
        double deepest = -HUGE_VAL;
        for (int i = 0; i < 3; i++) {
            deepest = dt_max(deepest, dt_dot(inward, dt_sub(other->at[i], facet->at[k])));
        }
        if (deepest <= noise) {
            return true;
        }
    }
    return false;
}

/* Each triangle cuts the line in which the two planes meet, and they cross if those intervals overlap. */
bool detent__facets_meet(const dt_facet *a, const dt_facet *b, double noise) {
    facet_heights of_a = heights_over(a, b, noise);
    facet_heights of_b = heights_over(b, a, noise);
    if ((!of_a.above && !of_a.below) || (!of_b.above && !of_b.below)) {
        return dt_dot(a->normal, b->normal) > 0.999 && !an_edge_parts(a, b, noise) &&
               !an_edge_parts(b, a, noise);
    }
    if (!of_a.above || !of_a.below || !of_b.above || !of_b.below) {
        return false;
    }
    detent_vec3 line = dt_normalize(dt_cross(a->normal, b->normal));
    detent_vec2 in_a = cut_interval(a, &of_a, line);
    detent_vec2 in_b = cut_interval(b, &of_b, line);
    return dt_min(in_a.y, in_b.y) - dt_max(in_a.x, in_b.x) > noise;
}

bool detent__facet_touches(const dt_facet *a, const dt_facet *b, double noise, dt_edge_touch *touch) {
    facet_heights heights = heights_over(a, b, noise);
    int in_plane = 0;
    detent_vec3 sum = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        if (fabs(heights.of[k]) <= noise) {
            in_plane++;
            sum = dt_add(sum, a->at[k]);
        }
    }
    if (in_plane != 2) {
        return false;
    }
    *touch = (dt_edge_touch){dt_scale(sum, 0.5), heights.above ? b->normal : dt_negate(b->normal)};
    const dt_facet point = {{touch->middle, touch->middle, touch->middle}, b->normal};
    return !an_edge_parts(b, &point, noise);
}
