/* Grows a face from one of its triangles: a polygon, or all that flat edges and T-junctions join. */
#include "topology/survey.h"

/* While a region grows, an entry is a triangle shifted left by this, with the edge that it was entered by. */
#define ENTRY_BITS 2
#define NO_ENTRY_EDGE 3u

static uint32_t *region_entries(dt_region *region) {
    return region->triangles ? region->triangles : region->few;
}

static void flip_taken(dt_region *region, uint32_t triangle) {
    region->taken[triangle / 8] ^= (uint8_t)(1u << triangle % 8);
}

static bool region_has(dt_region *region, uint32_t triangle) {
    if (region->triangles) {
        return region->taken[triangle / 8] >> triangle % 8 & 1;
    }
    bool has = false;
    for (size_t i = 0; i < region->count; i++) {
        has |= region->few[i] >> ENTRY_BITS == triangle;
    }
    return has;
}

/* Makes room for one more. On outgrowing `few`, the region moves to the heap for good. */
static bool region_reserve(dt_region *region, const dt_mesh *mesh) {
    bool moves = !region->triangles;
    if (moves && region->count < DT_FEW) {
        return true;
    }
    if (!region->taken) {
        region->taken = DT_NEW(mesh->tree.memory, uint8_t, mesh->tree.soup.count / 8 + 1);
    }
    if (!region->taken ||
        !DT_RESERVE(mesh->tree.memory, region->triangles, region->capacity, region->count + 1)) {
        return false;
    }
    for (size_t i = 0; moves && i < region->count; i++) {
        region->triangles[i] = region->few[i];
        flip_taken(region, region->few[i] >> ENTRY_BITS);
    }
    return true;
}

static void join_region(dt_surveyor *surveyor, uint32_t triangle, uint32_t entry_edge) {
    dt_region *region = &surveyor->region;
    if (region_has(region, triangle)) {
        return;
    }
    if (!region_reserve(region, surveyor->lookup.mesh)) {
        surveyor->out_of_memory = true;
        return;
    }
    region_entries(region)[region->count++] = triangle << ENTRY_BITS | entry_edge;
    if (region->triangles) {
        flip_taken(region, triangle);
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

static void join_neighbors(dt_surveyor *surveyor, uint32_t entry) {
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t half_edge = 3 * (entry >> ENTRY_BITS) + k;
        uint32_t across =
            k == (entry & NO_ENTRY_EDGE) ? DT_ACROSS_NO_EDGE : detent__across(&surveyor->lookup, half_edge);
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

/* A Shell sort, unless the triangles are consecutive, as those of a large face mostly are. */
static void sort_triangles(uint32_t *triangles, size_t count) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = triangles[i] < least ? triangles[i] : least;
        most = triangles[i] > most ? triangles[i] : most;
    }
    if (most - least + 1 == count) {
        for (size_t i = 0; i < count; i++) {
            triangles[i] = least++;
        }
        return;
    }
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

const uint32_t *detent__grow_face(dt_surveyor *surveyor, uint32_t seed) {
    dt_region *region = &surveyor->region;
    region->count = 0;
    join_polygon(surveyor, seed);
    for (size_t done = 0; done < region->count && !surveyor->out_of_memory; done++) {
        if (done > DT_FEW) {
            detent__surveyor_follow(surveyor);
        }
        join_neighbors(surveyor, region_entries(region)[done]);
    }
    uint32_t *triangles = region_entries(region);
    for (size_t i = 0; i < region->count; i++) {
        triangles[i] >>= ENTRY_BITS;
        if (region->triangles) {
            flip_taken(region, triangles[i]);
        }
    }
    sort_triangles(triangles, region->count);
    return surveyor->out_of_memory ? NULL : triangles;
}
