/* Writing an overlay's readout, which is cut short if it does not fit. */
#ifndef DT_OVERLAY_READOUT_H
#define DT_OVERLAY_READOUT_H

#include "overlay/paint.h"

void detent__readout_text(detent_overlay *overlay, const char *text);

/* Adds a label and a number, set apart from what came before: to four decimals, without trailing zeros. */
void detent__readout_value(detent_overlay *overlay, const char *label, double value);

void detent__readout_angle(detent_overlay *overlay, double degrees);

/* Adds what was typed or, failing that, the name of the element that answered. */
void detent__readout_source(detent_overlay *overlay, const detent_drag_status *status);

#endif
