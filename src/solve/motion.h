/* What the pointer's way from `start` to `now` means in the world, before any snapping. Always finite. */
#ifndef DT_SOLVE_MOTION_H
#define DT_SOLVE_MOTION_H

#include "solve/query.h"

typedef struct dt_motion {
    const dt_view *view;
    detent_vec3 anchor; /* The axis or plane goes through it. */
    detent_vec2 start;
    detent_vec2 now;
} dt_motion;

static inline dt_motion dt_query_motion(const dt_query *query, detent_vec3 anchor) {
    return (dt_motion){&query->setup->view, anchor, query->input->start, query->input->pointer.now};
}

/* Axes and normals have unit length. */

double detent__motion_along(const dt_motion *motion, detent_vec3 axis);
detent_vec3 detent__motion_in_plane(const dt_motion *motion, detent_vec3 normal);

/* Where the motion began, from the anchor: on the axis through that, or else in the plane across `direction`.
 */
detent_vec3 detent__motion_start(const dt_motion *motion, bool on_axis, detent_vec3 direction);

/* Where a pixel is in the plane through the anchor, from the anchor. */
detent_vec3 detent__motion_offset(const dt_motion *motion, detent_vec2 pixel, detent_vec3 normal);

/*
 * The degrees swept about an axis. `previous` is the last result, from which whole turns are counted. `spoke`
 * is the unit direction where the sweep began; zero at first, it is set once there is one.
 */
double detent__motion_angle(const dt_motion *motion, detent_vec3 axis, double previous, detent_vec3 *spoke);

/* The typed factor, or the pointer's signed distance from the pivot over that at the start. */
double detent__motion_factor(const dt_query *query);

/* The angle that differs from `degrees` by whole turns and is nearest to `reference`. */
static inline double dt_unwrap(double degrees, double reference) {
    return degrees + 360 * round((reference - degrees) / 360);
}

#endif
