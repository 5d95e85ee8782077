/* The chunks that a look-up keeps: which cubes they are of, and how their triangles are gathered. */
#include "geometry/bundle.h"
#include "topology/chunk.h"

#define KEPT_CHUNKS 256u
/* A question that the tree must answer earns this share of its worth, so that chunks are tried again. */
#define SHARE_FROM_TREE 0.05
#define MOST_SAVINGS 16384.0
#define COST_OF_GATHERING 64.0
/* A short look-up makes none. */
#define QUESTIONS_BEFORE_CHUNKS 32u
/* Of a cube, in welding distances. */
#define LEAST_SIDE 16.0

typedef struct dt_chunks {
    /* The one that was last used comes first. It is empty if its cube has too many triangles, as at the hub
     * of a large fan. */
    dt_chunk *kept[KEPT_CHUNKS];
    uint32_t count;
    double side; /* Of the next cube. It follows how dense the triangles have been. */
} dt_chunks;

DT_INLINE bool visit_if_in_box(dt_box_visit *in_box, uint32_t triangle, dt_corners corners) {
    if (!dt_bounds_meet(dt_corner_bounds(corners), in_box->bounds)) {
        return true;
    }
    bool cornered = false;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        cornered |= dt_bounds_hold(in_box->bounds, dt_load3(corners.at[k]));
    }
    return !cornered || in_box->visit(in_box, triangle);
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

bool detent__visit_box(dt_lookup *lookup, void *const *from, dt_box_visit *in_box) {
    const dt_tree *tree = &lookup->mesh->tree;
    void *link = dt_follow_to_cluster(lookup, from);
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
    unsigned lanes = dt_lanes_reaching(&node->boxes, high, low);
    if (lanes && dt_link_rods(link)) {
        detent_box box = dt_bounds_box(in_box->bounds);
        lanes &= detent__rods_near(dt_link_rods(link), dt_box_center(box), dt_length(dt_box_half(box)));
    }
    bool by_ends = dt_link_rods(link) && !dt_link_is_within_bundle(link);
    for (; lanes && go_on; lanes &= lanes - 1) {
        unsigned lane = (unsigned)dt_lowest_bit(lanes);
        dt_boxes ends;
        unsigned spots = by_ends ? detent__bundle_spots(dt_link_target(link), lane, false, &ends) : 0;
        if (!by_ends || dt_lanes_reaching(&ends, high, low) & spots) {
            go_on = detent__visit_box(lookup, &node->links[lane], in_box);
        }
    }
    return go_on;
}

typedef struct chunk_filler {
    dt_box_visit in_box;
    dt_chunk *chunk;
} chunk_filler;

static bool gather_triangle(dt_box_visit *in_box, uint32_t triangle) {
    dt_chunk *chunk = ((chunk_filler *)in_box)->chunk;
    if (chunk->count == DT_CHUNK_TRIANGLES) {
        chunk->count = 0;
        return false;
    }
    chunk->triangles[chunk->count++].number = triangle;
    return true;
}

/* False, leaving it empty, if there are too many. */
static bool gather_cube(dt_chunk *chunk, dt_lookup *lookup, dt_bounds cube) {
    chunk_filler filler = {{dt_with_seam_gap(lookup->mesh, cube), gather_triangle}, chunk};
    chunk->count = 0;
    return detent__visit_box(lookup, &lookup->mesh->tree.root, &filler.in_box);
}

/* Cubes of one size make a grid, so they do not overlap. */
static dt_bounds cube_around(const dt_mesh *mesh, dt_f4 point, double side) {
    detent_vec3 at = dt_bounds_box((dt_bounds){point, point}).min;
    float low[4] = {0};
    float high[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        double start = dt_component(mesh->tree.box.min, axis);
        start += side > 0 ? floor((dt_component(at, axis) - start) / side) * side : 0;
        low[axis] = (float)start;
        high[axis] = (float)(start + side);
    }
    return dt_bounds_union((dt_bounds){dt_load4(low), dt_load4(high)}, (dt_bounds){point, point});
}

static void fill_chunk(dt_lookup *lookup, dt_chunk *chunk, dt_f4 point) {
    dt_chunks *chunks = lookup->chunks;
    dt_mesh *mesh = lookup->mesh;
    double side = chunks->side;
    dt_bounds cube = cube_around(mesh, point, side);
    bool fits = gather_cube(chunk, lookup, cube);
    while (!fits && side > LEAST_SIDE * mesh->weld) {
        side /= 2;
        cube = cube_around(mesh, point, side);
        fits = gather_cube(chunk, lookup, cube);
    }
    if (fits) {
        bool sparse = chunk->count < DT_CHUNK_TRIANGLES / 8 && side < 1e6 * mesh->weld;
        chunks->side = sparse ? 2 * side : side;
    }
    lookup->savings = dt_min(lookup->savings, MOST_SAVINGS) - chunk->count - COST_OF_GATHERING;
    lookup->budget -= DT_COST_OF_WELD * (chunk->count + COST_OF_GATHERING);
    dt_store4(chunk->min, cube.min);
    dt_store4(chunk->max, cube.max);
    detent__chunk_weld(chunk, mesh);
}

static dt_chunk *bring_to_front(dt_chunks *chunks, uint32_t place) {
    dt_chunk *chunk = chunks->kept[place];
    for (; place > 0; place--) {
        chunks->kept[place] = chunks->kept[place - 1];
    }
    return chunks->kept[0] = chunk;
}

static dt_chunk *find_kept(dt_chunks *chunks, dt_f4 point) {
    for (uint32_t place = 0; place < chunks->count; place++) {
        if (dt_bounds_hold(dt_chunk_cube(chunks->kept[place]), point)) {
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
            lookup->chunks->side = 1e6 * mesh->weld * sqrt(DT_CHUNK_TRIANGLES / 4.0 / mesh->tree.soup.count);
        }
    }
    return lookup->chunks;
}

/* The chunk whose cube holds a point, for a question of some worth. Null if there is none, and making one
 * would not pay. */
static const dt_chunk *chunk_at(dt_lookup *lookup, dt_f4 point, double worth) {
    dt_chunks *chunks = chunks_of(lookup);
    if (!chunks) {
        return NULL;
    }
    dt_chunk *chunk = find_kept(chunks, point);
    lookup->savings += chunk ? worth : SHARE_FROM_TREE * worth;
    if (chunk || lookup->savings < 0) {
        return chunk;
    }
    dt_mesh *mesh = lookup->mesh;
    detent_vec3 at = dt_bounds_box((dt_bounds){point, point}).min;
    chunk = dt_equal(dt_box_nearest(mesh->tree.box, at), at) ? free_chunk(chunks, mesh->tree.memory) : NULL;
    if (chunk) {
        fill_chunk(lookup, chunk, point);
    }
    return chunk;
}

bool detent__chunk_vertex(dt_lookup *lookup, uint32_t vertex, dt_spot *spot) {
    dt_f4 point = dt_soup_load(&lookup->mesh->tree.soup, vertex);
    const dt_chunk *chunk = dt_in_vicinity(lookup, vertex) ? NULL : chunk_at(lookup, point, DT_VERTEX_WORTH);
    *spot = (dt_spot){chunk, chunk ? detent__chunk_find(chunk, lookup->mesh, vertex) : DT_NO_CORNER};
    return chunk && spot->index != DT_NO_CORNER && chunk->vertices[spot->index].inside &&
           !chunk->vertices[spot->index].unsure;
}

DT_INLINE bool has_edge(const dt_chunk *chunk, uint32_t half_edge, dt_spot *spot) {
    uint32_t triangle = chunk->by_number[dt_place_of_number(chunk, half_edge / 3)];
    *spot = (dt_spot){chunk, 4 * triangle + half_edge % 3};
    return triangle != DT_NO_CORNER && dt_twin_of(chunk, spot->index) != DT_TWIN_UNKNOWN;
}

bool detent__chunk_edge(dt_lookup *lookup, uint32_t half_edge, dt_spot *spot) {
    dt_chunks *chunks = chunks_of(lookup);
    if (!chunks) {
        return false;
    }
    if (chunks->count > 0 && has_edge(chunks->kept[0], half_edge, spot)) {
        lookup->savings += DT_EDGE_WORTH;
        return true;
    }
    const dt_soup *soup = &lookup->mesh->tree.soup;
    uint32_t ends[2];
    dt_half_edge_ends(soup, half_edge, ends);
    const dt_f4 at[2] = {dt_soup_load(soup, ends[0]), dt_soup_load(soup, ends[1])};
    /* An end that is in a chunk already goes first. */
    bool swap = !find_kept(chunks, at[0]) && find_kept(chunks, at[1]);
    for (int end = 0; end < 2; end++) {
        const dt_chunk *chunk = chunk_at(lookup, at[end ^ swap], end ? 0 : DT_EDGE_WORTH);
        if (chunk && has_edge(chunk, half_edge, spot)) {
            return true;
        }
    }
    return false;
}

void detent__lookup_release(dt_lookup *lookup) {
    dt_memory *memory = lookup->mesh->tree.memory;
    for (uint32_t i = 0; lookup->chunks && i < lookup->chunks->count; i++) {
        DT_RELEASE(memory, lookup->chunks->kept[i], 1);
    }
    DT_RELEASE(memory, lookup->chunks, 1);
    lookup->chunks = NULL;
}
