/* How a drag asks the probe: for a target that it keeps, for the next one, and for a point of its selection.
 */
#ifndef DT_SOLVE_TARGETS_H
#define DT_SOLVE_TARGETS_H

#include "drag/context.h"

/* A probe with the things that it points to. Use it where it was filled in. */
typedef struct dt_aimed_probe {
    dt_probe probe;
    detent_settings settings;
    dt_selector selector;
} dt_aimed_probe;

/* Sets a search up for those elements, under the drag's filter. A placement always searches on screen. */
void detent__search_init(dt_aimed_probe *search, const detent_context *context, uint32_t elements,
                         detent_vec2 aim, detent_vec3 base);

/*
 * Looks for geometry, given the unsnapped base, and puts what answers into the outcome's `target`, if the
 * magnet is on. `from_base` aims at the base instead of the pointer.
 */
detent_result detent__target_find(detent_context *context, detent_vec3 base, bool from_base);

/* Pins the candidate after the present one, if there is any. */
detent_result detent__target_next(detent_context *context, dt_drag_input *input);

/* The point of the selection at a pixel, as it lies in the scene. */
detent_result detent__target_on_selection(const detent_context *context, const dt_selection *selection,
                                          const dt_view *view, detent_vec2 pixel, dt_target *found);

#endif
