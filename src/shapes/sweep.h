/* How far a selection's real meshes go in a straight line before they touch something. */
#ifndef DT_SWEEP_H
#define DT_SWEEP_H

#include "shapes/pile.h"

typedef struct dt_sweep {
    dt_pile *pile; /* Measured along the direction of travel. */
    detent_scratch *scratch;
    const dt_selector *selector; /* What is in the way. */
    detent_vec3 offset;          /* The shapes are first moved by this. */
    /* Only `count` shapes from `first` on move, and those that were put into the pile are in the way too. */
    bool alone;
    size_t first, count;
} dt_sweep;

/*
 * Both follow the contract's rules for slide to touch and drop to floor, and give HUGE_VAL if nothing is in
 * the way. Their cost grows with the triangles near the contact.
 */

/* The way down. It is negative for what is sunk, and must rise to rest on top. */
double detent__shapes_fall(const dt_sweep *sweep);

/* The way along a unit direction. It measures the pile itself. */
double detent__shapes_slide(const dt_sweep *sweep, dt_shape_span shapes, detent_vec3 direction,
                            detent_vec3 up);

#endif
