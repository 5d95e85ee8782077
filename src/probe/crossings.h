/* What the parts of the search for intersections share. */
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
    bool offered; /* It has had a candidate within reach that is not known to be hidden. */
} dt_crossed_edge;

/* Some edges of one leaf, held against what one object has in a capsule. */
typedef struct dt_pairing {
    dt_capsule_walk walk;
    dt_search *search;
    uint32_t object, other;
    dt_leaf *leaf;         /* Null for a single edge, */
    dt_crossed_edge *edge; /* which is this, at place 0. */
    uint32_t places;
    double least_edge;    /* Those that are shorter in their own space are dropped. */
    dt_segments segments; /* The rest, in the other's space, */
    bool loaded;          /* once a leaf has needed them. */
    bool silent;          /* It offers nothing, and is only to set the next. */
    bool touched;         /* An edge has met a triangle, whether or not either has an edge there. */
} dt_pairing;

static inline double dt_crossing_tolerance(const dt_probe *probe, uint32_t object) {
    return dt_object_at(probe->scene, object)->size * dt_meeting_tolerance(dt_probed_mesh(probe, object));
}

/* Beyond this distance in the world, nothing meets an edge of an object. */
static inline double dt_crossing_margin(const dt_probe *probe, uint32_t object) {
    const detent_scene *scene = probe->scene;
    return dt_crossing_tolerance(probe, object) +
           DT_MOST_TOLERANCE * dt_min(scene->largest, 4 * scene->index.magnitude);
}

/* False if the edge is too short to have an intersection. */
bool detent__crossed_edge_read(dt_search *search, uint32_t object, uint32_t half_edge, dt_crossed_edge *edge);

/* Whether one triangle hides the part that is within reach. `sight` may be null. */
bool detent__crossed_edge_is_hidden(const dt_crossed_edge *edge, dt_sight *sight);

/* The higher bits of a crossing's `part` are this for the object that is crossed, plus its half-edge. */
static inline uint32_t dt_name_of_crossed(uint32_t object, bool apparent) {
    return object * 0x9e3779b1u + ((uint32_t)apparent << 29);
}

/* Offers the point at a share of the edge's length, where it crosses a half-edge of an object or its face. */
void detent__crossing_offer(dt_crossed_edge *edge, double share, uint32_t object, uint32_t other,
                            bool apparent);

/* Sets all but the edges and the capsule. False if the other object has nothing to cross. */
bool detent__pairing_begin(dt_pairing *pairing, dt_search *search, uint32_t object, uint32_t other);
/* Lays the capsule around a segment of the first object's own space, and all within `radius` of it there. */
void detent__pairing_aim(dt_pairing *pairing, detent_vec3 from, detent_vec3 to, double radius);
/* Offers where the edges meet the triangles of one leaf. This is the walk's `visit` to begin with. */
void detent__pairing_visit(dt_capsule_walk *walk, const void *link);
/* Walks all of the other object's tree. */
void detent__pairing_walk(dt_pairing *pairing);

/*
 * Offers the intersections on all edges of the bundle in a lane. False if that is no bundle with a rod to go
 * by, so that its edges must be taken one by one. None shorter than `least_edge`, in its own space, has any.
 */
bool detent__offer_bundle_crossings(dt_search *search, const dt_aperture *aperture, const dt_frame *frame,
                                    unsigned lane, double least_edge);

/* A search for crossings that only seem to be, in an orthographic view. */
typedef struct dt_apparent {
    dt_sight *sight;        /* Null without occlusion. */
    double step;            /* Nothing farther is offered for now. */
    size_t count, contours; /* Of the edges in the scratch's list, and of those that come first in it. */
} dt_apparent;

/* Offers where one edge passes in front of another. */
void detent__offer_apparent_crossing(const dt_apparent *apparent, const dt_crossed_edge *front,
                                     const dt_crossed_edge *behind);
/* The same both ways for an edge and each in the list, to which it is then added. */
void detent__offer_apparent_crossings(dt_apparent *apparent, const dt_crossed_edge *edge);

#endif
