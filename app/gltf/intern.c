/* Finds items by their content, so that a model or texture is stored once however often it is added, and
 * again after the scene has been saved and reopened. */
#include "gltf/gltf.h"

#include "base/encoding.h"

#include <stdio.h>
#include <string.h>

typedef struct content {
    gltf_kind kind;
    json_t *item;         /* For a view, without its place in a buffer. */
    const uint8_t *bytes; /* Of a view. */
    size_t size;
} content;

typedef struct content_key {
    char text[24];
} content_key;

static content content_with(gltf_kind kind, json_t *item, const uint8_t *bytes, size_t size) {
    if (kind != GLTF_VIEW)
        return (content){kind, json_incref(item), NULL, 0};
    json_t *bare = json_copy(item);
    json_object_del(bare, "buffer");
    json_object_del(bare, "byteOffset");
    json_object_del(bare, "byteLength");
    return (content){kind, bare, bytes, size};
}

static content content_at(const gltf_file *file, gltf_kind kind, size_t index) {
    size_t size = 0;
    const uint8_t *bytes = kind == GLTF_VIEW ? gltf_view_bytes(file, index, &size) : NULL;
    return content_with(kind, gltf_item(file, kind, index), bytes, size);
}

static int hash_piece(const char *text, size_t size, void *user) {
    uint64_t *hash = user;
    *hash = hash_bytes(*hash, text, size);
    return 0;
}

/* A long view is only sampled, since a match is compared in full anyway. */
static content_key key_of(const content *wanted) {
    uint64_t hash = hash_bytes(HASH_START, &wanted->size, sizeof wanted->size);
    json_dump_callback(wanted->item, hash_piece, &hash, JSON_COMPACT | JSON_SORT_KEYS);
    for (size_t i = 0; i < wanted->size; i += wanted->size / 4096 | 1)
        hash = hash_bytes(hash, wanted->bytes + i, 1);
    content_key key;
    (void)snprintf(key.text, sizeof key.text, "%c%llx", 'a' + (int)wanted->kind, (unsigned long long)hash);
    return key;
}

static void catch_up(gltf_file *file, gltf_kind kind) {
    for (size_t *next = &file->indexed.items[kind]; *next < gltf_count(file, kind); ++*next) {
        content there = content_at(file, kind, *next);
        content_key key = key_of(&there);
        if (!json_object_get(file->known, key.text))
            json_put(file->known, key.text, json_from_index(*next));
        json_decref(there.item);
    }
}

/* Releases `wanted`. */
static size_t find(gltf_file *file, content wanted) {
    catch_up(file, wanted.kind);
    content_key key = key_of(&wanted);
    size_t index = json_get_index(file->known, key.text);
    content there = content_at(file, wanted.kind, index);
    bool same = json_equal(there.item, wanted.item) && there.size == wanted.size &&
                (!there.size || memcmp(there.bytes, wanted.bytes, there.size) == 0);
    json_decref(there.item);
    json_decref(wanted.item);
    return same ? index : NO_INDEX;
}

size_t gltf_intern(gltf_file *file, gltf_kind kind, json_t *item) {
    size_t index = find(file, content_with(kind, item, NULL, 0));
    if (index == NO_INDEX)
        return gltf_append(file, kind, item);
    json_decref(item);
    return index;
}

size_t gltf_intern_view(gltf_file *file, json_t *view, const void *bytes, size_t size) {
    size_t index = find(file, content_with(GLTF_VIEW, view, bytes, size));
    if (index == NO_INDEX)
        return gltf_append_view(file, view, bytes, size);
    json_decref(view);
    return index;
}

void gltf_unshare(gltf_file *file, gltf_kind kind, size_t index) {
    catch_up(file, kind);
    content there = content_at(file, kind, index);
    content_key key = key_of(&there);
    if (json_get_index(file->known, key.text) == index)
        json_object_del(file->known, key.text);
    json_decref(there.item);
}
