/*
 * The probe by brute force, straight from the contract and sharing no code with the library's. It looks at
 * every triangle, keeps those that come near the aim, and compares each candidate with all of them.
 */
#ifndef TEST_ORACLE_H
#define TEST_ORACLE_H

#include "detent/detent.h"

/* What a triangle stands for: the host's own, or a piece of a polygon or line with these of its edges. */
enum {
    ORACLE_EDGES = 7,
    ORACLE_GIVEN = 8
};

typedef struct oracle_mesh {
    float *positions;
    uint32_t *indices;
    uint8_t *kinds; /* Null: all plain triangles. */
    size_t vertex_count, triangle_count;
    detent_box box; /* Set by oracle_mesh_measure. */
} oracle_mesh;

typedef struct oracle_body {
    const oracle_mesh *mesh;
    detent_mat4 world;
} oracle_body;

typedef struct oracle_query {
    const oracle_body *bodies;
    size_t body_count;
    detent_view view; /* In OpenGL's conventions, with a rigid view matrix. */
    detent_vec2 aim;
    detent_vec3 base;
    double radius; /* In device pixels. */
    uint32_t elements;
    bool in_world, see_through, flat_edges;
    const int
        *sides; /* Optional, for each body: 1 if only the fronts of its faces show, -1 if only their backs. */
    const oracle_mesh *edited; /* The mesh, if any, that has the ignored vertices. */
    detent_vertex_list ignored;
} oracle_query;

typedef struct oracle_answer {
    detent_element element;
    detent_vec3 point, normal;
    size_t body, triangle;
} oracle_answer;

void oracle_mesh_measure(oracle_mesh *mesh);
void oracle_mesh_free(oracle_mesh *mesh);

/* Knows vertices, edges and their centres, perpendiculars, faces and bounds; of a section's outline, all but
 * the centres. */
oracle_answer oracle_probe(const oracle_query *query);

/* The distance along a ray to the first triangle, in multiples of the direction; HUGE_VAL if there is none.
 */
double oracle_ray(const oracle_body *bodies, size_t count, const detent_ray *ray, oracle_answer *answer);

/* Where a corner of a triangle is in the world. */
detent_vec3 oracle_corner(const oracle_body *body, size_t triangle, size_t k);

/* Whether a line meets a triangle or its border, and where, in multiples of the direction. */
bool oracle_meets(detent_vec3 origin, detent_vec3 direction, const detent_vec3 at[3], double *distance);

/* As calloc and realloc, but they end the program if memory runs out. */
void *must_allocate(size_t count, size_t size);
void *must_grow(void *block, size_t count, size_t size);

#endif
