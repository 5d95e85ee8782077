/* A checked grid, and rounding to it freely, on an axis or in a plane. */
#ifndef DT_GRID_H
#define DT_GRID_H

#include "base/exact.h"
#include "detent/grid.h"

/* How far apart the rows of a triangle or hex grid are, in spacings: half the root of 3. */
#define DT_ROW_PITCH 0.86602540378443864676

/* The scale is folded into the spacing, so the grid's space measures in world units. */
typedef struct dt_grid {
    dt_affine frame;     /* Orthonormal; axis[1] is the normal. */
    detent_vec3 spacing; /* Only on a square grid can X and Z differ, or be 0. */
    uint32_t sectors;
    const struct dt_grid_kind *kind;
} dt_grid;

enum {
    DT_CELL_CORNERS = 4
};

/*
 * A row of the table of grid kinds: the pattern in the grid's plane. Points and directions are in the grid's
 * space, and their Y is passed through.
 */
typedef struct dt_grid_kind {
    detent_vec3 (*nearest)(const dt_grid *grid, detent_vec3 local);
    /* The shortest signed way along a unit direction to where an axis stops; HUGE_VAL if it never does. */
    double (*crossing)(const dt_grid *grid, detent_vec3 local, detent_vec3 direction);
    /* The grid points around `local`, in any order. Null for the square grid, which has cells on walls too.
     */
    void (*corners)(const dt_grid *grid, detent_vec3 local, detent_vec3 *corners);
} dt_grid_kind;

extern const dt_grid_kind detent__square_grid, detent__hex_grid, detent__triangle_grid, detent__polar_grid;

/* Of two signed distances, the shorter; the first if they are as long. */
static inline double dt_shorter(double a, double b) {
    return fabs(b) < fabs(a) ? b : a;
}

/* The way to the nearest multiple of `step`, for a coordinate that changes at `rate`; or HUGE_VAL. */
double detent__grid_way_to_line(double coordinate, double rate, double step);

/* Across one of the three families of a triangle grid's lines. */
static inline detent_vec3 dt_triangle_normal(int family) {
    return family == 0 ? dt_vec3(0, 0, 1) : dt_vec3(DT_ROW_PITCH, 0, family == 1 ? 0.5 : -0.5);
}

/* The unit direction that many sectors from X toward Z. */
detent_vec3 detent__polar_spoke(double sector, double sectors);

void detent__square_cell(const dt_grid *grid, detent_vec3 local, int across, detent_vec3 *corners);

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

/* The grid points around `local` as seen along the grid's axis `across`, the nearest first. */
void detent__grid_cell(const dt_grid *grid, detent_vec3 local, int across, detent_vec3 *corners);

/* The frame of the grid space: the world's axes, turned as the grid is against the ground. */
dt_affine detent__grid_axes(const dt_grid *grid, int up_axis);

/* The degrees by which a frame is turned about a unit axis, once its tilt against that axis is taken back. */
double detent__frame_twist(const dt_affine *frame, detent_vec3 axis);

/* The part of the grid's turn that is about the world's up. */
detent_quat detent__grid_heading(const dt_grid *grid, int up_axis);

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
