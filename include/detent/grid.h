/**
 * Steps and grids as pure functions: they need no scene and no context, and every drag rounds through them.
 */
#ifndef DETENT_GRID_H
#define DETENT_GRID_H

#include "detent/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The multiple of `step` nearest to `value`; halves round away from zero. A step that is not a positive
 * number turns rounding off. To move by whole steps, round the total since the drag began and add it to the
 * start: never round frame by frame.
 */
DETENT_API double detent_round(double value, double step);

/** Rounds each part of `value` to the same part of `step`, as detent_round() does. */
DETENT_API detent_vec3 detent_round_vec3(detent_vec3 value, detent_vec3 step);

/** The nearest scale factor of the form 1 + n * `step`. It may be zero, which a drag never applies. */
DETENT_API double detent_round_factor(double factor, double step);

/** What becomes of a point's height above a grid. Its other two coordinates are always rounded. */
typedef enum detent_grid_policy {
    DETENT_GRID_PRESERVE_PLANE_OFFSET = 0,   /**< It is kept. */
    DETENT_GRID_LATTICE = 1,                 /**< It is rounded too. */
    DETENT_GRID_SURFACE_CONTACT = 2,         /**< It becomes zero: the point lies on the grid. */
    DETENT_GRID_POLICY_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_grid_policy;

/** A grid. Its plane is its local XZ and its normal its local Y. */
typedef struct detent_grid_desc {
    uint32_t size; /**< Set by DETENT_INIT. */
    /** From line to line along each local axis, before the transform's scale; 0 leaves that axis unrounded.
     */
    detent_vec3 spacing;
    /** From the grid's space to the world. An all-zero rotation or scale means none. */
    detent_transform transform;
} detent_grid_desc;

/**
 * Snaps a world point to a grid. Like every function that takes a grid, fails with DETENT_ERROR_NOT_FINITE,
 * with DETENT_ERROR_VALUE for a negative spacing, and with DETENT_ERROR_SINGULAR for a scale that
 * flattens the grid.
 */
DETENT_API detent_result detent_grid_snap(const detent_grid_desc *grid, detent_grid_policy policy,
                                          detent_vec3 point, detent_vec3 *snapped);

/**
 * Lays the grid on a face: its origin goes to `point`, and it turns by the shortest arc until its normal is
 * `normal`. Errors: DETENT_ERROR_SINGULAR for a normal of no length.
 */
DETENT_API detent_result detent_grid_lay_on(detent_grid_desc *grid, detent_vec3 point, detent_vec3 normal);

/**
 * Moves the grid along its normal by `distance` world units, as from one storey to the next.
 * Errors: as detent_grid_snap().
 */
DETENT_API detent_result detent_grid_offset(detent_grid_desc *grid, double distance);

/**
 * Multiplies the spacing by `factor`: 0.5 halves it and 2 doubles it. Errors: DETENT_ERROR_VALUE
 * unless the factor is positive and the spacing stays between 1e-9 and 1e9.
 */
DETENT_API detent_result detent_grid_respace(detent_grid_desc *grid, double factor);

#ifdef __cplusplus
}
#endif

#endif
