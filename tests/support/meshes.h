/* Generated meshes, shared by the tests and the benchmark. Free each with oracle_mesh_free. */
#ifndef TEST_MESHES_H
#define TEST_MESHES_H

#include "support/oracle.h"
#include "support/random.h"

oracle_mesh mesh_allocate(size_t vertex_count, size_t triangle_count);
void mesh_put_vertex(oracle_mesh *mesh, size_t vertex, detent_vec3 position);
void mesh_put_triangle(oracle_mesh *mesh, size_t triangle, size_t a, size_t b, size_t c);

/* `cells` squared cells in rows, `side` wide and centred, with hills and roughness times `relief`. */
oracle_mesh mesh_terrain(size_t cells, double side, double relief);
/* A closed, lumpy ball of radius about 1, with 4 * rings * (rings - 1) triangles. */
oracle_mesh mesh_rock(size_t rings);
/* A cube of side 1, centred, with 24 vertices and 12 triangles. */
oracle_mesh mesh_cube(void);
/* Unconnected triangles of about `size`, within 1 of the origin. */
oracle_mesh mesh_soup(test_random *random, size_t count, double size);

void mesh_shuffle(oracle_mesh *mesh, test_random *random);

/* For plain triangles. */
detent_mesh_desc mesh_desc(const oracle_mesh *mesh, bool borrow);

#endif
