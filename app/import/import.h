/* Other formats, through Assimp. It runs in a process of its own, so that a file on which it crashes or hangs
 * costs only that import. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "base/progress.h"
#include "gltf/gltf.h"

/* By the extension. */
bool import_knows(const char *path);

/* `size` is the file's. The error names the file. */
gltf_file *import_model(const char *path, uint64_t size, const document_progress *progress,
                        document_error *error);

/* Fills an empty file from the model at its path, in this process. `precise` tells that the model may have
 * more digits than a float. */
bool import_convert(gltf_file *file, bool precise, document_error *error);

#endif
