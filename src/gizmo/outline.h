/* Outlines on screen: making them, and finding how near the pointer is to one. */
#ifndef DT_GIZMO_OUTLINE_H
#define DT_GIZMO_OUTLINE_H

#include "base/math.h"

static inline bool dt_within_pixels(detent_vec2 pixel, double width, double height) {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= width && pixel.y <= height;
}

/* Writes `count` points evenly spaced on a circle. */
void detent__circle_points(detent_vec2 center, double radius, int count, detent_vec2 *points);

/* The distance to the lines through these points; infinite for fewer than two. */
double detent__path_distance(const detent_vec2 *points, int count, detent_vec2 pixel);

/* The distance to a convex polygon of either winding: 0 within it, and infinite if it has no points. */
double detent__polygon_distance(const detent_vec2 *points, int count, detent_vec2 pixel);

#endif
