/* The vertex of a mesh that is lowest along a direction, or nearest to a point. */
#ifndef DT_EXTREMES_H
#define DT_EXTREMES_H

#include "geometry/mesh.h"

/* Lowers `level` to the least dot(direction, vertex - from) in the world, if that is less. */
void detent__mesh_lowest(dt_mesh *mesh, const dt_affine *world, detent_vec3 from, detent_vec3 direction,
                         double *level);

/* Grows `range` by the values of dot(axes[i], vertex - from), in coordinate i. */
void detent__mesh_range(dt_mesh *mesh, const dt_affine *world, detent_vec3 from, const detent_vec3 axes[3],
                        detent_box *range);

/* The box around a placed mesh. Its greatest z is that of a vertex, and the rest is that of its own box. */
detent_box detent__mesh_box_to_front(dt_mesh *mesh, const dt_affine *placed);

/* The nearest of the points offered so far; of equals, the first by coordinates. `square` starts at HUGE_VAL.
 */
typedef struct dt_nearest {
    detent_vec3 to, point;
    double square;
} dt_nearest;

/* True if the point is now the nearest. */
bool detent__nearest_offer(dt_nearest *nearest, detent_vec3 point);
void detent__mesh_nearest_vertex(dt_mesh *mesh, const dt_affine *world, dt_nearest *nearest);

#endif
