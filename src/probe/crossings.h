/* What the search for true intersections shares with that for apparent ones. */
#ifndef DT_CROSSINGS_H
#define DT_CROSSINGS_H

#include "probe/aperture.h"
#include "topology/meetings.h"

/* An edge within reach, in the world. */
typedef struct dt_crossed_edge {
    dt_search *search;
    uint32_t object, half_edge;
    detent_vec3 ends[2];
    detent_vec3 in_reach[2]; /* The ends of the part that may be. */
    double length, tolerance;
    bool whole;   /* It is known to be an edge of its mesh wherever it is offered. */
    bool own_too; /* Its own mesh is to be tried as well as the others. */
    bool offered; /* It has had a candidate within reach. */
} dt_crossed_edge;

static inline double dt_crossing_tolerance(const dt_probe *probe, uint32_t object) {
    return dt_object_at(probe->scene, object)->size * dt_meeting_tolerance(dt_probed_mesh(probe, object));
}

/* Offers the point at a share of the edge's length, where it crosses a half-edge of an object or its face. */
void detent__crossing_offer(dt_crossed_edge *edge, double share, uint32_t object, uint32_t other);

/* In an orthographic view: offers where the edge passes in front of others. */
void detent__offer_apparent_crossings(dt_crossed_edge *edge);

#endif
