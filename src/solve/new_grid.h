/* Laying a new grid on an object. The first two do nothing in other placements. */
#ifndef DT_SOLVE_NEW_GRID_H
#define DT_SOLVE_NEW_GRID_H

#include "solve/proposal.h"

/* Seating for a grid: a face hit in a groove or on a bevel becomes one on the flat surface around it. */
void detent__overlook_groove(const dt_query *query, detent_hit *surface);

/* Puts a new grid on the lattice of the object under it. False if "align_to_grid" does not ask for that. */
bool detent__adopt_origin(const dt_query *query, const detent_hit *surface, dt_placement *place);

/* `surface` is what the grid lies on, and may be nothing. */
dt_total detent__new_grid_total(const dt_query *query, const dt_placement *place, const detent_hit *surface);

#endif
