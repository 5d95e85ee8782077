/* Counts the elements of a whole mesh. */
#include "topology/spokes.h"

typedef struct counter {
    dt_box_visit in_box;
    dt_surveyor surveyor;
    detent_mesh_info *info;
    const uint32_t *welded;
} counter;

typedef struct twin_search {
    dt_nearby near;
    const uint32_t *welded;
    uint32_t half_edge;
    uint32_t ends[2]; /* Welded. */
    bool lowest;
} twin_search;

static bool note_lower_twin(dt_nearby *near, uint32_t number, dt_corners corners) {
    (void)corners;
    twin_search *search = (twin_search *)near;
    for (uint32_t other = 3 * number; other < 3 * number + 3 && other < search->half_edge; other++) {
        uint32_t ends[2];
        dt_half_edge_ends(&near->lookup->mesh->tree.soup, other, ends);
        bool swap = search->welded[ends[0]] != search->ends[0];
        search->lowest &= search->welded[ends[swap]] != search->ends[0] ||
                          search->welded[ends[!swap]] != search->ends[1] ||
                          detent__mesh_edge(near->lookup->mesh, number, other % 3, false) == DT_EDGE_NONE;
    }
    return search->lowest;
}

/* An edge is counted at the lowest of its half-edges. Spokes know that, unless both of its ends are hubs. */
static bool counts_as_edge(counter *c, uint32_t half_edge) {
    dt_lookup *lookup = &c->surveyor.lookup;
    if (detent__edge_extent(lookup, half_edge) == DT_EDGE_NONE) {
        return false;
    }
    uint32_t ends[2];
    dt_half_edge_ends(&lookup->mesh->tree.soup, half_edge, ends);
    const dt_spoke *spoke = detent__spoke_of(&c->surveyor, half_edge);
    if (spoke && (!spoke->given || spoke->half_edges[0] == half_edge)) {
        return spoke->half_edges[0] == half_edge;
    }
    if (spoke && detent__edge_extent(lookup, spoke->half_edges[0]) != DT_EDGE_NONE) {
        return false;
    }
    twin_search search = {
        {lookup, note_lower_twin}, c->welded, half_edge, {c->welded[ends[0]], c->welded[ends[1]]}, true};
    detent__visit_sharing(&search.near, ends[0], ends[1]);
    return search.lowest && search.ends[0] != search.ends[1];
}

static bool count_triangle(dt_box_visit *in_box, uint32_t number) {
    counter *c = (counter *)in_box;
    dt_triangle triangle;
    if (dt_mesh_live(c->surveyor.lookup.mesh, number, &triangle)) {
        c->info->triangles += dt_largest(dt_triangle_cross(triangle.at)) > 0;
        for (uint32_t k = 0; k < 3; k++) {
            c->info->edges += counts_as_edge(c, 3 * number + k);
        }
    }
    return !c->surveyor.out_of_memory;
}

bool detent__mesh_count(dt_mesh *mesh, detent_mesh_info *info) {
    uint32_t vertices = mesh->tree.soup.vertex_count;
    uint32_t *welded = detent__allocate(mesh->tree.memory, vertices, sizeof *welded);
    dt_f4 far = dt_splat4(DT_MAX_COORDINATE);
    counter c = {.in_box = {{dt_sub4(dt_splat4(0), far), far}, count_triangle},
                 .surveyor = dt_surveyor_for(mesh, NULL, NULL),
                 .info = info,
                 .welded = welded};
    bool room = welded && detent__weld(mesh, welded);
    if (room) {
        for (uint32_t vertex = 0; vertex < vertices; vertex++) {
            info->vertices += welded[vertex] == vertex;
        }
        detent__visit_box(&c.surveyor.lookup, &mesh->tree.root, &c.in_box);
    }
    DT_RELEASE(mesh->tree.memory, welded, vertices);
    return detent__surveyor_finish(&c.surveyor) && room;
}
