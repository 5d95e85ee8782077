/** Targets of the host's own, which are no meshes: construction lines, work planes, the curves of a sketch.
 */
#ifndef DETENT_TARGET_H
#define DETENT_TARGET_H

#include "detent/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a target is. Each answers as the elements named here, and takes part in `intersection` and `track`.
 */
typedef enum detent_target_shape {
    DETENT_TARGET_POINT = 0,   /**< `vertex`, and with a rotation also `socket`. */
    DETENT_TARGET_SEGMENT = 1, /**< `vertex` at its ends, `edge_center`, `perpendicular` and `edge`. */
    DETENT_TARGET_LINE = 2,    /**< Without ends: `perpendicular` and `edge`. */
    DETENT_TARGET_PLANE = 3,   /**< Without a border: `face`. */
    DETENT_TARGET_CIRCLE = 4,  /**< `circle_center`, `arc_center`, `tangent` and `edge`. */
    DETENT_TARGET_SHAPE_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_target_shape;

/**
 * One target, in the world. It must be visible to answer, and hides nothing. One with a number that is not
 * finite, or without the length or radius that its shape needs, is skipped.
 */
typedef struct detent_target {
    uint32_t size;             /**< Set by DETENT_INIT. */
    detent_target_shape shape; /**< Default: a point. */
    uint64_t host_id;          /**< Reported in the hit, whose object is none. */
    detent_vec3 point; /**< The point, a segment's start, a circle's centre, or any point of the rest. */
    detent_vec3
        direction; /**< From a segment's start to its end, along a line, or across a plane or circle. */
    double radius; /**< Of a circle. */
    detent_quat rotation; /**< A point's frame, which faces along its +Z. Default (all zero): none. */
} detent_target;

#ifdef __cplusplus
}
#endif

#endif
