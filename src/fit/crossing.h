/* How two triangles lie to each other. Lengths up to `noise` count as none, so touching is never meeting. */
#ifndef DT_CROSSING_H
#define DT_CROSSING_H

#include "base/math.h"

typedef struct dt_facet {
    detent_vec3 at[3];
    detent_vec3 normal; /* Unit, on the side from which the corners go counter-clockwise. */
} dt_facet;

/* Works out the normal. False if the triangle has no area. */
bool detent__facet_finish(dt_facet *facet);

/* Whether all of a triangle is on one side of a facet's plane, and off it. */
bool detent__facet_clears(const dt_facet *facet, const dt_facet *plane, double noise);

/* Whether they cut through each other, or cover the same area of one plane and face the same way. */
bool detent__facets_meet(const dt_facet *a, const dt_facet *b, double noise);

/* An edge of a triangle that lies on another's face. */
typedef struct dt_edge_touch {
    detent_vec3 middle;
    detent_vec3 side; /* The unit normal of the face, on the side where the rest of the triangle is. */
} dt_edge_touch;

/* Whether an edge of `a` lies on `b`, off its border. A surface may pass through a face along such an edge.
 */
bool detent__facet_touches(const dt_facet *a, const dt_facet *b, double noise, dt_edge_touch *touch);

/* Whether a box keeps clear of a triangle's plane, or outside one of its edges. A long triangle's own box may
 * hold much that it misses. */
bool detent__facet_misses(const dt_facet *facet, detent_box box, double noise);

#endif
