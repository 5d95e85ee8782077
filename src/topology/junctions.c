/* T-junctions: triangles of one plane that lie side by side along an edge without sharing its ends. */
#include "geometry/nearest.h"
#include "topology/topology.h"

typedef struct junction_search {
    dt_nearby near;
    dt_junctions *junctions;
    uint32_t half_edge;
    detent_vec3 ends[2];
} junction_search;

/* A vertex that was put on an edge is no farther from it than this. It is the same all over a mesh. */
static double junction_gap(const dt_mesh *mesh) {
    return mesh->weld / 2 + 0x1p-22 * mesh->tree.magnitude;
}

/* Whether a segment runs along a longer one, for more than the gap. */
static bool runs_along(const detent_vec3 longer[2], const detent_vec3 shorter[2], double gap) {
    double from = dt_foot_on_line(longer[0], longer[1], shorter[0]);
    double to = dt_foot_on_line(longer[0], longer[1], shorter[1]);
    const double common[2] = {dt_clamp(from, 0, 1), dt_clamp(to, 0, 1)};
    detent_vec3 along = dt_sub(longer[1], longer[0]);
    if (!((common[1] - common[0]) * (common[1] - common[0]) * dt_dot(along, along) > 4 * gap * gap)) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        detent_vec3 point = dt_lerp(shorter[0], shorter[1], (common[end] - from) / (to - from));
        if (!dt_within(point, dt_lerp(longer[0], longer[1], common[end]), gap)) {
            return false;
        }
    }
    return true;
}

/* The answer is the same from either half-edge, so a face is the same from any of its triangles. */
static bool is_junction(const junction_search *search, uint32_t other, const detent_vec3 ends[2]) {
    dt_lookup *lookup = search->near.lookup;
    detent_vec3 own = dt_sub(search->ends[1], search->ends[0]);
    detent_vec3 theirs = dt_sub(ends[1], ends[0]);
    double own_square = dt_dot(own, own);
    double their_square = dt_dot(theirs, theirs);
    double agreement = dt_dot(own, theirs);
    if (!(agreement * agreement > 0.99 * (own_square * their_square))) {
        return false;
    }
    bool longer = own_square > their_square || (own_square == their_square && search->half_edge < other);
    return runs_along(longer ? search->ends : ends, longer ? ends : search->ends,
                      junction_gap(lookup->mesh)) &&
           detent__half_edges_flat(lookup->mesh, search->half_edge, other) &&
           detent__across(lookup, other) == DT_ACROSS_NOTHING;
}

static bool note_junctions(dt_nearby *near, uint32_t number, dt_corners corners) {
    junction_search *search = (junction_search *)near;
    const detent_vec3 *own = search->ends;
    for (uint32_t k = 0; k < 3 && number != search->half_edge / 3; k++) {
        const detent_vec3 ends[2] = {dt_read_position(corners.at[k]),
                                     dt_read_position(corners.at[(k + 1) % 3])};
        if (is_junction(search, 3 * number + k, ends)) {
            double a = dt_clamp(dt_foot_on_line(own[0], own[1], ends[0]), 0, 1);
            double b = dt_clamp(dt_foot_on_line(own[0], own[1], ends[1]), 0, 1);
            search->junctions->visit(search->junctions, 3 * number + k, dt_min(a, b), dt_max(a, b));
        }
    }
    return true;
}

void detent__visit_junctions(dt_lookup *lookup, uint32_t half_edge, dt_junctions *junctions) {
    const dt_soup *soup = &lookup->mesh->tree.soup;
    uint32_t ends[2];
    dt_half_edge_ends(soup, half_edge, ends);
    junction_search search = {{lookup, note_junctions},
                              junctions,
                              half_edge,
                              {dt_soup_position(soup, ends[0]), dt_soup_position(soup, ends[1])}};
    double gap = junction_gap(lookup->mesh);
    junctions->slack = 2 * gap / dt_distance(search.ends[0], search.ends[1]);
    if (dt_vicinity_is_of(&lookup->vicinity, half_edge / 3)) {
        detent__visit_vicinity(&search.near);
    } else {
        detent__visit_along(&search.near, search.ends[0], search.ends[1], 2 * gap);
    }
}

/* Shares are summed as whole numbers of this part, so that their order does not matter. */
#define SHARE_UNIT 0x1p-32

typedef struct edge_cover {
    dt_junctions junctions;
    uint64_t covered;
    uint32_t pieces;
    double share; /* A point to look out for. */
    bool share_covered;
} edge_cover;

static void add_cover(dt_junctions *junctions, uint32_t other, double from, double to) {
    (void)other;
    edge_cover *cover = (edge_cover *)junctions;
    cover->covered += (uint64_t)((to - from) / SHARE_UNIT);
    cover->pieces++;
    cover->share_covered |= cover->share >= from - junctions->slack && cover->share <= to + junctions->slack;
}

dt_edge_extent detent__unshared_extent(dt_lookup *lookup, uint32_t half_edge) {
    edge_cover cover = {.junctions.visit = add_cover};
    detent__visit_junctions(lookup, half_edge, &cover.junctions);
    if (cover.pieces == 0) {
        return DT_EDGE_WHOLE;
    }
    double left = 1 - (double)cover.covered * SHARE_UNIT;
    return left > cover.junctions.slack * (cover.pieces + 1) ? DT_EDGE_PART : DT_EDGE_NONE;
}

bool detent__edge_shows_at(dt_mesh *mesh, uint32_t half_edge, double share) {
    edge_cover cover = {.junctions.visit = add_cover, .share = share};
    detent__visit_junctions(&(dt_lookup){.mesh = mesh}, half_edge, &cover.junctions);
    return !cover.share_covered;
}
