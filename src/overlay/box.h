/* The box of a resize, with its grips and its readout. */
#ifndef DT_OVERLAY_BOX_H
#define DT_OVERLAY_BOX_H

#include "gizmo/gizmo.h"
#include "overlay/paint.h"

/* Draws nothing unless the gizmo has a box. */
void detent__draw_box(detent_overlay *overlay, const dt_gizmo *gizmo);

/* Adds the sizes that the running resize changes. */
void detent__readout_sizes(detent_overlay *overlay, const dt_gizmo *gizmo);

#endif
