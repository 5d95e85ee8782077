/* Leaves out what edits have made unused. What the file held unused from the start is the author's, and
 * stays. */
#include "gltf/gltf.h"

#include "gltf/animation.h"
#include "gltf/compression.h"

#include <string.h>

enum {
    KEPT = 0
}; /* In a map, until the items are numbered. */

bool gltf_indices_are_fixed(const gltf_file *file) {
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && !gltf_extension_understood(name))
            return true;
    }
    return false;
}

static bool keep(void *user, gltf_kind target, json_t *reference) {
    gltf_map *map = user;
    if (target != GLTF_NODE)
        map->to[target][json_as_index(reference)] = KEPT;
    return true;
}

static bool names_no_lost_node(void *user, gltf_kind target, json_t *reference) {
    const json_t *nodes = user;
    return target != GLTF_NODE || json_is_object(json_array_get(nodes, json_as_index(reference)));
}

/* Keeps the original items that no original item names; all of them if indices are fixed. */
static bool keep_spares(const gltf_file *file, gltf_map *map) {
    gltf_map named;
    bool ok = gltf_map_init(&named, file->root), fixed = gltf_indices_are_fixed(file);
    for (gltf_kind kind = GLTF_NODE; ok && kind < GLTF_BUFFER; kind++)
        for (size_t i = 0; i < file->original.items[kind]; i++) {
            gltf_each_reference(kind, gltf_item(file, kind, i), keep, &named);
            if (kind >= GLTF_SKIN && (fixed || named.to[kind][i] != KEPT))
                map->to[kind][i] = KEPT;
        }
    gltf_map_free(&named);
    return ok;
}

/* Numbers what is kept, and keeps what that names. One pass does, as items name only later kinds. */
static void number_items(const json_t *root, gltf_map *map) {
    json_t *nodes = gltf_array(root, GLTF_NODE);
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++) {
        const json_t *array = gltf_array(root, kind);
        size_t next = 0;
        for (size_t i = 0; i < json_array_size(array); i++) {
            json_t *item = json_array_get(array, i);
            bool kept = kind <= GLTF_ANIMATION || kind == GLTF_BUFFER || map->to[kind][i] == KEPT;
            kept = kept && json_is_object(item) &&
                   (kind != GLTF_SKIN || gltf_each_reference(kind, item, names_no_lost_node, nodes));
            map->to[kind][i] = kept ? next++ : NO_INDEX;
            if (kept)
                gltf_each_reference(kind, item, keep, map);
        }
    }
}

static bool map_kept(const gltf_file *file, const json_t *root, gltf_map *map) {
    bool ok = gltf_map_init(map, root) && keep_spares(file, map);
    if (ok)
        number_items(root, map);
    return ok;
}

static bool target_is_kept(const void *user, channel_target target) {
    const gltf_map *map = user;
    return target.kind == GLTF_KINDS || target.index >= map->counts[target.kind] ||
           map->to[target.kind][target.index] != NO_INDEX;
}

/* A pointer does not keep its target: it goes with it. */
static bool drop_lost_pointers(const gltf_file *file, const json_t *root) {
    if (!gltf_lists_extension(root, "extensionsUsed", ANIMATION_POINTER))
        return true;
    gltf_map map;
    json_t *animations = gltf_array(root, GLTF_ANIMATION);
    bool ok = map_kept(file, root, &map);
    for (size_t i = 0; ok && i < json_array_size(animations); i++)
        ok = json_array_set_new(animations, i,
                                animation_filtered(json_array_get(animations, i), target_is_kept, &map)) == 0;
    gltf_map_free(&map);
    return ok;
}

static bool renumber_array(json_t *root, gltf_kind kind, const gltf_map *map) {
    const json_t *array = gltf_array(root, kind);
    if (!json_is_array(array))
        return true;
    json_t *kept = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(array); i++)
        if (map->to[kind][i] != NO_INDEX)
            ok = json_array_append_new(kept, gltf_renumbered(kind, json_array_get(array, i), map)) == 0;
    if (kind == GLTF_LIGHT && !json_array_size(kept)) {
        json_t *extensions = json_own_object(root, "extensions");
        json_object_del(extensions, "KHR_lights_punctual");
        if (!json_object_size(extensions))
            json_object_del(root, "extensions");
        json_decref(kept);
    } else {
        json_put(gltf_own_holder(root, kind), gltf_kind_name(kind), kept);
    }
    return ok;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser has bounded the depth */
static bool mentions(json_t *value, const char *extension) {
    bool found = json_object_get(json_object_get(value, "extensions"), extension) != NULL;
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = mentions(json_array_get(value, i), extension);
    for (void *at = json_object_iter(value); !found && at; at = json_object_iter_next(value, at))
        found = mentions(json_object_iter_value(at), extension);
    return found;
}

/* Quantization leaves no key of its own; any vector of integers may be its work. */
static bool is_used(json_t *root, const char *extension) {
    if (strcmp(extension, "KHR_mesh_quantization") != 0)
        return mentions(root, extension);
    const json_t *accessors = gltf_array(root, GLTF_ACCESSOR);
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *item = json_array_get(accessors, i);
        if (json_get_index(item, "componentType") != GLTF_FLOAT && *json_get_text(item, "type") == 'V')
            return true;
    }
    return false;
}

static void unlist(json_t *root, const char *list, const json_t *name) {
    json_t *names = json_copy(json_object_get(root, list));
    for (size_t i = json_array_size(names); i--;)
        if (json_equal(json_array_get(names, i), name))
            json_array_remove(names, i);
    json_put(root, list, names);
}

/* A model that was only previewed must not leave the scene requiring its extensions, nor may one that is
 * gone. */
static void drop_unused_extensions(const gltf_file *file, json_t *root) {
    /* `root` may be the file's own, and then its list is replaced on the way. */
    json_t *used = json_incref(json_object_get(file->root, "extensionsUsed"));
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        bool original = i < file->original_extensions;
        if (!name || (original && strcmp(name, DRACO) != 0) || is_used(root, name) ||
            (original && !is_used(file->root, name)))
            continue;
        unlist(root, "extensionsUsed", json_array_get(used, i));
        unlist(root, "extensionsRequired", json_array_get(used, i));
    }
    json_decref(used);
}

bool gltf_prune(const gltf_file *file, json_t *root) {
    gltf_map map = {0};
    bool ok = drop_lost_pointers(file, root) && map_kept(file, root, &map);
    for (gltf_kind kind = 0; ok && kind < GLTF_KINDS; kind++)
        ok = renumber_array(root, kind, &map);
    gltf_map_free(&map);
    drop_unused_extensions(file, root);
    bool may_share = file->indexed.items[GLTF_ACCESSOR] > 0;
    return ok && (!may_share || gltf_separate_purposes(root));
}
