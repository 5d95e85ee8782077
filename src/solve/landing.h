/* Which part of the selection lands, and how it turns when it does. Moves and placement share all of it. */
#ifndef DT_SOLVE_LANDING_H
#define DT_SOLVE_LANDING_H

#include "drag/context.h"

/* The whole selection or one member, as it stood at the start. */
typedef struct dt_lander {
    const dt_member *active;
    dt_shape_span shapes;
    detent_vec3 base;
    bool rests;    /* On a face, the base is lowered to the level of the lowest vertex. */
    bool may_turn; /* It is not constrained. */
} dt_lander;

/* The geometry of one member, or of all for null. */
dt_shape_span detent__drag_shapes(const detent_context *context, const dt_member *member);

/* The selection's bounds from the pivot, along those axes; without geometry, the pivot alone. */
detent_box detent__drag_box(detent_context *context, const dt_affine *axes);

/* The base that holds while nothing answers: one of the four fixed ones, or the one picked with B. */
detent_vec3 detent__base_fixed(detent_context *context);
/* Whether the base is chosen anew for whatever answers, as the nearest of the selection's points. */
bool detent__base_is_closest(const detent_context *context);
/* The selection's point nearest to `point`, of the kind that suits a hit on `element`. */
detent_vec3 detent__base_closest(const detent_context *context, detent_element element, detent_vec3 point);
/* Whether the settings have things rest on a face. */
bool detent__base_rests(const detent_context *context);

/* False for a face steeper than the slope limit, unless that member mounts on walls. */
bool detent__may_land_on(const detent_context *context, const dt_member *member, detent_vec3 normal);

/* Aligns, rests and lifts by the surface offset. */
dt_total detent__land_on_face(const detent_context *context, const dt_lander *lander, detent_vec3 point,
                              detent_vec3 normal);

/* Brings the selection's socket nearest to `near_point` face to face with the hit. False if it has none. */
bool detent__land_on_socket(const detent_context *context, const detent_hit *hit, detent_vec3 near_point,
                            bool may_turn, dt_total *total);

/* Moves a face hit to a near grid point on the same object's surface. False if there is none. */
bool detent__round_on_surface(const detent_context *context, detent_hit *hit);

#endif
