/* Finds the polygons of a picked face, and its border, centre and normal. */
#include "document/face.h"

#include "document/points.h"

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
static void keep_border(extrusion *e) {
    face_edge *edges = e->border.items;
    size_t kept = 0;
    qsort(edges, e->border.count, sizeof *edges, compare_edges);
    for (size_t i = 0, end = 0; i < e->border.count; i = end) {
        for (end = i + 1; end < e->border.count && compare_edges(&edges[i], &edges[end]) == 0;)
            end++;
        if (end == i + 1 && compare_points(edges[i].low, edges[i].high))
            edges[kept++] = edges[i];
    }
    e->border.count = kept;
}

/* Sums of a face's triangles, in the mesh's space. */
typedef struct moments {
    detent_vec3 normal, center;
    double area;
} moments;

static bool take_polygon(extrusion *e, size_t part, const uint32_t *corners, size_t size, moments *sums) {
    const float *positions = e->parts[part].data.positions;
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
        if (!LIST_PUSH(e->border, ((face_edge){rising ? a : b, rising ? b : a, part, from, to})))
            return false;
    }
    return true;
}

/* `numbers` ascend and run on through the parts, as the library counts them. */
static bool take_faces(extrusion *e, const uint32_t *numbers, size_t count, moments *sums) {
    for (size_t p = 0, number = 0, next = 0; p < e->part_count; p++) {
        face_part *part = &e->parts[p];
        size_t faces = primitive_face_count(&part->data);
        for (size_t f = 0, first = 0; f < faces; first += primitive_face_size(&part->data, f++), number++) {
            if (next == count || numbers[next] != number)
                continue;
            next++;
            if (!part->chosen && !(part->chosen = list_new(faces, sizeof *part->chosen)))
                return false;
            part->chosen[f] = true;
            if (!take_polygon(e, p, part->data.indices.items + first, primitive_face_size(&part->data, f),
                              sums))
                return false;
        }
    }
    return true;
}

static bool read_parts(document *doc, extrusion *e) {
    const json_t *items = primitives_of(doc->file, e->mesh - 1);
    e->parts = list_new(json_array_size(items), sizeof *e->parts);
    if (!e->parts)
        return document_fail_memory(&doc->error);
    e->part_count = json_array_size(items);
    for (size_t i = 0; i < e->part_count; i++) {
        if (!primitive_read(doc->file, json_array_get(items, i), &e->parts[i].data, &doc->error))
            return false;
        primitive_restore_polygons(json_array_get(items, i), &e->parts[i].data);
    }
    return true;
}

static bool choose_faces(document *doc, extrusion *e, uint32_t primitive_number, moments *sums) {
    detent_mesh handle = mesh_find(doc, e->mesh)->handle;
    size_t count = 0;
    if (!library_ok(doc, detent_mesh_face(doc->scene, handle, primitive_number, NULL, 0, &count)))
        return false;
    uint32_t *numbers = list_new(count, sizeof *numbers);
    bool ok = numbers &&
              detent_mesh_face(doc->scene, handle, primitive_number, numbers, count, &count) == DETENT_OK &&
              take_faces(e, numbers, count, sums);
    free(numbers);
    if (!ok)
        return document_fail_memory(&doc->error);
    return (sums->area > 0 && isfinite(sums->area)) ||
           document_fail(&doc->error, "only a face with an area can be extruded");
}

static bool describe_in_world(document *doc, extrusion *e, const moments *sums) {
    detent_mat4 world = document_world(doc, e->face.node);
    if (detent_mat4_invert(world, &e->to_local) != DETENT_OK)
        return document_fail(&doc->error, "\"%s\" is scaled to nothing", document_name(doc, e->face.node));
    keep_border(e);
    e->face.outline = e->outline = list_new(e->border.count, 2 * sizeof *e->outline);
    if (!e->outline)
        return document_fail_memory(&doc->error);
    e->face.edge_count = e->border.count;
    for (size_t i = 0; i < e->border.count; i++) {
        e->outline[2 * i] = detent_mat4_point(world, e->border.items[i].low);
        e->outline[2 * i + 1] = detent_mat4_point(world, e->border.items[i].high);
    }
    const double *m = e->to_local.m;
    detent_vec3 n = sums->normal;
    e->face.normal =
        vec_unit((detent_vec3){m[0] * n.x + m[1] * n.y + m[2] * n.z, m[4] * n.x + m[5] * n.y + m[6] * n.z,
                               m[8] * n.x + m[9] * n.y + m[10] * n.z});
    e->face.center = detent_mat4_point(world, vec_scale(sums->center, 1 / sums->area));
    e->to_local.m[12] = e->to_local.m[13] = e->to_local.m[14] = 0;
    return true;
}

static bool check_extrudable(document *doc, document_node node) {
    if (!edit_check_node(doc, node))
        return false;
    if (document_kind_of(doc, node) != DOCUMENT_MESH)
        return document_fail(&doc->error,
                             "only an ordinary mesh can be extruded, not terrain, voxels or instances");
    return !document_proxy(doc, node) ||
           document_fail(&doc->error, "\"%s\" snaps by a proxy; remove that to extrude it",
                         document_name(doc, node));
}

document_face *document_face_create(document *doc, document_node node, uint32_t primitive_number) {
    if (!check_extrudable(doc, node))
        return NULL;
    extrusion *e = calloc(1, sizeof *e);
    if (!e) {
        document_fail_memory(&doc->error);
        return NULL;
    }
    e->face.node = node;
    e->mesh = document_mesh_of(doc, node);
    moments sums = {0};
    if (read_parts(doc, e) && choose_faces(doc, e, primitive_number, &sums) &&
        describe_in_world(doc, e, &sums))
        return &e->face;
    document_face_destroy(&e->face);
    return NULL;
}

void document_face_destroy(document_face *face) {
    extrusion *e = (extrusion *)face;
    if (!e)
        return;
    for (size_t i = 0; i < e->part_count; i++) {
        primitive_free(&e->parts[i].data);
        free(e->parts[i].chosen);
    }
    free(e->parts);
    free(e->border.items);
    free(e->outline);
    free(e);
}
