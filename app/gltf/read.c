/* From the bytes of a .gltf or .glb to a checked tree with its buffers. */
#include "gltf/gltf.h"

#include "base/capacity.h"
#include "base/file.h"
#include "base/json.h"
#include "gltf/compression.h"

#include <stdlib.h>
#include <string.h>

typedef struct chunk {
    const uint8_t *bytes;
    size_t size;
} chunk;

static uint32_t word_at(const uint8_t *p) {
    return (uint32_t)p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

static bool is_glb(const uint8_t *bytes, size_t size) {
    return size >= 4 && word_at(bytes) == GLB_MAGIC;
}

bool gltf_check_start(const uint8_t *start, size_t count, uint64_t file_size, document_error *error) {
    if (!is_glb(start, count))
        return true;
    if (count < GLB_HEADER_SIZE)
        return document_fail(error, "the file is cut short within its GLB header");
    if (word_at(start + 4) != 2)
        return document_fail(error, "this is GLB version %u, and only 2 can be read", word_at(start + 4));
    return word_at(start + 8) <= file_size ||
           document_fail(error, "the file is cut short: it has %llu of the %u bytes that its header claims",
                         (unsigned long long)file_size, word_at(start + 8));
}

static bool keep_chunk(gltf_file *file, const uint8_t *header, size_t size) {
    if (!LIST_RESERVE(file->other_chunks, size))
        return false;
    memcpy(file->other_chunks.items + file->other_chunks.count, header, size);
    file->other_chunks.count += size;
    return true;
}

static bool split_glb(gltf_file *file, const uint8_t *bytes, chunk *json, chunk *binary,
                      document_error *error) {
    size_t end = word_at(bytes + 8);
    *json = (chunk){0};
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= end;) {
        uint32_t size = word_at(bytes + at), type = word_at(bytes + at + 4);
        at += GLB_CHUNK_HEADER_SIZE;
        if (size > end - at)
            return document_fail(error, "the GLB chunk at byte %zu claims %u bytes, but %zu are left",
                                 at - GLB_CHUNK_HEADER_SIZE, size, end - at);
        chunk *slot = type == GLB_JSON ? json : type == GLB_BIN ? binary : NULL;
        if (slot && !slot->bytes)
            *slot = (chunk){bytes + at, size};
        if (!slot && type &&
            !keep_chunk(file, bytes + at - GLB_CHUNK_HEADER_SIZE, GLB_CHUNK_HEADER_SIZE + (size_t)size))
            return document_fail_memory(error);
        at += size;
    }
    return json->bytes || document_fail(error, "the GLB has no JSON chunk");
}

/* Counts values and nodes in the text, since building the tree of too large a file would itself take more
 * time and memory than a refusal may. */
static bool check_text_limits(chunk json, document_error *error) {
    size_t depth = 0, values = 0, nodes = 1;
    bool in_nodes = false;
    for (size_t i = 0; i < json.size; i++) {
        uint8_t c = json.bytes[i];
        if (c == '"') {
            size_t end = json_string_end((const char *)json.bytes, i, json.size);
            if (depth == 1)
                in_nodes = end - i == 6 && memcmp(json.bytes + i + 1, "nodes", 5) == 0;
            i = end;
        } else if (c == '}' || c == ']') {
            depth--;
        } else if (c == ',' || c == '{' || c == '[') {
            depth += c != ',';
            if (++values > LIMIT_JSON_VALUES)
                return document_fail(error, "its JSON has more than the limit of %llu values",
                                     LIMIT_JSON_VALUES);
            if (c == ',' && depth == 2 && in_nodes && ++nodes > LIMIT_NODES)
                return document_fail(error, "it has more than the limit of %llu objects", LIMIT_NODES);
        }
    }
    return true;
}

static bool check_held(size_t held, size_t claimed, document_error *error) {
    return held >= claimed ||
           document_fail(error, "its byteLength claims %zu bytes, but it holds %zu", claimed, held);
}

static bool read_external(const gltf_file *file, const char *uri, gltf_buffer *buffer,
                          document_error *error) {
    buffer->file = gltf_uri_path(file, uri);
    if (!buffer->file)
        return document_fail(error, "%s is on a network, and nothing is ever fetched from there", uri);
    uint64_t size = 0;
    size_t held = 0;
    buffer->stamp = file_stamp(buffer->file);
    if (!file_size(buffer->file, LIMIT_FILE_BYTES, &size, error) ||
        !file_check_not_pointer(buffer->file, error))
        return false;
    if (!check_held((size_t)size, buffer->size, error))
        return document_fail_in(error, "%s", buffer->file);
    buffer->bytes = buffer->memory = file_read_start(buffer->file, buffer->size, &held, error);
    return buffer->memory && check_held(held, buffer->size, error);
}

static bool is_missing(const gltf_file *file, const char *uri) {
    char *path = gltf_uri_path(file, uri);
    bool missing = !gltf_is_data_uri(uri) && !(path && file_stamp(path));
    free(path);
    return missing;
}

static bool read_buffer(const gltf_file *file, const json_t *item, chunk binary, gltf_buffer *buffer,
                        document_error *error) {
    const char *uri = json_get_text(item, "uri");
    buffer->size = json_get_index(item, "byteLength");
    if (buffer->size == NO_INDEX)
        return document_fail(error, "byteLength must be a whole number below 2^32");
    if (meshopt_is_fallback(item) && (!*uri || is_missing(file, uri)))
        return true;
    if (!*uri) {
        buffer->bytes = binary.bytes;
        return !binary.bytes || check_held(binary.size, buffer->size, error);
    }
    if (!gltf_is_data_uri(uri))
        return read_external(file, uri, buffer, error);
    size_t held = 0;
    buffer->bytes = buffer->memory = gltf_data_uri_bytes(uri, &held);
    return buffer->memory ? check_held(held, buffer->size, error)
                          : document_fail(error, "its data URI is not valid base 64");
}

static bool read_buffers(gltf_file *file, chunk binary, document_error *error) {
    for (size_t i = 0; i < gltf_count(file, GLTF_BUFFER); i++) {
        if (!LIST_PUSH(file->buffers, (gltf_buffer){0}))
            return document_fail_memory(error);
        if (!read_buffer(file, gltf_item(file, GLTF_BUFFER, i), i ? (chunk){0} : binary,
                         &file->buffers.items[i], error))
            return document_fail_in(error, "buffers[%zu]", i);
    }
    return true;
}

static void warn_of_missing_images(gltf_file *file) {
    for (size_t i = 0; i < gltf_count(file, GLTF_IMAGE); i++) {
        const char *uri = json_get_text(gltf_item(file, GLTF_IMAGE, i), "uri");
        char *path = gltf_uri_path(file, uri);
        if (is_missing(file, uri))
            gltf_warn(file, "%s: the texture %s is %s", path_name(file->path), uri,
                      path ? "missing" : "on a network, and is not fetched");
        free(path);
    }
}

static bool parse_into(gltf_file *file, const uint8_t *bytes, size_t size, chunk *binary,
                       document_error *error) {
    chunk json = {bytes, size};
    if (!gltf_check_start(bytes, size, size, error) ||
        (is_glb(bytes, size) && !split_glb(file, bytes, &json, binary, error)))
        return false;
    if (!check_text_limits(json, error))
        return false;
    json_decref(file->root);
    file->root = json_text_parse_verbatim(json.bytes, json.size, error);
    if (!file->root)
        return document_fail_in(error, "not valid glTF");
    return gltf_check_structure(file->root, error) && read_buffers(file, *binary, error);
}

gltf_file *gltf_parse(uint8_t *bytes, size_t size, const char *path, const document_progress *progress,
                      document_error *error) {
    gltf_file *file = gltf_create(path);
    chunk binary = {0};
    if (!(file ? parse_into(file, bytes, size, &binary, error) : document_fail_memory(error))) {
        gltf_destroy(file);
        free(bytes);
        return NULL;
    }
    if (file->buffers.count && !file->buffers.items[0].memory && binary.bytes)
        file->buffers.items[0].memory = bytes;
    else
        free(bytes);
    file->original = gltf_measure(file);
    file->original_extensions = json_array_size(json_object_get(file->root, "extensionsUsed"));
    warn_of_missing_images(file);
    if (meshopt_decompress(file, error) && draco_decompress(file, progress, error))
        return file;
    gltf_destroy(file);
    return NULL;
}
