/* The probe's hits as a drag's candidates. The geometry source of each operation is built from these. */
#ifndef DT_SOLVE_GEOMETRY_H
#define DT_SOLVE_GEOMETRY_H

#include "solve/proposal.h"

detent_result detent__geometry_gather(const dt_query *query, dt_snap_candidate *candidates, size_t capacity,
                                      size_t *count);
bool detent__geometry_find(const dt_query *query, const dt_snap_candidate *known, dt_snap_candidate *found);
detent_result detent__geometry_explain(const dt_query *query, const dt_target *winner,
                                       detent_candidate_callback report, void *user);

/* The face that answers at an aim, under the drag's filter. False if none does. */
bool detent__geometry_face(const dt_query *query, const dt_aim *aim, dt_target *found);

/* The point of the selection at the virtual pointer, as a press would grab it. */
detent_result detent__geometry_grab(const dt_query *query, dt_target *found);

#endif
