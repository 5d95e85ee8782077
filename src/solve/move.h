/* What the sources of a move share. */
#ifndef DT_SOLVE_MOVE_H
#define DT_SOLVE_MOVE_H

#include "solve/proposal.h"

extern const dt_source detent__guide_source, detent__touch_source, detent__drop_source,
    detent__track_lock_source;

/* The normal of the plane that a move slides in, or the axis that it is on. */
detent_vec3 detent__move_direction(const dt_query *query);

/* How far the pointer alone has taken the anchor. */
detent_vec3 detent__move_pointer_shift(const dt_query *query);

/* Whether it is a front, side or top view in which the grid or a guide could move the selection unseen. */
bool detent__move_hides_depth(const dt_query *query);

/* Brings a total's goal onto the constraint. False if the hit does not answer under it. */
bool detent__move_constrain(const dt_query *query, const detent_hit *hit, dt_total *total);

enum {
    DT_GUIDE_NEIGHBORS = 48
};

/* The guides for a box, given from the pivot along `axes`. `neighbors` is room for DT_GUIDE_NEIGHBORS. */
dt_guide_query detent__guides_around(const dt_query *query, const dt_affine *axes, detent_box box,
                                     dt_guide_box *neighbors);

/* Gives the proposal the lines to draw for the box where it ends up, which other snaps may have moved. */
void detent__guides_show(const dt_query *query, const dt_affine *axes, detent_box box, dt_guide_query *guides,
                         dt_proposal *proposal);

/* Reports the guides in reach of a move. `won` says whether the move follows them. */
void detent__guides_explain(const dt_query *query, bool won, detent_candidate_callback report, void *user);

#endif
