/** Ray queries on a scene. They are watertight, use meshes rather than proxies, and see both sides of a face
 * unless its object shows only one.
 */
#ifndef DETENT_RAY_H
#define DETENT_RAY_H

#include "detent/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A ray in the world. */
typedef struct detent_ray {
    detent_vec3 origin;    /**< Where it starts. */
    detent_vec3 direction; /**< Of any length but zero. Distances are in multiples of it. */
    double max_distance;   /**< How far it goes. Default (0): without end. */
} detent_ray;

/** Where a ray meets a surface. */
typedef struct detent_ray_hit {
    uint32_t size;        /**< Set by DETENT_INIT. */
    uint32_t primitive;   /**< The host's own number of the triangle, polygon or voxel face. */
    uint32_t instance;    /**< Which instance, or DETENT_NO_INDEX. */
    detent_object object; /**< The object or instance. None: nothing is hit, and all else is zero. */
    uint64_t host_id;     /**< The object's host id. */
    double distance;      /**< Along the ray, in multiples of its direction. */
    detent_vec3 point;    /**< In the world. */
    detent_vec3 normal;   /**< Geometric, of unit length, turned against the ray. */
} detent_ray_hit;

/**
 * Finds the first surface on a ray. `filter` may be null.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE, _SINGULAR (no direction).
 */
DETENT_API detent_result detent_ray_closest(const detent_scene *scene, detent_scratch *scratch,
                                            const detent_ray *ray, const detent_filter *filter,
                                            detent_ray_hit *hit);

/** Says whether any surface is on a ray, which is cheaper than finding the first. Errors: as above. */
DETENT_API detent_result detent_ray_any(const detent_scene *scene, detent_scratch *scratch,
                                        const detent_ray *ray, const detent_filter *filter, bool *blocked);

#ifdef __cplusplus
}
#endif

#endif
