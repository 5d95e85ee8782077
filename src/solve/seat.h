/*
 * Seating: a rounded placement overlooks what is small beside the asset, so that the pieces of a kit stay
 * level with each other whichever groove or rim the pointer is on.
 */
#ifndef DT_SOLVE_SEAT_H
#define DT_SOLVE_SEAT_H

#include "solve/proposal.h"

/* Applies the setting "seat_tolerance" to a placement that was rounded from `surface`, which may be nothing.
 */
void detent__seat(const dt_query *query, const detent_hit *surface, dt_placement *place);

/* The range of the hit object's own box along `axes`, from the hit. False unless it is within `reach`. */
bool detent__box_under_hit(const dt_query *query, const detent_hit *hit, const dt_affine *axes, double reach,
                           detent_box *range);

static inline bool dt_keeps_to_plane(const dt_query *query) {
    return query->settings->grid_plane_only && query->setup->operation == DETENT_PLACE;
}

/* Whether the asset, with its pivot at that point, has that or its bottom on the active grid's plane. */
bool detent__seat_is_on_plane(const dt_query *query, detent_vec3 pivot);

#endif
