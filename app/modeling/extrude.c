/* Extrudes a picked face. Every attribute of the old vertices carries over to the new ones. */
#include "modeling/face.h"

#include "base/points.h"

#include <stdlib.h>
#include <string.h>

/* One primitive being made again. The vertex arrays have room for the most that there can be. */
typedef struct rebuild {
    const primitive *old;
    detent_vec3 offset;
    float *old_normals; /* NULL if it has none. */
    uint32_t *rows;
    float *positions, *normals;
    uint32_t count;
    uint32_t *renumbered; /* One more than the new index of each old vertex, at rest and moved; or 0. */
    index_list corners, sizes;
} rebuild;

static uint32_t add_vertex(rebuild *r, uint32_t old, bool moved, detent_vec3 normal) {
    row_set rows = r->old->rows;
    detent_vec3 position = vec_at(r->old->positions, old);
    r->rows[r->count] = rows.list ? rows.list[old] : (uint32_t)rows.first + old;
    vec_store(r->positions, r->count, moved ? vec_add(position, r->offset) : position);
    vec_store(r->normals, r->count, vec_unit(normal));
    return r->count++;
}

static void copy_faces(rebuild *r, const bool *chosen) {
    const uint32_t *corner = r->old->indices.items;
    for (size_t f = 0; f < primitive_face_count(r->old); f++) {
        size_t size = primitive_face_size(r->old, f);
        r->sizes.items[r->sizes.count++] = (uint32_t)size;
        for (size_t k = 0; k < size; k++, corner++) {
            uint32_t *slot = &r->renumbered[2 * (size_t)*corner + chosen[f]];
            if (!*slot)
                *slot = 1 + add_vertex(r, *corner, chosen[f],
                                       r->old_normals ? vec_at(r->old_normals, *corner) : r->offset);
            r->corners.items[r->corners.count++] = *slot - 1;
        }
    }
}

static void add_side(rebuild *r, const face_edge *edge) {
    static const uint32_t quad[] = {0, 1, 2, 3}, triangles[] = {0, 1, 2, 0, 2, 3};
    const float *positions = r->old->positions;
    detent_vec3 normal =
        vec_cross(vec_sub(vec_at(positions, edge->to), vec_at(positions, edge->from)), r->offset);
    uint32_t first = add_vertex(r, edge->from, false, normal);
    add_vertex(r, edge->to, false, normal);
    add_vertex(r, edge->to, true, normal);
    add_vertex(r, edge->from, true, normal);
    bool polygons = r->old->polygon_sizes.count > 0;
    for (size_t k = 0; k < (polygons ? 4U : 6U); k++)
        r->corners.items[r->corners.count++] = first + (polygons ? quad[k] : triangles[k]);
    r->sizes.items[r->sizes.count++] = 4;
}

/* `attributes` are the primitive's own, or one morph target's offsets. */
static bool write_attributes(gltf_file *file, const rebuild *r, json_t *attributes, bool own) {
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at)) {
        const char *name = json_object_iter_key(at);
        size_t index;
        if (own && strcmp(name, "POSITION") == 0)
            index = accessor_add_positions(file, r->positions, r->count);
        else if (own && strcmp(name, "NORMAL") == 0)
            index = accessor_add_floats(file, r->normals, r->count, 3, GLTF_VERTICES);
        else
            index = accessor_add_rows(file, json_as_index(json_object_iter_value(at)),
                                      (row_set){r->rows, 0, r->count}, GLTF_VERTICES);
        if (json_object_iter_set_new(attributes, at, json_from_index(index)) != 0)
            return false;
    }
    return true;
}

static bool write_primitive(gltf_file *file, const rebuild *r, json_t *item) {
    json_t *targets = json_object_get(item, "targets");
    bool ok = write_attributes(file, r, json_object_get(item, "attributes"), true);
    for (size_t i = 0; ok && i < json_array_size(targets); i++)
        ok = write_attributes(file, r, json_array_get(targets, i), false);
    document_geometry faces = {.positions = r->positions,
                               .indices = r->corners.items,
                               .index_count = r->corners.count,
                               .polygon_sizes = r->old->polygon_sizes.count ? r->sizes.items : NULL,
                               .polygon_count = r->sizes.count};
    return ok && primitive_set_faces(file, item, &faces);
}

static bool allocate(rebuild *r, size_t sides) {
    size_t most = 2 * r->old->rows.count + 4 * sides;
    r->rows = list_new(most, sizeof *r->rows);
    r->positions = list_new(most, 3 * sizeof *r->positions);
    r->normals = list_new(most, 3 * sizeof *r->normals);
    r->renumbered = list_new(r->old->rows.count, 2 * sizeof *r->renumbered);
    return r->rows && r->positions && r->normals && r->renumbered &&
           LIST_RESERVE(r->corners, r->old->indices.count + 6 * sides) &&
           LIST_RESERVE(r->sizes, primitive_face_count(r->old) + sides);
}

static bool rebuild_part(gltf_file *file, const mesh_face *face, size_t part, detent_vec3 offset,
                         json_t *item) {
    rebuild r = {.old = &face->parts[part].data, .offset = offset};
    document_error ignored;
    r.old_normals = accessor_floats(file, json_as_index(json_get_path(item, "attributes/NORMAL")),
                                    r.old->rows, 3, &ignored);
    bool ok = allocate(&r, face->border.count);
    if (ok)
        copy_faces(&r, face->parts[part].chosen);
    for (size_t i = 0; ok && i < face->border.count; i++)
        if (face->border.items[i].part == part)
            add_side(&r, &face->border.items[i]);
    ok = ok && write_primitive(file, &r, item);
    void *arrays[] = {r.old_normals, r.rows,          r.positions,  r.normals,
                      r.renumbered,  r.corners.items, r.sizes.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    return ok;
}

json_t *face_extrude(gltf_file *file, const mesh_face *face, detent_vec3 offset, document_error *error) {
    json_t *item = json_deep_copy(gltf_plain_mesh(file, face->mesh));
    bool ok = item != NULL;
    for (size_t i = 0; ok && i < face->part_count; i++)
        ok = !face->parts[i].chosen ||
             rebuild_part(file, face, i, offset, json_array_get(json_object_get(item, "primitives"), i));
    if (ok)
        return item;
    json_decref(item);
    document_fail(error, "an attribute of the mesh cannot be read, or memory ran out");
    return NULL;
}
