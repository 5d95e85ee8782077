/* A ray in the space of one tree, and its exact meeting with a triangle. */
#ifndef DT_BEAM_H
#define DT_BEAM_H

#include "geometry/tree.h"

/*
 * The ray is held as two slopes against the axis that it follows most: across it, a point is at
 * (p[across[0]] - slope[0] * p[along], ...), and how far it has come is its coordinate along that axis.
 */
typedef struct dt_beam {
    double origin[3];
    double slope[2];
    double speed; /* Of the coordinate `along`, for each unit of the ray's own distance. */
    double slack; /* A ray that passes this near to a triangle's border meets it, so no seam leaks. */
    double noise; /* No product of two distances across the ray, within the tree, is rounded by more. */
    int across[2];
    int along;
    /* For the kernels. Their distances are the coordinate `along`, negated if the ray goes against it. */
    float inverse[3], entry_offset[3], exit_offset[3];
    ptrdiff_t entry_row[3], exit_row[3];
    float shear[2], shift[2], error;
    float start, end;
    uint32_t steps;      /* How many leaves and rod nodes it has been tested against. */
    const dt_node *node; /* The one right above what is being visited; null if there is none. */
    dt_corners corners;  /* Of the triangle being visited. */
    /* Gets each triangle that the ray may meet, or in the scene's tree each object. False ends the trace. */
    bool (*visit)(struct dt_beam *beam, uint32_t item);
} dt_beam;

/* `magnitude` is the largest coordinate in the tree. `direction` is not zero. */
void detent__beam_init(dt_beam *beam, detent_vec3 origin, detent_vec3 direction, double magnitude,
                       double slack);

/* A distance along the ray, as the kernels have it, moved outward by `side` (1 or -1) times the slack. */
static inline float dt_beam_mark(const dt_beam *beam, double distance, double side) {
    double from = beam->speed < 0 ? -beam->origin[beam->along] : beam->origin[beam->along];
    return (float)dt_clamp(from + distance * fabs(beam->speed) + side * beam->slack, -1e29, 1e29);
}

/* Whether the ray's whole line meets a triangle, and at which distance. One seen edge-on it does not. */
bool detent__beam_meets(const dt_beam *beam, const detent_vec3 at[3], double *distance);

#endif
