/* Pairs the half-edges of a whole mesh, in linear time: grouped by their lower end, then told apart by the
 * other. */
#include "geometry/mesh.h"

#include "base/pool.h"

/* The half-edges seen so far between the present vertex and one other. */
typedef struct edge_group {
    uint32_t plain[2]; /* The first two of the host's own triangles. */
    uint32_t plain_count;
    uint32_t given; /* One of a polygon or line, or DT_NONE. */
    bool open;
} edge_group;

typedef struct edge_pairer {
    const dt_mesh *mesh;
    dt_topology *topology;
    uint32_t *ends; /* For each vertex, where its half-edges end in `listed`. */
    uint32_t *listed;
    edge_group *groups;
} edge_pairer;

static uint32_t half_edge_end(const edge_pairer *p, uint32_t half_edge, bool higher) {
    uint32_t corners[3];
    dt_soup_corners(&p->mesh->tree.soup, half_edge / 3, corners);
    uint32_t a = p->topology->welded[corners[half_edge % 3]];
    uint32_t b = p->topology->welded[corners[(half_edge + 1) % 3]];
    return (a > b) == higher ? a : b;
}

static void mark_possible_edges(edge_pairer *p) {
    const dt_mesh *mesh = p->mesh;
    for (uint32_t number = 0; number < mesh->tree.soup.count; number++) {
        dt_triangle triangle;
        bool live = dt_mesh_live(mesh, number, &triangle);
        unsigned traits = dt_soup_traits(&mesh->tree.soup, number);
        p->topology->triangles += live && dt_largest(dt_triangle_cross(triangle.at)) > 0;
        for (uint32_t k = 0; k < 3; k++) {
            bool edge =
                live && (!traits || (traits >> k & 1 &&
                                     !dt_within(triangle.at[k], triangle.at[(k + 1) % 3], mesh->weld)));
            p->topology->across[3 * number + k] = edge ? DT_ACROSS_EDGE_AGAIN : DT_ACROSS_NO_EDGE;
        }
    }
}

static void list_by_lower_end(edge_pairer *p) {
    const dt_soup *soup = &p->mesh->tree.soup;
    const uint32_t *across = p->topology->across;
    for (uint32_t h = 0; h < 3 * soup->count; h++) {
        if (across[h] != DT_ACROSS_NO_EDGE) {
            p->ends[half_edge_end(p, h, false)]++;
        }
    }
    for (uint32_t vertex = 0, start = 0; vertex < soup->vertex_count; vertex++) {
        uint32_t count = p->ends[vertex];
        p->ends[vertex] = start;
        start += count;
    }
    for (uint32_t h = 0; h < 3 * soup->count; h++) {
        if (across[h] != DT_ACROSS_NO_EDGE) {
            p->listed[p->ends[half_edge_end(p, h, false)]++] = h;
        }
    }
}

static void settle_group(edge_pairer *p, edge_group *group, uint32_t first) {
    const dt_soup *soup = &p->mesh->tree.soup;
    uint32_t *across = p->topology->across;
    bool flat = group->plain_count == 2 && detent__half_edges_flat(soup, group->plain[0], group->plain[1]);
    if (flat) {
        across[group->plain[0]] = group->plain[1];
        across[group->plain[1]] = group->plain[0];
    }
    if (!flat || group->given != DT_NONE) {
        across[flat ? group->given : first] = DT_ACROSS_EDGE;
        p->topology->edges++;
    }
}

static void pair_at_vertex(edge_pairer *p, const uint32_t *listed, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        edge_group *group = &p->groups[half_edge_end(p, listed[i], true)];
        if (!group->open) {
            *group = (edge_group){.given = DT_NONE, .open = true};
        }
        if (dt_soup_traits(&p->mesh->tree.soup, listed[i] / 3)) {
            group->given = listed[i];
        } else {
            group->plain[group->plain_count++ % 2] = listed[i];
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        edge_group *group = &p->groups[half_edge_end(p, listed[i], true)];
        if (group->open) {
            settle_group(p, group, listed[i]);
            group->open = false;
        }
    }
}

static void pair_all(edge_pairer *p) {
    mark_possible_edges(p);
    list_by_lower_end(p);
    for (uint32_t vertex = 0, start = 0; vertex < p->mesh->tree.soup.vertex_count; vertex++) {
        p->topology->vertices += p->topology->welded[vertex] == vertex;
        pair_at_vertex(p, p->listed + start, p->ends[vertex] - start);
        start = p->ends[vertex];
    }
}

static bool pair_half_edges(const dt_mesh *mesh, dt_topology *topology) {
    dt_memory *memory = mesh->tree.memory;
    size_t vertices = mesh->tree.soup.vertex_count;
    size_t half_edges = 3 * (size_t)mesh->tree.soup.count;
    edge_pairer p = {mesh, topology, NULL, NULL, NULL};
    p.ends = DT_NEW(memory, uint32_t, vertices);
    p.listed = detent__allocate(memory, half_edges, sizeof *p.listed);
    p.groups = DT_NEW(memory, edge_group, vertices);
    bool room = p.ends && p.listed && p.groups;
    if (room) {
        pair_all(&p);
    }
    DT_RELEASE(memory, p.groups, vertices);
    DT_RELEASE(memory, p.listed, half_edges);
    DT_RELEASE(memory, p.ends, vertices);
    return room;
}

dt_topology *detent__topology_create(const dt_mesh *mesh) {
    dt_memory *memory = mesh->tree.memory;
    dt_topology *topology = DT_NEW(memory, dt_topology, 1);
    if (!topology) {
        return NULL;
    }
    topology->welded = detent__allocate(memory, mesh->tree.soup.vertex_count, sizeof *topology->welded);
    topology->across = detent__allocate(memory, 3 * (size_t)mesh->tree.soup.count, sizeof *topology->across);
    if (!topology->welded || !topology->across || !detent__weld(mesh, topology->welded) ||
        !pair_half_edges(mesh, topology)) {
        detent__topology_destroy(mesh, topology);
        return NULL;
    }
    return topology;
}

void detent__topology_destroy(const dt_mesh *mesh, dt_topology *topology) {
    if (topology) {
        DT_RELEASE(mesh->tree.memory, topology->across, 3 * (size_t)mesh->tree.soup.count);
        DT_RELEASE(mesh->tree.memory, topology->welded, mesh->tree.soup.vertex_count);
        DT_RELEASE(mesh->tree.memory, topology, 1);
    }
}

const dt_topology *detent__mesh_topology(dt_mesh *mesh) {
    if (!dt_load_pointer(&mesh->topology)) {
        dt_topology *made = detent__topology_create(mesh);
        if (!dt_swap_pointer(&mesh->topology, NULL, made)) {
            detent__topology_destroy(mesh, made);
        }
    }
    return dt_load_pointer(&mesh->topology);
}
