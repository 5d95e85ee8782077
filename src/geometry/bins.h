/* The coarse grid into whose bins a large cell is sorted. */
#ifndef DT_BINS_H
#define DT_BINS_H

#include "geometry/tree.h"

typedef struct dt_bins {
    float origin[4], scale[4], last[4]; /* From twice a triangle's centre to its place in the grid. */
    float largest;                      /* A triangle that is larger goes to the odd bin, after all others. */
    float largest_group[4];
    uint32_t sizes[3];
    uint32_t odd_bin;
} dt_bins;

/* Plans the grid from a sample of the cell's triangles, whose indices need not have been checked. */
void detent__bins_plan(dt_bins *bins, const dt_soup *soup, const dt_cell *cell);

DT_INLINE uint32_t dt_bin_at(const dt_bins *bins, dt_f4 place) {
    float lanes[4];
    dt_store4(lanes, place);
    return ((uint32_t)(int32_t)lanes[2] * bins->sizes[1] + (uint32_t)(int32_t)lanes[1]) * bins->sizes[0] +
           (uint32_t)(int32_t)lanes[0];
}

#endif
