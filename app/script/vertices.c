/* The vertices that a script names by their positions, since a saved mesh may hold several copies of each. */
#include "script/player.h"

#include "base/points.h"
#include "document/draw.h"
#include "session/values.h"

#include <stdlib.h>

typedef struct vertex_search {
    detent_vec3 *points;
    bool *found;
    size_t point_count;
    detent_vec3 origin; /* Of the mesh, in the space of the points. */
    double reach;
    uint32_t *numbers;
    size_t count, passed; /* `passed` vertices belong to earlier primitives. */
} vertex_search;

static void take_vertex(vertex_search *search, const float *position, size_t number) {
    bool taken = false;
    for (size_t i = 0; i < search->point_count; i++) {
        detent_vec3 gap = vec_sub(vec_at(position, 0), search->points[i]);
        bool here = vec_dot(gap, gap) <= search->reach * search->reach;
        search->found[i] |= here;
        taken |= here;
    }
    if (taken)
        search->numbers[search->count++] = (uint32_t)number;
}

/* The library numbers the vertices of the primitives that draw something one after another. */
static bool search_primitive(vertex_search *search, const document *doc, document_mesh mesh, size_t index) {
    document_primitive part;
    if (!document_primitive_read(doc, mesh, index, &part))
        return false;
    size_t vertices = part.index_count > 0 ? part.vertex_count : 0;
    uint32_t *grown = realloc(search->numbers, (search->count + vertices + 1) * sizeof *grown);
    search->numbers = grown ? grown : search->numbers;
    for (size_t i = 0; grown && i < vertices; i++)
        take_vertex(search, part.positions + 3 * i, search->passed + i);
    search->passed += vertices;
    document_primitive_free(&part);
    return grown != NULL;
}

static void search_mesh(player *p, vertex_search *search, document_mesh mesh, const json_t *points) {
    for (size_t i = 0; i < search->point_count && !p->failed; i++) {
        double v[3] = {0};
        checked(p, "at", value_read_numbers(json_array_get(points, i), v, 3, &p->error));
        search->points[i] = vec_sub((detent_vec3){v[0], v[1], v[2]}, search->origin);
    }
    detent_vec3 low = {0}, high = {0};
    document_mesh_bounds(p->doc, mesh, &low, &high);
    search->reach = 1e-5 * vec_length(vec_sub(high, low));
    for (size_t i = 0; i < document_primitive_count(p->doc, mesh) && !p->failed; i++)
        if (!search_primitive(search, p->doc, mesh, i))
            fail(p, "out of memory");
    for (size_t i = 0; i < search->point_count && !p->failed; i++)
        if (!search->found[i])
            fail(p, "\"at\"[%zu]: the mesh has no vertex there, in its own space", i);
}

/* The node that shows an object's mesh: its carrier, or else itself. */
static document_node mesh_holder(const document *doc, document_node node) {
    document_node child = node ? document_first_child(doc, node) : 0;
    return document_is_carrier(doc, child) ? child : node;
}

detent_vertex_list read_vertex_list(player *p, const json_t *json, const char *key) {
    json_t *given = member(json, key);
    if (!given || p->failed)
        return (detent_vertex_list){0};
    read_keys(p, given, "name! at!", "");
    document_node node = mesh_holder(p->doc, read_node(p, given, "name"));
    const json_t *points = read_list(p, given, "at");
    document_mesh mesh = document_mesh_of(p->doc, node);
    document_kind kind = document_kind_of(p->doc, node);
    if (!mesh || kind == DOCUMENT_TERRAIN || kind == DOCUMENT_VOXELS)
        fail(p, "the object must show a plain mesh");
    vertex_search search = {.point_count = json_array_size(points)};
    if (document_is_carrier(p->doc, node))
        search.origin = document_transform(p->doc, node).translation;
    search.points = calloc(search.point_count + 1, sizeof *search.points);
    search.found = calloc(search.point_count + 1, sizeof *search.found);
    detent_object_info info = DETENT_INIT(detent_object_info);
    if (!search.points || !search.found)
        fail(p, "out of memory");
    else if (!p->failed &&
             did_library(p, detent_object_get(document_scene(p->doc), document_object(p->doc, node), &info)))
        search_mesh(p, &search, mesh, points);
    checked(p, key, !p->failed);
    free(search.points);
    free(search.found);
    return (detent_vertex_list){info.mesh, search.numbers, search.count};
}
