/* Brings what one file's nodes need into another file, which then stands alone. */
#include "gltf/gltf.h"

#include "base/file.h"
#include "base/json.h"
#include "gltf/animation.h"
#include "gltf/compression.h"

#include <stdlib.h>
#include <string.h>

/* In a map: needed, but not copied yet; and that, with an animation of its own. */
#define WANTED (NO_INDEX - 1)
#define ANIMATED (NO_INDEX - 2)

static bool is_compression(const char *extension) {
    return strcmp(extension, DRACO) == 0 || meshopt_is_extension(extension);
}

/* The variants of a material are listed for a whole file, so they cannot join another's. Compressed data
 * comes plain, so that a scene does not come to need a decoder for one piece. */
static bool travels(const char *extension) {
    return gltf_extension_understood(extension) && strcmp(extension, "KHR_materials_variants") != 0 &&
           !is_compression(extension);
}

/* Other extensions may hold indices that would be wrong in the new file. */
static void
strip_extensions(json_t *value) { /* NOLINT(misc-no-recursion): the parser has bounded the depth */
    json_t *extensions = json_object_get(value, "extensions"), *member;
    const char *key;
    void *next;
    json_object_foreach_safe(extensions, next, key, member) {
        if (!travels(key))
            json_object_del(extensions, key);
    }
    if (!json_object_size(extensions))
        json_object_del(value, "extensions");
    for (size_t i = 0; i < json_array_size(value); i++)
        strip_extensions(json_array_get(value, i));
    json_object_foreach(value, key, member) {
        if (strcmp(key, "extras") != 0)
            strip_extensions(member);
    }
}

static void declare_extensions(gltf_file *file, gltf_file *source) {
    const json_t *used = json_object_get(source->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (!name || is_compression(name))
            continue;
        if (!travels(name)) {
            gltf_warn(file, "%s: its extension %s was left out", path_name(source->path), name);
        } else {
            gltf_list_extension(file->root, "extensionsUsed", name);
            if (gltf_lists_extension(source->root, "extensionsRequired", name))
                gltf_list_extension(file->root, "extensionsRequired", name);
        }
    }
}

static bool want(void *user, gltf_kind target, json_t *reference) {
    gltf_map *map = user;
    map->to[target][json_as_index(reference)] = WANTED;
    return true;
}

/* Puts a copy that can travel in the place of each item that is needed. The original may be shared. */
static void want_what_nodes_need(const gltf_file *source, gltf_map *map) {
    for (gltf_kind kind = GLTF_NODE; kind < GLTF_VIEW; kind++)
        for (size_t i = 0; i < gltf_count(source, kind); i++) {
            if (kind != GLTF_NODE && kind != GLTF_ANIMATION && map->to[kind][i] != WANTED)
                continue;
            json_t *item =
                json_deep_copy(kind == GLTF_MESH ? gltf_plain_mesh(source, i) : gltf_item(source, kind, i));
            strip_extensions(item);
            gltf_each_reference(kind, item, want, map);
            json_array_set_new(gltf_array(source->root, kind), i, item);
        }
}

static size_t copy_view(gltf_file *file, const gltf_file *source, size_t index) {
    size_t size = 0;
    const uint8_t *bytes = gltf_view_bytes(source, index, &size);
    json_t *view = bytes ? json_copy(gltf_item(source, GLTF_VIEW, index)) : NULL;
    json_object_del(view, "extensions");
    return view ? gltf_intern_view(file, view, bytes, size) : NO_INDEX;
}

/* An image that cannot be read stays a link, in case it turns up. */
static size_t copy_image(gltf_file *file, const gltf_file *source, size_t index, json_t *image) {
    size_t size = 0;
    uint8_t *bytes = gltf_image_bytes(source, index, &size);
    json_t *copy = json_copy(image);
    bool embed = bytes && gltf_image_type(bytes, size);
    char *scene = embed ? NULL : path_absolute(file->path);
    if (scene)
        json_put(copy, "uri", gltf_uri_from(source, json_object_get(image, "uri"), scene));
    free(scene);
    size_t result = embed ? gltf_embed_image(file, copy, bytes, size) : gltf_intern(file, GLTF_IMAGE, copy);
    json_decref(image);
    free(bytes);
    return result;
}

static size_t copy_item(gltf_file *file, const gltf_file *source, gltf_kind kind, size_t index,
                        const gltf_map *map) {
    if (kind == GLTF_VIEW)
        return copy_view(file, source, index);
    json_t *item = gltf_renumbered(kind, gltf_item(source, kind, index), map);
    if (map->to[kind][index] == ANIMATED) {
        size_t copy = gltf_append(file, kind, item);
        gltf_unshare(file, kind, copy);
        return copy;
    }
    return kind == GLTF_IMAGE ? copy_image(file, source, index, item) : gltf_intern(file, kind, item);
}

static bool target_travels(const void *user, channel_target target) {
    const gltf_map *map = user;
    for (const char *at = target.property; (at = strstr(at, "extensions/")) != NULL;) {
        char name[128];
        at += strlen("extensions/");
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "/"), at);
        if (!travels(name))
            return false;
    }
    return target.kind != GLTF_KINDS && target.index < map->counts[target.kind] &&
           (target.kind == GLTF_NODE || map->to[target.kind][target.index] != NO_INDEX);
}

/* Leaves out the channels whose targets stay behind, and marks the targets of the rest. */
static void choose_channels(const gltf_file *source, gltf_map *map) {
    json_t *animations = gltf_array(source->root, GLTF_ANIMATION);
    for (size_t i = 0; i < json_array_size(animations); i++) {
        json_array_set_new(animations, i,
                           animation_filtered(json_array_get(animations, i), target_travels, map));
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t k = 0; k < json_array_size(channels); k++) {
            channel_target target = channel_target_of(json_array_get(channels, k));
            if (target.kind != GLTF_NODE && target_travels(map, target))
                map->to[target.kind][target.index] = ANIMATED;
        }
    }
}

/* A material that blinks must not stand in for one that only looks the same at rest. */
static void unshare_animated(gltf_file *file) {
    if (!gltf_lists_extension(file->root, "extensionsUsed", ANIMATION_POINTER))
        return;
    for (size_t i = 0; i < file->original.items[GLTF_ANIMATION]; i++) {
        const json_t *channels = json_object_get(gltf_item(file, GLTF_ANIMATION, i), "channels");
        for (size_t k = 0; k < json_array_size(channels); k++) {
            channel_target target = channel_target_of(json_array_get(channels, k));
            if (target.kind != GLTF_NODE && target.kind != GLTF_KINDS)
                gltf_unshare(file, target.kind, target.index);
        }
    }
}

bool gltf_merge(gltf_file *file, gltf_file *source, gltf_map *map, document_error *error) {
    size_t failures = json_memory_failures();
    want_what_nodes_need(source, map);
    if (json_memory_failures() != failures)
        return document_fail_memory(error);
    choose_channels(source, map);
    unshare_animated(file);
    for (gltf_kind kind = GLTF_VIEW; kind >= GLTF_CAMERA; kind--)
        for (size_t i = 0; i < gltf_count(source, kind); i++) {
            size_t *to = &map->to[kind][i];
            if (*to != WANTED && *to != ANIMATED)
                continue;
            *to = copy_item(file, source, kind, i, map);
            if (*to == NO_INDEX)
                return document_fail(error, "%s[%zu]: it has no data, or memory ran out",
                                     gltf_kind_name(kind), i);
        }
    declare_extensions(file, source);
    for (size_t i = 0; i < json_array_size(source->warnings); i++)
        gltf_warn(file, "%s", json_string_value(json_array_get(source->warnings, i)));
    return true;
}
