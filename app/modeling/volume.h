/* Terrain and voxels in a file: their cells in a mesh's own data, and triangles for other programs. */
#ifndef MODELING_VOLUME_H
#define MODELING_VOLUME_H

#include "base/error.h"
#include "base/json_fields.h"
#include "modeling/builder.h"
#include "modeling/cells.h"

/* A volume as the library takes it, read from a mesh's own data. */
typedef struct volume {
    detent_mesh_desc desc;
    detent_box bounds;
    void *memory; /* To free, also after a failure. */
} volume;

bool terrain_read(const json_t *data, volume *out);
bool voxels_read(const json_t *data, volume *out);

/* These fill an empty builder and return the mesh's own data, or NULL with an error. */
json_t *terrain_build(const document_terrain *t, builder *b, document_error *error);
json_t *voxels_build(const document_voxels *v, builder *b, document_error *error);

#endif
