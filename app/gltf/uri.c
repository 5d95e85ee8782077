#include "gltf/gltf.h"

#include "base/capacity.h"
#include "base/encoding.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool gltf_is_data_uri(const char *uri) {
    return strncasecmp(uri, "data:", 5) == 0;
}

static bool is_remote(const char *uri) {
    return strncmp(uri, "//", 2) == 0 || strncmp(uri + strcspn(uri, ":/"), "://", 3) == 0;
}

/* NULL unless the file exists. */
static char *existing(const gltf_file *file, const char *reference) {
    char *path = path_resolve(file->path, reference);
    if (path && file_stamp(path))
        return path;
    free(path);
    return NULL;
}

char *gltf_uri_path(const gltf_file *file, const char *uri) {
    if (strncasecmp(uri, "file:///", 8) == 0)
        uri += 7;
    char *decoded = gltf_is_data_uri(uri) || is_remote(uri) ? NULL : uri_decode(uri);
    if (!decoded)
        return NULL;
    /* Some exporters write names unencoded, and some write the drive that the files were once on. */
    char *path = existing(file, decoded);
    if (!path)
        path = existing(file, uri);
    if (!path && decoded[0] && decoded[1] == ':')
        path = existing(file, path_name_any(decoded));
    if (!path)
        path = path_resolve(file->path, decoded);
    free(decoded);
    return path;
}

static bool in_same_folder(const char *path, const char *absolute) {
    char *real = path_absolute(path);
    size_t length = (size_t)(path_name(absolute) - absolute);
    bool same = real && path_name(real) == real + length && strncmp(real, absolute, length) == 0;
    free(real);
    return same;
}

json_t *gltf_uri_from(const gltf_file *file, json_t *uri, const char *to) {
    bool stays = !json_is_string(uri) || in_same_folder(file->path, to);
    char *path = stays ? NULL : gltf_uri_path(file, json_string_value(uri));
    char *relative = path ? path_relative(to, path) : NULL;
    char *encoded = relative ? uri_encode(relative) : NULL;
    json_t *result = encoded ? json_string(encoded) : json_incref(uri);
    free(encoded);
    free(relative);
    free(path);
    return result;
}

uint8_t *gltf_data_uri_bytes(const char *uri, size_t *size) {
    const char *comma = strchr(uri, ',');
    bool base64 = comma && comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
    char *text = base64 && strchr(comma, '%') ? uri_decode(comma + 1) : NULL;
    uint8_t *bytes = base64 ? base64_decode(text ? text : comma + 1, size) : NULL;
    free(text);
    return bytes;
}

uint8_t *gltf_image_bytes(const gltf_file *file, size_t image, size_t *size) {
    const json_t *item = gltf_item(file, GLTF_IMAGE, image);
    const uint8_t *stored = gltf_view_bytes(file, json_get_index(item, "bufferView"), size);
    if (stored) {
        uint8_t *copy = list_new(*size, 1);
        return copy ? memcpy(copy, stored, *size) : NULL;
    }
    const char *uri = json_get_text(item, "uri");
    if (gltf_is_data_uri(uri))
        return gltf_data_uri_bytes(uri, size);
    document_error unused;
    char *path = gltf_uri_path(file, uri);
    uint8_t *bytes = path ? file_read(path, LIMIT_FILE_BYTES, size, &unused) : NULL;
    free(path);
    return bytes;
}

const char *gltf_image_type(const uint8_t *bytes, size_t size) {
    static const struct {
        size_t at;
        const char *mark, *type;
    } types[] = {{0, "\x89PNG", "image/png"},   {0, "\xFF\xD8\xFF", "image/jpeg"},
                 {8, "WEBP", "image/webp"},     {0, "\xABKTX 20", "image/ktx2"},
                 {4, "ftypavif", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"}};
    for (size_t i = 0; size >= 12 && i < sizeof types / sizeof *types; i++)
        if (memcmp(bytes + types[i].at, types[i].mark, strlen(types[i].mark)) == 0)
            return types[i].type;
    return NULL;
}

size_t gltf_embed_image(gltf_file *file, json_t *image, const uint8_t *bytes, size_t size) {
    size_t view = gltf_intern_view(file, json_object(), bytes, size);
    if (view == NO_INDEX) {
        json_decref(image);
        return NO_INDEX;
    }
    const char *type = gltf_image_type(bytes, size);
    json_object_del(image, "uri");
    json_put(image, "bufferView", json_from_index(view));
    if (type)
        json_put(image, "mimeType", json_string(type));
    return gltf_intern(file, GLTF_IMAGE, image);
}
