/* How the selection lies and turns where it lands. Moves and placements share all of it. */
#ifndef DT_SOLVE_LANDING_H
#define DT_SOLVE_LANDING_H

#include "solve/query.h"

/* The whole selection or one member, as it stood at the start. */
typedef struct dt_body {
    const dt_member *member; /* Null: the whole selection, which turns as its active member would. */
    detent_vec3 base;
    bool rests; /* The base is lowered to the level of the lowest vertex. */
    /* Zero, or the grid's axis that it was rounded across. What does not stand on the face rests along this.
     */
    detent_vec3 across;
} dt_body;

/* False for a face steeper than the slope limit, unless that member mounts on walls. */
bool detent__may_land_on(const dt_query *query, const dt_member *member, detent_vec3 normal);

/* Where to turn a member's axis so that the face across it, stretched by its parents, has that normal. */
detent_vec3 detent__unstretched_normal(const dt_member *member, detent_vec3 normal);

/* Aligns unless the drag is constrained, rests, and lifts by the surface offset. */
dt_total detent__land_on_face(const dt_query *query, dt_body body, detent_vec3 point, detent_vec3 normal);

/* Brings the selection's socket nearest to `near_point` face to face with the hit. False if it has none. */
bool detent__land_on_socket(const dt_query *query, const detent_hit *hit, detent_vec3 near_point,
                            dt_total *total);

/* Moves a face hit to a near grid point on the same object's surface. False if there is none. */
bool detent__round_on_surface(const dt_query *query, detent_hit *hit);

/* The same, if the settings ask for it. */
static inline bool dt_round_if_asked(const dt_query *query, detent_hit *hit) {
    return query->settings->grid_on_surface && dt_query_snaps_to(query, DETENT_ELEMENT_GRID) &&
           detent__round_on_surface(query, hit);
}

/* The grid's axis that a surface is rounded across, on the side of its normal. */
detent_vec3 detent__rounding_axis(const dt_grid *grid, detent_vec3 normal);

/* Moves a hit on a slope to the surface above or below `point`, along `up`. False if there is none near. */
bool detent__follow_slope(const dt_query *query, detent_vec3 point, detent_vec3 up, detent_hit *hit);

#endif
