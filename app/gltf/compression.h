/* Draco and meshopt. The file's tree and buffers stay compressed, so that a save keeps them; readers are
 * given plain copies. Where the file has an uncompressed fallback, that is read instead. */
#ifndef GLTF_COMPRESSION_H
#define GLTF_COMPRESSION_H

#include "gltf/gltf.h"

#define DRACO "KHR_draco_mesh_compression"

/* Fills `plain_views`. */
bool meshopt_decompress(gltf_file *file, document_error *error);

/* Where a view's compressed bytes are, or NULL. */
json_t *meshopt_range(const json_t *view);

/* Whether a buffer is only for readers that cannot decompress. */
bool meshopt_is_fallback(const json_t *buffer);

bool meshopt_is_extension(const char *name);

/* Fills `plain_meshes`, appending accessors that are saved only if an edit comes to use them. */
bool draco_decompress(gltf_file *file, const document_progress *progress, document_error *error);

#endif
