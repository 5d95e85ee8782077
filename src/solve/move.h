/* What the sources of a move share. */
#ifndef DT_SOLVE_MOVE_H
#define DT_SOLVE_MOVE_H

#include "solve/proposal.h"

extern const dt_source detent__guide_source, detent__touch_source, detent__drop_source;

/* The normal of the plane that a move slides in, or the axis that it is on. */
detent_vec3 detent__move_direction(const dt_query *query);

#endif
