/* Lines of sight for one probe. What hid one candidate is tried first for the next, and for whole boxes. */
#ifndef DT_OCCLUSION_H
#define DT_OCCLUSION_H

#include "geometry/node.h"
#include "probe/probe.h"

#define DT_SHADOWS 4

/* The space behind a triangle that is large on screen. The first plane is the triangle's own. */
typedef struct dt_shadow {
    dt_plane planes[5];
    int plane_count;
    double noise;
    uint32_t object, triangle;
} dt_shadow;

typedef struct dt_sight {
    const dt_probe *probe;
    uint32_t object, triangle; /* What hid the last hidden point, and that point with its arguments. */
    detent_vec3 point;
    double size;
    uint32_t spared;
    double
        slant; /* Within reach, a step along a line of sight is at most so many times its change of depth. */
    unsigned shadow_count; /* Of all that were cast; the latest are kept. */
    dt_shadow shadows[DT_SHADOWS];
} dt_sight;

/* Returns `sight`, or null if occlusion plays no part in the probe. */
dt_sight *detent__sight_begin(dt_sight *sight, const dt_probe *probe);

/* `size` is that of the point's mesh. The subtree of `spared`, unless that is DT_NONE, does not hide it. */
bool detent__sight_hides(dt_sight *sight, detent_vec3 point, double size, uint32_t spared);

/* Whether it is certain that all in a box is hidden. It is in the space of `object`, or for DT_NONE the
 * world. */
bool detent__sight_hides_box(const dt_sight *sight, detent_box box, uint32_t object);

#endif
