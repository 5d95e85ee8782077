/* KHR_draco_mesh_compression. The decoder runs in a process of its own. For each compressed primitive in turn
 * it answers with the rows of each compressed attribute and then the indices, each list after its length. */
#include "gltf/compression.h"

#include "base/capacity.h"
#include "base/isolated.h"
#include "gltf/draco_codec.h"
#include "gltf/primitive.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_SECONDS = 30,
    ELEMENTS_PER_SECOND = 100000,
    MODE_TRIANGLE_STRIP = 5
};

typedef struct decoding {
    gltf_file *file;
    uint64_t claim;
    FILE *stream;          /* In the decoder's process. */
    const uint8_t *answer; /* In ours: what is left of it. */
    size_t left;
    document_error *error;
} decoding;

static json_t *extension_of(const json_t *item) {
    return json_get_path(item, "extensions/" DRACO);
}

static bool needs_decoding(const gltf_file *file, const json_t *item) {
    size_t position = json_as_index(json_get_path(item, "attributes/POSITION"));
    return extension_of(item) && !json_object_get(gltf_item(file, GLTF_ACCESSOR, position), "bufferView");
}

static bool each_primitive(decoding *d, bool (*visit)(decoding *d, json_t *item)) {
    for (size_t mesh = 0; mesh < gltf_count(d->file, GLTF_MESH); mesh++) {
        const json_t *items = primitives_of(d->file, mesh);
        for (size_t i = 0; i < json_array_size(items); i++)
            if (needs_decoding(d->file, json_array_get(items, i)) && !visit(d, json_array_get(items, i)))
                return document_fail_in(d->error, "meshes[%zu]: primitives[%zu]", mesh, i);
    }
    return true;
}

static bool add_claim(decoding *d, json_t *item) {
    if (json_get_index(item, "mode") == MODE_TRIANGLE_STRIP)
        return document_fail(d->error, "a triangle strip cannot be read from Draco data; export triangles");
    d->claim += primitive_claim(d->file, item) + 1;
    return d->claim <= LIMIT_ELEMENTS ||
           document_fail(d->error, "its meshes claim more triangles than the limit of %llu", LIMIT_ELEMENTS);
}

/* NO_INDEX if the attribute is not compressed. */
static size_t draco_id(const json_t *item, const char *name) {
    return json_get_index(json_object_get(extension_of(item), "attributes"), name);
}

/* glTF wants each row of a vertex attribute on a multiple of four bytes. */
static bool describe(const decoding *d, void *attribute, accessor *rows) {
    size_t index = json_as_index(json_object_iter_value(attribute));
    if (!accessor_describe(gltf_item(d->file, GLTF_ACCESSOR, index), rows, d->error))
        return document_fail_in(d->error, "accessors[%zu]", index);
    rows->stride = (accessor_row_size(rows) + 3) & ~(size_t)3;
    return true;
}

static void divide(float *values, size_t count, float divisor) {
    for (size_t i = 0; divisor > 0 && i < count; i++)
        values[i] /= divisor;
}

/* Quantization leaves values a little outside what glTF allows. */
static void mend_value(const json_t *item, const char *name, float *v, size_t width) {
    if (strcmp(name, "NORMAL") == 0 || strcmp(name, "TANGENT") == 0) {
        divide(v, 3, sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]));
        if (width == 4)
            v[3] = v[3] < 0 ? -1 : 1;
    } else if (strcmp(name, "WEIGHTS_0") == 0 && !json_get_path(item, "attributes/WEIGHTS_1")) {
        divide(v, width, v[0] + v[1] + v[2] + v[3]);
    } else if (strcmp(name, "COLOR_0") == 0) {
        for (size_t i = 0; i < width; i++)
            v[i] = fminf(fmaxf(v[i], 0), 1);
    }
}

static void send_word(const decoding *d, size_t value) {
    uint32_t word = (uint32_t)value;
    (void)fwrite(&word, sizeof word, 1, d->stream);
}

static bool send_attribute(const decoding *d, const json_t *item, void *attribute,
                           const draco_geometry *geometry) {
    const char *name = json_object_iter_key(attribute);
    size_t id = draco_id(item, name);
    accessor rows;
    if (!describe(d, attribute, &rows))
        return false;
    send_word(d, draco_point_count(geometry));
    for (uint32_t point = 0; point < draco_point_count(geometry); point++) {
        float value[ACCESSOR_MAX_WIDTH] = {0};
        if (!draco_value(geometry, id, point, rows.component, rows.width, value))
            return document_fail(d->error, "its Draco data has no attribute %zu of the type of %s", id, name);
        if (rows.component == GLTF_FLOAT)
            mend_value(item, name, value, rows.width);
        (void)fwrite(value, rows.stride, 1, d->stream);
    }
    return true;
}

static bool send_primitive(decoding *d, json_t *item) {
    size_t size = 0;
    const uint8_t *bytes = gltf_view_bytes(d->file, json_get_index(extension_of(item), "bufferView"), &size);
    if (!bytes)
        return document_fail(d->error, "its Draco extension names no view with data");
    draco_geometry *geometry = draco_decode(bytes, size, d->error);
    json_t *attributes = json_object_get(item, "attributes");
    bool ok = geometry != NULL;
    for (void *at = json_object_iter(attributes); ok && at; at = json_object_iter_next(attributes, at))
        ok = draco_id(item, json_object_iter_key(at)) == NO_INDEX || send_attribute(d, item, at, geometry);
    if (ok)
        send_word(d, draco_corner_count(geometry));
    for (size_t i = 0; ok && i < draco_corner_count(geometry); i++)
        send_word(d, draco_corner(geometry, i));
    draco_destroy(geometry);
    return ok;
}

static bool send_all(void *user, FILE *stream, document_error *error) {
    return each_primitive(&(decoding){.file = user, .stream = stream, .error = error}, send_primitive);
}

/* Points rows whose stride is set at the next list of the answer. */
static bool receive_rows(decoding *d, accessor *rows) {
    uint32_t count = 0;
    if (d->left >= sizeof count)
        memcpy(&count, d->answer, sizeof count);
    uint64_t size = sizeof count + (uint64_t)count * rows->stride;
    if (size > d->left)
        return document_fail(d->error, "the Draco decoder's answer is cut short");
    rows->bytes = d->answer + sizeof count;
    rows->count = count;
    d->answer += size;
    d->left -= (size_t)size;
    return true;
}

static bool store(const decoding *d, json_t *holder, const char *key, const accessor *rows,
                  gltf_target target) {
    size_t index = accessor_add(d->file, rows, target, strcmp(key, "POSITION") == 0);
    return json_object_set_new(holder, key, json_from_index(index)) == 0 || document_fail_memory(d->error);
}

static bool receive_primitive(decoding *d, json_t *item) {
    json_t *attributes = json_object_get(item, "attributes");
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at)) {
        const char *name = json_object_iter_key(at);
        accessor rows;
        if (draco_id(item, name) != NO_INDEX && !(describe(d, at, &rows) && receive_rows(d, &rows) &&
                                                  store(d, attributes, name, &rows, GLTF_VERTICES)))
            return false;
    }
    accessor corners = {.stride = sizeof(uint32_t), .width = 1, .component = GLTF_UNSIGNED_INT};
    json_object_del(item, "indices");
    return receive_rows(d, &corners) && (!corners.count || store(d, item, "indices", &corners, GLTF_INDICES));
}

/* The copies start as they are in the file. The meshes without the extension need none. */
static bool copy_meshes(gltf_file *file) {
    json_t *copies = json_array();
    bool ok = true;
    for (size_t mesh = 0; ok && mesh < gltf_count(file, GLTF_MESH); mesh++) {
        const json_t *items = primitives_of(file, mesh);
        bool compressed = false;
        for (size_t i = 0; i < json_array_size(items); i++)
            compressed = compressed || extension_of(json_array_get(items, i));
        ok = json_array_append_new(copies, compressed ? json_deep_copy(gltf_item(file, GLTF_MESH, mesh))
                                                      : json_null()) == 0;
    }
    file->plain_meshes = copies;
    return ok;
}

static void drop_extension_from_copies(const gltf_file *file) {
    for (size_t mesh = 0; mesh < json_array_size(file->plain_meshes); mesh++) {
        const json_t *items = json_object_get(json_array_get(file->plain_meshes, mesh), "primitives");
        for (size_t i = 0; i < json_array_size(items); i++) {
            json_t *item = json_array_get(items, i), *extensions = json_object_get(item, "extensions");
            json_object_del(extensions, DRACO);
            if (!json_object_size(extensions))
                json_object_del(item, "extensions");
        }
    }
}

static bool decode_all(decoding *d, const document_progress *progress) {
    isolated_job job = {send_all,
                        d->file,
                        "Draco decoder",
                        "Decompressing",
                        PATIENCE_SECONDS + (double)d->claim / ELEMENTS_PER_SECOND,
                        progress};
    uint8_t *answer = isolated_run(&job, &d->left, d->error);
    d->answer = answer;
    bool ok = answer && each_primitive(d, receive_primitive);
    free(answer);
    return ok;
}

bool draco_decompress(gltf_file *file, const document_progress *progress, document_error *error) {
    decoding d = {.file = file, .error = error};
    if (!copy_meshes(file))
        return document_fail_memory(error);
    if (!each_primitive(&d, add_claim) || (d.claim && !decode_all(&d, progress)))
        return false;
    drop_extension_from_copies(file);
    return true;
}
