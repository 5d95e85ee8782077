/* A picked face, as face.c finds it and extrude.c uses it. */
#ifndef DOCUMENT_FACE_H
#define DOCUMENT_FACE_H

#include "document/model.h"
#include "document/primitive.h"

typedef struct face_edge {
    detent_vec3 low, high; /* Its ends, in an order that does not depend on its direction. */
    size_t part;
    uint32_t from, to;
} face_edge;

typedef struct face_part {
    primitive data;
    bool *chosen; /* For each of its faces; NULL if none is. */
} face_part;

typedef struct extrusion {
    document_face face; /* First, since callers hold a pointer to it. */
    document_mesh mesh;
    detent_mat4 to_local;
    face_part *parts;
    size_t part_count;
    LIST(face_edge) border;
    detent_vec3 *outline;

    /* Of the last result: the change that it was made in, that change's length, and the file around it. */
    uint64_t made_in;
    size_t steps;
    gltf_extent before, after;
} extrusion;

#endif
