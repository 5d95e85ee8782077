/* Placement: one frame, a function of the pointer alone, for drops, new grids and Free Draw strokes. */
#ifndef DT_SOLVE_PLACE_H
#define DT_SOLVE_PLACE_H

#include "drag/context.h"

typedef struct dt_placement {
    detent_element element; /* What it is snapped to. */
    dt_target target;       /* What is under the pointer, snapped to or not. */
    detent_vec3 point;
    detent_vec3 normal; /* Zero if unknown. */
    bool rounded;       /* It is on a grid point. */
    bool on_surface;    /* It was rounded within its surface, and not by the policy. */
    bool seated;        /* The origin goes to the point, whatever the base. */
} dt_placement;

detent_result detent__placement_at(const detent_context *context, detent_vec2 pixel, dt_placement *place);

/* Applies the setting "seat_tolerance" to a frame that was rounded to the grid. */
void detent__seat(const detent_context *context, const dt_grid *grid, dt_placement *place);

/* What takes the selection there. */
dt_total detent__placement_total(const detent_context *context, const dt_placement *place);

#endif
