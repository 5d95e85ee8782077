/* Lists the triangles at each vertex of a whole mesh, in linear time, and counts its elements from that. */
#include "topology/topology.h"

/* The distinct welded vertices of a triangle, which are none if it is not live. Returns how many. */
static int star_centers(const dt_mesh *mesh, const uint32_t *welded, uint32_t number, uint32_t centers[3]) {
    dt_triangle triangle;
    int count = 0;
    for (int k = dt_mesh_live(mesh, number, &triangle) ? 0 : 3; k < 3; k++) {
        uint32_t vertex = welded[triangle.vertices[k]];
        if (count == 0 || (vertex != centers[0] && vertex != centers[count - 1])) {
            centers[count++] = vertex;
        }
    }
    return count;
}

/* A counting sort. Each list is filled from its end, which leaves `starts` at its start. */
static void list_stars(dt_stars *stars, const dt_mesh *mesh) {
    const dt_soup *soup = &mesh->tree.soup;
    uint32_t centers[3];
    for (uint32_t number = 0; number < soup->count; number++) {
        for (int i = star_centers(mesh, stars->welded, number, centers); i-- > 0;) {
            stars->starts[centers[i]]++;
        }
    }
    for (uint32_t vertex = 0; vertex < soup->vertex_count; vertex++) {
        stars->starts[vertex + 1] += stars->starts[vertex];
    }
    for (uint32_t number = 0; number < soup->count; number++) {
        for (int i = star_centers(mesh, stars->welded, number, centers); i-- > 0;) {
            stars->triangles[--stars->starts[centers[i]]] = number;
        }
    }
}

bool detent__stars_init(dt_stars *stars, const dt_mesh *mesh) {
    dt_memory *memory = mesh->tree.memory;
    const dt_soup *soup = &mesh->tree.soup;
    stars->welded = detent__allocate(memory, soup->vertex_count, sizeof *stars->welded);
    stars->starts = DT_NEW(memory, uint32_t, (size_t)soup->vertex_count + 1);
    stars->triangles = detent__allocate(memory, 3 * (size_t)soup->count, sizeof *stars->triangles);
    if (!stars->welded || !stars->starts || !stars->triangles || !detent__weld(mesh, stars->welded)) {
        detent__stars_destroy(stars, mesh);
        return false;
    }
    list_stars(stars, mesh);
    return true;
}

void detent__stars_destroy(dt_stars *stars, const dt_mesh *mesh) {
    const dt_soup *soup = &mesh->tree.soup;
    DT_RELEASE(mesh->tree.memory, stars->triangles, 3 * (size_t)soup->count);
    DT_RELEASE(mesh->tree.memory, stars->starts, (size_t)soup->vertex_count + 1);
    DT_RELEASE(mesh->tree.memory, stars->welded, soup->vertex_count);
    *stars = (dt_stars){0};
}

/* The edges from a vertex to higher ones. `counted_from` says, for each of those, from where it last was. */
static size_t count_edges_from(dt_lookup *lookup, uint32_t vertex, uint32_t *counted_from) {
    const dt_stars *stars = &lookup->stars;
    size_t count = 0;
    for (uint32_t i = stars->starts[vertex]; i < stars->starts[vertex + 1]; i++) {
        for (uint32_t half_edge = 3 * stars->triangles[i]; half_edge < 3 * stars->triangles[i] + 3;
             half_edge++) {
            uint32_t ends[2];
            dt_half_edge_ends(&lookup->mesh->tree.soup, half_edge, ends);
            uint32_t a = stars->welded[ends[0]];
            uint32_t b = stars->welded[ends[1]];
            uint32_t other = a == vertex ? b : a;
            if ((a == vertex || b == vertex) && other > vertex && counted_from[other] != vertex &&
                detent__edge_extent(lookup, half_edge) != DT_EDGE_NONE) {
                counted_from[other] = vertex;
                count++;
            }
        }
    }
    return count;
}

static void count_elements(dt_lookup *lookup, uint32_t *counted_from, detent_mesh_info *info) {
    const dt_soup *soup = &lookup->mesh->tree.soup;
    memset(counted_from, 0xff, soup->vertex_count * sizeof *counted_from);
    for (uint32_t vertex = 0; vertex < soup->vertex_count; vertex++) {
        info->vertices += lookup->stars.welded[vertex] == vertex;
        info->edges += count_edges_from(lookup, vertex, counted_from);
    }
    for (uint32_t number = 0; number < soup->count; number++) {
        dt_triangle triangle;
        info->triangles +=
            dt_mesh_live(lookup->mesh, number, &triangle) && dt_largest(dt_triangle_cross(triangle.at)) > 0;
    }
}

bool detent__mesh_count(dt_mesh *mesh, detent_mesh_info *info) {
    dt_lookup lookup = {.mesh = mesh};
    size_t vertices = mesh->tree.soup.vertex_count;
    uint32_t *counted_from = detent__allocate(mesh->tree.memory, vertices, sizeof *counted_from);
    bool room = counted_from && detent__stars_init(&lookup.stars, mesh);
    if (room) {
        count_elements(&lookup, counted_from, info);
    }
    detent__stars_destroy(&lookup.stars, mesh);
    DT_RELEASE(mesh->tree.memory, counted_from, vertices);
    return room;
}
