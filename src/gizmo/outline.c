#include "gizmo/outline.h"

void detent__circle_points(detent_vec2 center, double radius, int count, detent_vec2 *points) {
    for (int i = 0; i < count; i++) {
        detent_vec2 unit;
        detent__sincos_degrees(360.0 * i / count, &unit.y, &unit.x);
        points[i] = dt_add2(center, dt_scale2(unit, radius));
    }
}

static double outline_side_distance(detent_vec2 a, detent_vec2 b, detent_vec2 pixel) {
    detent_vec2 side = dt_sub2(b, a);
    detent_vec2 arm = dt_sub2(pixel, a);
    double length_squared = dt_dot2(side, side);
    double share = length_squared > 0 ? dt_clamp(dt_dot2(arm, side) / length_squared, 0, 1) : 0;
    return dt_length2(dt_sub2(arm, dt_scale2(side, share)));
}

double detent__path_distance(const detent_vec2 *points, int count, detent_vec2 pixel) {
    double least = HUGE_VAL;
    for (int i = 1; i < count; i++) {
        least = dt_min(outline_side_distance(points[i - 1], points[i], pixel), least);
    }
    return least;
}

double detent__polygon_distance(const detent_vec2 *points, int count, detent_vec2 pixel) {
    double least = HUGE_VAL;
    int winding = 0;
    for (int i = 0; i < count; i++) {
        detent_vec2 a = points[i];
        detent_vec2 b = points[(i + 1) % count];
        double turn = dt_cross2(dt_sub2(b, a), dt_sub2(pixel, a));
        winding += (turn > 0) - (turn < 0);
        least = dt_min(outline_side_distance(a, b, pixel), least);
    }
    return count > 2 && (winding == count || winding == -count) ? 0 : least;
}
