/* A mesh: its tree, and room for what src/topology finds out about it. */
#ifndef DT_MESH_H
#define DT_MESH_H

#include "geometry/tree.h"

typedef struct dt_mesh {
    dt_tree tree;
    double weld;
    bool of_slivers;   /* It is large, and many of its triangles reach across a good part of it. */
    uint32_t revision; /* No other mesh of its scene has had it, nor this one before it changed. */
    void *surveys[2];  /* Each a dt_survey, once something has needed it. Atomic. */
    void *bodies[6];   /* For fit, by which way is up: blocks that lead with their size. Atomic. */
    void (*release)(void *user);
    void *user;
} dt_mesh;

static inline bool dt_within(detent_vec3 a, detent_vec3 b, double distance) {
    detent_vec3 gap = dt_sub(a, b);
    return dt_dot(gap, gap) <= distance * distance;
}

DT_INLINE bool dt_is_wider_than(const detent_vec3 at[3], double width) {
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        detent_vec3 edge = dt_sub(at[k], at[k == 2 ? 0 : k + 1]);
        longest = dt_max(longest, dt_dot(edge, edge));
    }
    detent_vec3 cross = dt_triangle_cross(at);
    return dt_dot(cross, cross) > width * width * longest;
}

/* Whether a triangle offers elements: it is finite and, if it is the host's own, wider than welding closes.
 */
DT_INLINE bool dt_mesh_live(const dt_mesh *mesh, uint32_t number, dt_triangle *triangle) {
    unsigned traits = dt_soup_traits(&mesh->tree.soup, number);
    if (!dt_soup_triangle(&mesh->tree.soup, number, triangle) || traits & DT_TRAIT_VOID) {
        return false;
    }
    return traits || dt_is_wider_than(triangle->at, mesh->weld);
}

/* Whether the floats that a mesh was made from are, by all signs, doubles. */
bool detent__mistaken_for_floats(const dt_mesh *mesh, const detent_mesh_desc *desc);

/* How far the rounding to floats may have moved a point of a mesh. */
static inline double dt_rounding_at(detent_vec3 point) {
    return 0x1p-24 * dt_length(point);
}

#endif
