#include "geometry/bins.h"

/* What two full levels of nodes hold. */
#define TRIANGLES_PER_BIN 512u
#define MAX_BINS 32767u
/* A mesh that leaves much of its box empty gets up to so many times the bins. */
#define MOST_SPARENESS 8.0
#define MAX_SAMPLES 512u

/* Some of a cell's triangles. A sample is quick, and seldom stretched by a stray one. */
typedef struct cell_sample {
    dt_f4 sums[MAX_SAMPLES]; /* Twice the centres of their boxes. */
    uint32_t count;
    detent_box centers;
    double mean_size;
} cell_sample;

static void sample_cell(cell_sample *sample, const dt_soup *soup, const dt_cell *cell) {
    uint64_t seed = cell->count;
    uint32_t tries = cell->count / 32 < MAX_SAMPLES ? cell->count / 32 : MAX_SAMPLES;
    sample->count = 0;
    sample->centers = dt_box_empty();
    sample->mean_size = 0;
    for (uint32_t i = 0; i < tries; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        dt_run run = dt_cell_run(cell, (uint32_t)((seed >> 32) * cell->run_count >> 32));
        uint32_t corners[3];
        dt_soup_corners(soup, run.first + (uint32_t)((seed >> 32) * (run.end - run.first) >> 32), corners);
        dt_bounds bounds = dt_corners_fit(soup, corners)
                               ? dt_triangle_bounds(dt_soup_corners_at(soup, corners))
                               : dt_bounds_empty();
        detent_box box = dt_bounds_box(bounds);
        if (!dt_box_is_empty(box)) {
            sample->sums[sample->count++] = dt_add4(bounds.min, bounds.max);
            sample->centers = dt_box_with(sample->centers, dt_box_center(box));
            sample->mean_size += dt_largest(dt_sub(box.max, box.min)) / tries;
        }
    }
    sample->centers = sample->count ? sample->centers : (detent_box){{0, 0, 0}, {0, 0, 0}};
}

/* Lays out at most so many bins, as near to cubes as they can be. */
static void lay_bins(dt_bins *bins, double wanted, const cell_sample *sample) {
    *bins = (dt_bins){.odd_bin = (uint32_t)dt_min(wanted, MAX_BINS)};
    detent_box box = sample->centers;
    detent_vec3 extent = dt_sub(box.max, box.min);
    detent_vec3 sizes = {1, 1, 1};
    detent_vec3 bin = extent;
    /* A mesh that is thin along an axis is mostly a sheet, which layers would only cut into ragged pieces. */
    double thin = dt_largest(extent) / 4;
    detent_vec3 eagerness = {extent.x < thin ? 0.125 : 1, extent.y < thin ? 0.125 : 1,
                             extent.z < thin ? 0.125 : 1};
    for (detent_vec3 more = sizes; more.x * more.y * more.z <= bins->odd_bin;) {
        sizes = more;
        bin = dt_vec3(extent.x / sizes.x, extent.y / sizes.y, extent.z / sizes.z);
        int axis = dt_largest_axis(dt_mul(bin, eagerness));
        more = dt_with_component(sizes, axis, floor(dt_component(sizes, axis) * 1.05) + 1);
    }
    for (int axis = 0; axis < 3; axis++) {
        bins->sizes[axis] = (uint32_t)dt_component(sizes, axis);
        bins->last[axis] = (float)(bins->sizes[axis] - 1);
        bins->origin[axis] = (float)(2 * dt_component(box.min, axis));
        bins->scale[axis] = (float)(1 / dt_max(2 * dt_component(bin, axis), 1e-30));
    }
    bins->largest = (float)dt_clamp(dt_max(2 * dt_largest(bin), 4 * sample->mean_size), 1e-12, 1e17);
    for (int axis = 0; axis < 3; axis++) {
        double most = (bins->sizes[axis] > 1 ? 0.4 * dt_component(bin, axis) : 0.4 * dt_largest(bin));
        bins->largest_group[axis] = (float)dt_min(most, (double)bins->largest);
    }
}

/* The share of the cell that is in the bin of a typical triangle, as told by the pairs of samples in one bin.
 */
static double typical_share(const dt_bins *bins, const cell_sample *sample) {
    uint16_t taken[MAX_SAMPLES];
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        dt_f4 place = dt_mul4(dt_sub4(sample->sums[i], dt_load4(bins->origin)), dt_load4(bins->scale));
        taken[i] = (uint16_t)dt_bin_at(bins, dt_min4(dt_max4(place, dt_splat4(0)), dt_load4(bins->last)));
        for (uint32_t k = 0; k < i; k++) {
            pairs += taken[k] == taken[i];
        }
    }
    return 2.0 * pairs / (sample->count * sample->count + 1);
}

void detent__bins_plan(dt_bins *bins, const dt_soup *soup, const dt_cell *cell) {
    cell_sample sample;
    sample_cell(&sample, soup, cell);
    uint32_t wanted = cell->count / TRIANGLES_PER_BIN + 4;
    lay_bins(bins, wanted, &sample);
    /* On a closed surface or among clumps most bins stay empty, and the others would need a second sort. A
     * surface uses only the square of what the grid grows by along one side. */
    double excess = typical_share(bins, &sample) * cell->count / TRIANGLES_PER_BIN;
    if (excess > 1.6) {
        lay_bins(bins, wanted * dt_min(excess * sqrt(excess), MOST_SPARENESS), &sample);
    }
}
