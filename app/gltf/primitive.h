/* glTF mesh primitives, to and from plain arrays. */
#ifndef GLTF_PRIMITIVE_H
#define GLTF_PRIMITIVE_H

#include "gltf/accessor.h"
#include "gltf/geometry.h"
#include "gltf/polygon.h"

/* A primitive as a list of points, lines or triangles over only the vertices that it can use, which matters
 * where many share one large accessor. */
typedef struct primitive {
    document_topology topology;
    row_set rows; /* Each vertex's row in the attributes. */
    uint32_t *row_memory;
    float *positions;
    index_list indices;
    index_list
        polygon_sizes; /* After primitive_restore_polygons, if it has any; `indices` are then corners. */
} primitive;

json_t *primitives_of(const gltf_file *file, size_t mesh);

/* How many points, lines or triangles it claims. */
uint64_t primitive_claim(const gltf_file *file, const json_t *item);

/* Free the result even after a failure. One without positions is empty. */
bool primitive_read(const gltf_file *file, const json_t *item, primitive *out, document_error *error);
void primitive_restore_polygons(const json_t *item, primitive *out);
void primitive_free(primitive *part);

/* The points, lines, triangles or polygons, and the corners of one. */
size_t primitive_face_count(const primitive *part);
size_t primitive_face_size(const primitive *part, size_t face);

/* Gives a primitive's item these faces: those of at least three corners, or with NULL `sizes` triangles. */
bool primitive_set_faces(gltf_file *file, json_t *item, const document_geometry *geometry);

/* Appends up to three primitives for `geometry`, whose look it ignores: faces, lines and points. */
bool primitives_build(gltf_file *file, const document_geometry *geometry, size_t material, json_t *primitives,
                      document_error *error);

#endif
