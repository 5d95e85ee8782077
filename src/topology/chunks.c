/* The chunks that a look-up keeps: which cubes they are of, and how their triangles are gathered. */
#include "geometry/bundle.h"
#include "topology/chunk.h"

#define KEPT_CHUNKS 256u
/* So many questions cost the tree about as much as one chunk takes to make. */
#define QUESTIONS_BEFORE_CHUNKS 32u
/* So many outside the focus are left to the tree, since the work mostly returns there soon. */
#define QUESTIONS_ASTRAY 8u
/* Of a cube, in welding distances. */
#define LEAST_SIDE 16.0

typedef struct dt_chunks {
    /* The one that was last used comes first. It is empty if its zone has too many triangles, as at the hub
     * of a large fan. */
    dt_chunk *kept[KEPT_CHUNKS];
    uint32_t count;
    double sides[2]; /* Of the next whole cube, and the next in a slab. Each follows how dense the triangles
                        have been. */
} dt_chunks;

DT_INLINE bool visit_if_in_box(dt_box_visit *in_box, uint32_t triangle, dt_corners corners) {
    dt_f4 a = dt_load3(corners.at[0]);
    dt_f4 b = dt_load3(corners.at[1]);
    dt_f4 c = dt_load3(corners.at[2]);
    dt_bounds bounds = {dt_min4(dt_min4(a, b), c), dt_max4(dt_max4(a, b), c)};
    if (!dt_bounds_meet(bounds, in_box->bounds)) {
        return true;
    }
    const dt_slab *slab = &in_box->slab;
    unsigned below = 0;
    unsigned above = 0;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        float height = dt_height_along(slab->normal, corners.at[k]);
        below |= (unsigned)(height < slab->low) << k;
        above |= (unsigned)(height > slab->high) << k;
    }
    if ((below == 7) | (above == 7)) {
        return true;
    }
    unsigned held = (unsigned)dt_bounds_hold(in_box->bounds, a) |
                    (unsigned)dt_bounds_hold(in_box->bounds, b) << 1 |
                    (unsigned)dt_bounds_hold(in_box->bounds, c) << 2;
    bool cornered = (held & ~(below | above)) != 0;
    return (!cornered && !in_box->passers) || in_box->visit(in_box, triangle, cornered);
}

static bool visit_cell_in_box(const dt_tree *tree, const dt_cell *cell, dt_box_visit *in_box) {
    const dt_soup soup = tree->soup;
    for (uint32_t i = 0; i < cell->run_count; i++) {
        dt_cell_prefetch(&soup, cell, i);
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            if (!visit_if_in_box(in_box, run.first, dt_soup_locate(&soup, run.first))) {
                return false;
            }
        }
    }
    return true;
}

/* A bit for each box that meets a slab. */
static unsigned lanes_in_slab(const dt_boxes *boxes, const dt_slab *slab) {
    const float *n = slab->normal;
    return dt_lanes_under(boxes, (const float[4]){n[0], n[1], n[2], -slab->high}) &
           dt_lanes_under(boxes, (const float[4]){-n[0], -n[1], -n[2], slab->low});
}

bool detent__visit_box(dt_mesh *mesh, void *const *from, dt_box_visit *in_box) {
    const dt_tree *tree = &mesh->tree;
    void *link = dt_follow_to_cluster(mesh, from);
    if (dt_link_kind(link) == DT_LINK_CELL) {
        return visit_cell_in_box(tree, dt_link_target(link), in_box);
    }
    bool go_on = true;
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        const dt_leaf *leaf = dt_link_target(link);
        for (unsigned lanes = dt_leaf_lanes(leaf); lanes && go_on; lanes &= lanes - 1) {
            int lane = dt_lowest_bit(lanes);
            go_on = visit_if_in_box(in_box, leaf->triangles[lane], dt_leaf_corners(&tree->soup, leaf, lane));
        }
        return go_on;
    }
    const dt_node *node = dt_link_target(link);
    float low[4];
    float high[4];
    dt_store4(low, in_box->bounds.min);
    dt_store4(high, in_box->bounds.max);
    unsigned lanes = dt_lanes_reaching(&node->boxes, high, low) & lanes_in_slab(&node->boxes, &in_box->slab);
    if (lanes && dt_link_rods(link)) {
        detent_box box = dt_bounds_box(in_box->bounds);
        lanes &= detent__rods_near(dt_link_rods(link), dt_box_center(box), dt_length(dt_box_half(box)));
    }
    bool by_ends = !in_box->passers && dt_link_rods(link) && !dt_link_is_within_bundle(link);
    for (; lanes && go_on; lanes &= lanes - 1) {
        unsigned lane = (unsigned)dt_lowest_bit(lanes);
        dt_boxes ends;
        unsigned spots = by_ends ? detent__bundle_spots(dt_link_target(link), lane, false, &ends) : 0;
        if (!by_ends || dt_lanes_reaching(&ends, high, low) & spots) {
            go_on = detent__visit_box(mesh, &node->links[lane], in_box);
        }
    }
    return go_on;
}

/* Those with a corner in the cube fill the chunk from its start, and the passers from its end. */
typedef struct chunk_filler {
    dt_box_visit in_box;
    dt_chunk *chunk;
    uint32_t passers;
} chunk_filler;

static bool gather_triangle(dt_box_visit *in_box, uint32_t triangle, bool cornered) {
    chunk_filler *g = (chunk_filler *)in_box;
    dt_chunk *chunk = g->chunk;
    if (chunk->count + g->passers == DT_CHUNK_TRIANGLES) {
        in_box->passers = false;
        g->passers = 0;
    }
    if (cornered && chunk->count < DT_CHUNK_TRIANGLES) {
        chunk->triangles[chunk->count++].number = triangle;
        return true;
    }
    if (in_box->passers) {
        chunk->triangles[DT_CHUNK_TRIANGLES - ++g->passers].number = triangle;
    }
    return !cornered;
}

/* False if there are too many. */
static bool gather_cube(dt_chunk *chunk, dt_mesh *mesh) {
    dt_bounds cube = dt_zone_cube(&chunk->zone);
    dt_slab slab = chunk->zone.slab;
    slab.low -= (float)(2 * dt_seam_gap(mesh));
    slab.high += (float)(2 * dt_seam_gap(mesh));
    dt_f4 gap = dt_splat4((float)dt_seam_gap(mesh));
    chunk_filler g = {
        {{dt_sub4(cube.min, gap), dt_add4(cube.max, gap)}, slab, !mesh->of_slivers, gather_triangle},
        chunk,
        0};
    chunk->count = 0;
    if (!detent__visit_box(mesh, &mesh->tree.root, &g.in_box)) {
        chunk->count = 0;
        chunk->has_passers = false;
        return false;
    }
    chunk->has_passers = g.in_box.passers && g.passers <= chunk->count + 64;
    for (; chunk->has_passers && g.passers > 0; g.passers--) {
        chunk->triangles[chunk->count++].number = chunk->triangles[DT_CHUNK_TRIANGLES - g.passers].number;
    }
    return true;
}

/* Cubes of one size make a grid, so they do not overlap. */
static void set_cube(dt_zone *zone, const dt_mesh *mesh, detent_vec3 at, double side) {
    for (int axis = 0; axis < 3; axis++) {
        double start = dt_component(mesh->tree.box.min, axis);
        double own = dt_component(at, axis);
        start += side > 0 ? floor((own - start) / side) * side : 0;
        zone->min[axis] = (float)dt_min(start, own);
        zone->max[axis] = (float)dt_max(start + side, own);
    }
}

static void fill_chunk(dt_chunk *chunk, dt_mesh *mesh, detent_vec3 at, double *next_side) {
    double side = *next_side;
    set_cube(&chunk->zone, mesh, at, side);
    bool fits = gather_cube(chunk, mesh);
    while (!fits && side > LEAST_SIDE * mesh->weld) {
        side /= 2;
        set_cube(&chunk->zone, mesh, at, side);
        fits = gather_cube(chunk, mesh);
    }
    if (fits) {
        bool sparse = chunk->count < DT_CHUNK_TRIANGLES / 10 && side < 1e6 * mesh->weld;
        *next_side = sparse ? 2 * side : side;
    }
    detent__chunk_weld(chunk, mesh);
}

static dt_chunk *bring_to_front(dt_chunks *chunks, uint32_t place) {
    dt_chunk *chunk = chunks->kept[place];
    for (; place > 0; place--) {
        chunks->kept[place] = chunks->kept[place - 1];
    }
    return chunks->kept[0] = chunk;
}

static dt_chunk *find_kept(dt_chunks *chunks, const void *position) {
    for (uint32_t place = 0; place < chunks->count; place++) {
        if (dt_zone_holds(&chunks->kept[place]->zone, position)) {
            return bring_to_front(chunks, place);
        }
    }
    return NULL;
}

/* A new one while there is room and memory, and else the one that has waited longest. Null if none. */
static dt_chunk *free_chunk(dt_chunks *chunks, dt_memory *memory) {
    dt_chunk *made = chunks->count < KEPT_CHUNKS ? detent__allocate(memory, 1, sizeof *made) : NULL;
    if (made) {
        chunks->kept[chunks->count++] = made;
    }
    return chunks->count ? bring_to_front(chunks, chunks->count - 1) : NULL;
}

static dt_chunks *chunks_of(dt_lookup *lookup) {
    if (!lookup->chunks && lookup->keeps && ++lookup->questions == QUESTIONS_BEFORE_CHUNKS) {
        const dt_mesh *mesh = lookup->mesh;
        lookup->chunks = DT_NEW(mesh->tree.memory, dt_chunks, 1);
        if (lookup->chunks) {
            /* As if the mesh were an even sheet. */
            double side = 1e6 * mesh->weld * sqrt(DT_CHUNK_TRIANGLES / 4.0 / mesh->tree.soup.count);
            lookup->chunks->sides[0] = side;
            lookup->chunks->sides[1] = 4 * side;
        }
    }
    return lookup->chunks;
}

const dt_chunk *detent__chunk_at(dt_lookup *lookup, const void *position) {
    dt_chunks *chunks = chunks_of(lookup);
    dt_chunk *chunk = chunks ? find_kept(chunks, position) : NULL;
    if (chunk || !chunks) {
        return chunk;
    }
    dt_mesh *mesh = lookup->mesh;
    detent_vec3 at = dt_read_position(position);
    bool in_focus = dt_slab_holds(&lookup->focus, position);
    bool in_mesh = dt_equal(dt_box_nearest(mesh->tree.box, at), at);
    chunk = in_mesh && (in_focus || ++lookup->astray > QUESTIONS_ASTRAY)
                ? free_chunk(chunks, mesh->tree.memory)
                : NULL;
    if (chunk) {
        chunk->zone = (dt_zone){.slab = in_focus ? lookup->focus : (dt_slab){{0, 0, 0}, 0, 0}};
        fill_chunk(chunk, mesh, at, &chunks->sides[chunk->zone.slab.low < chunk->zone.slab.high]);
    }
    return chunk;
}

bool detent__chunk_vertex(dt_lookup *lookup, uint32_t vertex, dt_spot *spot) {
    const dt_chunk *chunk = detent__chunk_at(lookup, dt_soup_at(&lookup->mesh->tree.soup, vertex));
    *spot = (dt_spot){chunk, chunk ? detent__chunk_find(chunk, lookup->mesh, vertex) : DT_NO_CORNER};
    return chunk && spot->index != DT_NO_CORNER && chunk->vertices[spot->index].inside &&
           !chunk->vertices[spot->index].unsure;
}

DT_INLINE bool has_edge(const dt_chunk *chunk, uint32_t half_edge, dt_spot *spot) {
    uint32_t triangle = chunk ? chunk->by_number[dt_place_of_number(chunk, half_edge / 3)] : DT_NO_CORNER;
    *spot = (dt_spot){chunk, 4 * triangle + half_edge % 3};
    return triangle != DT_NO_CORNER && dt_twin_of(chunk, spot->index) != DT_TWIN_UNKNOWN;
}

bool detent__chunk_edge(dt_lookup *lookup, uint32_t half_edge, dt_spot *spot) {
    dt_chunks *chunks = chunks_of(lookup);
    if (!chunks) {
        return false;
    }
    if (has_edge(chunks->kept[0], half_edge, spot)) {
        return true;
    }
    const dt_soup *soup = &lookup->mesh->tree.soup;
    uint32_t ends[2];
    dt_half_edge_ends(soup, half_edge, ends);
    const void *at[2] = {dt_soup_at(soup, ends[0]), dt_soup_at(soup, ends[1])};
    /* An end that is in a chunk already goes first. */
    bool swap =
        !find_kept(chunks, at[0]) && (find_kept(chunks, at[1]) || !dt_slab_holds(&lookup->focus, at[0]));
    return has_edge(detent__chunk_at(lookup, at[swap]), half_edge, spot) ||
           has_edge(detent__chunk_at(lookup, at[!swap]), half_edge, spot);
}

void detent__lookup_release(dt_lookup *lookup) {
    dt_memory *memory = lookup->mesh->tree.memory;
    for (uint32_t i = 0; lookup->chunks && i < lookup->chunks->count; i++) {
        DT_RELEASE(memory, lookup->chunks->kept[i], 1);
    }
    DT_RELEASE(memory, lookup->chunks, 1);
    lookup->chunks = NULL;
}
