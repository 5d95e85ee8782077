/* A checked grid, and rounding to it freely, on an axis or in a plane. */
#ifndef DT_GRID_H
#define DT_GRID_H

#include "base/math.h"
#include "detent/grid.h"

/* Directions whose sine or cosine is below this count as parallel or at right angles. */
#define DT_PARALLEL 1e-4

/* The scale is folded into the spacing, so the grid's space measures in world units. */
typedef struct dt_grid {
    dt_affine frame; /* Orthonormal; axis[1] is the normal. */
    detent_vec3 spacing;
    const struct dt_grid_kind *kind;
} dt_grid;

enum {
    DT_CELL_CORNERS = 4
};

/*
 * A row of the table of grid kinds: all that differs between them. Points and directions are in the grid's
 * space. `steps` is the spacing, with 0 on each axis that is not to be rounded.
 */
typedef struct dt_grid_kind {
    /* The grid point nearest to `local`. */
    detent_vec3 (*nearest)(detent_vec3 local, detent_vec3 steps);
    /* The shortest signed way along a unit direction to a grid line; HUGE_VAL if it crosses none. */
    double (*crossing)(detent_vec3 local, detent_vec3 steps, detent_vec3 direction);
    /* The grid points around `local` as seen along the axis `across`, the nearest first. Returns how many. */
    int (*cell)(const dt_grid *grid, detent_vec3 local, int across, detent_vec3 *corners);
} dt_grid_kind;

extern const dt_grid_kind detent__square_grid;

/* Reads and checks the host's description, and fills in its defaults. */
detent_result detent__grid_read(detent_grid_desc *ours, const detent_grid_desc *theirs);
/* `desc` came from detent__grid_read. */
dt_grid detent__grid_from_desc(const detent_grid_desc *desc);

static inline detent_vec3 dt_grid_local(const dt_grid *grid, detent_vec3 point) {
    return dt_affine_pull(&grid->frame, dt_sub(point, grid->frame.origin));
}

/* A length typical of the grid's cells, also where rounding is off. */
static inline double dt_grid_cell(const dt_grid *grid) {
    double spacing = dt_max(grid->spacing.x, grid->spacing.z);
    return spacing > 0 ? spacing : 1;
}

/* The grid's axis that lies most nearly along a world direction. */
static inline int dt_grid_axis_along(const dt_grid *grid, detent_vec3 direction) {
    return dt_largest_axis(dt_affine_pull(&grid->frame, direction));
}

/* Each of these changes `point` and returns true, unless the grid has nothing to say. Directions are unit. */
bool detent__grid_snap(const dt_grid *grid, detent_grid_policy policy, detent_vec3 *point);
bool detent__grid_snap_on_axis(const dt_grid *grid, detent_grid_policy policy, detent_vec3 axis,
                               detent_vec3 *point);
bool detent__grid_snap_in_plane(const dt_grid *grid, detent_grid_policy policy, detent_vec3 normal,
                                detent_vec3 *point);

/* Slides `point` along the grid axis nearest to `normal`, into the plane through `inside`. */
detent_vec3 detent__grid_into_plane(const dt_grid *grid, detent_vec3 point, detent_vec3 inside,
                                    detent_vec3 normal);

#endif
