/* Fit as a source of moves and placements. */
#ifndef DT_SOLVE_FIT_SOURCE_H
#define DT_SOLVE_FIT_SOURCE_H

#include "solve/proposal.h"

/* The second keeps the piece on the floor when every pose of the first is refused. */
extern const dt_source detent__fit_source, detent__fit_fallback;

/* Whether fit is on and the drag holds something that has a shape. */
bool detent__fit_applies(const dt_query *query);

/* The active grid's normal if that is nearly the world's up, and else the world's up. */
detent_vec3 detent__fit_up(const dt_query *query);

/* The search for this query, which is made on the first call. Errors: DETENT_ERROR_OUT_OF_MEMORY. */
detent_result detent__fit_searched(const dt_query *query, dt_fit **fit);
/* The same after detent__fit_take_piece() alone. */
detent_result detent__fit_holding(const dt_query *query, detent_vec3 up, dt_fit **fit);

/* Whether a turn would change the piece's shape, as under an unevenly scaled parent. Its sides would not
 * meet. */
bool detent__fit_warps(const dt_query *query, detent_quat turn);

/* The total that takes the selection to a pose. */
dt_total detent__fit_total(const dt_query *query, const dt_fit_pose *pose);

#endif
