/* A mesh as plain arrays, before it is stored in a file. */
#ifndef GLTF_GEOMETRY_H
#define GLTF_GEOMETRY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed look is the default material. */
typedef struct document_look {
    const char *name; /* Of the material; NULL for the default. */
    float color[4];   /* Linear RGBA. */
    bool unlit;
    const void *png; /* A base-colour texture, or NULL. */
    size_t png_size;
} document_look;

/* All arrays are packed, and copied. */
typedef struct document_geometry {
    const char *name;
    size_t vertex_count;
    const float *positions; /* xyz */
    const float *normals;   /* xyz; NULL for flat shading */
    const float *uvs;       /* uv, or NULL */
    const float *colors;    /* linear rgba, or NULL */
    const uint32_t *indices;
    size_t index_count;
    const uint32_t *polygon_sizes; /* Corners of each polygon; NULL if the indices are triangles. */
    size_t polygon_count;
    document_look look;
} document_geometry;

/* The value is the number of indices in one element. Strips, fans and loops arrive as lists. */
typedef enum document_topology {
    DOCUMENT_POINTS = 1,
    DOCUMENT_LINES = 2,
    DOCUMENT_TRIANGLES = 3
} document_topology;

#endif
