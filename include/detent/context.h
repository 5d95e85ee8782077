/**
 * The context: one set of settings, grids and key bindings, and at most one running drag, shared by every
 * pane and tool of an editor. Use a context from one thread at a time.
 *
 * To its scene, a context's calls are queries, with two exceptions during which no other thread may use the
 * scene. detent_drag_apply() changes it. And with "ignore_self" off, or while a base is being picked, a call
 * on a running drag takes the dragged objects to their start for as long as it searches.
 */
#ifndef DETENT_CONTEXT_H
#define DETENT_CONTEXT_H

#include "detent/grid.h"
#include "detent/scene.h"
#include "detent/settings.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The snapping state of one editor. */
typedef struct detent_context detent_context;

/** How to make a context. */
typedef struct detent_context_desc {
    uint32_t size;        /**< Set by DETENT_INIT. */
    detent_preset preset; /**< The settings to start with. */
    /** What there is to snap to; borrowed. Default: nothing, so that only steps and grids answer. */
    detent_scene *scene;
    const detent_allocator *allocator; /**< Copied. Default: the scene's, or else the C library's. */
} detent_context_desc;

/**
 * Creates a context, which the caller destroys before its scene. `desc` may be null for the defaults. Errors:
 * DETENT_ERROR_VALUE (the preset or the allocator), _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_context_create(const detent_context_desc *desc, detent_context **context);

/** Frees a context, dropping any running drag. Null is left alone. */
DETENT_API void detent_context_destroy(detent_context *context);

/**
 * Snaps to another scene from now on, or to none for null, and forgets the last drag's poses. Settings, keys
 * and grids stay. Errors: DETENT_ERROR_BUSY during a drag.
 */
DETENT_API detent_result detent_context_set_scene(detent_context *context, detent_scene *scene);

/** The context's settings, which it owns; null for null. A running drag sees changes at its next update. */
DETENT_API detent_settings *detent_context_settings(detent_context *context);

/**
 * Says which of the two held keys are down from now on: `invert` (usually Shift) flips the magnet, and
 * `precise` (usually Ctrl) slows the pointer. A running drag is updated at once.
 * Errors: DETENT_ERROR_NULL, and _OUT_OF_MEMORY as detent_drag_update().
 */
DETENT_API detent_result detent_context_hold(detent_context *context, bool invert, bool precise);

/** Whether drags snap right now: the setting "enabled", flipped while `invert` is held. False for null. */
DETENT_API bool detent_context_active(const detent_context *context);

/** Whether a drag runs. The host must not undo, redo, save or delete until it ends. False for null. */
DETENT_API bool detent_context_busy(const detent_context *context);

/**
 * Places the pivot: rotations and scales that begin from now on are about this world point, whatever "pivot"
 * says. Null takes it away. To let the user place it by snapping, pass a hit of detent_probe().
 * Errors: DETENT_ERROR_NULL, _NOT_FINITE.
 */
DETENT_API detent_result detent_context_place_pivot(detent_context *context, const detent_vec3 *point);

/** Whether a pivot is placed, and if `point` is not null, where. False for a null context. */
DETENT_API bool detent_context_placed_pivot(const detent_context *context, detent_vec3 *point);

/** Adds a grid, without making it active. Fails as detent_grid_snap() does, or for want of memory. */
DETENT_API detent_result detent_grid_add(detent_context *context, const detent_grid_desc *desc,
                                         detent_grid *grid);

/** Replaces a grid's spacing and transform. Errors: DETENT_ERROR_STALE_HANDLE once it is removed. */
DETENT_API detent_result detent_grid_set(detent_context *context, detent_grid grid,
                                         const detent_grid_desc *desc);

/**
 * Reads a grid. The zero handle stands for the world's ground, which lies across "up_axis" and is spaced by
 * "move_step"; so passing detent_grid_active() always gives the grid that is snapped to.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE.
 */
DETENT_API detent_result detent_grid_get(const detent_context *context, detent_grid grid,
                                         detent_grid_desc *desc);

/** Removes a grid. If it was active, the ground is now. Errors: DETENT_ERROR_STALE_HANDLE. */
DETENT_API detent_result detent_grid_remove(detent_context *context, detent_grid grid);

/** Makes a grid the one snapped to, or the ground for the zero handle. Errors: DETENT_ERROR_STALE_HANDLE. */
DETENT_API detent_result detent_grid_activate(detent_context *context, detent_grid grid);

/** The active grid; the zero handle while it is the ground, and for null. */
DETENT_API detent_grid detent_grid_active(const detent_context *context);

#ifdef __cplusplus
}
#endif

#endif
