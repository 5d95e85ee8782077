/* The polar grid: rings one spacing apart, and spokes from the grid's X. */
#include "base/assert.h"
#include "base/exact.h"
#include "grid/grid.h"

/* How many sectors from X toward Z a point lies, from minus half of them to plus half. */
static double sectors_to(const dt_grid *grid, detent_vec3 local) {
    return detent__atan2_degrees(local.z, local.x) * grid->sectors / 360;
}

detent_vec3 detent__polar_spoke(double sector, double sectors) {
    DT_ASSERT(sectors >= 1);
    detent_vec3 spoke = {0, 0, 0};
    detent__sincos_degrees(sector * 360 / sectors, &spoke.z, &spoke.x);
    return detent__settle_decimal(spoke, 1); /* The sine of 30 degrees is a half. */
}

static detent_vec3 on_spoke(detent_vec3 spoke, double radius, double height) {
    return dt_vec3(spoke.x * radius + 0.0, height, spoke.z * radius + 0.0);
}

/* On every ring the nearest point is on the nearest spoke, so the spoke can be chosen first. */
static detent_vec3 polar_nearest(const dt_grid *grid, detent_vec3 local) {
    detent_vec3 spoke = detent__polar_spoke(detent_round(sectors_to(grid, local), 1), grid->sectors);
    return on_spoke(spoke, detent_round(dt_max(dt_dot(local, spoke), 0), grid->spacing.x), local.y);
}

static double way_to_ring(detent_vec2 from, detent_vec2 way, double radius) {
    double rate = dt_dot2(way, way), middle = -dt_dot2(from, way) / rate;
    double aside = dt_cross2(from, way),
           half_square = (radius * radius * rate - aside * aside) / (rate * rate);
    return half_square < 0 ? HUGE_VAL : dt_shorter(middle - sqrt(half_square), middle + sqrt(half_square));
}

static double way_to_spoke(detent_vec2 from, detent_vec2 way, detent_vec3 spoke) {
    detent_vec2 along = dt_vec2(spoke.x, spoke.z);
    double rate = dt_cross2(along, way);
    if (fabs(rate) < DT_PARALLEL) {
        return HUGE_VAL;
    }
    double distance = -dt_cross2(along, from) / rate;
    return dt_dot2(dt_add2(from, dt_scale2(way, distance)), along) >= 0 ? distance : HUGE_VAL;
}

/* Whichever way it goes, a line leaves its cell by one of the cell's two rings or two spokes. */
static double polar_crossing(const dt_grid *grid, detent_vec3 local, detent_vec3 direction) {
    detent_vec2 from = dt_vec2(local.x, local.z), way = dt_vec2(direction.x, direction.z);
    double ring = floor(dt_length2(from) / grid->spacing.x), sector = floor(sectors_to(grid, local));
    double nearest = HUGE_VAL;
    for (int i = 0; i < 2 && dt_length2(way) >= DT_PARALLEL; i++) {
        nearest = dt_shorter(nearest, way_to_ring(from, way, (ring + i) * grid->spacing.x));
        nearest =
            dt_shorter(nearest, way_to_spoke(from, way, detent__polar_spoke(sector + i, grid->sectors)));
    }
    return nearest;
}

static void polar_corners(const dt_grid *grid, detent_vec3 local, detent_vec3 *corners) {
    double step = grid->spacing.x, sector = floor(sectors_to(grid, local));
    for (int i = 0; i < DT_CELL_CORNERS; i++) {
        detent_vec3 spoke = detent__polar_spoke(sector + (i & 1), grid->sectors);
        double ring = floor(dt_max(dt_dot(local, spoke), 0) / step) + (i >> 1);
        corners[i] = on_spoke(spoke, detent_round(ring * step, step), local.y);
    }
}

const dt_grid_kind detent__polar_grid = {polar_nearest, polar_crossing, polar_corners};
