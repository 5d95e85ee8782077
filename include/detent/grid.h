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

/** The pattern in a grid's plane. All but the first take their size from the X spacing and scale alone. */
typedef enum detent_grid_kind {
    DETENT_GRID_SQUARE = 0, /**< Lines along X and Z. Its points are where they cross. */
    DETENT_GRID_HEX = 1,    /**< Hexagons. Its points are their centres, a spacing apart, in rows along X. */
    DETENT_GRID_TRIANGLE =
        2, /**< Triangles with sides of one spacing, one along X. Its points are their corners. */
    DETENT_GRID_POLAR = 3, /**< Rings a spacing apart, and spokes from X. Its points are where they cross. */
    DETENT_GRID_KIND_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_grid_kind;

/** A kind's name ("hex"), in static storage. Null past the last kind, so that they can be listed. */
DETENT_API const char *detent_grid_kind_name(detent_grid_kind kind);

/** The sectors of a polar grid that gives none. */
#define DETENT_DEFAULT_SECTORS 12
/** The most sectors that a polar grid can have. */
#define DETENT_MAX_SECTORS 360

/** A grid. Its plane is its local XZ and its normal its local Y. */
typedef struct detent_grid_desc {
    uint32_t size; /**< Set by DETENT_INIT. */
    /** From line to line along each local axis, before the transform's scale; 0 leaves that axis unrounded.
     */
    detent_vec3 spacing;
    /** From the grid's space to the world. An all-zero rotation or scale means none. */
    detent_transform transform;
    detent_grid_kind kind; /**< Default: square. */
    uint32_t sectors;      /**< How many spokes a polar grid has. Default: 12. */
} detent_grid_desc;

/**
 * Snaps a world point to a grid. Like every function that takes a grid, fails with DETENT_ERROR_NOT_FINITE,
 * with DETENT_ERROR_VALUE for a negative spacing, an unknown kind or too many sectors, and with
 * DETENT_ERROR_SINGULAR for a scale that flattens the grid.
 */
DETENT_API detent_result detent_grid_snap(const detent_grid_desc *grid, detent_grid_policy policy,
                                          detent_vec3 point, detent_vec3 *snapped);

/**
 * A grid's heading: its turn about the world's up (`up_axis` 0, 1 or 2 for X, Y or Z), without its tilt. It
 * is what "align_to_grid" gives a placed piece. Errors: as detent_grid_snap().
 */
DETENT_API detent_result detent_grid_heading(const detent_grid_desc *grid, uint32_t up_axis,
                                             detent_quat *heading);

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
