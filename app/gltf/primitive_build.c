#include "gltf/primitive.h"

#include "base/capacity.h"
#include "base/points.h"

#include <stdlib.h>

typedef struct face_span {
    size_t size, first;
} face_span;

static int compare_spans(const void *a, const void *b) {
    const face_span *x = a, *y = b;
    if (x->size != y->size)
        return x->size < y->size ? -1 : 1;
    return (x->first > y->first) - (x->first < y->first);
}

/* Polygons of one size go together, which keeps the list of their runs short. */
static bool cut_polygons(const document_geometry *geometry, index_list *triangles, json_t *runs) {
    face_span *spans = list_new(geometry->polygon_count, sizeof *spans);
    if (!spans)
        return false;
    bool ok = true, sorted = true;
    for (size_t i = 0, first = 0; i < geometry->polygon_count; first += spans[i++].size) {
        spans[i] = (face_span){geometry->polygon_sizes[i], first};
        sorted = sorted && (!i || spans[i - 1].size <= spans[i].size);
    }
    if (!sorted)
        qsort(spans, geometry->polygon_count, sizeof *spans, compare_spans);
    for (size_t i = 0; ok && i < geometry->polygon_count; i++)
        if (spans[i].size >= 3) {
            ok = polygon_cut(geometry->positions, geometry->indices + spans[i].first, spans[i].size,
                             triangles);
            polygon_note(runs, spans[i].size);
        }
    free(spans);
    return ok;
}

static bool set_accessor(json_t *holder, const char *key, size_t index) {
    return json_object_set_new(holder, key, json_from_index(index)) == 0;
}

bool primitive_set_faces(gltf_file *file, json_t *item, const document_geometry *geometry) {
    json_object_del(item, "mode");
    if (!geometry->polygon_sizes) {
        gltf_set_own_data(item, "polygons", NULL);
        return set_accessor(item, "indices",
                            accessor_add_indices(file, geometry->indices, geometry->index_count));
    }
    index_list triangles = {0};
    json_t *runs = json_array();
    bool ok = cut_polygons(geometry, &triangles, runs) &&
              set_accessor(item, "indices", accessor_add_indices(file, triangles.items, triangles.count));
    gltf_set_own_data(item, "polygons", runs);
    free(triangles.items);
    return ok;
}

static bool check_geometry(const document_geometry *geometry, document_error *error) {
    uint64_t corners = 0;
    for (size_t i = 0; geometry->polygon_sizes && i < geometry->polygon_count; i++)
        corners += geometry->polygon_sizes[i];
    if (!geometry->index_count || !geometry->indices || !geometry->positions)
        return document_fail(error, "a mesh needs positions and at least one face");
    if (geometry->index_count > 3 * LIMIT_ELEMENTS || geometry->vertex_count > 3 * LIMIT_ELEMENTS)
        return document_fail(error, "the mesh has more than the limit of %llu triangles", LIMIT_ELEMENTS);
    if (geometry->polygon_sizes ? corners != geometry->index_count : geometry->index_count % 3 != 0)
        return document_fail(error, "%zu indices do not make whole faces", geometry->index_count);
    for (size_t i = 0; i < geometry->index_count; i++)
        if (geometry->indices[i] >= geometry->vertex_count)
            return document_fail(error, "a face names vertex %u, but there are %zu", geometry->indices[i],
                                 geometry->vertex_count);
    return true;
}

/* glTF wants normals of unit length. If one has no direction, all are left out for flat shading. */
static bool add_normals(gltf_file *file, json_t *attributes, const float *normals, size_t count) {
    float *unit = list_new(count, 3 * sizeof *unit);
    if (!unit)
        return false;
    bool usable = true;
    for (size_t i = 0; usable && i < count; i++) {
        detent_vec3 normal = vec_at(normals, i);
        usable = vec_finite(normal) && vec_dot(normal, normal) > 0;
        vec_store(unit, i, vec_unit(normal));
    }
    bool ok = !usable ||
              set_accessor(attributes, "NORMAL", accessor_add_floats(file, unit, count, 3, GLTF_VERTICES));
    free(unit);
    return ok;
}

static size_t add_clamped(gltf_file *file, const float *values, size_t count, size_t width, float low,
                          float high) {
    float *clamped = list_new(count, width * sizeof *clamped);
    for (size_t i = 0; clamped && i < count * width; i++)
        clamped[i] = !isfinite(values[i]) ? 0 : values[i] < low ? low : values[i] > high ? high : values[i];
    size_t index = clamped ? accessor_add_floats(file, clamped, count, width, GLTF_VERTICES) : NO_INDEX;
    free(clamped);
    return index;
}

static bool add_attributes(gltf_file *file, json_t *attributes, const document_geometry *geometry) {
    size_t count = geometry->vertex_count;
    return set_accessor(attributes, "POSITION", accessor_add_positions(file, geometry->positions, count)) &&
           (!geometry->normals || add_normals(file, attributes, geometry->normals, count)) &&
           (!geometry->uvs ||
            set_accessor(attributes, "TEXCOORD_0",
                         add_clamped(file, geometry->uvs, count, 2, -INFINITY, INFINITY))) &&
           (!geometry->colors ||
            set_accessor(attributes, "COLOR_0", add_clamped(file, geometry->colors, count, 4, 0, 1)));
}

static bool has_faces(const document_geometry *geometry, document_topology topology) {
    for (size_t i = 0; geometry->polygon_sizes && i < geometry->polygon_count; i++)
        if ((geometry->polygon_sizes[i] < 3 ? geometry->polygon_sizes[i] : 3) == topology)
            return true;
    return !geometry->polygon_sizes && topology == DOCUMENT_TRIANGLES;
}

static bool set_lines_or_points(gltf_file *file, json_t *item, const document_geometry *geometry,
                                size_t size) {
    index_list indices = {0};
    bool ok = true;
    for (size_t i = 0, first = 0; i < geometry->polygon_count; first += geometry->polygon_sizes[i++])
        for (size_t k = 0; ok && geometry->polygon_sizes[i] == size && k < size; k++)
            ok = LIST_PUSH(indices, geometry->indices[first + k]);
    ok = ok && set_accessor(item, "indices", accessor_add_indices(file, indices.items, indices.count));
    json_put(item, "mode", json_from_index(size - 1));
    free(indices.items);
    return ok;
}

bool primitives_build(gltf_file *file, const document_geometry *geometry, size_t material, json_t *primitives,
                      document_error *error) {
    if (!check_geometry(geometry, error))
        return false;
    json_t *attributes = json_object();
    bool ok = add_attributes(file, attributes, geometry);
    for (document_topology topology = DOCUMENT_TRIANGLES; ok && topology >= DOCUMENT_POINTS; topology--) {
        if (!has_faces(geometry, topology))
            continue;
        json_t *item = json_pack("{so}", "attributes", json_deep_copy(attributes));
        json_put(item, "material", json_from_index(material));
        ok = json_array_append_new(primitives, item) == 0 &&
             (topology == DOCUMENT_TRIANGLES ? primitive_set_faces(file, item, geometry)
                                             : set_lines_or_points(file, item, geometry, topology));
    }
    json_decref(attributes);
    return ok || document_fail_memory(error);
}
