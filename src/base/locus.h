/* Lines and planes that a base keeps to or aims at, such as a constraint, an edge, a face or a tracking line.
 */
#ifndef DT_LOCUS_H
#define DT_LOCUS_H

#include "base/exact.h"

typedef struct dt_locus {
    int dimensions; /* 1 for a line, 2 for a plane; 0 for a point and 3 for all of space. */
    detent_vec3 point;
    detent_vec3 direction; /* Of unit length: along the line, or across the plane. */
} dt_locus;

/* Where a line crosses a plane, or its point nearest to another line. False if the two are parallel. */
static inline bool dt_locus_intersect(dt_locus line, dt_locus other, detent_vec3 *point) {
    bool plane = other.dimensions == 2;
    /* The point is where the gap to `other`, measured along `across`, has closed. */
    detent_vec3 across = plane ? other.direction : dt_reject(line.direction, other.direction);
    double rate = dt_dot(plane ? line.direction : across, across);
    if (line.dimensions != 1 || (plane ? fabs(rate) : sqrt(rate)) < DT_PARALLEL) {
        return false;
    }
    *point =
        dt_add_scaled(line.point, line.direction, dt_dot(dt_sub(other.point, line.point), across) / rate);
    return true;
}

#endif
