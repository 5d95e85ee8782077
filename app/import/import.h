/* Other formats, through Assimp. It runs in a process of its own, so that a file on which it crashes or hangs
 * costs only that import. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "base/progress.h"
#include "gltf/gltf.h"

#include <stdio.h>

/* By the extension. */
bool import_knows(const char *path);

/* `size` is the file's. The error names the file. */
gltf_file *import_model(const char *path, uint64_t size, const document_progress *progress,
                        document_error *error);

/* Fills an empty file from the model at its path, in this process. */
bool import_convert(gltf_file *file, document_error *error);

struct aiFileIO;
struct aiScene;

/* Files for Assimp, found and decoded as tolerantly as our own. */
void import_open_files(struct aiFileIO *io, gltf_file *file);

/* The file that a model names, or else one of that name beside the model. To be freed. */
char *import_locate(const gltf_file *file, const char *reference);

/* Appends a material and returns its index. */
size_t import_material(gltf_file *file, const struct aiScene *scene, unsigned index, bool has_uvs);

#endif
