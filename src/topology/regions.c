/* Grows a face from one of its triangles: a polygon, or all that flat edges and T-junctions join. */
#include "base/assert.h"
#include "topology/chunk.h"
#include "topology/survey.h"

/* While a region grows, an entry is a triangle shifted left by this, with the edge that it was entered by. */
#define ENTRY_BITS 2
#define NO_ENTRY_EDGE 3u

/* A large region has four bits for each triangle: which edges it has looked across, and this. */
#define TAKEN 8u

static size_t taken_words(const dt_mesh *mesh) {
    return mesh->tree.soup.count / 8 + 1;
}

static unsigned bits_of(const dt_region *region, uint32_t triangle) {
    return region->taken[triangle / 8] >> triangle % 8 * 4 & 15;
}

static void set_bits(dt_region *region, uint32_t triangle, unsigned bits) {
    region->taken[triangle / 8] |= bits << triangle % 8 * 4;
}

static bool region_has(dt_region *region, uint32_t triangle) {
    if (region->large) {
        return bits_of(region, triangle) != 0;
    }
    const uint32_t *entries = dt_region_entries(region);
    bool has = false;
    for (size_t i = 0; i < region->count; i++) {
        has |= entries[i] >> ENTRY_BITS == triangle;
    }
    return has;
}

/* Makes room for one more. On outgrowing `few`, the entries move to the heap for good. */
static bool region_reserve(dt_region *region, const dt_mesh *mesh) {
    if (region->count < DT_FEW) {
        return true;
    }
    bool moves = !region->triangles;
    if (!region->taken) {
        region->taken = DT_NEW(mesh->tree.memory, uint32_t, taken_words(mesh));
    }
    if (!region->taken ||
        !DT_RESERVE(mesh->tree.memory, region->triangles, region->capacity, region->count + 1)) {
        return false;
    }
    if (moves) {
        memcpy(region->triangles, region->few, sizeof region->few);
    }
    for (size_t i = 0; !region->large && i < region->count; i++) {
        set_bits(region, region->triangles[i] >> ENTRY_BITS, TAKEN);
    }
    region->large = true;
    return true;
}

DT_INLINE void join_region(dt_surveyor *surveyor, uint32_t triangle, uint32_t entry_edge) {
    dt_region *region = &surveyor->region;
    if (!region_has(region, triangle)) {
        bool room = region->large && region->count < region->capacity;
        if (!room && !region_reserve(region, surveyor->lookup.mesh)) {
            surveyor->out_of_memory = true;
            return;
        }
        dt_region_entries(region)[region->count++] = triangle << ENTRY_BITS | entry_edge;
    }
    if (region->large) {
        set_bits(region, triangle, TAKEN | 1u << entry_edge);
    }
}

/* Takes in all that a chunk can tell is joined to one of its triangles, so that it is needed only once. */
static void flood_chunk(dt_surveyor *surveyor, dt_spot from) {
    dt_region *region = &surveyor->region;
    uint16_t stack[3 * DT_CHUNK_TRIANGLES / 2 + 1]; /* Each edge is crossed once. */
    stack[0] = (uint16_t)(from.index / 4);
    for (size_t count = 1; count > 0 && !surveyor->out_of_memory;) {
        uint32_t own = stack[--count];
        uint32_t number = from.chunk->triangles[own].number;
        for (unsigned open = ~bits_of(region, number) & 7; open; open &= open - 1) {
            uint32_t k = (uint32_t)dt_lowest_bit(open);
            unsigned twin = dt_twin_of(from.chunk, 4 * own + k);
            if (twin & DT_TWIN_FLAT) {
                uint32_t across = (twin & DT_TWIN_CORNER) / 4;
                join_region(surveyor, from.chunk->triangles[across].number, twin % 4);
                DT_ASSERT(count <= 3 * DT_CHUNK_TRIANGLES / 2);
                stack[count++] = (uint16_t)across;
                surveyor->lookup.savings += DT_EDGE_WORTH;
            }
            if (twin < DT_TWIN_NOTHING) {
                set_bits(region, number, 1u << k);
            }
        }
    }
}

typedef struct junction_joiner {
    dt_junctions junctions;
    dt_surveyor *surveyor;
} junction_joiner;

/* The other half-edge may go on to further triangles, so it is looked at again. */
static void join_at_junction(dt_junctions *junctions, uint32_t other, double from, double to) {
    (void)from;
    (void)to;
    join_region(((junction_joiner *)junctions)->surveyor, other / 3, NO_ENTRY_EDGE);
}

static bool is_open(const dt_region *region, uint32_t entry, uint32_t k) {
    return k != (entry & NO_ENTRY_EDGE) && !(region->large && bits_of(region, entry >> ENTRY_BITS) >> k & 1);
}

static void join_neighbors(dt_surveyor *surveyor, uint32_t entry) {
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t half_edge = 3 * (entry >> ENTRY_BITS) + k;
        dt_spot spot;
        if (surveyor->region.large && is_open(&surveyor->region, entry, k) &&
            detent__chunk_edge(&surveyor->lookup, half_edge, &spot)) {
            flood_chunk(surveyor, spot);
        }
        if (!is_open(&surveyor->region, entry, k)) {
            continue;
        }
        uint32_t across = detent__across(&surveyor->lookup, half_edge);
        if (across == DT_ACROSS_NOTHING) {
            junction_joiner joiner = {{join_at_junction, 0}, surveyor};
            detent__visit_junctions(&surveyor->lookup, half_edge, &joiner.junctions);
        } else if (across < DT_ACROSS_NOTHING) {
            join_region(surveyor, across / 3, across % 3);
        }
    }
}

static void join_polygon(dt_surveyor *surveyor, uint32_t seed) {
    const dt_soup *soup = &surveyor->lookup.mesh->tree.soup;
    uint32_t source = dt_soup_source(soup, seed);
    while (seed > 0 && dt_soup_source(soup, seed - 1) == source) {
        seed--;
    }
    for (; seed < soup->count && dt_soup_source(soup, seed) == source; seed++) {
        join_region(surveyor, seed, NO_ENTRY_EDGE);
    }
}

static void shell_sort(uint32_t *triangles, size_t count) {
    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap / 9 * 4 + 3;
        for (size_t i = gap; i < count; i++) {
            uint32_t moved = triangles[i];
            size_t place = i;
            for (; place >= gap && triangles[place - gap] > moved; place -= gap) {
                triangles[place] = triangles[place - gap];
            }
            triangles[place] = moved;
        }
    }
}

/* Turns the entries into triangles in order, and clears their bits. */
static void sort_region(dt_region *region) {
    uint32_t *triangles = dt_region_entries(region);
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < region->count; i++) {
        triangles[i] >>= ENTRY_BITS;
        least = triangles[i] < least ? triangles[i] : least;
        most = triangles[i] > most ? triangles[i] : most;
    }
    /* The bits are in order already, and reading them is quicker unless they are far apart. */
    if (region->large && (most - least) / 512 < region->count) {
        for (uint32_t word = least / 8, *next = triangles; word <= most / 8; word++) {
            for (uint32_t bits = region->taken[word] & TAKEN * 0x11111111u; bits; bits &= bits - 1) {
                *next++ = 8 * word + (uint32_t)dt_lowest_bit(bits) / 4;
            }
        }
    } else {
        shell_sort(triangles, region->count);
    }
    for (size_t i = 0; region->large && i < region->count; i++) {
        region->taken[triangles[i] / 8] = 0;
    }
    region->large = false;
}

void detent__region_begin(dt_surveyor *surveyor, uint32_t seed) {
    surveyor->region.count = surveyor->region.grown = 0;
    join_polygon(surveyor, seed);
}

bool detent__region_grow(dt_surveyor *surveyor) {
    dt_region *region = &surveyor->region;
    while (region->grown < region->count && !surveyor->out_of_memory) {
        join_neighbors(surveyor, dt_region_entries(region)[region->grown++]);
        surveyor->lookup.budget -= DT_COST_OF_STEP;
        if (surveyor->lookup.budget <= 0 && region->count > DT_LARGE_FACE && region->grown < region->count) {
            return false;
        }
    }
    sort_region(region);
    return !surveyor->out_of_memory;
}

void detent__region_release(dt_region *region, const dt_mesh *mesh) {
    DT_RELEASE(mesh->tree.memory, region->triangles, region->capacity);
    DT_RELEASE(mesh->tree.memory, region->taken, taken_words(mesh));
}
