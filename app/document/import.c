/* The importing process answers with its warnings as a line of JSON, then the model as GLB, which is read
 * with all the checks that any file gets. */
#include "document/import.h"

#include "document/capacity.h"
#include "document/file.h"
#include "document/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_SECONDS = 30,
    BYTES_PER_SECOND = 1 << 20,
    HEADER_BYTES = 1 << 16
};
enum {
    STL_HEADER_SIZE = 84,
    STL_TRIANGLE_SIZE = 50
};

bool import_knows(const char *path) {
    static const char *const extensions[] = {".obj", ".fbx", ".stl", ".ply", ".dae"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

/* Each row of an element that has properties takes at least a byte for each. */
static bool check_ply(const char *header, uint64_t size, document_error *error) {
    const char *end = strstr(header, "end_header");
    double rows = 0, least = 0;
    for (const char *line = header; line && (!end || line < end); line = strpbrk(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        char digits[32];
        if (sscanf(line, "element %*s %31[0-9]", digits) == 1)
            rows = (double)strtoull(digits, NULL, 10);
        if (strncmp(line, "property", strlen("property")) == 0)
            least += rows;
        if (least > (double)size || rows > 3.0 * LIMIT_ELEMENTS)
            return document_fail(error, "its header claims %.0f rows, more than its %llu bytes hold", rows,
                                 (unsigned long long)size);
    }
    return true;
}

static bool check_stl(const uint8_t *header, size_t count, uint64_t size, document_error *error) {
    uint32_t triangles = 0;
    if (count < STL_HEADER_SIZE || !memchr(header + STL_HEADER_SIZE - 4, 0, count - (STL_HEADER_SIZE - 4)))
        return true;
    memcpy(&triangles, header + STL_HEADER_SIZE - 4, sizeof triangles);
    return header[0] == 0xFF || header[0] == 0xFE ||
           STL_HEADER_SIZE + (uint64_t)triangles * STL_TRIANGLE_SIZE <= size ||
           document_fail(error, "its header claims %u triangles, more than its %llu bytes hold", triangles,
                         (unsigned long long)size);
}

static bool check_claims(const char *path, uint64_t size, document_error *error) {
    size_t count = 0;
    char *header = file_read_start(path, HEADER_BYTES, &count, error);
    bool ok = header && (!path_has_extension(path, ".ply") || check_ply(header, size, error)) &&
              (!path_has_extension(path, ".stl") || check_stl((const uint8_t *)header, count, size, error));
    free(header);
    return ok;
}

static bool convert(void *user, FILE *stream, document_error *error) {
    gltf_file *file = gltf_create(*(const char **)user);
    size_t failures = json_memory_failures();
    if (!file)
        return document_fail_memory(error);
    return import_convert(file, error) &&
           ((json_memory_failures() == failures && json_text_write(stream, file->warnings, 0) &&
             fputc('\n', stream) != EOF && gltf_write_glb(file, stream)) ||
            document_fail(error, "out of memory, or more than a .glb can hold"));
}

static gltf_file *read_answer(uint8_t *bytes, size_t size, const char *path, document_error *error) {
    const uint8_t *newline = memchr(bytes, '\n', size);
    size_t skip = newline ? (size_t)(newline - bytes) + 1 : 0;
    json_t *warnings = json_text_parse(bytes, skip, error);
    memmove(bytes, bytes + skip, size - skip);
    gltf_file *file = gltf_parse(bytes, size - skip, path, error);
    if (file)
        json_array_extend(file->warnings, warnings);
    json_decref(warnings);
    return file;
}

gltf_file *import_model(const char *path, uint64_t size, const document_progress *progress,
                        document_error *error) {
    isolated_job job = {convert, &path, PATIENCE_SECONDS + (double)size / BYTES_PER_SECOND, progress};
    size_t count = 0;
    uint8_t *bytes = check_claims(path, size, error) ? isolated_run(&job, &count, error) : NULL;
    gltf_file *file = bytes ? read_answer(bytes, count, path, error) : NULL;
    if (!file)
        document_fail_in(error, "%s", path);
    return file;
}
