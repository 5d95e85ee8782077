/* Finds the triangles near a vertex or an edge, and which of their corners are welded to it. */
#include "geometry/kernels.h"
#include "topology/chunk.h"

typedef struct leaf_filter {
    dt_f4 low, high; /* A triangle's box must reach down to the one and up to the other. */
    dt_nearby *near;
} leaf_filter;

static bool filter_leaf(void *user, const dt_leaf *leaf) {
    leaf_filter *filter = user;
    const dt_soup *soup = &filter->near->lookup->mesh->tree.soup;
    filter->near->lookup->budget -= DT_COST_OF_LEAF;
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        int lane = dt_lowest_bit(lanes);
        dt_corners corners = dt_leaf_corners(soup, leaf, lane);
        if (dt_bounds_meet(dt_corner_bounds(corners), (dt_bounds){filter->high, filter->low}) &&
            !filter->near->visit(filter->near, leaf->triangles[lane], corners)) {
            return false;
        }
    }
    return true;
}

typedef struct segment_beam {
    dt_beam beam;
    dt_nearby *near;
} segment_beam;

static bool visit_on_beam(dt_beam *beam, uint32_t item) {
    dt_nearby *near = ((segment_beam *)beam)->near;
    near->lookup->budget -= DT_COST_OF_STEP;
    return near->visit(near, item, beam->corners);
}

/* The kernels pass on whatever a ray comes within its slack of, even if that lies in line with it. */
void detent__visit_along(dt_nearby *near, detent_vec3 a, detent_vec3 b, double reach) {
    dt_tree *tree = &near->lookup->mesh->tree;
    segment_beam along;
    dt_beam_along(&along.beam, a, b, tree->magnitude, reach);
    along.beam.visit = visit_on_beam;
    along.near = near;
    near->lookup->budget -= DT_COST_OF_SEARCH;
    detent__kernels()->trace(tree, &tree->root, &along.beam);
}

/* Corners that are welded to the same vertex are no farther apart than this. */
static dt_f4 weld_reach(const dt_mesh *mesh) {
    return dt_splat4((float)(2.1 * mesh->weld));
}

/* Takes a copy of a list, since a visit may ask for other chunks or look around elsewhere. */
static void visit_listed(dt_nearby *near, const uint32_t *numbers, uint32_t count) {
    const dt_soup *soup = &near->lookup->mesh->tree.soup;
    for (uint32_t i = 0; i < count && near->visit(near, numbers[i], dt_soup_locate(soup, numbers[i]));) {
        i++;
    }
}

void detent__visit_vicinity(dt_nearby *near) {
    uint32_t numbers[DT_VICINITY];
    memcpy(numbers, near->lookup->vicinity.triangles, sizeof numbers);
    visit_listed(near, numbers, near->lookup->vicinity.count);
}

/* The triangles of a vertex, if a chunk has them. */
static bool visit_in_chunk(dt_nearby *near, uint32_t vertex) {
    dt_spot spot;
    if (!near->lookup->chunks || !detent__chunk_vertex(near->lookup, vertex, &spot)) {
        return false;
    }
    uint32_t numbers[DT_CHUNK_TRIANGLES];
    uint32_t count = 0;
    for (uint32_t c = spot.chunk->vertices[spot.index].first; c != DT_NO_CORNER;
         c = dt_next_around(spot.chunk, c)) {
        uint32_t number = spot.chunk->triangles[c / 4].number;
        if (count == 0 || numbers[count - 1] != number) {
            numbers[count++] = number;
        }
    }
    visit_listed(near, numbers, count);
    return true;
}

void detent__visit_sharing(dt_nearby *near, uint32_t a, uint32_t b) {
    dt_mesh *mesh = near->lookup->mesh;
    if (dt_in_vicinity(near->lookup, a)) {
        detent__visit_vicinity(near);
        return;
    }
    if (a == b && visit_in_chunk(near, a)) {
        return;
    }
    dt_f4 p = dt_soup_load(&mesh->tree.soup, a);
    dt_f4 q = dt_soup_load(&mesh->tree.soup, b);
    leaf_filter filter = {dt_add4(dt_min4(p, q), weld_reach(mesh)), dt_sub4(dt_max4(p, q), weld_reach(mesh)),
                          near};
    near->lookup->budget -= DT_COST_OF_SEARCH;
    detent__tree_leaves_at(&mesh->tree, dt_soup_position(&mesh->tree.soup, a),
                           dt_soup_position(&mesh->tree.soup, b), 2.1 * mesh->weld, filter_leaf, &filter);
}

typedef struct weld_search {
    dt_nearby near;
    detent_vec3 at;
    uint32_t lowest;
    bool scattered, unsure; /* Other corners are within DT_SURE_WELDS, or beyond but near. */
} weld_search;

static bool lower_weld(dt_nearby *near, uint32_t number, dt_corners corners) {
    weld_search *search = (weld_search *)near;
    const dt_mesh *mesh = near->lookup->mesh;
    uint32_t vertices[3];
    dt_soup_corners(&mesh->tree.soup, number, vertices);
    for (int k = 0; k < 3; k++) {
        dt_triangle triangle;
        detent_vec3 at = dt_read_position(corners.at[k]);
        bool sure = dt_within(at, search->at, DT_SURE_WELDS * mesh->weld);
        search->scattered |= sure && !dt_equal(at, search->at);
        search->unsure |= !sure && dt_within(at, search->at, DT_UNSURE_WELDS * mesh->weld);
        if (vertices[k] < search->lowest && dt_within(at, search->at, mesh->weld) &&
            dt_mesh_live(mesh, number, &triangle)) {
            search->lowest = vertices[k];
        }
    }
    return true;
}

uint32_t detent__welded(dt_lookup *lookup, uint32_t vertex) {
    if (dt_in_knot(lookup, vertex)) {
        return lookup->knot.lowest;
    }
    weld_search search = {
        {lookup, lower_weld}, dt_soup_position(&lookup->mesh->tree.soup, vertex), vertex, false, false};
    detent__visit_sharing(&search.near, vertex, vertex);
    if (search.scattered && !search.unsure) {
        lookup->knot.known = true;
        lookup->knot.at = vertex;
        lookup->knot.lowest = search.lowest;
    }
    return search.lowest;
}

bool detent__same_in_tree(dt_lookup *lookup, uint32_t a, uint32_t b) {
    dt_f4 p = dt_soup_load(&lookup->mesh->tree.soup, a);
    dt_f4 q = dt_soup_load(&lookup->mesh->tree.soup, b);
    return dt_at_most4(dt_abs4(dt_sub4(p, q)), weld_reach(lookup->mesh)) == 15 &&
           (dt_equal4(p, q) == 15 || detent__welded(lookup, a) == detent__welded(lookup, b));
}

unsigned detent__corners_in_tree(dt_lookup *lookup, uint32_t triangle, dt_corners corners, uint32_t vertex) {
    const dt_soup *soup = &lookup->mesh->tree.soup;
    dt_f4 p = dt_soup_load(soup, vertex);
    dt_f4 reach = weld_reach(lookup->mesh);
    unsigned same = 0;
    unsigned close = 0;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        dt_f4 q = dt_load3(corners.at[k]);
        same |= (unsigned)(dt_equal4(p, q) == 15) << k;
        close |= (unsigned)(dt_at_most4(dt_abs4(dt_sub4(p, q)), reach) == 15) << k;
    }
    /* Only a corner that is close but not in the very same place needs its weld worked out. */
    for (close &= ~same; close; close &= close - 1) {
        uint32_t vertices[3];
        int k = dt_lowest_bit(close);
        dt_soup_corners(soup, triangle, vertices);
        same |= (unsigned)detent__same_in_tree(lookup, vertices[k], vertex) << k;
    }
    return same;
}
