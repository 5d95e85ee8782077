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

#endif
