/** A view: the host's camera matrices and viewport, left- or right-handed, perspective or orthographic. */
#ifndef DETENT_VIEW_H
#define DETENT_VIEW_H

#include "detent/ray.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Where the projection puts the near and the far plane. Only the near plane matters to snapping. */
typedef enum detent_depth {
    DETENT_DEPTH_GL = 0,               /**< Near at -1, far at 1: OpenGL, three.js. */
    DETENT_DEPTH_ZERO_TO_ONE = 1,      /**< Near at 0, far at 1: Direct3D, Metal, Vulkan, WebGPU. */
    DETENT_DEPTH_REVERSED = 2,         /**< Near at 1, far at 0. */
    DETENT_DEPTH_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_depth;

/** The most clip planes that a view has. */
#define DETENT_MAX_CLIP_PLANES 8

/** One pane's camera. Pixels are device pixels from the viewport's top left, y down. */
typedef struct detent_view {
    uint32_t size;          /**< Set by DETENT_INIT. */
    detent_depth depth;     /**< Default: OpenGL's. */
    detent_mat4 view;       /**< From the world to the camera's space; affine. */
    detent_mat4 projection; /**< From there to clip space. The far plane may be at infinity. */
    double width;           /**< Of the viewport, in pixels. */
    double height;          /**< Of the viewport, in pixels. */
    double ui_scale;        /**< Device pixels to one pixel of reach or handle size. Default: 1. */
    bool clip_y_down;       /**< Clip space has y down, as in Vulkan. Default: y up. */
    /**
     * Section planes in the world, each (a, b, c, d): what has ax + by + cz + d >= 0 is kept. What is cut
     * away neither answers nor hides, and the cut's outline has edges and vertices. A row of zeros cuts
     * nothing.
     */
    double clip_planes[DETENT_MAX_CLIP_PLANES][4];
} detent_view;

/** A right-handed camera, for hosts and tests that have no matrices at hand. */
typedef struct detent_camera {
    uint32_t size;       /**< Set by DETENT_INIT. */
    detent_vec3 eye;     /**< Where it is. */
    detent_vec3 target;  /**< What it looks at. */
    detent_vec3 up;      /**< Default: +Y. */
    double fov_y;        /**< The vertical field of view in degrees, below 180. Default: 60. */
    double ortho_height; /**< If above 0, the view is orthographic and this high in the world. */
    double near_plane;   /**< Its distance; may be negative if orthographic. Default: 0.1. */
    double far_plane;    /**< Its distance. Default: none, or a million heights if orthographic. */
    double width;        /**< Of the viewport, in pixels. */
    double height;       /**< Of the viewport, in pixels. */
    double ui_scale;     /**< Default: 1. */
} detent_camera;

/**
 * Fills a view, with OpenGL's conventions and no clip planes, from a camera.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE, _VIEWPORT, _SINGULAR (looking along `up`).
 */
DETENT_API detent_result detent_view_from_camera(const detent_camera *camera, detent_view *view);

/**
 * Where a world point is on screen. `in_front`, if not null, says whether the near plane leaves it; behind
 * the eye the pixel means nothing. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE, _VIEWPORT,
 * _SINGULAR.
 */
DETENT_API detent_result detent_view_project(const detent_view *view, detent_vec3 point, detent_vec2 *pixel,
                                             bool *in_front);

/**
 * The ray through a pixel, from the near plane on, with a direction of unit length. With clip planes it is
 * the part that they leave, which may be too short to hit anything. Errors: as above.
 */
DETENT_API detent_result detent_view_ray(const detent_view *view, detent_vec2 pixel, detent_ray *ray);

#ifdef __cplusplus
}
#endif

#endif
