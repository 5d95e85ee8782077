#include "gltf/primitive.h"

#include <stdlib.h>

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
};

json_t *primitives_of(const gltf_file *file, size_t mesh) {
    return json_object_get(gltf_plain_mesh(file, mesh), "primitives");
}

static size_t mode_of(const json_t *item) {
    return json_object_get(item, "mode") ? json_get_index(item, "mode") : TRIANGLES;
}

static size_t position_of(const json_t *item) {
    return json_as_index(json_get_path(item, "attributes/POSITION"));
}

static document_topology topology_of(size_t mode) {
    return mode == POINTS ? DOCUMENT_POINTS : mode < TRIANGLES ? DOCUMENT_LINES : DOCUMENT_TRIANGLES;
}

uint64_t primitive_claim(const gltf_file *file, const json_t *item) {
    size_t indices = json_get_index(item, "indices"), mode = mode_of(item);
    size_t count = accessor_count(file, indices == NO_INDEX ? position_of(item) : indices);
    size_t corners = topology_of(mode);
    if (position_of(item) == NO_INDEX || count < corners)
        return 0;
    if (mode == LINES || mode == TRIANGLES)
        return count / corners;
    return mode == LINE_LOOP ? count : count - (corners - 1);
}

/* Where in a sequence of `count` the given corner of an element is. */
static size_t place_of(size_t mode, size_t element, size_t corner, size_t count) {
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (element + corner) % count;
    case TRIANGLE_STRIP:
        return element + (corner && element % 2 ? 3 - corner : corner);
    case TRIANGLE_FAN:
        return corner == 2 ? 0 : element + corner + 1;
    default:
        return element * topology_of(mode) + corner;
    }
}

/* `indices` is closed if the vertices are simply in order. */
static bool list_corners(size_t mode, const accessor *indices, size_t vertices, primitive *out,
                         document_error *error) {
    size_t count = indices->bytes ? indices->count : vertices, corners = out->topology;
    for (size_t element = 0, at = 0; at < out->indices.count; element++)
        for (size_t corner = 0; corner < corners; corner++) {
            size_t place = place_of(mode, element, corner, count);
            double index = indices->bytes ? accessor_value(indices, place, 0) : (double)place;
            if (!(index >= 0 && index < (double)vertices))
                return document_fail(error, "index %zu is %.0f, but there are %zu vertices", place, index,
                                     vertices);
            out->indices.items[at++] = (uint32_t)index;
        }
    return true;
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool gather_rows(primitive *out) {
    uint32_t *indices = out->indices.items,
             *rows = out->row_memory = list_new(out->indices.count, sizeof *rows);
    if (!rows)
        return false;
    for (size_t i = 0; i < out->indices.count; i++)
        rows[i] = indices[i];
    qsort(rows, out->indices.count, sizeof *rows, compare_indices);
    size_t count = 0;
    for (size_t i = 0; i < out->indices.count; i++)
        if (!count || rows[count - 1] != rows[i])
            rows[count++] = rows[i];
    for (size_t i = 0; i < out->indices.count; i++)
        indices[i] =
            (uint32_t)((uint32_t *)bsearch(&indices[i], rows, count, sizeof *rows, compare_indices) - rows);
    out->rows = (row_set){rows, 0, count};
    return true;
}

static bool choose_rows(primitive *out) {
    uint32_t low = UINT32_MAX, high = 0, *indices = out->indices.items;
    for (size_t i = 0; i < out->indices.count; i++) {
        low = indices[i] < low ? indices[i] : low;
        high = indices[i] > high ? indices[i] : high;
    }
    if (high - low >= out->indices.count)
        return gather_rows(out);
    for (size_t i = 0; low && i < out->indices.count; i++)
        indices[i] -= low;
    out->rows = (row_set){NULL, low, (size_t)(high - low) + 1};
    return true;
}

static bool read_corners(const gltf_file *file, const json_t *item, primitive *out, document_error *error) {
    accessor positions, indices = {0};
    size_t index = json_get_index(item, "indices");
    bool ok = accessor_open(file, position_of(item), &positions, error) &&
              (positions.width == 3 || document_fail(error, "its POSITION is not of type VEC3")) &&
              (index == NO_INDEX || accessor_open(file, index, &indices, error));
    if (ok) {
        size_t count = (size_t)primitive_claim(file, item) * out->topology;
        ok = LIST_RESERVE(out->indices, count) || document_fail_memory(error);
        out->indices.count = ok ? count : 0;
    }
    ok = ok && list_corners(mode_of(item), &indices, positions.count, out, error);
    accessor_close(&positions);
    accessor_close(&indices);
    return ok;
}

bool primitive_read(const gltf_file *file, const json_t *item, primitive *out, document_error *error) {
    *out = (primitive){.topology = topology_of(mode_of(item))};
    if (mode_of(item) > TRIANGLE_FAN)
        return document_fail(error, "its mode must be from 0 to 6");
    if (position_of(item) == NO_INDEX)
        return true;
    if (!read_corners(file, item, out, error))
        return false;
    if (!out->indices.count)
        return true;
    if (!choose_rows(out))
        return document_fail_memory(error);
    out->positions = accessor_floats(file, position_of(item), out->rows, 3, error);
    return out->positions != NULL;
}

void primitive_restore_polygons(const json_t *item, primitive *out) {
    index_list corners = {0}, sizes = {0};
    const json_t *runs = json_object_get(gltf_own_data(item), "polygons");
    if (mode_of(item) == TRIANGLES &&
        polygons_restore(runs, out->indices.items, out->indices.count, &corners, &sizes)) {
        free(out->indices.items);
        out->indices = corners;
        out->polygon_sizes = sizes;
        return;
    }
    free(corners.items);
    free(sizes.items);
}

void primitive_free(primitive *part) {
    free(part->row_memory);
    free(part->positions);
    free(part->indices.items);
    free(part->polygon_sizes.items);
    *part = (primitive){0};
}

size_t primitive_face_count(const primitive *part) {
    return part->polygon_sizes.count ? part->polygon_sizes.count : part->indices.count / part->topology;
}

size_t primitive_face_size(const primitive *part, size_t face) {
    return part->polygon_sizes.count ? part->polygon_sizes.items[face] : (size_t)part->topology;
}
