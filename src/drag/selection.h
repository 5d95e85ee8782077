/* Reading what a drag moves. */
#ifndef DT_DRAG_SELECTION_H
#define DT_DRAG_SELECTION_H

#include "solve/pose.h"

/* In all of these `desc` has been through dt_read_sized. */

/* The point and the axes of the gizmo. Checks all that is selected, without allocating. */
detent_result detent__selection_pivot(const detent_scene *scene, const detent_drag_desc *desc,
                                      bool about_active, detent_vec3 *pivot, dt_affine *axes);
/* The range of the selection along `axes`, from `from`: that of the host's box if it gave one. Allocates
 * nothing. */
detent_result detent__selection_range(const detent_scene *scene, const detent_drag_desc *desc,
                                      detent_vec3 from, const dt_affine *axes, detent_box *range);
/* Fills an empty selection, which is to be destroyed even if this fails. */
detent_result detent__selection_read(dt_selection *selection, dt_memory *memory, const detent_scene *scene,
                                     const detent_drag_desc *desc);
void detent__selection_destroy(dt_selection *selection, dt_memory *memory);
/* Makes one more object no target. */
detent_result detent__selection_ignore(dt_selection *selection, dt_memory *memory, detent_object object);

#endif
