/*
 * A chunk is all the triangles around one cube of a mesh's space, with their corners welded and listed by
 * vertex. A look-up that asks many questions keeps some chunks, and they answer in place of the tree: ten
 * times sooner, and without refining it. What a chunk cannot tell for certain is left to the tree.
 *
 * A chunk pays only where many questions fall close together, which among long edges they do not. So a
 * look-up makes one only while its chunks have saved more than they cost.
 */
#ifndef DT_CHUNK_H
#define DT_CHUNK_H

#include "topology/topology.h"

#define DT_CHUNK_TRIANGLES 1024u

/* The tree takes as long over one question as a chunk takes to weld so many triangles. */
#define DT_EDGE_WORTH 3.0
#define DT_VERTEX_WORTH 12.0

/* In a chunk, corner 4t + k is corner k of its triangle t, and also names the edge that starts there. */
#define DT_NO_CORNER 0xffffu

/* An edge's twin is the corner that names it in the one other triangle that has it, or one of these. */
enum {
    DT_TWIN_CORNER = 0xfff,
    DT_TWIN_FLAT = 0x1000,   /* These two are added to the corner. */
    DT_TWIN_SMOOTH = 0x2000, /* It is certainly no crease. */
    DT_TWIN_NOTHING = 0x4000,
    DT_TWIN_INNER = 0x4001, /* It is inside a polygon. */
    DT_TWIN_UNKNOWN = 0x8000
};

typedef struct dt_chunk_vertex {
    float at[3];
    uint32_t lowest; /* Of the mesh's vertices that are welded here. */
    uint16_t first;  /* Of its corners. */
    uint16_t next;   /* In its bucket. */
    bool inside;     /* In the cube, so all of its triangles are here. */
    bool unsure;     /* Other corners are so near that the tree must say which are welded to it. */
} dt_chunk_vertex;

typedef struct dt_chunk_triangle {
    uint32_t number;
    uint16_t vertices[3];
    uint16_t next[3]; /* The next corner of each vertex. */
    uint16_t twins[3];
    bool splinter;
    bool given; /* It is a piece of a polygon, a line or a point. */
} dt_chunk_triangle;

typedef struct dt_chunk {
    float min[4], max[4]; /* Of its cube. */
    uint32_t count, vertex_count;
    detent_vec3 slope;
    double offset; /* A point's bucket follows from dot(slope, point) + offset. */
    uint16_t buckets[2 * DT_CHUNK_TRIANGLES];
    uint16_t by_number[4 * DT_CHUNK_TRIANGLES]; /* A table of the triangles. */
    /* Of unit length. The last row is the square of how far the rounding of the corners may have tilted it.
     */
    float normals[4][DT_CHUNK_TRIANGLES];
    dt_chunk_triangle triangles[DT_CHUNK_TRIANGLES];
    dt_chunk_vertex vertices[3 * DT_CHUNK_TRIANGLES];
} dt_chunk;

DT_INLINE dt_bounds dt_chunk_cube(const dt_chunk *chunk) {
    return (dt_bounds){dt_load4(chunk->min), dt_load4(chunk->max)};
}

/* A vertex or a corner of a chunk. It is valid until the look-up is next asked. */
typedef struct dt_spot {
    const dt_chunk *chunk;
    uint32_t index;
} dt_spot;

/* Each is false if no chunk can tell. The first gives a vertex that is inside and sure, and the second a
 * corner whose twin is known. */
bool detent__chunk_vertex(dt_lookup *lookup, uint32_t vertex, dt_spot *spot);
bool detent__chunk_edge(dt_lookup *lookup, uint32_t half_edge, dt_spot *spot);

/* Fills a chunk that has its cube, and whose `count` triangles have their numbers. Those that are not live
 * are dropped. */
void detent__chunk_weld(dt_chunk *chunk, const dt_mesh *mesh);
/* The vertex that a corner of a live triangle is, or DT_NO_CORNER. */
uint32_t detent__chunk_find(const dt_chunk *chunk, const dt_mesh *mesh, uint32_t vertex);

/* The place in `by_number` where a triangle is, or would be. */
static inline size_t dt_place_of_number(const dt_chunk *chunk, uint32_t number) {
    size_t place = number * 0x9e3779b1u >> 20;
    while (chunk->by_number[place] != DT_NO_CORNER &&
           chunk->triangles[chunk->by_number[place]].number != number) {
        place = (place + 1) % (4 * DT_CHUNK_TRIANGLES);
    }
    return place;
}

static inline uint32_t dt_corner_after(uint32_t corner) {
    return corner + (1 - 3 * (corner >> 1 & 1));
}

static inline uint32_t dt_corner_before(uint32_t corner) {
    return corner - 1 + 3u * !(corner & 3);
}

static inline uint32_t dt_vertex_of(const dt_chunk *chunk, uint32_t corner) {
    return chunk->triangles[corner / 4].vertices[corner % 4];
}

static inline uint32_t dt_next_around(const dt_chunk *chunk, uint32_t corner) {
    return chunk->triangles[corner / 4].next[corner % 4];
}

static inline uint32_t dt_half_edge_of(const dt_chunk *chunk, uint32_t corner) {
    return 3 * chunk->triangles[corner / 4].number + corner % 4;
}

static inline unsigned dt_twin_of(const dt_chunk *chunk, uint32_t corner) {
    return chunk->triangles[corner / 4].twins[corner % 4];
}

#endif
