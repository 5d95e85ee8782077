/* Two triangles, one of which moves along z, as seen along z. */
#ifndef DT_CONTACT_H
#define DT_CONTACT_H

#include "geometry/soup.h"

/* How the mover's outline lies on the other's. */
typedef enum dt_overlap {
    DT_OVERLAP_NONE,  /* Apart, or the outlines only touch, so they slide past each other. */
    DT_OVERLAP_FULL,  /* No small step aside would part them. */
    DT_OVERLAP_LEFT,  /* The mover is seen edge-on, along the other's border, which lies to its left. */
    DT_OVERLAP_RIGHT, /* The same, to its right. */
    DT_OVERLAP_FLUSH  /* Both are seen edge-on, in one plane. */
} dt_overlap;

typedef struct dt_contact {
    dt_overlap overlap;
    double least, most; /* How far ahead the other is, over the part where they overlap. */
    detent_vec3 middle; /* A point of the mover within that part, unless it is seen edge-on. */
    bool edge_on;
} dt_contact;

/* Lengths up to `tolerance` count as none. */
dt_contact detent__contact(const detent_vec3 mover[3], const detent_vec3 other[3], double tolerance);

/* The normal of a triangle, scaled so that its z is 1. False if the triangle is too steep to measure gaps by,
 * or its corners are in line. */
bool detent__gentle_normal(const detent_vec3 at[3], detent_vec3 *normal);

/* A quick test: true only if all of a contact would be behind the mover, or more than `farthest` ahead. */
bool detent__contact_is_beyond(const detent_vec3 mover[3], const detent_vec3 other[3], double tolerance,
                               double farthest);

#endif
