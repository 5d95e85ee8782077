/* The triangle and hex grids. They have the same points: where the triangles meet is the middle of a hexagon.
 * Rows run along X, and each is shifted by half a spacing against the one before. */
#include "base/assert.h"
#include "grid/grid.h"

/* The rows of points are at most 0.87 spacings apart, so any line passes some point within this share of
 * one. It is below a half, so a line through points passes none of those beside it. */
#define DT_HEX_CORRIDOR 0.45

/* The point of one row that is nearest to `local`. */
static detent_vec3 nearest_in_row(detent_vec3 local, double step, double row) {
    DT_ASSERT(step > 0);
    double x = fmod(row, 2) == 0 ? detent_round(local.x, step)
                                 : detent_round(detent_round(local.x - step / 2, step) + step / 2, step / 2);
    return dt_vec3(x, local.y, row * (step * DT_ROW_PITCH) + 0.0);
}

/* The nearest point is in one of the two rows that `local` lies between. */
static detent_vec3 triangle_nearest(const dt_grid *grid, detent_vec3 local) {
    double step = grid->spacing.x, inner = trunc(local.z / (step * DT_ROW_PITCH));
    if (!(fabs(inner) < 1e15)) { /* As for detent_round(): there is nothing left to round. */
        return local;
    }
    detent_vec3 a = nearest_in_row(local, step, inner);
    detent_vec3 b = nearest_in_row(local, step, inner + (local.z < 0 ? -1 : 1));
    return dt_distance(a, local) < dt_distance(b, local) ? a : b;
}

static double triangle_crossing(const dt_grid *grid, detent_vec3 local, detent_vec3 direction) {
    double nearest = HUGE_VAL;
    for (int family = 0; family < 3; family++) {
        detent_vec3 across = dt_triangle_normal(family);
        nearest =
            dt_shorter(nearest, detent__grid_way_to_line(dt_dot(local, across), dt_dot(direction, across),
                                                         grid->spacing.x * DT_ROW_PITCH));
    }
    return nearest;
}

/* A hex grid's lines are the walls between its points, and nothing should stop on those. So an axis stops
 * abreast of each point that it passes closely. */
static double hex_crossing(const dt_grid *grid, detent_vec3 local, detent_vec3 direction) {
    detent_vec2 way = dt_vec2(direction.x, direction.z);
    double step = grid->spacing.x, rate = dt_length2(way), nearest = HUGE_VAL;
    double middle_row = round(local.z / (step * DT_ROW_PITCH));
    for (int row = -2; row <= 2 && rate >= DT_PARALLEL; row++) {
        detent_vec3 middle = nearest_in_row(local, step, middle_row + row);
        for (int column = -2; column <= 2; column++) {
            detent_vec2 to = dt_vec2(middle.x + column * step - local.x, middle.z - local.z);
            if (fabs(dt_cross2(way, to)) <= DT_HEX_CORRIDOR * step * rate) {
                nearest = dt_shorter(nearest, dt_dot2(way, to) / (rate * rate));
            }
        }
    }
    return nearest;
}

/* In each of the two rows, the points on either side. */
static void triangle_corners(const dt_grid *grid, detent_vec3 local, detent_vec3 *corners) {
    double step = grid->spacing.x, below = floor(local.z / (step * DT_ROW_PITCH));
    for (int i = 0; i < 2; i++) {
        corners[i] = nearest_in_row(local, step, below + i);
        detent_vec3 beyond = corners[i];
        beyond.x += local.x < beyond.x ? -step : step;
        corners[2 + i] = nearest_in_row(beyond, step, below + i);
    }
}

const dt_grid_kind detent__triangle_grid = {triangle_nearest, triangle_crossing, triangle_corners};
const dt_grid_kind detent__hex_grid = {triangle_nearest, hex_crossing, triangle_corners};
