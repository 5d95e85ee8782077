/* Writes a tree and its bytes. The scene file is the only one ever replaced, so one rename makes a save
 * whole: bytes go inside it, or into a new file named after their content. */
#include "gltf/gltf.h"

#include "base/capacity.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/json.h"
#include "gltf/compression.h"

#include <stdlib.h>
#include <string.h>

/* Up to this many new bytes, a .gltf holds them itself. */
enum {
    MOST_EMBEDDED_BYTES = 4 << 20
};

typedef struct piece {
    const uint8_t *bytes;
    size_t size;
} piece;

/* What becomes of one buffer. */
typedef struct placement {
    size_t index, offset; /* In the file written. */
    size_t views_then, views_now;
    bool by_view; /* Only the views that remain are written. */
} placement;

typedef struct writer {
    const gltf_file *file;
    json_t *root;
    const char *path; /* Absolute. */
    bool binary;
    placement *places;
    json_t *buffers;
    json_t *packed; /* The one buffer that takes all bytes that are written anew. */
    size_t packed_index, packed_size;
    LIST(piece) pieces; /* Its bytes, each piece padded to four. */
    char *text;         /* The JSON chunk of a GLB. */
    size_t text_size;
} writer;

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

static bool pack(writer *w, const uint8_t *bytes, size_t size, size_t *offset) {
    *offset = padded(w->packed_size);
    w->packed_size = *offset + size;
    return LIST_PUSH(w->pieces, ((piece){bytes, size}));
}

/* A GLB's own bytes must be its first buffer, which they are, since it links none that has bytes. */
static void open_packed(writer *w, json_t *like) {
    if (w->packed)
        return;
    w->packed_index = json_array_size(w->buffers);
    json_t *packed = json_copy(like);
    json_object_del(packed, "uri");
    if (meshopt_is_fallback(packed)) /* It is about to hold more than fallbacks. */
        json_object_del(packed, "extensions");
    w->packed = json_array_append_new(w->buffers, packed) == 0 ? packed : NULL;
}

static bool stays_linked(const writer *w, size_t index) {
    const gltf_buffer *buffer = &w->file->buffers.items[index];
    if (w->binary || !*json_get_text(gltf_item(w->file, GLTF_BUFFER, index), "uri"))
        return false;
    return buffer->file ? file_stamp(buffer->file) == buffer->stamp : !w->places[index].by_view;
}

static void link_buffer(writer *w, size_t index) {
    json_t *item = json_copy(gltf_item(w->file, GLTF_BUFFER, index));
    json_put(item, "uri", gltf_uri_from(w->file, json_object_get(item, "uri"), w->path));
    w->places[index] = (placement){.index = json_array_size(w->buffers)};
    json_array_append_new(w->buffers, item);
}

static bool place_buffer(writer *w, size_t index) {
    const gltf_buffer *buffer = &w->file->buffers.items[index];
    placement *place = &w->places[index];
    place->by_view = index == w->file->added_buffer || place->views_now < place->views_then;
    if (place->by_view && !place->views_now)
        return true;
    if (stays_linked(w, index)) {
        link_buffer(w, index);
        return true;
    }
    open_packed(w, gltf_item(w->file, GLTF_BUFFER, index));
    place->index = w->packed_index;
    return place->by_view || pack(w, buffer->bytes, buffer->size, &place->offset);
}

static void count_ranges(const writer *w, const json_t *view, bool now) {
    const json_t *ranges[] = {view, meshopt_range(view)};
    for (size_t i = 0; i < 2 && ranges[i]; i++) {
        placement *place = &w->places[json_get_index(ranges[i], "buffer")];
        ++*(now ? &place->views_now : &place->views_then);
    }
}

static void count_views(const writer *w) {
    const json_t *views = gltf_array(w->root, GLTF_VIEW);
    for (size_t i = 0; i < w->file->original.items[GLTF_VIEW]; i++)
        count_ranges(w, gltf_item(w->file, GLTF_VIEW, i), false);
    for (size_t i = 0; i < json_array_size(views); i++)
        count_ranges(w, json_array_get(views, i), true);
}

/* `range` is a view, or the compressed form of one. */
static bool relocate(writer *w, json_t *range) {
    size_t buffer = json_get_index(range, "buffer"), offset = json_get_offset(range, "byteOffset");
    if (buffer >= w->file->buffers.count || offset == NO_INDEX)
        return true;
    const placement *place = &w->places[buffer];
    size_t moved = offset + place->offset;
    if (place->by_view &&
        !pack(w, w->file->buffers.items[buffer].bytes + offset, json_get_index(range, "byteLength"), &moved))
        return false;
    if (place->index != buffer)
        json_put(range, "buffer", json_from_index(place->index));
    if (moved != offset)
        json_put(range, "byteOffset", json_from_index(moved));
    return true;
}

static bool relocate_views(writer *w) {
    json_t *views = gltf_array(w->root, GLTF_VIEW);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(views); i++) {
        json_t *view = json_deep_copy(json_array_get(views, i));
        ok = json_array_set_new(views, i, view) == 0 && relocate(w, view) && relocate(w, meshopt_range(view));
    }
    return ok;
}

static bool lay_out(writer *w) {
    size_t count = w->file->buffers.count;
    w->places = list_new(count, sizeof *w->places);
    if (!w->places)
        return false;
    count_views(w);
    for (size_t i = 0; i < count; i++)
        if (w->file->buffers.items[i].bytes && !place_buffer(w, i))
            return false;
    for (size_t i = 0; i < w->file->original.items[GLTF_BUFFER]; i++)
        if (!w->file->buffers.items[i].bytes)
            link_buffer(w, i);
    if (!relocate_views(w))
        return false;
    json_put(w->packed, "byteLength", json_from_index(w->packed_size));
    json_put(w->root, "buffers", json_incref(w->buffers));
    return true;
}

/* Images, and the sounds and light profiles of extensions, all name their files by this key. */
static void relink(const writer *w, json_t *value) { /* NOLINT(misc-no-recursion): the parser bounded it */
    for (size_t i = 0; i < json_array_size(value); i++)
        relink(w, json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (strcmp(json_object_iter_key(at), "uri") == 0)
            json_object_iter_set_new(value, at, gltf_uri_from(w->file, json_object_iter_value(at), w->path));
        else if (strcmp(json_object_iter_key(at), "extras") != 0)
            relink(w, json_object_iter_value(at));
    }
}

static void relink_under(const writer *w, const char *key) {
    json_t *copy = json_deep_copy(json_object_get(w->root, key));
    relink(w, copy);
    json_put(w->root, key, copy);
}

static bool write_pieces(FILE *stream, const void *user) {
    const writer *w = user;
    for (size_t i = 0; i < w->pieces.count; i++) {
        piece p = w->pieces.items[i];
        (void)fwrite(p.bytes, 1, p.size, stream);
        if (w->binary || i + 1 < w->pieces.count)
            (void)fwrite("\0\0\0", 1, padded(p.size) - p.size, stream);
    }
    return !ferror(stream);
}

static bool write_tree(FILE *stream, const void *user) {
    const writer *w = user;
    return json_text_write(stream, w->root, w->binary ? 0 : 2) && (w->binary || fputc('\n', stream) != EOF);
}

/* What `write` writes, to be freed. */
static char *in_memory(bool (*write)(FILE *, const void *), const writer *w, size_t *size) {
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    bool ok = stream && write(stream, w);
    if (stream && fclose(stream) == 0 && ok)
        return bytes;
    free(bytes);
    return NULL;
}

static void put_word(FILE *stream, size_t word) {
    for (int shift = 0; shift < 32; shift += 8)
        (void)fputc((int)(word >> shift & 0xFF), stream);
}

static uint64_t glb_size(const writer *w) {
    uint64_t binary = w->packed ? GLB_CHUNK_HEADER_SIZE + (uint64_t)padded(w->packed_size) : 0;
    return GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + padded(w->text_size) + binary +
           w->file->other_chunks.count;
}

static bool write_glb(FILE *stream, const void *user) {
    const writer *w = user;
    const size_t header[] = {GLB_MAGIC, 2, (size_t)glb_size(w), padded(w->text_size), GLB_JSON};
    for (size_t i = 0; i < sizeof header / sizeof *header; i++)
        put_word(stream, header[i]);
    (void)fwrite(w->text, 1, w->text_size, stream);
    (void)fwrite("   ", 1, padded(w->text_size) - w->text_size, stream);
    if (w->packed) {
        put_word(stream, padded(w->packed_size));
        put_word(stream, GLB_BIN);
    }
    size_t others = w->file->other_chunks.count;
    return write_pieces(stream, w) &&
           (!others || fwrite(w->file->other_chunks.items, others, 1, stream) == 1);
}

static bool save_glb(writer *w, const char *path, document_error *error) {
    w->text = in_memory(write_tree, w, &w->text_size);
    if (!w->text)
        return document_fail(error, "%s: out of memory", path);
    if (glb_size(w) > LIMIT_FILE_BYTES)
        return document_fail(error, "%s: a .glb cannot hold 4 GiB or more", path);
    return file_replace(path, write_glb, w, error);
}

static bool embed_packed(const writer *w) {
    size_t size = 0;
    char *bytes = in_memory(write_pieces, w, &size);
    char *uri = bytes ? base64_encode("data:application/octet-stream;base64,", bytes, size) : NULL;
    bool ok = uri && json_object_set_new(w->packed, "uri", json_string(uri)) == 0;
    free(uri);
    free(bytes);
    return ok;
}

/* Names the packed buffer's own file in the tree, and returns that file's path. */
static char *name_sidecar(const writer *w) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < w->pieces.count; i++)
        hash = hash_bytes(hash, w->pieces.items[i].bytes, w->pieces.items[i].size);
    char name[256];
    char *stem = path_stem(w->path);
    (void)snprintf(name, sizeof name, "%.200s-%016llx.bin", stem ? stem : "", (unsigned long long)hash);
    char *uri = uri_encode(name);
    bool ok = uri && json_object_set_new(w->packed, "uri", json_string(uri)) == 0;
    free(uri);
    free(stem);
    return ok ? path_beside(w->path, name) : NULL;
}

static bool save_gltf(const writer *w, const char *path, char **sidecar, document_error *error) {
    bool separate = w->packed_size > MOST_EMBEDDED_BYTES;
    *sidecar = separate ? name_sidecar(w) : NULL;
    if (separate ? !*sidecar : w->packed && !embed_packed(w))
        return document_fail(error, "%s: out of memory", path);
    bool is_new = *sidecar && !file_stamp(*sidecar);
    if (*sidecar && !file_replace_like(*sidecar, path, write_pieces, w, error))
        return false;
    bool ok = file_replace(path, write_tree, w, error);
    if (!ok && is_new)
        (void)remove(*sidecar);
    return ok;
}

static void free_writer(writer *w) {
    json_decref(w->buffers);
    free(w->pieces.items);
    free(w->places);
    free(w->text);
}

bool gltf_write(const gltf_file *file, json_t *root, const char *path, char **sidecar,
                document_error *error) {
    size_t failures = json_memory_failures();
    char *absolute = path_absolute(path);
    writer w = {.file = file,
                .root = root,
                .path = absolute,
                .binary = path_has_extension(path, ".glb"),
                .buffers = json_array()};
    bool ok = absolute && lay_out(&w);
    if (ok) {
        relink_under(&w, "images");
        relink_under(&w, "extensions");
    }
    *sidecar = NULL;
    if (!ok || json_memory_failures() != failures)
        ok = document_fail(error, "%s: out of memory", path);
    else
        ok = w.binary ? save_glb(&w, path, error) : save_gltf(&w, path, sidecar, error);
    free_writer(&w);
    free(absolute);
    return ok;
}

bool gltf_write_glb(gltf_file *file, FILE *stream) {
    writer w = {
        .file = file, .root = file->root, .path = file->path, .binary = true, .buffers = json_array()};
    bool ok = lay_out(&w) && (w.text = in_memory(write_tree, &w, &w.text_size)) &&
              glb_size(&w) <= LIMIT_FILE_BYTES && write_glb(stream, &w);
    free_writer(&w);
    return ok;
}
