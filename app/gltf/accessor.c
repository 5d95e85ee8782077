#include "gltf/accessor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const TYPES[ACCESSOR_MAX_WIDTH + 1] = {"",     "SCALAR", "VEC2",
                                                          "VEC3", "VEC4",   [ACCESSOR_MAX_WIDTH] = "MAT4"};

/* So many rows may be claimed with no bytes behind them, however small the file. */
enum {
    FREE_ROWS = 1 << 16
};

static size_t component_size(size_t component) {
    static const size_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component >= GLTF_BYTE && component <= GLTF_FLOAT ? sizes[component - GLTF_BYTE] : 0;
}

size_t accessor_row_size(const accessor *rows) {
    return rows->width * component_size((size_t)rows->component);
}

static size_t row_at(row_set rows, size_t i) {
    return rows.list ? rows.list[i] : rows.first + i;
}

/* Finds the bytes for rows whose type and count are set. `place` names a view and an offset. */
static bool locate(const gltf_file *file, const json_t *place, accessor *rows, document_error *error) {
    size_t view = json_get_index(place, "bufferView"), offset = json_get_offset(place, "byteOffset"),
           size = 0;
    const uint8_t *bytes = gltf_view_bytes(file, view, &size);
    size_t stride = json_get_offset(gltf_item(file, GLTF_VIEW, view), "byteStride");
    rows->stride = stride ? stride : accessor_row_size(rows);
    if (!bytes)
        return document_fail(error, "its buffer has no data");
    if (rows->stride < accessor_row_size(rows) || rows->stride == NO_INDEX)
        return document_fail(error, "the byteStride of bufferViews[%zu] does not fit its rows", view);
    uint64_t needed = rows->count ? (uint64_t)(rows->count - 1) * rows->stride + accessor_row_size(rows) : 0;
    if (offset > size || needed > size - offset)
        return document_fail(error, "it claims %zu rows, more than the %zu bytes of bufferViews[%zu] hold",
                             rows->count, size, view);
    rows->bytes = bytes + offset;
    return true;
}

static bool check_rows_without_bytes(const gltf_file *file, size_t count, document_error *error) {
    size_t room = FREE_ROWS;
    for (size_t i = 0; room < count && i < file->buffers.count; i++)
        room += file->buffers.items[i].bytes ? file->buffers.items[i].size : 0;
    return count <= room ||
           document_fail(error, "it claims %zu rows, but has no bufferView to hold them", count);
}

static bool spell_out(accessor *rows, document_error *error) {
    size_t size = accessor_row_size(rows);
    rows->memory = list_new(rows->count, size);
    if (!rows->memory)
        return document_fail_memory(error);
    for (size_t i = 0; rows->bytes && i < rows->count; i++)
        memcpy(rows->memory + i * size, rows->bytes + i * rows->stride, size);
    rows->bytes = rows->memory;
    rows->stride = size;
    return true;
}

static bool apply_sparse(const gltf_file *file, const json_t *sparse, accessor *rows, document_error *error) {
    size_t component = json_get_index(json_object_get(sparse, "indices"), "componentType");
    accessor values = {
        .count = json_get_index(sparse, "count"), .width = rows->width, .component = rows->component};
    accessor places = {.count = values.count, .width = 1, .component = (int)(component & 0xFFFF)};
    if (values.count == NO_INDEX || !component_size(component) || component == GLTF_FLOAT)
        return document_fail(error, "its count or index type is invalid");
    if (!locate(file, json_object_get(sparse, "indices"), &places, error) ||
        !locate(file, json_object_get(sparse, "values"), &values, error))
        return false;
    for (size_t i = 0; places.bytes && values.bytes && i < values.count; i++) {
        double row = accessor_value(&places, i, 0);
        if (row < 0 || row >= (double)rows->count)
            return document_fail(error, "it replaces row %.0f of %zu", row, rows->count);
        memcpy(rows->memory + (size_t)row * rows->stride, values.bytes + i * values.stride, rows->stride);
    }
    return true;
}

bool accessor_describe(const json_t *item, accessor *rows, document_error *error) {
    *rows = (accessor){0};
    size_t component = json_get_index(item, "componentType");
    for (size_t width = 1; width <= ACCESSOR_MAX_WIDTH; width++)
        if (TYPES[width] && strcmp(json_get_text(item, "type"), TYPES[width]) == 0)
            rows->width = width;
    rows->count = json_get_index(item, "count");
    if (!rows->width || !component_size(component) || rows->count == NO_INDEX)
        return document_fail(error, "its type, componentType or count is missing or invalid");
    rows->component = (int)component;
    rows->normalized = json_is_true(json_object_get(item, "normalized"));
    return true;
}

static bool open_item(const gltf_file *file, const json_t *item, accessor *rows, document_error *error) {
    if (!accessor_describe(item, rows, error))
        return false;
    bool stored = json_get_index(item, "bufferView") != NO_INDEX;
    if (!(stored ? locate(file, item, rows, error) : check_rows_without_bytes(file, rows->count, error)))
        return false;
    const json_t *sparse = json_object_get(item, "sparse");
    if (stored && !json_is_object(sparse))
        return true;
    return spell_out(rows, error) && (!json_is_object(sparse) || apply_sparse(file, sparse, rows, error) ||
                                      document_fail_in(error, "sparse"));
}

bool accessor_open(const gltf_file *file, size_t index, accessor *rows, document_error *error) {
    *rows = (accessor){0};
    const json_t *item = gltf_item(file, GLTF_ACCESSOR, index);
    if (!item)
        return document_fail(error, "an accessor is missing");
    return open_item(file, item, rows, error) || document_fail_in(error, "accessors[%zu]", index);
}

void accessor_close(accessor *rows) {
    free(rows->memory);
    *rows = (accessor){0};
}

size_t accessor_count(const gltf_file *file, size_t index) {
    size_t count = json_get_index(gltf_item(file, GLTF_ACCESSOR, index), "count");
    return count == NO_INDEX ? 0 : count;
}

double accessor_value(const accessor *rows, size_t row, size_t column) {
    const uint8_t *p = rows->bytes + row * rows->stride + column * component_size((size_t)rows->component);
    if (rows->component <= GLTF_UNSIGNED_SHORT) {
        bool wide = rows->component >= GLTF_SHORT;
        bool is_signed = rows->component == GLTF_BYTE || rows->component == GLTF_SHORT;
        int range = wide ? 65536 : 256, bits = wide ? p[0] | p[1] << 8 : p[0];
        double value = is_signed && bits >= range / 2 ? bits - range : bits;
        return rows->normalized ? fmax(value / ((range >> is_signed) - 1), -1) : value;
    }
    uint32_t bits;
    float value;
    memcpy(&bits, p, sizeof bits);
    memcpy(&value, p, sizeof value);
    return rows->component == GLTF_FLOAT ? (double)value : (double)bits;
}

static bool read_floats(const accessor *source, row_set rows, size_t width, float *out,
                        document_error *error) {
    bool plain = source->component == GLTF_FLOAT && source->width >= width;
    for (size_t i = 0; i < rows.count; i++, out += width) {
        size_t row = row_at(rows, i);
        if (row >= source->count)
            return document_fail(error, "an accessor has %zu rows, too few for the others beside it",
                                 source->count);
        if (plain)
            memcpy(out, source->bytes + row * source->stride, width * sizeof *out);
        for (size_t column = 0; !plain && column < width; column++)
            out[column] = column < source->width ? (float)accessor_value(source, row, column) : 1;
    }
    return true;
}

float *accessor_floats(const gltf_file *file, size_t index, row_set rows, size_t width,
                       document_error *error) {
    accessor source;
    float *values = NULL;
    if (accessor_open(file, index, &source, error)) {
        values = list_new(rows.count, width * sizeof *values);
        if (!(values ? read_floats(&source, rows, width, values, error) : document_fail_memory(error))) {
            free(values);
            values = NULL;
        }
    }
    accessor_close(&source);
    return values;
}

/* Of the stored numbers, as glTF wants them, not the normalised ones. */
static void set_bounds(json_t *item, accessor rows) {
    double low[ACCESSOR_MAX_WIDTH] = {0}, high[ACCESSOR_MAX_WIDTH] = {0};
    rows.normalized = false;
    for (size_t column = 0; column < rows.width; column++) {
        bool any = false;
        for (size_t row = 0; row < rows.count; row++) {
            double value = accessor_value(&rows, row, column);
            if (!isfinite(value))
                continue;
            low[column] = any && low[column] < value ? low[column] : value;
            high[column] = any && high[column] > value ? high[column] : value;
            any = true;
        }
    }
    json_put(item, "min", json_from_numbers(low, rows.width));
    json_put(item, "max", json_from_numbers(high, rows.width));
}

size_t accessor_add(gltf_file *file, const accessor *rows, gltf_target target, bool bounds) {
    json_t *view = json_object();
    if (rows->stride != accessor_row_size(rows))
        json_put(view, "byteStride", json_from_index(rows->stride));
    if (target)
        json_put(view, "target", json_from_index(target));
    size_t index = gltf_append_view(file, view, rows->bytes, rows->count * rows->stride);
    if (index == NO_INDEX)
        return NO_INDEX;
    json_t *item = json_pack("{sIsisIss}", "bufferView", (json_int_t)index, "componentType", rows->component,
                             "count", (json_int_t)rows->count, "type", TYPES[rows->width]);
    if (rows->normalized)
        json_put(item, "normalized", json_true());
    if (bounds)
        set_bounds(item, *rows);
    return gltf_append(file, GLTF_ACCESSOR, item);
}

static accessor packed(const void *values, size_t count, size_t width, int component) {
    return (accessor){
        .bytes = values, .count = count, .stride = width * 4, .width = width, .component = component};
}

size_t accessor_add_floats(gltf_file *file, const float *values, size_t count, size_t width,
                           gltf_target target) {
    accessor rows = packed(values, count, width, GLTF_FLOAT);
    return accessor_add(file, &rows, target, false);
}

size_t accessor_add_positions(gltf_file *file, const float *positions, size_t count) {
    accessor rows = packed(positions, count, 3, GLTF_FLOAT);
    return accessor_add(file, &rows, GLTF_VERTICES, true);
}

size_t accessor_add_indices(gltf_file *file, const uint32_t *indices, size_t count) {
    accessor rows = packed(indices, count, 1, GLTF_UNSIGNED_INT);
    return accessor_add(file, &rows, GLTF_INDICES, false);
}

size_t accessor_add_rows(gltf_file *file, size_t source, row_set rows, gltf_target target) {
    accessor from;
    document_error unused;
    bool ok = accessor_open(file, source, &from, &unused);
    accessor to = from;
    to.count = rows.count;
    to.stride =
        target == GLTF_VERTICES ? (accessor_row_size(&from) + 3) & ~(size_t)3 : accessor_row_size(&from);
    to.bytes = to.memory = ok ? list_new(rows.count, to.stride) : NULL;
    for (size_t i = 0; to.memory && i < rows.count; i++)
        if (row_at(rows, i) < from.count)
            memcpy(to.memory + i * to.stride, from.bytes + row_at(rows, i) * from.stride,
                   accessor_row_size(&from));
    bool bounds = json_object_get(gltf_item(file, GLTF_ACCESSOR, source), "min") != NULL;
    size_t index = to.memory ? accessor_add(file, &to, target, bounds) : NO_INDEX;
    accessor_close(&from);
    accessor_close(&to);
    return index;
}
