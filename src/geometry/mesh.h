/*
 * A mesh as snapping sees it: welded vertices, real edges, flat regions and round loops.
 *
 * A vertex is welded to the lowest-numbered corner of a live triangle within `weld` of it. Two corners are
 * one vertex if they are welded to the same. Whether an edge is flat is worked out from its neighbourhood in
 * the tree, when a search first asks; only what needs the whole mesh builds its topology. Both follow that
 * one definition.
 */
#ifndef DT_MESH_H
#define DT_MESH_H

#include "geometry/tree.h"

/* Points that a mesh offers beside its vertices. */
typedef enum dt_mark_kind {
    DT_FACE_CENTERS,
    DT_CIRCLE_CENTERS,
    DT_MARK_KINDS
} dt_mark_kind;

typedef struct dt_mesh {
    dt_tree tree;
    double weld;
    uint32_t revision;          /* No other mesh of its scene has had it, nor this one before it changed. */
    void *topology;             /* A dt_topology, once something has needed it. Atomic, as are the marks. */
    void *marks[DT_MARK_KINDS]; /* Each a dt_marks. */
    void (*release)(void *user);
    void *user;
} dt_mesh;

/* Errors: as detent_mesh_add(). */
detent_result detent__mesh_create(dt_memory *memory, const detent_mesh_desc *desc, dt_mesh **mesh);
void detent__mesh_destroy(dt_mesh *mesh);
void detent__mesh_trim(dt_mesh *mesh);
void detent__mesh_deform(dt_mesh *mesh, const void *positions, size_t stride);

static inline bool dt_within(detent_vec3 a, detent_vec3 b, double distance) {
    detent_vec3 gap = dt_sub(a, b);
    return dt_dot(gap, gap) <= distance * distance;
}

/* Whether a triangle offers elements: it is finite and, if it is the host's own, wider than welding closes.
 */
DT_INLINE bool dt_mesh_live(const dt_mesh *mesh, uint32_t number, dt_triangle *triangle) {
    unsigned traits = dt_soup_traits(&mesh->tree.soup, number);
    if (!dt_soup_triangle(&mesh->tree.soup, number, triangle) || traits & DT_TRAIT_VOID) {
        return false;
    }
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        detent_vec3 edge = dt_sub(triangle->at[k], triangle->at[k == 2 ? 0 : k + 1]);
        longest = dt_max(longest, dt_dot(edge, edge));
    }
    detent_vec3 cross = dt_triangle_cross(triangle->at);
    return traits || dt_dot(cross, cross) > mesh->weld * mesh->weld * longest;
}

/* The vertex that a corner of a live triangle is welded to. */
uint32_t detent__mesh_welded(dt_mesh *mesh, uint32_t vertex);

/* Whether edge k of a triangle is an edge of the mesh. */
bool detent__mesh_has_edge(dt_mesh *mesh, uint32_t triangle, unsigned k, bool flat_edges);

/* The same without flat edges, for a place in a leaf, which remembers the answer. */
bool detent__leaf_has_edge(dt_mesh *mesh, dt_leaf *leaf, unsigned place);
/* Whether a leaf has no edge at all. It works out only as many as it must. */
bool detent__leaf_is_flat(dt_mesh *mesh, dt_leaf *leaf);

/* Half-edge 3t + k is edge k of triangle t. Whether the triangles of two that lie on each other make one
 * plane. */
bool detent__half_edges_flat(const dt_soup *soup, uint32_t lower, uint32_t higher);

/* What lies across a half-edge, if not the other half of a flat edge. */
#define DT_ACROSS_NO_EDGE 0xffffffffu
#define DT_ACROSS_EDGE_AGAIN 0xfffffffeu
#define DT_ACROSS_EDGE 0xfffffffdu /* The one half-edge that stands for a real edge. */

typedef struct dt_topology {
    uint32_t *welded; /* For each vertex; UINT32_MAX if no live triangle has it. */
    uint32_t *across; /* For each half-edge. */
    size_t vertices, edges, triangles;
} dt_topology;

/* Each returns null if memory runs out. The second keeps the topology with the mesh. */
dt_topology *detent__topology_create(const dt_mesh *mesh);
const dt_topology *detent__mesh_topology(dt_mesh *mesh);
void detent__topology_destroy(const dt_mesh *mesh, dt_topology *topology);

/* Fills `welded`. False if memory runs out. */
bool detent__weld(const dt_mesh *mesh, uint32_t *welded);

/* Lists the pieces of a polygon, or a triangle's flat region, setting `taken` for each. Returns how many. */
uint32_t detent__mesh_region(const dt_mesh *mesh, const dt_topology *topology, uint32_t seed, uint8_t *taken,
                             uint32_t *triangles);

typedef struct dt_mark {
    detent_vec3 point;
    uint32_t triangle; /* One that it belongs to. */
} dt_mark;

/* Mark i is triangle i of the tree, rounded to floats there. */
typedef struct dt_marks {
    dt_tree tree;
    dt_mark *items;
    size_t count, capacity;
} dt_marks;

/* Finds the marks of the whole mesh on the first call. Null if memory runs out. */
dt_marks *detent__mesh_marks(dt_mesh *mesh, dt_mark_kind kind);
void detent__marks_destroy(dt_marks *marks);

/* Each returns false if memory runs out. */
bool detent__marks_add(dt_marks *marks, detent_vec3 point, uint32_t triangle);
bool detent__find_face_centers(const dt_mesh *mesh, const dt_topology *topology, dt_marks *marks);
bool detent__find_circle_centers(const dt_mesh *mesh, const dt_topology *topology, dt_marks *marks);

#endif
