/* Finds the polygons of a picked face, and its border, centre and normal. */
#include "modeling/face.h"

#include "base/points.h"

#include <stdlib.h>

static int compare_points(detent_vec3 a, detent_vec3 b) {
    if (a.x != b.x)
        return a.x < b.x ? -1 : 1;
    if (a.y != b.y)
        return a.y < b.y ? -1 : 1;
    return (a.z > b.z) - (a.z < b.z);
}

static int compare_edges(const void *a, const void *b) {
    const face_edge *x = a, *y = b;
    int order = compare_points(x->low, y->low);
    return order ? order : compare_points(x->high, y->high);
}

/* Leaves the edges that only one polygon of the face has. */
static void keep_border(mesh_face *face) {
    face_edge *edges = face->border.items;
    size_t kept = 0;
    qsort(edges, face->border.count, sizeof *edges, compare_edges);
    for (size_t i = 0, end = 0; i < face->border.count; i = end) {
        for (end = i + 1; end < face->border.count && compare_edges(&edges[i], &edges[end]) == 0;)
            end++;
        if (end == i + 1 && compare_points(edges[i].low, edges[i].high))
            edges[kept++] = edges[i];
    }
    face->border.count = kept;
}

/* Sums of a face's triangles, in the mesh's space. */
typedef struct moments {
    detent_vec3 normal, center;
    double area;
} moments;

static bool take_polygon(mesh_face *face, size_t part, const uint32_t *corners, size_t size, moments *sums) {
    const float *positions = face->parts[part].data.positions;
    detent_vec3 start = vec_at(positions, corners[0]), normal = {0};
    for (size_t i = 1; i + 1 < size; i++)
        normal = vec_add(normal,
                         vec_area(start, vec_at(positions, corners[i]), vec_at(positions, corners[i + 1])));
    sums->normal = vec_add(sums->normal, vec_dot(sums->normal, normal) < 0 ? vec_scale(normal, -1) : normal);
    for (size_t i = 0; i < size; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % size];
        detent_vec3 a = vec_at(positions, from), b = vec_at(positions, to);
        double area = vec_dot(vec_area(start, a, b), vec_unit(normal));
        sums->area += area;
        sums->center = vec_add(sums->center, vec_scale(vec_add(start, vec_add(a, b)), area / 3));
        bool rising = compare_points(a, b) < 0;
        if (!LIST_PUSH(face->border, ((face_edge){rising ? a : b, rising ? b : a, part, from, to})))
            return false;
    }
    return true;
}

/* `numbers` ascend and run on through the parts, as the library counts them. */
static bool take_faces(mesh_face *face, const uint32_t *numbers, size_t count, moments *sums) {
    for (size_t p = 0, number = 0, next = 0; p < face->part_count; p++) {
        face_part *part = &face->parts[p];
        size_t faces = primitive_face_count(&part->data);
        for (size_t f = 0, first = 0; next < count && numbers[next] < number + faces; next++) {
            size_t wanted = numbers[next] - number;
            if (!part->data.polygon_sizes.count) {
                f = wanted;
                first = f * primitive_face_size(&part->data, f);
            }
            while (f < wanted)
                first += primitive_face_size(&part->data, f++);
            if (!part->chosen && !(part->chosen = list_new(faces, sizeof *part->chosen)))
                return false;
            part->chosen[f] = true;
            if (!take_polygon(face, p, part->data.indices.items + first, primitive_face_size(&part->data, f),
                              sums))
                return false;
        }
        number += faces;
    }
    return true;
}

static bool read_parts(const gltf_file *file, mesh_face *face, document_error *error) {
    const json_t *items = primitives_of(file, face->mesh);
    face->parts = list_new(json_array_size(items), sizeof *face->parts);
    if (!face->parts)
        return document_fail_memory(error);
    face->part_count = json_array_size(items);
    for (size_t i = 0; i < face->part_count; i++) {
        if (!primitive_read(file, json_array_get(items, i), &face->parts[i].data, error))
            return false;
        primitive_restore_polygons(json_array_get(items, i), &face->parts[i].data);
    }
    return true;
}

bool face_read(const gltf_file *file, size_t mesh, const uint32_t *numbers, size_t count, mesh_face *face,
               document_error *error) {
    *face = (mesh_face){.mesh = mesh};
    return read_parts(file, face, error) && face_choose(face, numbers, count, error);
}

bool face_choose(mesh_face *face, const uint32_t *numbers, size_t count, document_error *error) {
    moments sums = {0};
    face->border.count = 0;
    for (size_t i = 0; i < face->part_count; i++) {
        free(face->parts[i].chosen);
        face->parts[i].chosen = NULL;
    }
    if (!take_faces(face, numbers, count, &sums))
        return document_fail_memory(error);
    if (!(sums.area > 0 && isfinite(sums.area)))
        return document_fail(error, "only a face with an area can be extruded");
    keep_border(face);
    face->normal = sums.normal;
    face->center = vec_scale(sums.center, 1 / sums.area);
    return true;
}

void face_free(mesh_face *face) {
    for (size_t i = 0; i < face->part_count; i++) {
        primitive_free(&face->parts[i].data);
        free(face->parts[i].chosen);
    }
    free(face->parts);
    free(face->border.items);
}
