/* A face of a file's mesh, and its extrusion. All is in the mesh's space. */
#ifndef MODELING_FACE_H
#define MODELING_FACE_H

#include "gltf/primitive.h"

#include <detent/detent.h>

typedef struct face_edge {
    detent_vec3 low, high; /* Its ends, in an order that does not depend on its direction. */
    size_t part;
    uint32_t from, to;
} face_edge;

typedef struct face_part {
    primitive data;
    bool *chosen; /* For each of its faces; NULL if none is. */
} face_part;

typedef struct mesh_face {
    size_t mesh;
    face_part *parts;
    size_t part_count;
    LIST(face_edge) border;
    detent_vec3 center, normal; /* The normal is not of unit length. */
} mesh_face;

/* The face made of some polygons. Their `numbers` ascend and run on through the primitives, as the library
 * counts them. Free the face even after a failure. */
bool face_read(const gltf_file *file, size_t mesh, const uint32_t *numbers, size_t count, mesh_face *face,
               document_error *error);
/* The same for a face that has been read: it becomes another of its mesh, which is not read again. */
bool face_choose(mesh_face *face, const uint32_t *numbers, size_t count, document_error *error);
void face_free(mesh_face *face);

/* The item of a mesh in which the face is moved and joined to its old border. Its data is appended to the
 * file. */
json_t *face_extrude(gltf_file *file, const mesh_face *face, detent_vec3 offset, document_error *error);

#endif
