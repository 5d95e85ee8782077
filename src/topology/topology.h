/*
 * A mesh as snapping sees it: welded vertices and real edges.
 *
 * A vertex is welded to the lowest-numbered corner of a live triangle within `weld` of it. Two corners are
 * one vertex if they are welded to the same. Nothing is stored about neighbours: each question is answered
 * from what the tree has nearby. Work that asks many keeps chunks for a while, which give the same answers
 * sooner. Half-edge 3t + k is edge k of triangle t.
 */
#ifndef DT_TOPOLOGY_H
#define DT_TOPOLOGY_H

#include "base/pool.h"
#include "geometry/beam.h"
#include "geometry/bundle.h"
#include "geometry/mesh.h"

/* Errors: as detent_mesh_add(). */
detent_result detent__mesh_create(dt_memory *memory, const detent_mesh_desc *desc, dt_mesh **mesh);
void detent__mesh_destroy(dt_mesh *mesh);
void detent__mesh_trim(dt_mesh *mesh);
/* After its tree is refitted: drops or renews all else that follows from the positions. */
void detent__mesh_changed(dt_mesh *mesh);
void detent__mesh_deform(dt_mesh *mesh, const void *positions, size_t stride);
/* As detent_mesh_move_vertices(), with its arguments checked. */
void detent__mesh_move(dt_mesh *mesh, const uint32_t *vertices, size_t count, const void *positions,
                       size_t stride);

/* Fills `welded` for each vertex, with DT_NONE if no live triangle has it. False if memory runs out. */
bool detent__weld(const dt_mesh *mesh, uint32_t *welded);

/* Fills in the counts. False if memory runs out. */
bool detent__mesh_count(dt_mesh *mesh, detent_mesh_info *info);

#define DT_VICINITY 32u

/* The triangles that may share a vertex with one of two, or continue its plane. Among loose pieces, as the
 * leaves of a tree are, they answer every question about a piece after one search. */
typedef struct dt_vicinity {
    uint32_t of[2];
    /* For each of the two, the x, y and z of its corners. The first is there twice. */
    float corners[2][3][4];
    uint32_t count; /* Zero: there is none. */
    uint32_t triangles[DT_VICINITY];
} dt_vicinity;

static inline bool dt_vicinity_is_of(const dt_vicinity *vicinity, uint32_t triangle) {
    return vicinity->count > 0 && (vicinity->of[0] == triangle || vicinity->of[1] == triangle);
}

/* Whether a position is within a gap of a corner of the two, on every axis. */
DT_INLINE bool dt_vicinity_has(const dt_vicinity *vicinity, const void *position, dt_f4 gap) {
    float at[3];
    memcpy(at, position, sizeof at);
    dt_f4 apart[2] = {dt_splat4(0), dt_splat4(0)};
    DT_UNROLL for (int i = 0; i < 6; i++) {
        apart[i / 3] = dt_max4(
            apart[i / 3], dt_abs4(dt_sub4(dt_load4(vicinity->corners[i / 3][i % 3]), dt_splat4(at[i % 3]))));
    }
    return dt_at_most4(dt_min4(apart[0], apart[1]), gap) != 0;
}

/* About how long each kind of work takes. A step is as long as refining one triangle of a tree. */
enum {
    DT_COST_OF_STEP = 1,     /* A triangle's turn in a survey, a face or a search. */
    DT_COST_OF_LEAF = 3,     /* A leaf that a search goes through. */
    DT_COST_OF_WELD = 4,     /* A triangle of a chunk. */
    DT_COST_OF_LINK = 6,     /* A vertex's spokes, an edge's link, or a glance. */
    DT_COST_OF_SEARCH = 16,  /* A question that the tree answers. */
    DT_COST_OF_TRIANGLE = 48 /* All of these together, for the face and the arcs of a usual triangle. */
};

/* Where one thread looks neighbours up. */
typedef struct dt_lookup {
    dt_mesh *mesh;
    bool keeps; /* It may keep chunks, and must then be released. */
    uint32_t questions;
    double savings; /* What its chunks have saved, less what they cost: see chunk.h. */
    double budget;  /* What its surveyor may yet spend. All work lowers it by one of the costs below. */
    struct dt_chunks *chunks;
    int looseness; /* It rises with each edge that has no sharer, and falls with the others. */
    dt_vicinity vicinity;
    /* The last place where corners lay apart but far closer than the welding distance, as at a sphere's pole.
     * All that near to vertex `at` are welded to `lowest`. */
    struct {
        bool known;
        uint32_t at, lowest;
    } knot;
} dt_lookup;

void detent__lookup_release(dt_lookup *lookup);

/* Corners within so many welding distances of one are welded for certain, if no other is within the second.
 */
#define DT_SURE_WELDS 0.49
#define DT_UNSURE_WELDS 2.1

static inline bool dt_in_knot(const dt_lookup *lookup, uint32_t vertex) {
    const dt_soup *soup = &lookup->mesh->tree.soup;
    return lookup->knot.known &&
           dt_within(dt_soup_position(soup, vertex), dt_soup_position(soup, lookup->knot.at),
                     DT_SURE_WELDS * lookup->mesh->weld);
}

/* Welded corners may be this far apart, and so may the triangles at a T-junction. */
static inline double dt_seam_gap(const dt_mesh *mesh) {
    return 4 * mesh->weld + 0x1p-20 * mesh->tree.magnitude;
}

static inline dt_bounds dt_with_seam_gap(const dt_mesh *mesh, dt_bounds bounds) {
    dt_f4 gap = dt_splat4((float)dt_seam_gap(mesh));
    return (dt_bounds){dt_sub4(bounds.min, gap), dt_add4(bounds.max, gap)};
}

static inline dt_f4 dt_float4(detent_vec3 point) {
    return dt_make4((float)point.x, (float)point.y, (float)point.z, 0);
}

DT_INLINE bool dt_bounds_meet(dt_bounds a, dt_bounds b) {
    return (dt_at_most4(a.min, b.max) & dt_at_most4(b.min, a.max) & 7) == 7;
}

DT_INLINE bool dt_bounds_hold(dt_bounds bounds, dt_f4 point) {
    return dt_bounds_meet(bounds, (dt_bounds){point, point});
}

/* Whether the vicinity has all the triangles of a vertex. */
static inline bool dt_in_vicinity(const dt_lookup *lookup, uint32_t vertex) {
    const dt_soup *soup = &lookup->mesh->tree.soup;
    return lookup->vicinity.count > 0 &&
           dt_vicinity_has(&lookup->vicinity, soup->positions + vertex * soup->stride, dt_splat4(0));
}

/* Follows a link, and pays for the cell that it refines. */
static inline void *dt_follow_and_pay(dt_lookup *lookup, void *const *from) {
    const void *before = dt_load_pointer(from);
    void *link = dt_tree_follow(&lookup->mesh->tree, from);
    if (dt_link_kind(before) == DT_LINK_CELL && link != before) {
        lookup->budget -= DT_COST_OF_STEP * (double)((const dt_cell *)dt_link_target(before))->count;
    }
    return link;
}

/* Reads a link, but leaves a small cell as it is: to scan it takes a tenth as long as to refine it. Cells of
 * slivers overlap and would be scanned again and again, so they are split into bundles. */
static inline void *dt_follow_to_cluster(dt_lookup *lookup, void *const *from) {
    void *link = dt_load_pointer(from);
    const dt_cell *cell = dt_link_kind(link) == DT_LINK_CELL ? dt_link_target(link) : NULL;
    bool refines =
        cell && (cell->count > DT_CLUSTER || (lookup->mesh->of_slivers && cell->level != DT_BUNDLE_LEVEL));
    return refines ? dt_follow_and_pay(lookup, from) : link;
}

/* A visit to the triangles that have a corner within some bounds. It refines no small cell. */
typedef struct dt_box_visit {
    dt_bounds bounds;
    bool (*visit)(struct dt_box_visit *in_box, uint32_t triangle); /* False ends it. */
} dt_box_visit;

/* False if a visit ended it. */
bool detent__visit_box(dt_lookup *lookup, void *const *from, dt_box_visit *in_box);

/* A visit to some triangles, live or not, in no order. */
typedef struct dt_nearby {
    dt_lookup *lookup;
    bool (*visit)(struct dt_nearby *near, uint32_t triangle, dt_corners corners); /* False ends it. */
} dt_nearby;

/* Aims a beam at all within `reach` of a segment, which may be a point. The kernels allow four slacks aside.
 */
static inline void dt_beam_along(dt_beam *beam, detent_vec3 a, detent_vec3 b, double magnitude,
                                 double reach) {
    detent_vec3 along = dt_sub(b, a);
    bool point = !(dt_largest(along) > 1e-200);
    detent__beam_init(beam, a, point ? dt_axis(0) : along, magnitude, reach / 2);
    beam->start = dt_beam_mark(beam, 0, -3);
    beam->end = dt_beam_mark(beam, !point, 3);
}

/* Makes the look-up's vicinity that of a triangle. False, leaving none, if that has too many. */
bool detent__look_around(dt_lookup *lookup, uint32_t triangle);
void detent__visit_vicinity(dt_nearby *near);
/* Visits at least the triangles within `reach` of a segment. */
void detent__visit_along(dt_nearby *near, detent_vec3 a, detent_vec3 b, double reach);
/* Visits at least the triangles that have both vertices, which may be the same. */
void detent__visit_sharing(dt_nearby *near, uint32_t a, uint32_t b);

/* These take corners of live triangles. The first gives the vertex that one is welded to. */
uint32_t detent__welded(dt_lookup *lookup, uint32_t vertex);
bool detent__same_in_tree(dt_lookup *lookup, uint32_t a, uint32_t b);

static inline bool dt_same_vertex(dt_lookup *lookup, uint32_t a, uint32_t b) {
    return a == b || detent__same_in_tree(lookup, a, b);
}

unsigned detent__corners_in_tree(dt_lookup *lookup, uint32_t triangle, dt_corners corners, uint32_t vertex);

/* A bit for each corner of a triangle that is the given vertex. Without meaning if it is not live. */
static inline unsigned dt_corners_at(dt_lookup *lookup, uint32_t triangle, dt_corners corners,
                                     uint32_t vertex) {
    return detent__corners_in_tree(lookup, triangle, corners, vertex);
}

/* A bit for each edge of a triangle that goes between two vertices. The same holds. */
static inline unsigned dt_edges_between(dt_lookup *lookup, uint32_t triangle, dt_corners corners,
                                        const uint32_t ends[2]) {
    unsigned from = dt_corners_at(lookup, triangle, corners, ends[0]);
    unsigned to = from ? dt_corners_at(lookup, triangle, corners, ends[1]) : 0;
    return (from & (to >> 1 | to << 2)) | (to & (from >> 1 | from << 2));
}

/* Whether a triangle that detent__visit_sharing() gave is live. */
static inline bool dt_sharer_is_live(const dt_lookup *lookup, uint32_t number) {
    dt_triangle triangle;
    return dt_mesh_live(lookup->mesh, number, &triangle);
}

static inline uint32_t detent__mesh_welded(dt_mesh *mesh, uint32_t vertex) {
    return detent__welded(&(dt_lookup){.mesh = mesh}, vertex);
}

/* What lies across a half-edge, if not the other half of a flat edge. */
#define DT_ACROSS_NO_EDGE 0xffffffffu /* It is inside a polygon, or its triangle is not live. */
#define DT_ACROSS_EDGE 0xfffffffeu
#define DT_ACROSS_NOTHING 0xfffffffdu /* No other triangle shares it: a border or a T-junction. */

uint32_t detent__across(dt_lookup *lookup, uint32_t half_edge);

/* The sines of 0.1 degrees, within which two triangles are flat, and of the 5 that rounding may excuse. */
#define DT_FLAT_SINE 0.0017453283658983088
#define DT_MOST_ROUNDING_SINE 0.0871557427476582
/* An edge is a crease if it has one face, or two that differ by more than 30 degrees. */
#define DT_CREASE_COSINE 0.866

/* Whether a triangle has an angle above 160 degrees. Rounding may turn such a splinter any way about its
 * length, so all its edges count as creases. */
static inline bool dt_is_splinter(const detent_vec3 at[3]) {
    bool splinter = false;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        detent_vec3 in = dt_sub(at[k], at[(k + 2) % 3]);
        detent_vec3 out = dt_sub(at[(k + 1) % 3], at[k]);
        splinter |= dt_dot(in, out) * fabs(dt_dot(in, out)) > 0.883 * dt_dot(in, in) * dt_dot(out, out);
    }
    return splinter;
}

/* Whether the triangles of two half-edges that lie along each other make one plane. */
bool detent__half_edges_flat(const dt_mesh *mesh, uint32_t one, uint32_t other);

/* A visit to the half-edges that continue the plane of an unshared one along a part of it. */
typedef struct dt_junctions {
    /* The part is from `from` to `to`, where the half-edge goes from 0 to 1. */
    void (*visit)(struct dt_junctions *junctions, uint32_t other, double from, double to);
    double slack; /* Set before the first visit: how far off those may be. */
} dt_junctions;

void detent__visit_junctions(dt_lookup *lookup, uint32_t half_edge, dt_junctions *junctions);

/* How much of a half-edge is an edge of the mesh. */
typedef enum dt_edge_extent {
    DT_EDGE_NONE,
    DT_EDGE_PART,
    DT_EDGE_WHOLE
} dt_edge_extent;

dt_edge_extent detent__edge_extent(dt_lookup *lookup, uint32_t half_edge);
/* The same for one with DT_ACROSS_NOTHING. */
dt_edge_extent detent__unshared_extent(dt_lookup *lookup, uint32_t half_edge);
/* For one with DT_EDGE_PART: whether the point at `share` of its length is in that part. */
bool detent__edge_shows_at(dt_mesh *mesh, uint32_t half_edge, double share);

/* The extent of edge k of a numbered triangle. With `flat_edges`, all of the host's own triangles' edges
 * count. */
dt_edge_extent detent__mesh_edge(dt_mesh *mesh, uint32_t number, unsigned k, bool flat_edges);
/* The same without flat edges, for a place in a leaf, which remembers the answer. */
dt_edge_extent detent__leaf_edge(dt_mesh *mesh, dt_leaf *leaf, unsigned place);
/* Whether a leaf has no edge at all. It works out only as many as it must. */
bool detent__leaf_is_flat(dt_mesh *mesh, dt_leaf *leaf);

static inline void dt_half_edge_ends(const dt_soup *soup, uint32_t half_edge, uint32_t ends[2]) {
    uint32_t corners[3];
    dt_soup_corners(soup, half_edge / 3, corners);
    ends[0] = corners[half_edge % 3];
    ends[1] = corners[(half_edge + 1) % 3];
}

#endif
