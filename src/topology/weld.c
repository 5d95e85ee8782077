/* Welds a whole mesh, through a hash grid whose cubes are a few welding distances wide. */
#include "topology/topology.h"

#define CUBE_WELDS 8.0

typedef struct welder {
    const dt_mesh *mesh;
    double per_unit;
    size_t mask;
    uint32_t *last; /* For each place in the table, the highest vertex of a ring in ascending order. */
    uint32_t *next;
} welder;

static uint32_t cube_of(const welder *w, double coordinate, double least) {
    return (uint32_t)((coordinate - least) * w->per_unit + 1.5);
}

static size_t place_of_cube(const welder *w, uint32_t x, uint32_t y, uint32_t z) {
    uint64_t mixed = ((uint64_t)x << 42 | (uint64_t)y << 21 | z) * 0x9e3779b97f4a7c15u;
    return (size_t)((mixed ^ mixed >> 29) * 0xd6e8feb86659fd93u >> 32) & w->mask;
}

static uint32_t lowest_in_place(const welder *w, size_t place, detent_vec3 p, uint32_t lowest) {
    uint32_t last = w->last[place];
    for (uint32_t v = last; last != DT_NONE;) {
        v = w->next[v];
        if (v < lowest && dt_within(dt_soup_position(&w->mesh->tree.soup, v), p, w->mesh->weld)) {
            return v;
        }
        if (v == last || v >= lowest) {
            break;
        }
    }
    return lowest;
}

static uint32_t lowest_near(const welder *w, detent_vec3 p, uint32_t lowest) {
    detent_vec3 least = w->mesh->tree.box.min;
    double r = 1.01 * w->mesh->weld;
    for (uint32_t x = cube_of(w, p.x - r, least.x); x <= cube_of(w, p.x + r, least.x); x++) {
        for (uint32_t y = cube_of(w, p.y - r, least.y); y <= cube_of(w, p.y + r, least.y); y++) {
            for (uint32_t z = cube_of(w, p.z - r, least.z); z <= cube_of(w, p.z + r, least.z); z++) {
                lowest = lowest_in_place(w, place_of_cube(w, x, y, z), p, lowest);
            }
        }
    }
    return lowest;
}

static void enter_vertex(welder *w, uint32_t vertex, detent_vec3 p) {
    detent_vec3 least = w->mesh->tree.box.min;
    uint32_t *last = &w->last[place_of_cube(w, cube_of(w, p.x, least.x), cube_of(w, p.y, least.y),
                                            cube_of(w, p.z, least.z))];
    w->next[vertex] = *last == DT_NONE ? vertex : w->next[*last];
    if (*last != DT_NONE) {
        w->next[*last] = vertex;
    }
    *last = vertex;
}

static void weld_used_vertices(welder *w, uint32_t *welded) {
    const dt_soup *soup = &w->mesh->tree.soup;
    memset(welded, 0xff, soup->vertex_count * sizeof *welded);
    memset(w->last, 0xff, (w->mask + 1) * sizeof *w->last);
    for (uint32_t number = 0; number < soup->count; number++) {
        dt_triangle triangle;
        for (int k = dt_mesh_live(w->mesh, number, &triangle) ? 0 : 3; k < 3; k++) {
            welded[triangle.vertices[k]] = 0;
        }
    }
    for (uint32_t vertex = 0; vertex < soup->vertex_count; vertex++) {
        if (welded[vertex] == DT_NONE) {
            continue;
        }
        detent_vec3 p = dt_soup_position(soup, vertex);
        welded[vertex] = lowest_near(w, p, vertex);
        /* A mere copy of an earlier vertex can never be the lowest for a later one. */
        if (welded[vertex] == vertex || !dt_equal(p, dt_soup_position(soup, welded[vertex]))) {
            enter_vertex(w, vertex, p);
        }
    }
}

bool detent__weld(const dt_mesh *mesh, uint32_t *welded) {
    dt_memory *memory = mesh->tree.memory;
    size_t count = mesh->tree.soup.vertex_count;
    size_t places = 16;
    while (places < 2 * count) {
        places *= 2;
    }
    welder w = {mesh, mesh->weld > 0 ? 1 / (CUBE_WELDS * mesh->weld) : 0, places - 1, NULL, NULL};
    w.last = detent__allocate(memory, places, sizeof *w.last);
    w.next = detent__allocate(memory, count, sizeof *w.next);
    bool room = w.last && w.next;
    if (room) {
        weld_used_vertices(&w, welded);
    }
    DT_RELEASE(memory, w.next, count);
    DT_RELEASE(memory, w.last, places);
    return room;
}
