/* From a path to a document, whatever the format. */
#include "document/model.h"

#include "base/capacity.h"
#include "base/file.h"
#include "import/import.h"

#include <stdlib.h>
#include <string.h>

bool document_can_save(const char *path) {
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
}

bool document_can_open(const char *path) {
    return document_can_save(path) || import_knows(path);
}

static gltf_file *read_gltf(const char *path, uint64_t length, const document_progress *progress,
                            document_error *error) {
    size_t size = 0;
    uint8_t *bytes = file_read_start(path, GLB_HEADER_SIZE, &size, error);
    if (!bytes)
        return NULL;
    bool ok = gltf_check_start(bytes, size, length, error) && progress_report(progress, "Reading", 0, error);
    free(bytes);
    bytes = ok ? file_read_start(path, (size_t)length, &size, error) : NULL;
    if (ok && !bytes)
        return NULL;
    gltf_file *file = ok ? gltf_parse(bytes, size, path, progress, error) : NULL;
    if (!file)
        document_fail_in(error, "%s", path);
    return file;
}

gltf_file *model_read(const char *path, const document_progress *progress, document_error *error) {
    uint64_t length = 0;
    if (!file_size(path, LIMIT_FILE_BYTES, &length, error) || !file_check_not_pointer(path, error))
        return NULL;
    if (!length)
        document_fail(error, "%s: the file is empty", path);
    else if (!document_can_open(path))
        document_fail(error, "%s: a model's name must end in .gltf, .glb, .obj, .fbx, .stl, .ply or .dae",
                      path);
    else
        return import_knows(path) ? import_model(path, length, progress, error)
                                  : read_gltf(path, length, progress, error);
    return NULL;
}

static document *open_file(gltf_file *file, const char *path, const document_progress *progress,
                           document_error *error) {
    document *doc = file ? document_around(file, progress, error) : NULL;
    if (doc && document_can_save(path) && !(doc->path = strdup(path))) {
        document_fail_memory(error);
        document_destroy(doc);
        doc = NULL;
    }
    if (!doc)
        document_fail_in(error, "%s", path);
    return doc;
}

document *document_open(const char *path, const document_progress *progress, document_error *error) {
    gltf_file *file = model_read(path, progress, error);
    return file ? open_file(file, path, progress, error) : NULL;
}

document *document_open_bytes(const void *bytes, size_t size, const char *path, document_error *error) {
    uint8_t *copy = list_new(size, 1);
    if (!copy) {
        document_fail_memory(error);
        return NULL;
    }
    if (size)
        memcpy(copy, bytes, size);
    return open_file(gltf_parse(copy, size, path, NULL, error), path, NULL, error);
}
