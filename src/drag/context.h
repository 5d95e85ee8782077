/* What a context holds. */
#ifndef DT_DRAG_CONTEXT_H
#define DT_DRAG_CONTEXT_H

#include "base/pool.h"
#include "detent/keys.h"
#include "drag/drag.h"
#include "grid/grid.h"
#include "probe/tracker.h"
#include "snap/settings.h"

/* More than the value of any action. */
#define DT_ACTION_SLOTS 32

struct detent_context {
    dt_memory memory;
    detent_scene *scene; /* May be null. */
    detent_scratch *scratch;
    detent_settings settings;
    bool invert;
    bool precise;
    bool has_pivot; /* The user has placed one. */
    detent_vec3 pivot;
    dt_pool grids;
    detent_grid active_grid;
    detent_chord bindings[DT_ACTION_SLOTS]; /* By action. */
    detent_tracker tracker;
    dt_drag drag;
};

/* The grid that is snapped to: the active one, or the ground. */
dt_grid detent__context_grid(const detent_context *context);

#endif
