/* Collects the vertices and triangles of a generated mesh. */
#ifndef DOCUMENT_BUILDER_H
#define DOCUMENT_BUILDER_H

#include "document/model.h"

/* Zeroed, it is empty. Running out of memory is reported once, at the end. */
typedef struct builder {
    LIST(float) positions, normals, uvs, colors;
    LIST(uint32_t) indices;
    const float *color; /* RGBA of the vertices to come. Set it for all of them or for none. */
    bool failed;
} builder;

/* Returns its index. */
uint32_t builder_vertex(builder *b, detent_vec3 position, detent_vec3 normal, detent_vec2 uv);
void builder_triangle(builder *b, uint32_t first, uint32_t second, uint32_t third);

/* A flat convex face with vertices of its own, counter-clockwise from outside. */
void builder_face(builder *b, const detent_vec3 *corners, size_t count);

/* One side of a box, in the order -X, +X, -Y, +Y, -Z, +Z. */
void builder_box_side(builder *b, detent_box box, int side);

/* Makes the mesh, with `data` (taken; may be NULL) under its name in its own data, and frees the builder. */
document_mesh builder_finish(builder *b, document *doc, const char *name, const document_look *look,
                             json_t *data);

#endif
