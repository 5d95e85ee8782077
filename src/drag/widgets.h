/*
 * A drag of widgets. The drag engine runs it as a drag of one point, in a world that is the space of the
 * active widget's parent, and hands over to the solver here in place of its own.
 */
#ifndef DT_DRAG_WIDGETS_H
#define DT_DRAG_WIDGETS_H

#include "base/memory.h"
#include "canvas/canvas.h"
#include "solve/guides.h"

typedef struct dt_dragged_widget {
    detent_widget before;
    detent_widget after; /* Meant only while the drag's outcome says `solver_changed`. */
    dt_rect parent;
    detent_vec2 center; /* In the drag's world. */
    detent_vec2 turn;   /* The x axis of its parent, likewise. */
    bool carried;       /* An ancestor is selected too. */
} dt_dragged_widget;

typedef struct dt_widget_drag {
    detent_grip grip;
    double zoom;
    dt_dragged_widget *members;
    size_t count;
    size_t lead;      /* The active member, or if that is carried the first that is not. */
    dt_guide_box box; /* Around the members at the start. */
    dt_guide_box *neighbours;
    size_t neighbour_count, neighbour_capacity;
} dt_widget_drag;

static inline bool dt_widgets_take_lock(const dt_widget_drag *widgets, detent_constraint lock) {
    return (widgets->grip == DETENT_GRIP_MOVE || widgets->grip == DETENT_GRIP_SCALE) &&
           (lock == DETENT_AXIS_X || lock == DETENT_AXIS_Y);
}

void detent__widgets_destroy(dt_widget_drag *widgets, dt_memory *memory);
detent_result detent__solve_widgets(detent_context *context);

#endif
