/* What a context holds. */
#ifndef DT_DRAG_CONTEXT_H
#define DT_DRAG_CONTEXT_H

#include "base/pool.h"
#include "detent/keys.h"
#include "drag/drag.h"
#include "grid/grid.h"
#include "snap/settings.h"

struct detent_context {
    dt_memory memory;
    detent_scene *scene; /* May be null. */
    detent_scratch *scratch;
    detent_settings settings;
    bool invert;
    bool precise;
    dt_pool grids;
    detent_grid active_grid;
    detent_chord bindings[DETENT_ACTION_TYPE]; /* By action. */
    dt_drag drag;
};

/* The grid that is snapped to: the active one, or the ground. */
dt_grid detent__context_grid(const detent_context *context);

static inline detent_vec3 dt_context_up(const detent_context *context) {
    return dt_axis(context->settings.up_axis);
}

/* Whether any of these elements is on, magnet or no magnet. */
static inline bool dt_context_wants(const detent_context *context, uint32_t elements) {
    return (context->settings.elements & elements) != 0;
}

#endif
