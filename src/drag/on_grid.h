/* What a drag takes from the active grid, and from a placed pivot, when it begins. */
#ifndef DT_DRAG_ON_GRID_H
#define DT_DRAG_ON_GRID_H

#include "drag/context.h"

/* Fills in the grid's axes, and moves the pivot of a rotation or scale to where the user wants it. */
void detent__setup_on_grid(const detent_context *context, dt_drag_setup *setup);

/* For "align_to_grid": the asset begins as if the host had given it the grid's heading. */
void detent__take_grid_heading(detent_context *context);

/* Takes that back, for a cancel. */
void detent__return_grid_heading(dt_drag *drag);

#endif
