#include "gltf/gltf.h"

#include <string.h>

static bool check_version(const json_t *root, document_error *error) {
    const json_t *version = json_get_path(root, "asset/version");
    if (!json_is_object(json_object_get(root, "asset")))
        return document_fail(error, "this JSON is not glTF: it has no \"asset\"");
    const char *text = json_is_string(version) ? json_string_value(version) : "";
    if (strcmp(text, "2") != 0 && strncmp(text, "2.", 2) != 0 && json_number_value(version) != 2)
        return document_fail(error, "asset.version is \"%s\", and only glTF 2 can be read", text);
    const char *least = json_get_text(json_object_get(root, "asset"), "minVersion");
    return !*least || strcmp(least, "2.0") == 0 ||
           document_fail(error, "it needs glTF %s, and only 2.0 can be read", least);
}

static bool check_extensions(const json_t *root, document_error *error) {
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !gltf_extension_understood(name))
            return document_fail(
                error, "it requires the extension %s, which cannot be read; export it without that", name);
    }
    return true;
}

typedef struct range_check {
    size_t counts[GLTF_KINDS];
    document_error *error;
} range_check;

static bool is_in_range(void *user, gltf_kind target, json_t *reference) {
    const range_check *check = user;
    if (!json_is_number(reference))
        return document_fail(check->error, "an index into %s is not a number", gltf_kind_name(target));
    return json_as_index(reference) < check->counts[target] ||
           document_fail(check->error, "it names %s[%.15g], but there are %zu", gltf_kind_name(target),
                         json_number_value(reference), check->counts[target]);
}

static bool check_view(const json_t *root, const json_t *view, document_error *error) {
    size_t offset = json_get_offset(view, "byteOffset"), length = json_get_index(view, "byteLength");
    size_t buffer = json_get_index(view, "buffer");
    if (buffer == NO_INDEX || offset == NO_INDEX || length == NO_INDEX)
        return document_fail(error, "buffer, byteOffset and byteLength must be whole numbers below 2^32");
    size_t room = json_get_index(json_array_get(gltf_array(root, GLTF_BUFFER), buffer), "byteLength");
    return (offset <= room && length <= room - offset) ||
           document_fail(error, "%zu bytes from byte %zu do not fit in buffers[%zu], which has %zu", length,
                         offset, buffer, room);
}

static bool check_node(const json_t *node, document_error *error) {
    static const struct {
        const char *key;
        size_t count;
    } channels[] = {{"translation", 3}, {"rotation", 4}, {"scale", 3}, {"matrix", 16}};
    double numbers[16];
    for (size_t i = 0; i < sizeof channels / sizeof *channels; i++) {
        const json_t *value = json_object_get(node, channels[i].key);
        if (value && !json_is_null(value) &&
            !json_get_numbers(node, channels[i].key, numbers, channels[i].count))
            return document_fail(error, "its %s must be a list of %zu numbers", channels[i].key,
                                 channels[i].count);
    }
    return true;
}

static bool check_item(const json_t *root, gltf_kind kind, json_t *item, range_check *check) {
    if (!json_is_object(item))
        return document_fail(check->error, "it must be an object");
    double version = json_get_number(gltf_own_data(item), "version", 1);
    if (version > 1)
        return document_fail(check->error, "a newer Detent wrote its extras (version %g; this one reads 1)",
                             version);
    return gltf_each_reference(kind, item, is_in_range, check) &&
           (kind != GLTF_NODE || check_node(item, check->error)) &&
           (kind != GLTF_VIEW || check_view(root, item, check->error));
}

/* A program that passes extras through may have dropped the mesh that a proxy named. */
static void drop_lost_proxies(const json_t *root, size_t meshes) {
    const json_t *nodes = gltf_array(root, GLTF_NODE);
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *data = gltf_own_data(json_array_get(nodes, i));
        if (json_get_index(data, "proxy") >= meshes)
            json_object_del(data, "proxy");
    }
}

bool gltf_check_structure(json_t *root, document_error *error) {
    if (!check_version(root, error) || !check_extensions(root, error))
        return false;
    range_check check = {.error = error};
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++) {
        const json_t *array = gltf_array(root, kind);
        if (array && !json_is_array(array) && !json_is_null(array))
            return document_fail(error, "\"%s\" must be an array", gltf_kind_name(kind));
        check.counts[kind] = json_array_size(array);
    }
    drop_lost_proxies(root, check.counts[GLTF_MESH]);
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++)
        for (size_t i = 0; i < check.counts[kind]; i++)
            if (!check_item(root, kind, json_array_get(gltf_array(root, kind), i), &check))
                return document_fail_in(error, "%s[%zu]", gltf_kind_name(kind), i);
    return true;
}
