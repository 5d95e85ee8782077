/* Which edges of triangles are edges of the mesh, one at a time. */
#include "topology/chunk.h"

/* So many triangles before and after one in the host's order are tried before the tree is asked. */
#define LIKELY_NEIGHBORS 2u
/* A look-up looks around whole triangles while most of the last edges, about so many, had no sharer. */
#define MOST_LOOSENESS 16

/* How far the rounding of its corners to floats may have tilted a triangle about its first edge, in radians.
 */
static double tilt_by_rounding(const detent_vec3 at[3], detent_vec3 cross) {
    detent_vec3 along = dt_sub(at[1], at[0]);
    double foot = dt_dot(dt_sub(at[2], at[0]), along) / dt_dot(along, along);
    /* The apex and its foot on the edge have each moved along the normal, and the lever is the height. */
    detent_vec3 moves =
        dt_add_scaled(dt_add_scaled(dt_abs(at[2]), dt_abs(at[0]), fabs(1 - foot)), dt_abs(at[1]), fabs(foot));
    return 0x1p-24 * dt_dot(moves, dt_abs(cross)) * dt_length(along) / dt_dot(cross, cross);
}

/* The square of a bound on that, times the square of `cross`. It spares most edges the divisions. */
DT_INLINE double most_tilt(const detent_vec3 at[3], double magnitude) {
    detent_vec3 second = dt_sub(at[2], at[0]);
    detent_vec3 third = dt_sub(at[2], at[1]);
    return 0x1p-48 * 24 * magnitude * magnitude * (dt_dot(second, second) + dt_dot(third, third));
}

/* The corners of a half-edge's triangle, from its start. */
DT_INLINE void read_from_edge(const dt_soup *soup, uint32_t half_edge, detent_vec3 at[3]) {
    uint32_t corners[5];
    dt_soup_corners(soup, half_edge / 3, corners);
    corners[3] = corners[0];
    corners[4] = corners[1];
    DT_UNROLL for (uint32_t k = 0; k < 3; k++) {
        at[k] = dt_soup_position(soup, corners[half_edge % 3 + k]);
    }
}

bool detent__half_edges_flat(const dt_mesh *mesh, uint32_t one, uint32_t other) {
    detent_vec3 first[3];
    detent_vec3 second[3];
    read_from_edge(&mesh->tree.soup, one, first);
    read_from_edge(&mesh->tree.soup, other, second);
    detent_vec3 normal = dt_triangle_cross(first);
    detent_vec3 onward = dt_triangle_cross(second);
    detent_vec3 turn = dt_cross(normal, onward);
    /* The squared sine of the angle between them is `bend` over `areas`. */
    double bend = dt_dot(turn, turn);
    double areas = dt_dot(normal, normal) * dt_dot(onward, onward);
    /* Wound alike, neighbours run through their edge in opposite directions. */
    double against = -dt_dot(dt_sub(first[1], first[0]), dt_sub(second[1], second[0]));
    if (!(bend <= DT_MOST_ROUNDING_SINE * DT_MOST_ROUNDING_SINE * areas &&
          dt_dot(normal, onward) * against > 0)) {
        return false;
    }
    if (bend <= DT_FLAT_SINE * DT_FLAT_SINE * areas) {
        return true;
    }
    if (bend > 2 * (most_tilt(first, mesh->tree.magnitude) * dt_dot(onward, onward) +
                    most_tilt(second, mesh->tree.magnitude) * dt_dot(normal, normal))) {
        return false;
    }
    double tilt = tilt_by_rounding(first, normal) + tilt_by_rounding(second, onward);
    return bend <= tilt * tilt * areas;
}

typedef struct edge_search {
    dt_nearby near;
    uint32_t half_edge;
    uint32_t ends[2];
    uint32_t across;
} edge_search;

/* A sharer that bends away makes an edge whatever else there is, and so does a second sharer. */
static bool note_sharer(dt_nearby *near, uint32_t number, dt_corners corners) {
    edge_search *search = (edge_search *)near;
    const dt_mesh *mesh = near->lookup->mesh;
    if (number == search->half_edge / 3) {
        return true;
    }
    unsigned edges = dt_edges_between(near->lookup, number, corners, search->ends);
    if (!edges || dt_soup_traits(&mesh->tree.soup, number) || !dt_sharer_is_live(near->lookup, number)) {
        return true;
    }
    uint32_t other = 3 * number + (uint32_t)dt_lowest_bit(edges);
    if (other != search->across) {
        bool flat =
            search->across == DT_ACROSS_NOTHING && detent__half_edges_flat(mesh, search->half_edge, other);
        search->across = flat ? other : DT_ACROSS_EDGE;
    }
    return search->across != DT_ACROSS_EDGE;
}

/* False if that settles it. */
static bool try_likely_sharers(edge_search *search) {
    const dt_soup *soup = &search->near.lookup->mesh->tree.soup;
    uint32_t own = search->half_edge / 3;
    for (uint32_t i = 0; i < 2 * LIKELY_NEIGHBORS && search->across == DT_ACROSS_NOTHING; i++) {
        uint32_t number = i % 2 ? own - 1 - i / 2 : own + 1 + i / 2;
        if (number < soup->count) {
            note_sharer(&search->near, number, dt_soup_locate(soup, number));
        }
    }
    return search->across != DT_ACROSS_EDGE;
}

/* Whether a half-edge is a side of a live triangle of the host's own, or of a polygon's outline, or a line.
 */
static bool may_be_edge(const dt_mesh *mesh, uint32_t number, unsigned k, dt_triangle *triangle) {
    unsigned traits = dt_soup_traits(&mesh->tree.soup, number);
    return (!traits || traits >> k & 1) && dt_mesh_live(mesh, number, triangle) &&
           !dt_within(triangle->at[k], triangle->at[(k + 1) % 3], mesh->weld);
}

/* With `around`, the look-up's vicinity is that of the half-edge's triangle. */
static uint32_t find_across(dt_lookup *lookup, uint32_t half_edge, bool around) {
    dt_spot spot;
    if (lookup->keeps && !around && !dt_soup_traits(&lookup->mesh->tree.soup, half_edge / 3) &&
        detent__chunk_edge(lookup, half_edge, &spot)) {
        unsigned twin = dt_twin_of(spot.chunk, spot.index);
        if (twin & DT_TWIN_FLAT) {
            return dt_half_edge_of(spot.chunk, twin & DT_TWIN_CORNER);
        }
        return twin == DT_TWIN_NOTHING ? DT_ACROSS_NOTHING : DT_ACROSS_EDGE;
    }
    dt_triangle triangle;
    unsigned k = half_edge % 3;
    if (!may_be_edge(lookup->mesh, half_edge / 3, k, &triangle)) {
        return DT_ACROSS_NO_EDGE;
    }
    if (dt_soup_traits(&lookup->mesh->tree.soup, half_edge / 3)) {
        return DT_ACROSS_EDGE;
    }
    edge_search search = {{lookup, note_sharer},
                          half_edge,
                          {triangle.vertices[k], triangle.vertices[(k + 1) % 3]},
                          DT_ACROSS_NOTHING};
    if (around || try_likely_sharers(&search)) {
        detent__visit_sharing(&search.near, search.ends[0], search.ends[1]);
    }
    return search.across;
}

uint32_t detent__across(dt_lookup *lookup, uint32_t half_edge) {
    bool around = lookup->looseness > 0 && detent__look_around(lookup, half_edge / 3);
    if (lookup->looseness > 0 && !around) {
        lookup->looseness = -MOST_LOOSENESS;
    }
    uint32_t across = find_across(lookup, half_edge, around);
    int looseness = lookup->looseness + (across == DT_ACROSS_NOTHING ? 1 : -1);
    if (lookup->keeps && looseness >= -MOST_LOOSENESS && looseness <= MOST_LOOSENESS) {
        lookup->looseness = looseness;
    }
    return across;
}

dt_edge_extent detent__edge_extent(dt_lookup *lookup, uint32_t half_edge) {
    uint32_t across = detent__across(lookup, half_edge);
    if (across == DT_ACROSS_NOTHING) {
        return detent__unshared_extent(lookup, half_edge);
    }
    return across == DT_ACROSS_EDGE ? DT_EDGE_WHOLE : DT_EDGE_NONE;
}

dt_edge_extent detent__mesh_edge(dt_mesh *mesh, uint32_t number, unsigned k, bool flat_edges) {
    dt_triangle triangle;
    if (flat_edges) {
        return may_be_edge(mesh, number, k, &triangle) ? DT_EDGE_WHOLE : DT_EDGE_NONE;
    }
    return detent__edge_extent(&(dt_lookup){.mesh = mesh}, 3 * number + k);
}

dt_edge_extent detent__leaf_edge(dt_mesh *mesh, dt_leaf *leaf, unsigned place) {
    uint32_t bit = 1u << place;
    if (dt_load_word(&leaf->sharp) & bit) {
        return DT_EDGE_WHOLE;
    }
    dt_edge_extent extent =
        detent__mesh_edge(mesh, leaf->triangles[place % DT_LANES], place / DT_LANES, false);
    if (extent != DT_EDGE_PART) {
        dt_or_word(extent == DT_EDGE_WHOLE ? &leaf->sharp : &leaf->flat, bit);
    }
    return extent;
}

bool detent__leaf_is_flat(dt_mesh *mesh, dt_leaf *leaf) {
    const uint32_t all = (1u << 3 * DT_LANES) - 1;
    if (dt_load_word(&leaf->sharp) & all) {
        return false;
    }
    uint32_t unknown = all & ~dt_load_word(&leaf->flat);
    while (unknown && detent__leaf_edge(mesh, leaf, (unsigned)dt_lowest_bit(unknown)) == DT_EDGE_NONE) {
        unknown &= unknown - 1;
    }
    return !unknown;
}
