/** Questions about how pieces sit together, which need no view and no drag. */
#ifndef DETENT_FIT_H
#define DETENT_FIT_H

#include "detent/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A piece to test against the scene: an object with its subtree, or a mesh that is no object yet. */
typedef struct detent_overlap_desc {
    uint32_t size;               /**< Set by DETENT_INIT. */
    detent_object object;        /**< The piece. It never overlaps its own subtree. */
    detent_mesh mesh;            /**< In place of `object`, not beside it. */
    const detent_mat4 *world;    /**< Where to try it. Default: where the object is, or the origin. */
    double tolerance;            /**< How deep an overlap may be without counting. Default: 0. */
    const detent_filter *filter; /**< What it is tested against. Default: every target. */
} detent_overlap_desc;

/**
 * Lists the objects that a piece passes through by more than the tolerance. Meshes may be open or flat.
 *
 * Two meshes overlap if their faces cross, if faces that look the same way cover the same area, or if one is
 * buried in the other. Touching is no overlap. An overlap is within the tolerance if a nudge of that length
 * ends it, along an axis of either mesh or across two faces that meet. Lines and points overlap nothing.
 *
 * `count` gets the number of such objects, and `objects` the first `capacity` of them in order of host id.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE, _NOT_FINITE, _VALUE, and for an object with
 * children _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_overlaps(const detent_scene *scene, detent_scratch *scratch,
                                         const detent_overlap_desc *desc, detent_object *objects,
                                         size_t capacity, size_t *count);

/** How a piece fits. Earlier kinds beat later ones. */
typedef enum detent_fit_kind {
    DETENT_FIT_NONE,                 /**< It does not. */
    DETENT_FIT_SOCKET,               /**< A socket of its own meets a free one of the same name. */
    DETENT_FIT_JOINT,                /**< Side to side, stacked, on a floor's rim or in a corner. */
    DETENT_FIT_FLUSH,                /**< It stands square against a wall. */
    DETENT_FIT_HANG,                 /**< It hangs square on a wall. */
    DETENT_FIT_REST,                 /**< It stands on a surface. */
    DETENT_FIT_GROUND,               /**< Nothing is near, so it stands on the active grid. Drags only. */
    DETENT_FIT_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_fit_kind;

/** An object whose place is wanted. */
typedef struct detent_fit_desc {
    uint32_t size;               /**< Set by DETENT_INIT. */
    detent_object object;        /**< The piece, with its subtree. */
    double reach;                /**< How far its middle may move. Default (0): a tenth of its size. */
    double angle;                /**< How many degrees it may turn. Default (0): 30. */
    detent_vec3 up;              /**< Of any length. Default (zero): +Y. */
    const detent_filter *filter; /**< What it may fit against. Default: every target. */
} detent_fit_desc;

/** Where a piece fits. */
typedef struct detent_fit_result {
    uint32_t size;          /**< Set by DETENT_INIT. */
    detent_fit_kind kind;   /**< With DETENT_FIT_NONE, the piece is left where it is. */
    detent_object neighbor; /**< What it meets. */
    double distance;        /**< How far its middle moves. */
    detent_mat4 world;      /**< From its own space to the world, in the fitted pose. */
} detent_fit_result;

/**
 * Finds the pose that the element `fit` would give an object near where it stands, to close a gap, end an
 * overlap or set down what floats. The scene is not changed.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE, _NOT_FINITE, _VALUE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_fit_nearest(const detent_scene *scene, detent_scratch *scratch,
                                            const detent_fit_desc *desc, detent_fit_result *result);

/** The most steps that a detent_fit_repeat has. */
#define DETENT_FIT_STEPS 12

/** How a piece repeats. What overhangs it, such as a handle or a branch, plays no part. */
typedef struct detent_fit_repeat {
    uint32_t size;       /**< Set by DETENT_INIT. */
    uint32_t step_count; /**< Four for a square tile, six for a hex, two for a wall, none for a rock. */
    double symmetry;     /**< The degrees of a turn that leaves a regular outline as it is. Else 90. */
    detent_vec3 center;  /**< The middle of the outline, at the height of the origin, in the world. */
    detent_vec3 steps[DETENT_FIT_STEPS]; /**< Each move, in the world, lays a copy against the piece. */
} detent_fit_repeat;

/** Finds how an object repeats. It reads only the description's `object` and `up`. Errors: as above. */
DETENT_API detent_result detent_fit_get_repeat(const detent_scene *scene, detent_scratch *scratch,
                                               const detent_fit_desc *desc, detent_fit_repeat *repeat);

#ifdef __cplusplus
}
#endif

#endif
