#include "gltf/gltf.h"

#include "base/file.h"

#include <detent/detent.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WARNINGS = 100,
    OWN_DATA_VERSION = 1
};

gltf_file *gltf_create(const char *path) {
    gltf_file *file = calloc(1, sizeof *file);
    if (!file)
        return NULL;
    file->root = json_pack("{s{ssss+}}", "asset", "version", "2.0", "generator", "Detent ", detent_version());
    file->path = path_from_root(path);
    file->added_buffer = NO_INDEX;
    file->warnings = json_array();
    file->known = json_object();
    if (file->root && file->path && file->warnings && file->known)
        return file;
    gltf_destroy(file);
    return NULL;
}

void gltf_destroy(gltf_file *file) {
    if (!file)
        return;
    for (size_t i = 0; i < file->buffers.count; i++) {
        free(file->buffers.items[i].memory);
        free(file->buffers.items[i].file);
    }
    for (size_t i = 0; i < file->plain_views.count; i++)
        free(file->plain_views.items[i]);
    free(file->plain_views.items);
    json_decref(file->plain_meshes);
    free(file->buffers.items);
    free(file->other_chunks.items);
    json_decref(file->root);
    json_decref(file->warnings);
    json_decref(file->known);
    free(file->path);
    free(file);
}

void gltf_warn(gltf_file *file, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_t *warning = json_from_text(text);
    bool fresh = file->file_warnings < MOST_WARNINGS;
    for (size_t i = 0; fresh && i < json_array_size(file->warnings); i++)
        fresh = !json_equal(warning, json_array_get(file->warnings, i));
    if (fresh)
        file->file_warnings += json_array_append(file->warnings, warning) == 0;
    json_decref(warning);
}

const char *gltf_kind_name(gltf_kind kind) {
    static const char *const names[GLTF_KINDS] = {
        "scenes",    "nodes",    "animations", "skins",  "cameras",   "lights",      "meshes",
        "materials", "textures", "samplers",   "images", "accessors", "bufferViews", "buffers"};
    return names[kind];
}

json_t *gltf_own_holder(json_t *root, gltf_kind kind) {
    return kind == GLTF_LIGHT ? json_own_object(json_own_object(root, "extensions"), "KHR_lights_punctual")
                              : root;
}

json_t *gltf_array(const json_t *root, gltf_kind kind) {
    return kind == GLTF_LIGHT ? json_get_path(root, "extensions/KHR_lights_punctual/lights")
                              : json_object_get(root, gltf_kind_name(kind));
}

size_t gltf_count(const gltf_file *file, gltf_kind kind) {
    return json_array_size(gltf_array(file->root, kind));
}

json_t *gltf_item(const gltf_file *file, gltf_kind kind, size_t index) {
    return json_array_get(gltf_array(file->root, kind), index);
}

json_t *gltf_plain_mesh(const gltf_file *file, size_t mesh) {
    json_t *plain = json_array_get(file->plain_meshes, mesh);
    return json_is_object(plain) ? plain : gltf_item(file, GLTF_MESH, mesh);
}

json_t *gltf_own_data(const json_t *item) {
    return json_get_path(item, "extras/detent");
}

void gltf_set_own_data(json_t *item, const char *key, json_t *value) {
    /* Extras that are not an object have no room for a key, so they move inside ours for that time. */
    json_t *foreign = json_object_get(item, "extras");
    foreign = json_is_object(foreign) ? NULL : json_incref(foreign);
    json_t *extras = json_own_object(item, "extras");
    json_t *data = json_own_object(extras, "detent");
    if (!json_object_get(data, "version"))
        json_put(data, "version", json_integer(OWN_DATA_VERSION));
    if (foreign)
        json_put(data, "extras", foreign);
    json_put(data, key, value);
    foreign = json_object_get(data, "extras");
    if (json_object_size(data) == 1)
        json_object_del(extras, "detent");
    else if (foreign && json_object_size(data) == 2 && json_object_size(extras) == 1)
        extras = NULL;
    if (!json_object_size(extras))
        json_put(item, "extras", json_incref(foreign));
}

size_t gltf_append(gltf_file *file, gltf_kind kind, json_t *item) {
    json_t *array = json_open_array(gltf_own_holder(file->root, kind), gltf_kind_name(kind));
    return json_array_append_new(array, item) == 0 ? json_array_size(array) - 1 : NO_INDEX;
}

static gltf_buffer *added_buffer(gltf_file *file) {
    if (file->added_buffer == NO_INDEX && LIST_RESERVE(file->buffers, 1)) {
        file->added_buffer = gltf_append(file, GLTF_BUFFER, json_object());
        if (file->added_buffer != NO_INDEX)
            file->buffers.items[file->buffers.count++] = (gltf_buffer){0};
    }
    return file->added_buffer == NO_INDEX ? NULL : &file->buffers.items[file->added_buffer];
}

size_t gltf_append_view(gltf_file *file, json_t *view, const void *bytes, size_t size) {
    gltf_buffer *buffer = added_buffer(file);
    if (!buffer || size >= UINT32_MAX - buffer->size ||
        !list_grow(&buffer->memory, &buffer->capacity, buffer->size + size + 1, 1)) {
        json_decref(view);
        return NO_INDEX;
    }
    memcpy(buffer->memory + buffer->size, bytes, size);
    if (json_object_set_new(view, "buffer", json_from_index(file->added_buffer)) != 0 ||
        json_object_set_new(view, "byteOffset", json_from_index(buffer->size)) != 0 ||
        json_object_set_new(view, "byteLength", json_from_index(size)) != 0) {
        json_decref(view);
        return NO_INDEX;
    }
    buffer->bytes = buffer->memory;
    buffer->size += size;
    return gltf_append(file, GLTF_VIEW, view);
}

const uint8_t *gltf_view_bytes(const gltf_file *file, size_t view, size_t *size) {
    const json_t *item = gltf_item(file, GLTF_VIEW, view);
    if (view < file->plain_views.count && file->plain_views.items[view]) {
        *size = json_get_index(item, "byteLength");
        return file->plain_views.items[view];
    }
    size_t buffer = json_get_index(item, "buffer");
    const uint8_t *bytes = buffer < file->buffers.count ? file->buffers.items[buffer].bytes : NULL;
    *size = bytes ? json_get_index(item, "byteLength") : 0;
    return bytes ? bytes + json_get_offset(item, "byteOffset") : NULL;
}

gltf_extent gltf_measure(const gltf_file *file) {
    gltf_extent extent = {0};
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++)
        extent.items[kind] = gltf_count(file, kind);
    if (file->added_buffer != NO_INDEX)
        extent.added_bytes = file->buffers.items[file->added_buffer].size;
    return extent;
}

void gltf_truncate(gltf_file *file, const gltf_extent *extent) {
    for (gltf_kind kind = 0; kind < GLTF_BUFFER; kind++)
        for (size_t count = gltf_count(file, kind); count > extent->items[kind]; count--)
            json_array_remove(gltf_array(file->root, kind), count - 1);
    if (file->added_buffer != NO_INDEX)
        file->buffers.items[file->added_buffer].size = extent->added_bytes;
}

json_t *gltf_named_item(const char *name) {
    json_t *item = json_object();
    json_put(item, "name", json_from_text(name));
    return item;
}
