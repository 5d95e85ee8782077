/* The edges at a vertex, in a small cache. What is listed does not depend on the order of the triangles. */
#include "topology/spokes.h"

/* The cache holds two rows of a large grid, if the mesh is one. */
#define MOST_SLOTS 4096u

/* One slot more takes the first end of an edge when the second needs its place. */
static size_t slot_count(const dt_mesh *mesh) {
    size_t wanted = mesh->tree.soup.count / 64 + 32;
    return wanted < MOST_SLOTS ? wanted : MOST_SLOTS;
}

typedef struct spoke_search {
    dt_nearby near;
    dt_spokes *spokes;
    uint32_t vertex;
    uint32_t lowest; /* Of the corners that are that vertex. */
    bool real_only, crowded, scattered;
} spoke_search;

static void merge_spoke(dt_spoke *spoke, uint32_t to, uint32_t half_edge) {
    uint32_t *lowest = spoke->half_edges;
    uint32_t higher = half_edge < lowest[0] ? lowest[0] : half_edge;
    lowest[0] = half_edge < lowest[0] ? half_edge : lowest[0];
    lowest[1] = higher < lowest[1] ? higher : lowest[1];
    spoke->to = to < spoke->to ? to : spoke->to;
}

static void add_spoke(spoke_search *search, uint32_t to, uint32_t half_edge, bool given) {
    dt_lookup *lookup = search->near.lookup;
    dt_spokes *spokes = search->spokes;
    if (search->real_only && detent__edge_extent(lookup, half_edge) == DT_EDGE_NONE) {
        return;
    }
    dt_spoke *spoke = spokes->items;
    while (spoke < spokes->items + spokes->count && !dt_same_vertex(lookup, spoke->to, to)) {
        spoke++;
    }
    if (spoke == spokes->items + DT_MAX_SPOKES) {
        search->crowded = true;
        return;
    }
    if (spoke == spokes->items + spokes->count) {
        *spoke = (dt_spoke){.to = to, .half_edges = {DT_NONE, DT_NONE}};
        spokes->count++;
    }
    merge_spoke(spoke, to, half_edge);
    spoke->given |= given;
}

static bool note_spokes(dt_nearby *near, uint32_t number, dt_corners corners) {
    spoke_search *search = (spoke_search *)near;
    const dt_mesh *mesh = near->lookup->mesh;
    unsigned here = dt_corners_at(near->lookup, number, corners, search->vertex);
    unsigned traits = dt_soup_traits(&mesh->tree.soup, number);
    if (!here || !dt_sharer_is_live(near->lookup, number)) {
        return true;
    }
    uint32_t vertices[3];
    dt_soup_corners(&mesh->tree.soup, number, vertices);
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t next = k == 2 ? 0 : k + 1;
        if (here >> k & 1) {
            search->lowest = vertices[k] < search->lowest ? vertices[k] : search->lowest;
            search->scattered |=
                dt_equal4(dt_load3(corners.at[k]), dt_soup_load(&mesh->tree.soup, search->vertex)) != 15;
        }
        if ((here >> k & 1) != (here >> next & 1) && (!traits || traits >> k & 1)) {
            add_spoke(search, vertices[here >> k & 1 ? next : k], 3 * number + k, traits != 0);
        }
    }
    return !search->crowded;
}

static void list_spokes(dt_lookup *lookup, uint32_t vertex, dt_spokes *spokes) {
    spoke_search search = {{lookup, note_spokes}, spokes, vertex, vertex, false, true, false};
    for (int pass = 0; pass < 2 && search.crowded; pass++) {
        search.real_only = pass == 1;
        search.crowded = false;
        spokes->count = 0;
        detent__visit_sharing(&search.near, vertex, vertex);
    }
    spokes->count = search.crowded ? 0 : spokes->count;
    /* Without another corner close by, the lowest of those in the very same place is the welded one. */
    spokes->vertex = search.crowded || search.scattered ? detent__welded(lookup, vertex) : search.lowest;
    const dt_soup *soup = &lookup->mesh->tree.soup;
    detent_vec3 from = dt_soup_position(soup, spokes->vertex);
    for (dt_spoke *spoke = spokes->items; spoke < spokes->items + spokes->count; spoke++) {
        detent_vec3 out = dt_sub(dt_soup_position(soup, spoke->to), from);
        out = dt_scale(out, 1 / dt_max(dt_length(out), 1e-60));
        memcpy(spoke->direction, (const float[3]){(float)out.x, (float)out.y, (float)out.z},
               sizeof spoke->direction);
    }
}

static size_t slot_of_vertex(const dt_mesh *mesh, uint32_t vertex) {
    uint32_t bits[3];
    memcpy(bits, mesh->tree.soup.positions + vertex * mesh->tree.soup.stride, sizeof bits);
    uint64_t mixed =
        (bits[0] * 0x9e3779b97f4a7c15u) ^ (bits[1] * 0xd6e8feb86659fd93u) ^ (bits[2] * 0xff51afd7ed558ccdu);
    return (size_t)((mixed >> 32) * slot_count(mesh) >> 32);
}

static bool make_cache(dt_surveyor *surveyor) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    surveyor->spokes = detent__allocate(mesh->tree.memory, slot_count(mesh) + 1, sizeof *surveyor->spokes);
    surveyor->spokes_of = detent__allocate(mesh->tree.memory, slot_count(mesh), sizeof *surveyor->spokes_of);
    if (!surveyor->spokes || !surveyor->spokes_of) {
        detent__spokes_release(surveyor);
        surveyor->out_of_memory = true;
        return false;
    }
    memset(surveyor->spokes_of, 0xff, slot_count(mesh) * sizeof *surveyor->spokes_of);
    return true;
}

const dt_spokes *detent__spokes_at(dt_surveyor *surveyor, uint32_t vertex) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    if (!surveyor->spokes && !make_cache(surveyor)) {
        return NULL;
    }
    const dt_soup *soup = &mesh->tree.soup;
    size_t slot = slot_of_vertex(mesh, vertex);
    uint32_t held = surveyor->spokes_of[slot];
    if (held != vertex &&
        (held == DT_NONE || dt_equal4(dt_soup_load(soup, held), dt_soup_load(soup, vertex)) != 15)) {
        list_spokes(&surveyor->lookup, vertex, &surveyor->spokes[slot]);
        surveyor->spokes_of[slot] = vertex;
    }
    return &surveyor->spokes[slot];
}

bool detent__spokes_of_edge(dt_surveyor *surveyor, uint32_t from, uint32_t to, dt_edge_spokes *spokes) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    const dt_spokes *first = detent__spokes_at(surveyor, from);
    if (!first) {
        return false;
    }
    if (slot_of_vertex(mesh, from) == slot_of_vertex(mesh, to)) {
        surveyor->spokes[slot_count(mesh)] = *first;
        first = &surveyor->spokes[slot_count(mesh)];
    }
    *spokes = (dt_edge_spokes){{first, detent__spokes_at(surveyor, to)}, NULL};
    for (uint32_t i = 0; i < first->count && !spokes->edge; i++) {
        if (dt_same_vertex(&surveyor->lookup, first->items[i].to, to)) {
            spokes->edge = &first->items[i];
        }
    }
    return spokes->edge != NULL;
}

/* At a hub there are no spokes, and an edge is known by those at its other end, or else by itself. */
void detent__lowest_half_edges(dt_surveyor *surveyor, uint32_t half_edge, uint32_t lowest[2]) {
    uint32_t ends[2];
    dt_half_edge_ends(&surveyor->lookup.mesh->tree.soup, half_edge, ends);
    lowest[0] = half_edge;
    lowest[1] = DT_NONE;
    for (int end = 0; end < 2; end++) {
        const dt_spokes *spokes = detent__spokes_at(surveyor, ends[end]);
        for (uint32_t i = 0; spokes && i < spokes->count; i++) {
            if (dt_same_vertex(&surveyor->lookup, spokes->items[i].to, ends[!end])) {
                memcpy(lowest, spokes->items[i].half_edges, sizeof spokes->items[i].half_edges);
                return;
            }
        }
    }
}

void detent__spokes_release(dt_surveyor *surveyor) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    DT_RELEASE(mesh->tree.memory, surveyor->spokes, slot_count(mesh) + 1);
    DT_RELEASE(mesh->tree.memory, surveyor->spokes_of, slot_count(mesh));
    surveyor->spokes = NULL;
    surveyor->spokes_of = NULL;
}
