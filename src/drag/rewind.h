/*
 * The host writes each proposal into the scene. A search that looks at the selection itself must see it where
 * the drag began, or one update's result would steer the next.
 */
#ifndef DT_DRAG_REWIND_H
#define DT_DRAG_REWIND_H

#include "base/memory.h"
#include "detent/drag.h"

/* Zero is empty. */
typedef struct dt_rewind {
    struct dt_other_pose *poses; /* Of each dragged object, the pose that the scene does not hold now. */
    size_t count;
    size_t capacity;
} dt_rewind;

/* Notes the present poses of the drag's members and of `attached`, which are all alive. */
detent_result detent__rewind_begin(detent_context *context, const detent_object *attached, size_t count);
void detent__rewind_destroy(dt_rewind *rewind, dt_memory *memory);

/*
 * Call it before a search and again after it. If the search can see the selection, the first call takes that
 * to its start and the second brings it back, bit for bit.
 */
void detent__rewind_swap(detent_context *context);

#endif
