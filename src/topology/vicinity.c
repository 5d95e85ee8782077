/* Finds all that two consecutive triangles could have as neighbours, in one search of the tree. */
#include "topology/topology.h"

typedef struct vicinity_search {
    const dt_soup *soup;
    dt_lookup *lookup;
    dt_bounds bounds;
    dt_f4 gap;
    detent_vec3 normals[2];
} vicinity_search;

/* Whether a triangle has a corner beside one of the two's, or lies so like one that they may be flat. */
static bool may_be_neighbor(const vicinity_search *search, dt_corners corners) {
    detent_vec3 at[3];
    bool may = false;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        at[k] = dt_read_position(corners.at[k]);
        may |= dt_vicinity_has(&search->lookup->vicinity, corners.at[k], search->gap);
    }
    detent_vec3 normal = dt_triangle_cross(at);
    for (int i = 0; i < 2; i++) {
        double agreement = dt_dot(normal, search->normals[i]);
        may |= agreement * agreement >= (1 - 1.01 * DT_MOST_ROUNDING_SINE * DT_MOST_ROUNDING_SINE) *
                                            dt_dot(normal, normal) *
                                            dt_dot(search->normals[i], search->normals[i]);
    }
    return may;
}

static bool gather_neighbors(void *user, const dt_leaf *leaf) {
    const vicinity_search *search = user;
    dt_vicinity *vicinity = &search->lookup->vicinity;
    search->lookup->budget -= DT_COST_OF_LEAF;
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        dt_corners corners = dt_leaf_corners(search->soup, leaf, dt_lowest_bit(lanes));
        if (dt_bounds_meet(dt_corner_bounds(corners), search->bounds) && may_be_neighbor(search, corners)) {
            if (vicinity->count == DT_VICINITY) {
                vicinity->count = 0;
                return false;
            }
            vicinity->triangles[vicinity->count++] = leaf->triangles[dt_lowest_bit(lanes)];
        }
    }
    return true;
}

bool detent__look_around(dt_lookup *lookup, uint32_t triangle) {
    dt_tree *tree = &lookup->mesh->tree;
    dt_vicinity *vicinity = &lookup->vicinity;
    if (dt_vicinity_is_of(vicinity, triangle)) {
        return true;
    }
    /* The other half of a quad is mostly the next, or the one before. */
    dt_bounds bounds = dt_triangle_bounds(dt_soup_locate(&tree->soup, triangle));
    uint32_t other = (triangle ^ 1) % tree->soup.count;
    dt_bounds beside = dt_triangle_bounds(dt_soup_locate(&tree->soup, other));
    other = dt_bounds_meet(bounds, beside) ? other : triangle;
    bounds = other != triangle ? dt_bounds_union(bounds, beside) : bounds;
    dt_f4 gap = dt_splat4((float)dt_seam_gap(lookup->mesh));
    vicinity_search search = {&tree->soup, lookup, dt_with_seam_gap(lookup->mesh, bounds), gap, {{0, 0, 0}}};
    vicinity->count = 0;
    for (int i = 0; i < 2; i++) {
        dt_triangle own;
        dt_soup_triangle(&tree->soup, vicinity->of[i] = i ? other : triangle, &own);
        search.normals[i] = dt_triangle_cross(own.at);
        for (int k = 0; k < 4; k++) {
            for (int axis = 0; axis < 3; axis++) {
                vicinity->corners[i][axis][k] = (float)dt_component(own.at[k % 3], axis);
            }
        }
    }
    lookup->budget -= DT_COST_OF_SEARCH;
    return detent__tree_leaves_in(tree, search.bounds, gather_neighbors, &search) && vicinity->count > 0;
}
