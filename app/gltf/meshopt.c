/* EXT_meshopt_compression and its successor, which compress whole views. */
#include "gltf/compression.h"

#include "base/capacity.h"

#include <meshoptimizer.h>
#include <string.h>

static const char *const NAMES[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

enum {
    BEST_RATIO = 1024, /* The codecs cannot do better, so a larger claim is false. */
    WIDEST_ROW = 256
};

typedef struct stream {
    const uint8_t *bytes;
    size_t size, count, stride;
    const char *mode, *filter;
} stream;

bool meshopt_is_extension(const char *name) {
    return strcmp(name, NAMES[0]) == 0 || strcmp(name, NAMES[1]) == 0;
}

json_t *meshopt_range(const json_t *view) {
    const json_t *extensions = json_object_get(view, "extensions");
    json_t *range = json_object_get(extensions, NAMES[0]);
    return range ? range : json_object_get(extensions, NAMES[1]);
}

bool meshopt_is_fallback(const json_t *buffer) {
    return json_is_true(json_object_get(meshopt_range(buffer), "fallback"));
}

static bool find_stream(const gltf_file *file, const json_t *range, stream *s, document_error *error) {
    size_t index = json_get_index(range, "buffer"), offset = json_get_offset(range, "byteOffset");
    const gltf_buffer *buffer = index < file->buffers.count ? &file->buffers.items[index] : NULL;
    *s = (stream){.size = json_get_index(range, "byteLength"),
                  .count = json_get_index(range, "count"),
                  .stride = json_get_index(range, "byteStride"),
                  .mode = json_get_text(range, "mode"),
                  .filter = json_get_text(range, "filter")};
    if (!buffer || !buffer->bytes || offset > buffer->size || s->size > buffer->size - offset)
        return document_fail(error, "its compressed bytes lie outside the file's buffers");
    s->bytes = buffer->bytes + offset;
    return true;
}

static bool check_shape(const stream *s, size_t length, document_error *error) {
    bool triangles = strcmp(s->mode, "TRIANGLES") == 0,
         indices = triangles || strcmp(s->mode, "INDICES") == 0;
    if (!indices && strcmp(s->mode, "ATTRIBUTES") != 0)
        return document_fail(error, "the meshopt mode \"%s\" cannot be read", s->mode);
    bool fits = indices ? s->stride == 2 || s->stride == 4
                        : s->stride && s->stride % 4 == 0 && s->stride <= WIDEST_ROW;
    if (!fits || s->count == NO_INDEX || (uint64_t)s->count * s->stride > length ||
        (triangles && s->count % 3))
        return document_fail(error, "its meshopt count and byteStride do not fit its mode and byteLength");
    return length / BEST_RATIO <= s->size ||
           document_fail(error, "it claims %zu bytes, more than its %zu compressed ones can hold", length,
                         s->size);
}

static bool apply_filter(const stream *s, uint8_t *plain, document_error *error) {
    if (strcmp(s->filter, "OCTAHEDRAL") == 0 && (s->stride == 4 || s->stride == 8))
        meshopt_decodeFilterOct(plain, s->count, s->stride);
    else if (strcmp(s->filter, "QUATERNION") == 0 && s->stride == 8)
        meshopt_decodeFilterQuat(plain, s->count, s->stride);
    else if (strcmp(s->filter, "EXPONENTIAL") == 0 && s->stride % 4 == 0)
        meshopt_decodeFilterExp(plain, s->count, s->stride);
    else if (*s->filter && strcmp(s->filter, "NONE") != 0)
        return document_fail(error, "the meshopt filter \"%s\" cannot be read with a byteStride of %zu",
                             s->filter, s->stride);
    return true;
}

static bool decode(const stream *s, uint8_t *plain, document_error *error) {
    int result;
    if (strcmp(s->mode, "TRIANGLES") == 0)
        result = meshopt_decodeIndexBuffer(plain, s->count, s->stride, s->bytes, s->size);
    else if (strcmp(s->mode, "INDICES") == 0)
        result = meshopt_decodeIndexSequence(plain, s->count, s->stride, s->bytes, s->size);
    else
        result = meshopt_decodeVertexBuffer(plain, s->count, s->stride, s->bytes, s->size);
    if (result != 0)
        return document_fail(
            error, "its meshopt data is damaged, or of a later version than meshoptimizer 0.%d reads",
            MESHOPTIMIZER_VERSION / 10);
    return apply_filter(s, plain, error);
}

static bool decompress_view(gltf_file *file, size_t index, uint64_t *total, document_error *error) {
    const json_t *view = gltf_item(file, GLTF_VIEW, index), *range = meshopt_range(view);
    size_t length = json_get_index(view, "byteLength"), held = 0;
    stream s;
    if (!range)
        return true;
    if (!find_stream(file, range, &s, error))
        return false;
    if (gltf_view_bytes(file, index, &held))
        return true;
    if (!check_shape(&s, length, error))
        return false;
    *total += length;
    if (*total > LIMIT_FILE_BYTES)
        return document_fail(error, "the file would be more than the limit of %llu bytes without compression",
                             LIMIT_FILE_BYTES);
    while (file->plain_views.count <= index)
        if (!LIST_PUSH(file->plain_views, NULL))
            return document_fail_memory(error);
    uint8_t *plain = file->plain_views.items[index] = list_new(length, 1);
    return plain ? decode(&s, plain, error) : document_fail_memory(error);
}

bool meshopt_decompress(gltf_file *file, document_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < gltf_count(file, GLTF_VIEW); i++)
        if (!decompress_view(file, i, &total, error))
            return document_fail_in(error, "bufferViews[%zu]", i);
    return true;
}
