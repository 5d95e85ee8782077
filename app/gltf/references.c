/* Where glTF names items by index. Checking, merging and pruning all go by this one table. Only the
 * pointers of animations, which are text, and the compressed form of a view are found elsewhere. */
#include "gltf/gltf.h"

#include "gltf/animation.h"
#include "gltf/compression.h"

#include <stdlib.h>
#include <string.h>

#define ANY_TEXTURE "**"

/* In a path, "*" is every member of an array or object, and ANY_TEXTURE every key at any depth that ends in
 * "Texture", which is how materials and all their extensions name them. */
static const struct {
    gltf_kind owner, target;
    const char *path;
} REFERENCES[] = {
    {GLTF_SCENE, GLTF_NODE, "nodes/*"},
    {GLTF_NODE, GLTF_NODE, "children/*"},
    {GLTF_NODE, GLTF_MESH, "mesh"},
    {GLTF_NODE, GLTF_SKIN, "skin"},
    {GLTF_NODE, GLTF_CAMERA, "camera"},
    {GLTF_NODE, GLTF_LIGHT, "extensions/KHR_lights_punctual/light"},
    {GLTF_NODE, GLTF_ACCESSOR, "extensions/EXT_mesh_gpu_instancing/attributes/*"},
    {GLTF_NODE, GLTF_MESH, "extras/detent/proxy"},
    {GLTF_ANIMATION, GLTF_NODE, "channels/*/target/node"},
    {GLTF_ANIMATION, GLTF_ACCESSOR, "samplers/*/input"},
    {GLTF_ANIMATION, GLTF_ACCESSOR, "samplers/*/output"},
    {GLTF_SKIN, GLTF_NODE, "joints/*"},
    {GLTF_SKIN, GLTF_NODE, "skeleton"},
    {GLTF_SKIN, GLTF_ACCESSOR, "inverseBindMatrices"},
    {GLTF_MESH, GLTF_ACCESSOR, "primitives/*/attributes/*"},
    {GLTF_MESH, GLTF_ACCESSOR, "primitives/*/indices"},
    {GLTF_MESH, GLTF_ACCESSOR, "primitives/*/targets/*/*"},
    {GLTF_MESH, GLTF_MATERIAL, "primitives/*/material"},
    {GLTF_MESH, GLTF_MATERIAL, "primitives/*/extensions/KHR_materials_variants/mappings/*/material"},
    {GLTF_MESH, GLTF_VIEW, "primitives/*/extensions/" DRACO "/bufferView"},
    {GLTF_MATERIAL, GLTF_TEXTURE, ANY_TEXTURE "/index"},
    {GLTF_TEXTURE, GLTF_SAMPLER, "sampler"},
    {GLTF_TEXTURE, GLTF_IMAGE, "source"},
    {GLTF_TEXTURE, GLTF_IMAGE, "extensions/KHR_texture_basisu/source"},
    {GLTF_TEXTURE, GLTF_IMAGE, "extensions/EXT_texture_webp/source"},
    {GLTF_TEXTURE, GLTF_IMAGE, "extensions/EXT_texture_avif/source"},
    {GLTF_TEXTURE, GLTF_IMAGE, "extensions/MSFT_texture_dds/source"},
    {GLTF_IMAGE, GLTF_VIEW, "bufferView"},
    {GLTF_ACCESSOR, GLTF_VIEW, "bufferView"},
    {GLTF_ACCESSOR, GLTF_VIEW, "sparse/indices/bufferView"},
    {GLTF_ACCESSOR, GLTF_VIEW, "sparse/values/bufferView"},
    {GLTF_VIEW, GLTF_BUFFER, "buffer"},
};

typedef struct walk {
    gltf_kind target;
    gltf_visitor *visit;
    void *user;
} walk;

static bool names_texture(const char *key) {
    size_t length = strlen(key);
    return length >= 7 && strcmp(key + length - 7, "Texture") == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser has bounded the depth */
static bool follow(const walk *w, json_t *value, const char *path) {
    if (!value || !*path)
        return !value || json_is_null(value) || w->visit(w->user, w->target, value);
    size_t length = strcspn(path, "/");
    const char *rest = path + length + (path[length] == '/');
    if (*path != '*')
        return follow(w, json_object_getn(value, path, length), rest);
    bool ok = true, textures = length == strlen(ANY_TEXTURE);
    for (size_t i = 0; ok && !textures && i < json_array_size(value); i++)
        ok = follow(w, json_array_get(value, i), rest);
    for (void *at = json_object_iter(value); ok && at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        if (!textures || strcmp(key, "extras") != 0)
            ok = follow(w, json_object_iter_value(at), !textures || names_texture(key) ? rest : path);
    }
    return ok;
}

bool gltf_each_at(json_t *item, const char *path, gltf_kind target, gltf_visitor *visit, void *user) {
    return follow(&(walk){target, visit, user}, item, path);
}

bool gltf_each_reference(gltf_kind kind, json_t *item, gltf_visitor *visit, void *user) {
    for (size_t i = 0; i < sizeof REFERENCES / sizeof *REFERENCES; i++)
        if (REFERENCES[i].owner == kind &&
            !gltf_each_at(item, REFERENCES[i].path, REFERENCES[i].target, visit, user))
            return false;
    return true;
}

bool gltf_map_init(gltf_map *map, const json_t *root) {
    *map = (gltf_map){0};
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++) {
        size_t count = map->counts[kind] = json_array_size(gltf_array(root, kind));
        map->to[kind] = list_new(count, sizeof(size_t));
        if (!map->to[kind])
            return false;
        for (size_t i = 0; i < count; i++)
            map->to[kind][i] = NO_INDEX;
    }
    return true;
}

void gltf_map_free(gltf_map *map) {
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++)
        free(map->to[kind]);
}

static bool is_unmoved(void *user, gltf_kind target, json_t *reference) {
    size_t index = json_as_index(reference);
    return ((const gltf_map *)user)->to[target][index] == index;
}

bool gltf_set_reference(json_t *reference, size_t index) {
    return index != NO_INDEX &&
           (json_is_real(reference) ? json_real_set(reference, (double)index)
                                    : json_integer_set(reference, (json_int_t)index)) == 0;
}

static bool move(void *user, gltf_kind target, json_t *reference) {
    return gltf_set_reference(reference, ((const gltf_map *)user)->to[target][json_as_index(reference)]);
}

json_t *gltf_renumbered(gltf_kind kind, json_t *item, const gltf_map *map) {
    gltf_map borrowed = *map;
    if (kind != GLTF_ANIMATION && gltf_each_reference(kind, item, is_unmoved, &borrowed))
        return json_incref(item);
    json_t *copy = json_deep_copy(item);
    if (gltf_each_reference(kind, copy, move, &borrowed) &&
        (kind != GLTF_ANIMATION || animation_renumber_pointers(copy, map)))
        return copy;
    json_decref(copy);
    return NULL;
}

bool gltf_extension_understood(const char *name) {
    static const char *const names[] = {"KHR_texture_transform",
                                        "KHR_texture_basisu",
                                        "EXT_texture_webp",
                                        "EXT_texture_avif",
                                        "MSFT_texture_dds",
                                        "KHR_lights_punctual",
                                        "KHR_mesh_quantization",
                                        "KHR_node_visibility",
                                        "EXT_mesh_gpu_instancing",
                                        ANIMATION_POINTER,
                                        DRACO};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return meshopt_is_extension(name) || strncmp(name, "KHR_materials_", strlen("KHR_materials_")) == 0;
}

bool gltf_lists_extension(const json_t *root, const char *list, const char *name) {
    const json_t *names = json_object_get(root, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));
        if (listed && strcmp(listed, name) == 0)
            return true;
    }
    return false;
}

void gltf_list_extension(json_t *root, const char *list, const char *name) {
    if (!gltf_lists_extension(root, list, name))
        json_array_append_new(json_open_array(root, list), json_string(name));
}
