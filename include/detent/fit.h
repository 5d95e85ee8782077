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
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _STALE_HANDLE, _NOT_FINITE, _VALUE.
 */
DETENT_API detent_result detent_overlaps(const detent_scene *scene, detent_scratch *scratch,
                                         const detent_overlap_desc *desc, detent_object *objects,
                                         size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
