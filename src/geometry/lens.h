/* Brings what a search aims at into the space of one tree, for the kernels. */
#ifndef DT_LENS_H
#define DT_LENS_H

#include "geometry/kernels.h"

/* A space to carry forms into: its matrix, its largest coordinate, and the largest in the world. */
typedef struct dt_lens_space {
    const dt_affine *world;
    double magnitude, reach;
} dt_lens_space;

static inline void dt_carry_form(dt_form *form, dt_plane plane, detent_vec3 from,
                                 const dt_lens_space *space) {
    detent_vec3 times = dt_affine_pull(space->world, plane.normal);
    detent_vec3 spread = dt_abs(times);
    double plus = dt_plane_at(plane, dt_sub(space->world->origin, from));
    double box_error = DT_MARGIN * fabs(plus) +
                       0x1p-44 * dt_largest(plane.normal) * (space->reach + dt_largest(from)) + 1e-36;
    double corner_error = box_error + DT_MARGIN * (spread.x + spread.y + spread.z) * space->magnitude;
    *form = (dt_form){{(float)times.x, (float)times.y, (float)times.z},
                      (float)plus,
                      {(float)spread.x, (float)spread.y, (float)spread.z},
                      (float)box_error,
                      (float)corner_error};
    if (!(corner_error < 1e30)) {
        *form =
            (dt_form){.box_error = 1e36f, .corner_error = 1e36f}; /* Beyond floats: it rules nothing out. */
    }
}

#endif
