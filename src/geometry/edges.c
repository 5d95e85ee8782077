/* Welding and flat edges, one vertex or edge at a time, from what the tree has nearby. */
#include "geometry/mesh.h"

#include "base/pool.h"
#include "geometry/bundle.h"

/* An edge that takes more leaves than this, as at the hub of a huge fan, is left to the mesh's topology. */
#define LEAF_BUDGET 256u

/* Visits the live triangles whose box reaches down to `low` and up to `high`. */
typedef struct nearby {
    dt_f4 low, high;
    dt_mesh *mesh;
    void (*visit)(struct nearby *near, uint32_t number, const dt_triangle *triangle);
    uint32_t leaves_left; /* 0 ends it. */
    detent_vec3 point;
} nearby;

static void nearby_in_leaf(nearby *near, const dt_leaf *leaf) {
    const dt_soup *soup = &near->mesh->tree.soup;
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes && near->leaves_left; lanes &= lanes - 1) {
        uint32_t number = leaf->triangles[dt_lowest_bit(lanes)];
        dt_triangle triangle;
        dt_bounds bounds = dt_triangle_bounds(dt_leaf_corners(soup, leaf, dt_lowest_bit(lanes)));
        if ((dt_at_most4(bounds.min, near->low) & dt_at_most4(near->high, bounds.max) & 7) == 7 &&
            dt_mesh_live(near->mesh, number, &triangle)) {
            near->visit(near, number, &triangle);
        }
    }
    near->leaves_left -= near->leaves_left > 0;
}

static unsigned lanes_around(const dt_boxes *boxes, const nearby *near) {
    float low[4];
    float high[4];
    dt_store4(low, near->low);
    dt_store4(high, near->high);
    unsigned lanes = 0;
    for (int half = 0; half < DT_LANES; half += 4) {
        unsigned four = 15;
        for (int axis = 0; axis < 3; axis++) {
            four &= dt_at_most4(dt_load4(boxes->rows[axis] + half), dt_splat4(low[axis]));
            four &= dt_at_most4(dt_splat4(high[axis]), dt_load4(boxes->rows[3 + axis] + half));
        }
        lanes |= four << half;
    }
    return lanes;
}

static void nearby_below(nearby *near, void *const *from) {
    void *link = dt_tree_follow(&near->mesh->tree, from);
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        nearby_in_leaf(near, dt_link_target(link));
    } else if (dt_link_kind(link) == DT_LINK_CELL) {
        for (dt_scan scan = {0}; near->leaves_left && detent__cell_scan(dt_link_target(link), &scan);) {
            nearby_in_leaf(near, &scan.leaf);
        }
    } else {
        const dt_node *node = dt_link_target(link);
        unsigned lanes = lanes_around(&node->boxes, near);
        if (lanes && dt_link_rods(link)) {
            lanes &= detent__rods_near(dt_link_rods(link), near->point, 2.1 * near->mesh->weld);
        }
        for (; lanes && near->leaves_left; lanes &= lanes - 1) {
            nearby_below(near, &node->links[dt_lowest_bit(lanes)]);
        }
    }
}

/* Prepares to visit whatever may have corners welded to both vertices. */
static nearby nearby_both(dt_mesh *mesh, uint32_t a, uint32_t b) {
    dt_f4 p = dt_soup_load(&mesh->tree.soup, a);
    dt_f4 q = dt_soup_load(&mesh->tree.soup, b);
    dt_f4 reach = dt_splat4((float)(2.1 * mesh->weld));
    return (nearby){
        dt_add4(dt_min4(p, q), reach),        dt_sub4(dt_max4(p, q), reach), mesh, NULL, UINT32_MAX,
        dt_soup_position(&mesh->tree.soup, a)};
}

typedef struct weld_search {
    nearby near;
    detent_vec3 at;
    uint32_t lowest;
} weld_search;

static void lower_weld(nearby *near, uint32_t number, const dt_triangle *triangle) {
    (void)number;
    weld_search *search = (weld_search *)near;
    for (int k = 0; k < 3; k++) {
        if (triangle->vertices[k] < search->lowest &&
            dt_within(triangle->at[k], search->at, near->mesh->weld)) {
            search->lowest = triangle->vertices[k];
        }
    }
}

uint32_t detent__mesh_welded(dt_mesh *mesh, uint32_t vertex) {
    weld_search search = {nearby_both(mesh, vertex, vertex), dt_soup_position(&mesh->tree.soup, vertex),
                          vertex};
    search.near.visit = lower_weld;
    nearby_below(&search.near, &mesh->tree.root);
    return search.lowest;
}

bool detent__half_edges_flat(const dt_soup *soup, uint32_t lower, uint32_t higher) {
    static const double sine_of_limit = 0.0017453283658983088; /* 0.1 degrees */
    dt_triangle one;
    dt_triangle other;
    dt_soup_triangle(soup, lower / 3, &one);
    dt_soup_triangle(soup, higher / 3, &other);
    detent_vec3 a = one.at[lower % 3];
    detent_vec3 b = one.at[(lower + 1) % 3];
    detent_vec3 along = dt_sub(other.at[(higher + 1) % 3], other.at[higher % 3]);
    detent_vec3 normal = dt_normalize(dt_triangle_cross(one.at));
    detent_vec3 onward = dt_normalize(dt_triangle_cross(other.at));
    /* Wound alike, neighbours run through their edge in opposite directions. */
    double agreement = dt_dot(normal, onward) * -dt_dot(along, dt_sub(b, a));
    return agreement > 0 && dt_length(dt_cross(normal, onward)) <= sine_of_limit;
}

typedef struct edge_search {
    nearby near;
    uint32_t ends[2];
    uint32_t sharers[2];
    uint32_t count;
} edge_search;

static bool may_be_welded(const dt_mesh *mesh, detent_vec3 p, uint32_t vertex) {
    return dt_within(p, dt_soup_position(&mesh->tree.soup, vertex), 2.05 * mesh->weld);
}

static bool are_welded(dt_mesh *mesh, uint32_t a, uint32_t b) {
    const dt_soup *soup = &mesh->tree.soup;
    return dt_equal(dt_soup_position(soup, a), dt_soup_position(soup, b)) ||
           detent__mesh_welded(mesh, a) == detent__mesh_welded(mesh, b);
}

static bool joins_ends(edge_search *search, const dt_triangle *triangle, unsigned from, unsigned to) {
    dt_mesh *mesh = search->near.mesh;
    return may_be_welded(mesh, triangle->at[from], search->ends[0]) &&
           may_be_welded(mesh, triangle->at[to], search->ends[1]) &&
           are_welded(mesh, triangle->vertices[from], search->ends[0]) &&
           are_welded(mesh, triangle->vertices[to], search->ends[1]);
}

static void count_sharer(nearby *near, uint32_t number, const dt_triangle *triangle) {
    edge_search *search = (edge_search *)near;
    for (unsigned k = 0; k < 3 && !dt_soup_traits(&near->mesh->tree.soup, number); k++) {
        if (joins_ends(search, triangle, k, (k + 1) % 3) || joins_ends(search, triangle, (k + 1) % 3, k)) {
            search->sharers[search->count++ % 2] = 3 * number + k;
        }
    }
    near->leaves_left = search->count > 2 ? 0 : near->leaves_left;
}

/* False if the budget ran out. */
static bool judge_edge(dt_mesh *mesh, uint32_t a, uint32_t b, uint32_t budget, bool *flat) {
    edge_search search = {nearby_both(mesh, a, b), {a, b}, {0, 0}, 0};
    search.near.visit = count_sharer;
    search.near.leaves_left = budget;
    nearby_below(&search.near, &mesh->tree.root);
    const uint32_t *sharers = search.sharers;
    bool swap = sharers[0] > sharers[1];
    *flat = search.count == 2 && detent__half_edges_flat(&mesh->tree.soup, sharers[swap], sharers[!swap]);
    return search.count > 2 || search.near.leaves_left > 0;
}

bool detent__mesh_has_edge(dt_mesh *mesh, uint32_t number, unsigned k, bool flat_edges) {
    dt_triangle triangle;
    unsigned next = (k + 1) % 3;
    unsigned traits = dt_soup_traits(&mesh->tree.soup, number);
    if (!dt_mesh_live(mesh, number, &triangle) || dt_within(triangle.at[k], triangle.at[next], mesh->weld)) {
        return false;
    }
    if (traits || flat_edges) {
        return !traits || (traits >> k & 1);
    }
    bool flat = false;
    const dt_topology *topology = dt_load_pointer(&mesh->topology);
    if (!topology && !judge_edge(mesh, triangle.vertices[k], triangle.vertices[next], LEAF_BUDGET, &flat)) {
        topology = detent__mesh_topology(mesh);
        if (!topology) {
            judge_edge(mesh, triangle.vertices[k], triangle.vertices[next], UINT32_MAX, &flat);
        }
    }
    return topology ? topology->across[3 * number + k] >= DT_ACROSS_EDGE : !flat;
}

bool detent__leaf_has_edge(dt_mesh *mesh, dt_leaf *leaf, unsigned place) {
    uint32_t bit = 1u << place;
    if (dt_load_word(&leaf->sharp) & bit) {
        return true;
    }
    bool real = detent__mesh_has_edge(mesh, leaf->triangles[place % DT_LANES], place / DT_LANES, false);
    dt_or_word(real ? &leaf->sharp : &leaf->flat, bit);
    return real;
}

bool detent__leaf_is_flat(dt_mesh *mesh, dt_leaf *leaf) {
    const uint32_t all = (1u << 3 * DT_LANES) - 1;
    if (dt_load_word(&leaf->sharp) & all) {
        return false;
    }
    uint32_t unknown = all & ~dt_load_word(&leaf->flat);
    while (unknown && !detent__leaf_has_edge(mesh, leaf, (unsigned)dt_lowest_bit(unknown))) {
        unknown &= unknown - 1;
    }
    return !unknown;
}
