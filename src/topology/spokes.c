/* The edges at a vertex, in a small cache. What is listed does not depend on the order of the triangles. */
#include "topology/spokes.h"

#include "topology/chunk.h"

#define MOST_COST_OF_HUB 1000
#define SLOT_BITS 12
#define RING_BYTES (1u << 18)
#define LARGEST_BYTES (sizeof(dt_spokes) + DT_MAX_SPOKES * sizeof(dt_spoke))

/* Lists are written one after another round a ring, so a short survey touches little memory. */
typedef struct dt_spoke_cache {
    uint32_t written;                /* Bytes, of all rounds. */
    uint32_t slots[1u << SLOT_BITS]; /* What that was when a list was written. */
    uint32_t ring[(RING_BYTES + LARGEST_BYTES) / sizeof(uint32_t)];
} dt_spoke_cache;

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
        *spoke = (dt_spoke){.to = to, .half_edges = {DT_NONE, DT_NONE}, .extent = DT_EDGE_UNKNOWN};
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

static void list_from_tree(dt_lookup *lookup, uint32_t vertex, dt_spokes *spokes) {
    spoke_search search = {{lookup, note_spokes}, spokes, vertex, vertex, false, true, false};
    double budget = lookup->budget;
    for (int pass = 0; pass < 2 && search.crowded; pass++) {
        search.real_only = pass == 1;
        search.crowded = false;
        spokes->count = 0;
        detent__visit_sharing(&search.near, vertex, vertex);
    }
    spokes->count = search.crowded ? 0 : spokes->count;
    /* Without another corner close by, the lowest of those in the very same place is the welded one. */
    spokes->vertex = search.crowded || search.scattered ? detent__welded(lookup, vertex) : search.lowest;
    /* Each surveyor lists a huge fan's hub again, and must have some budget left to get any further. */
    lookup->budget = dt_max(lookup->budget, budget - MOST_COST_OF_HUB);
}

/* The spoke of an edge of a chunk, whose far end is corner `far`. Its twin must run the other way. */
DT_INLINE dt_spoke spoke_in_chunk(const dt_chunk *chunk, const dt_soup *soup, uint32_t edge, uint32_t far) {
    unsigned twin = dt_twin_of(chunk, edge);
    bool given = chunk->triangles[edge / 4].given;
    uint32_t vertices[3];
    dt_soup_corners(soup, chunk->triangles[edge / 4].number, vertices);
    dt_spoke spoke = {.to = vertices[far % 4],
                      .half_edges = {dt_half_edge_of(chunk, edge), DT_NONE},
                      .given = given,
                      .extent = DT_EDGE_UNKNOWN};
    if (twin != DT_TWIN_NOTHING) {
        uint32_t other = dt_half_edge_of(chunk, twin & DT_TWIN_CORNER);
        dt_soup_corners(soup, other / 3, vertices);
        merge_spoke(&spoke, vertices[twin % 4], other);
        spoke.smooth = twin & DT_TWIN_SMOOTH;
        spoke.extent = twin & DT_TWIN_FLAT ? DT_EDGE_NONE : DT_EDGE_WHOLE;
    }
    return spoke;
}

/* The usual vertex has a spoke for each edge that leaves it, and for each border that arrives. False for any
 * other. */
static bool list_from_chunk(const dt_soup *soup, dt_spot spot, dt_spokes *spokes) {
    const dt_chunk *chunk = spot.chunk;
    uint32_t count = 0;
    for (uint32_t c = chunk->vertices[spot.index].first; c != DT_NO_CORNER; c = dt_next_around(chunk, c)) {
        uint32_t before = dt_corner_before(c);
        unsigned leaving = dt_twin_of(chunk, c);
        unsigned arriving = dt_twin_of(chunk, before);
        if ((leaving | arriving) & DT_TWIN_UNKNOWN || count + 2 > DT_MAX_SPOKES ||
            (leaving < DT_TWIN_NOTHING && dt_vertex_of(chunk, leaving & DT_TWIN_CORNER) == spot.index) ||
            (arriving < DT_TWIN_NOTHING && dt_vertex_of(chunk, arriving & DT_TWIN_CORNER) != spot.index)) {
            return false;
        }
        if (leaving != DT_TWIN_INNER) {
            spokes->items[count++] = spoke_in_chunk(chunk, soup, c, dt_corner_after(c));
        }
        if (arriving == DT_TWIN_NOTHING) {
            spokes->items[count++] = spoke_in_chunk(chunk, soup, before, before);
        }
    }
    spokes->vertex = chunk->vertices[spot.index].lowest;
    spokes->count = count;
    return true;
}

static void list_spokes(dt_lookup *lookup, uint32_t vertex, dt_spokes *spokes) {
    dt_spot spot;
    lookup->budget -= DT_COST_OF_LINK;
    if (!detent__chunk_vertex(lookup, vertex, &spot) ||
        !list_from_chunk(&lookup->mesh->tree.soup, spot, spokes)) {
        list_from_tree(lookup, vertex, spokes);
    }
    const dt_soup *soup = &lookup->mesh->tree.soup;
    memcpy(spokes->at, soup->positions + vertex * soup->stride, sizeof spokes->at);
    detent_vec3 from = dt_soup_position(soup, spokes->vertex);
    spokes->unflat = 0;
    for (dt_spoke *spoke = spokes->items; spoke < spokes->items + spokes->count; spoke++) {
        detent_vec3 out = dt_sub(dt_soup_position(soup, spoke->to), from);
        double length = dt_length(out);
        out = dt_scale(out, 1 / dt_max(length, 1e-60));
        spoke->length = (float)length;
        spoke->direction[0] = (float)out.x;
        spoke->direction[1] = (float)out.y;
        spoke->direction[2] = (float)out.z;
        spoke->extent = spoke->given ? DT_EDGE_WHOLE : spoke->extent;
        spokes->unflat |= (uint32_t)(spoke->extent != DT_EDGE_NONE) << (spoke - spokes->items);
    }
}

static size_t slot_of_vertex(const dt_mesh *mesh, uint32_t vertex) {
    uint32_t bits[3];
    memcpy(bits, mesh->tree.soup.positions + vertex * mesh->tree.soup.stride, sizeof bits);
    uint64_t mixed =
        (bits[0] * 0x9e3779b97f4a7c15u) ^ (bits[1] * 0xd6e8feb86659fd93u) ^ (bits[2] * 0xff51afd7ed558ccdu);
    return (size_t)(mixed >> (64 - SLOT_BITS));
}

static dt_spokes *spokes_written_at(dt_spoke_cache *cache, uint32_t written) {
    return (dt_spokes *)&cache->ring[written % RING_BYTES / sizeof(uint32_t)];
}

static void empty_cache(dt_spoke_cache *cache) {
    cache->written = cache->written % RING_BYTES + RING_BYTES;
    memset(cache->slots, 0, sizeof cache->slots);
}

const dt_spokes *detent__spokes_at(dt_surveyor *surveyor, uint32_t vertex) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    dt_spoke_cache *cache = surveyor->spokes;
    if (!cache) {
        cache = surveyor->spokes = detent__allocate(mesh->tree.memory, 1, sizeof *cache);
        surveyor->out_of_memory |= !cache;
        if (!cache) {
            return NULL;
        }
        cache->written = 1u << 31;
    }
    if (cache->written >> 31) { /* Long before that count could wrap. */
        empty_cache(cache);
    }
    vertex = dt_in_knot(&surveyor->lookup, vertex) ? surveyor->lookup.knot.lowest : vertex;
    uint32_t *slot = &cache->slots[slot_of_vertex(mesh, vertex)];
    uint32_t age = cache->written - *slot;
    const dt_spokes *held = spokes_written_at(cache, *slot);
    bool found = age < RING_BYTES - 2 * LARGEST_BYTES &&
                 dt_equal4(dt_load3(held->at), dt_soup_load(&mesh->tree.soup, vertex)) == 15;
    if (found && age < RING_BYTES / 4 * 3) {
        return held;
    }
    /* One that is still in use is written again before the ring comes round to it. */
    dt_spokes *spokes = spokes_written_at(cache, cache->written);
    if (found) {
        memcpy(spokes, held, sizeof *held + held->count * sizeof *held->items);
    } else {
        list_spokes(&surveyor->lookup, vertex, spokes);
    }
    *slot = cache->written;
    cache->written += (uint32_t)(sizeof *spokes + spokes->count * sizeof *spokes->items);
    return spokes;
}

static const dt_spoke *spoke_toward(dt_lookup *lookup, const dt_spokes *spokes, uint32_t to) {
    /* Mostly its number tells, and no position need be read. */
    for (uint32_t i = 0; spokes && i < spokes->count; i++) {
        if (spokes->items[i].to == to) {
            return &spokes->items[i];
        }
    }
    for (uint32_t i = 0; spokes && i < spokes->count; i++) {
        if (dt_same_vertex(lookup, spokes->items[i].to, to)) {
            return &spokes->items[i];
        }
    }
    return NULL;
}

bool detent__spokes_of_edge(dt_surveyor *surveyor, uint32_t from, uint32_t to, dt_edge_spokes *spokes) {
    spokes->ends[0] = detent__spokes_at(surveyor, from);
    spokes->edge = spoke_toward(&surveyor->lookup, spokes->ends[0], to);
    spokes->ends[1] = spokes->edge ? detent__spokes_at(surveyor, to) : NULL;
    return spokes->edge != NULL;
}

const dt_spoke *detent__spoke_of(dt_surveyor *surveyor, uint32_t half_edge) {
    uint32_t ends[2];
    dt_half_edge_ends(&surveyor->lookup.mesh->tree.soup, half_edge, ends);
    const dt_spoke *spoke = spoke_toward(&surveyor->lookup, detent__spokes_at(surveyor, ends[0]), ends[1]);
    return spoke ? spoke : spoke_toward(&surveyor->lookup, detent__spokes_at(surveyor, ends[1]), ends[0]);
}

/* An edge between two hubs is known by itself. */
void detent__lowest_half_edges(dt_surveyor *surveyor, uint32_t half_edge, uint32_t lowest[2]) {
    const dt_spoke *spoke = detent__spoke_of(surveyor, half_edge);
    lowest[0] = spoke ? spoke->half_edges[0] : half_edge;
    lowest[1] = spoke ? spoke->half_edges[1] : DT_NONE;
}

void detent__spokes_release(dt_surveyor *surveyor) {
    DT_RELEASE(surveyor->lookup.mesh->tree.memory, surveyor->spokes, 1);
}
