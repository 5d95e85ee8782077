/* Collects the vertices and triangles of a generated mesh. */
#ifndef MODELING_BUILDER_H
#define MODELING_BUILDER_H

#include "base/list.h"
#include "gltf/geometry.h"

#include <detent/detent.h>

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

/* A view of what has been collected. `look` may be NULL. */
document_geometry builder_geometry(const builder *b, const char *name, const document_look *look);

void builder_free(builder *b);

#endif
