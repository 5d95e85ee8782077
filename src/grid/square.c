/* The square grid: lines at right angles, with a spacing of its own on each axis. */
#include "grid/grid.h"

static detent_vec3 square_nearest(const dt_grid *grid, detent_vec3 local) {
    return detent_round_vec3(local, dt_with_component(grid->spacing, 1, 0));
}

static double square_crossing(const dt_grid *grid, detent_vec3 local, detent_vec3 direction) {
    return dt_shorter(detent__grid_way_to_line(local.x, direction.x, grid->spacing.x),
                      detent__grid_way_to_line(local.z, direction.z, grid->spacing.z));
}

void detent__square_cell(const dt_grid *grid, detent_vec3 local, int across, detent_vec3 *corners) {
    detent_vec3 steps = dt_with_component(grid->spacing, across, 0);
    detent_vec3 nearest = detent_round_vec3(local, steps);
    detent_vec3 sides[2];
    for (int i = 0; i < 2; i++) {
        int axis = (across + 1 + i) % 3;
        double sign = dt_component(local, axis) < dt_component(nearest, axis) ? -1 : 1;
        sides[i] = dt_scale(dt_axis(axis), sign * dt_component(steps, axis));
    }
    int first = dt_distance(dt_add(nearest, sides[1]), local) < dt_distance(dt_add(nearest, sides[0]), local);
    corners[0] = nearest;
    corners[1] = detent_round_vec3(dt_add(nearest, sides[first]), steps);
    corners[2] = detent_round_vec3(dt_add(nearest, sides[!first]), steps);
    corners[3] = detent_round_vec3(dt_add(corners[1], sides[!first]), steps);
}

const dt_grid_kind detent__square_grid = {square_nearest, square_crossing, NULL};
