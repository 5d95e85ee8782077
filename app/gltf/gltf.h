/* A glTF file in memory: Jansson's tree as it was read, and the bytes of its buffers.
 *
 * Items are appended but never changed, so an index stays true and an item can be shared. What nothing
 * uses any more is left out when the file is written. */
#ifndef GLTF_GLTF_H
#define GLTF_GLTF_H

#include "base/error.h"
#include "base/json_fields.h"
#include "base/list.h"
#include "base/progress.h"

#include <stdio.h>

/* The arrays whose items are named by index. An item names only nodes and items of later kinds. */
typedef enum gltf_kind {
    GLTF_SCENE,
    GLTF_NODE,
    GLTF_ANIMATION,
    GLTF_SKIN,
    GLTF_CAMERA,
    GLTF_LIGHT,
    GLTF_MESH,
    GLTF_MATERIAL,
    GLTF_TEXTURE,
    GLTF_SAMPLER,
    GLTF_IMAGE,
    GLTF_ACCESSOR,
    GLTF_VIEW,
    GLTF_BUFFER,
    GLTF_KINDS
} gltf_kind;

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};

typedef enum gltf_target {
    GLTF_NO_TARGET,
    GLTF_VERTICES = 34962,
    GLTF_INDICES
} gltf_target;

enum {
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8
};
enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON = 0x4E4F534A,
    GLB_BIN = 0x004E4942
};

typedef struct gltf_buffer {
    const uint8_t *bytes; /* NULL for the placeholder that a compression extension may declare. */
    size_t size, capacity;
    uint8_t *memory; /* To free. */
    char *file;      /* Where an external buffer was read from, and that file's stamp then. */
    uint64_t stamp;
} gltf_buffer;

/* How long each array, and the buffer of added bytes, was at some time. */
typedef struct gltf_extent {
    size_t items[GLTF_KINDS], added_bytes;
} gltf_extent;

typedef struct gltf_file {
    json_t *root;
    char *path; /* From the root, through the links that it was opened by. URIs are relative to it. */
    LIST(gltf_buffer) buffers;
    size_t added_buffer;         /* Holds the bytes of added views; NO_INDEX until there are some. */
    size_t original_extensions;  /* How many it listed as used. */
    gltf_extent original;        /* What was read from the file. */
    LIST(uint8_t) other_chunks;  /* Those of a GLB that are neither JSON nor BIN, with their headers. */
    LIST(uint8_t *) plain_views; /* By view: its bytes if they had to be decompressed, or NULL. */
    json_t *plain_meshes;        /* By mesh: if it is compressed, a copy that names decompressed accessors. */
    json_t *warnings;
    size_t file_warnings; /* How many of them are from gltf_warn, which gives each once and only so many. */
    json_t *known;        /* The index of each item by its content, for gltf_intern. */
    gltf_extent indexed;  /* How far `known` has got. */
} gltf_file;

gltf_file *gltf_create(const char *path);
void gltf_destroy(gltf_file *file);

/* Takes `bytes`, from malloc. `progress` may be NULL. The error does not name `path`. */
gltf_file *gltf_parse(uint8_t *bytes, size_t size, const char *path, const document_progress *progress,
                      document_error *error);

/* Refuses from its first bytes a file that is no model, or shorter than it claims. */
bool gltf_check_start(const uint8_t *start, size_t count, uint64_t file_size, document_error *error);

void gltf_warn(gltf_file *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- Items ---- */

/* The name of a kind's array. */
const char *gltf_kind_name(gltf_kind kind);

/* The object that holds a kind's array, made or made private to `root` for a change. */
json_t *gltf_own_holder(json_t *root, gltf_kind kind);

json_t *gltf_array(const json_t *root, gltf_kind kind);
size_t gltf_count(const gltf_file *file, gltf_kind kind);

/* NULL if there is none. */
json_t *gltf_item(const gltf_file *file, gltf_kind kind, size_t index);

/* A mesh's item as it is to be read or copied: without compression. */
json_t *gltf_plain_mesh(const gltf_file *file, size_t mesh);

/* An item with only a name, which may be NULL. */
json_t *gltf_named_item(const char *name);

/* What this program keeps in an item's extras, or NULL. */
json_t *gltf_own_data(const json_t *item);

/* Sets one key of that, or with NULL removes it, sharing nothing changed with the item's original. */
void gltf_set_own_data(json_t *item, const char *key, json_t *value);

/* These take the reference and return the index, or NO_INDEX if memory runs out. */
size_t gltf_append(gltf_file *file, gltf_kind kind, json_t *item);
size_t gltf_append_view(gltf_file *file, json_t *view, const void *bytes, size_t size);

/* The same, but an equal item that is already there is used instead. */
size_t gltf_intern(gltf_file *file, gltf_kind kind, json_t *item);
size_t gltf_intern_view(gltf_file *file, json_t *view, const void *bytes, size_t size);

/* Keeps an item from being used in the place of an equal one. */
void gltf_unshare(gltf_file *file, gltf_kind kind, size_t index);

gltf_extent gltf_measure(const gltf_file *file);

/* Drops what was appended since. Nothing may name it, and nothing may have been interned since. */
void gltf_truncate(gltf_file *file, const gltf_extent *extent);

/* NULL if its buffer has no data. Appending a view may move the bytes. */
const uint8_t *gltf_view_bytes(const gltf_file *file, size_t view, size_t *size);

/* ---- URIs and images ---- */

bool gltf_is_data_uri(const char *uri);

/* The local file that a URI means; NULL for data and for anything on a network, which is never fetched. */
char *gltf_uri_path(const gltf_file *file, const char *uri);

/* The URI by which a file at `to`, a result of path_absolute, reaches what `uri` reaches from this one. */
json_t *gltf_uri_from(const gltf_file *file, json_t *uri, const char *to);

uint8_t *gltf_data_uri_bytes(const char *uri, size_t *size);

/* The encoded image, to be freed; NULL if it is missing. */
uint8_t *gltf_image_bytes(const gltf_file *file, size_t image, size_t *size);

/* The media type of encoded bytes; NULL if it is none that glTF knows. */
const char *gltf_image_type(const uint8_t *bytes, size_t size);

/* Stores an image inside the file, once. Takes `image`, whose source it replaces. */
size_t gltf_embed_image(gltf_file *file, json_t *image, const uint8_t *bytes, size_t size);

/* ---- References and extensions ---- */

/* Given each value in an item that names another item. False stops the walk. */
typedef bool gltf_visitor(void *user, gltf_kind target, json_t *reference);
bool gltf_each_reference(gltf_kind kind, json_t *item, gltf_visitor *visit, void *user);

/* The same for the references at one path of keys, in which "*" is every member of an array or object. */
bool gltf_each_at(json_t *item, const char *path, gltf_kind target, gltf_visitor *visit, void *user);

/* Changes a reference in an item that nothing shares. False for NO_INDEX. */
bool gltf_set_reference(json_t *reference, size_t index);

/* For each kind, the new index of each old one. */
typedef struct gltf_map {
    size_t *to[GLTF_KINDS], counts[GLTF_KINDS];
} gltf_map;

/* Every entry starts as NO_INDEX. Free the map even after a failure. */
bool gltf_map_init(gltf_map *map, const json_t *root);
void gltf_map_free(gltf_map *map);

/* A reference to the item, or to a copy if any index in it changes. */
json_t *gltf_renumbered(gltf_kind kind, json_t *item, const gltf_map *map);

/* Whether all the indices that an extension holds are ones that gltf_renumbered changes. */
bool gltf_extension_understood(const char *name);
bool gltf_lists_extension(const json_t *root, const char *list, const char *name);
void gltf_list_extension(json_t *root, const char *list, const char *name);

/* Checks the structure that everything else relies on: arrays, references, views and extensions. */
bool gltf_check_structure(json_t *root, document_error *error);

/* ---- Whole files ---- */

/* Copies into `file` what the nodes, skins and animations of `source` need, and enters it in `map`. Those
 * three are left to the caller, less the extensions and channels that cannot come along. An animation that
 * has none left is null. */
bool gltf_merge(gltf_file *file, gltf_file *source, gltf_map *map, document_error *error);

/* Whether unused items must stay, because an extension that is not understood may name them by index. */
bool gltf_indices_are_fixed(const gltf_file *file);

/* Takes from `root`, a shallow copy of the file's with null for each node and animation that is gone, all
 * that is no longer used. Buffers and the views' places in them are left as they are. */
bool gltf_prune(const gltf_file *file, json_t *root);

/* Equal data is stored once, but glTF lets an accessor or a view serve only one purpose, and wants a stride
 * on a view of several vertex attributes. This mends both in a pruned root. */
bool gltf_separate_purposes(json_t *root);

/* Writes a pruned root, which it changes, with the bytes that it needs. Sets `sidecar` to the path of the
 * buffer file that it wrote beside a .gltf, if any, which the caller frees. */
bool gltf_write(const gltf_file *file, json_t *root, const char *path, char **sidecar, document_error *error);

/* Writes all of a file that links no other, changing its root. */
bool gltf_write_glb(gltf_file *file, FILE *stream);

#endif
