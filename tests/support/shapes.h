/* Meshes that are built up piece by piece. Start from a zeroed one. Pieces share no vertices. */
#ifndef TEST_SHAPES_H
#define TEST_SHAPES_H

#include "support/meshes.h"

/* Takes over the piece. */
void append_mesh(oracle_mesh *mesh, oracle_mesh piece);
void transform_mesh(oracle_mesh *mesh, detent_transform transform);

/* Two triangles across Z. */
void add_rectangle(oracle_mesh *mesh, double left, double bottom, double right, double top, double z);
/* One long quad for each side, and a fan for each cap. */
void add_tube(oracle_mesh *mesh, detent_vec3 from, detent_vec3 to, double radius, size_t sides);
/* The first `kept` of the `sides` quads of a flat ring about the origin, across Z, counter-clockwise from X.
 */
void add_ring(oracle_mesh *mesh, double inner, double outer, size_t sides, size_t kept);

static inline detent_vec3 random_direction(test_random *random) {
    return dt_normalize(random_vec3(random, -1, 1));
}

#endif
