/*
 * The outline of a section: where clip planes cut through faces. It has a vertex where a plane crosses a real
 * edge, and where two planes meet in a face. Its edges run between those, straight on across flat edges.
 *
 * A candidate's `item` is a triangle, and its `part` is DT_OUTLINE_PART plus the number of a corner or side
 * of the piece that the planes leave of that.
 */
#include "geometry/nearest.h"
#include "probe/piece.h"
#include "probe/search.h"

#define SHORT_OUTLINE_EDGE 16u

typedef struct cut_triangle {
    uint32_t object, number;
    dt_triangle own;
    detent_vec3 at[3];
    dt_cut_piece piece;
} cut_triangle;

/* False if the triangle offers nothing. */
static bool cut_up(const dt_probe *probe, uint32_t object, uint32_t number, cut_triangle *t) {
    if (!dt_mesh_live(dt_probed_mesh(probe, object), number, &t->own)) {
        return false;
    }
    t->object = object;
    t->number = number;
    t->piece.count = 0;
    for (int k = 0; k < 3; k++) {
        t->at[k] = dt_affine_point(&dt_object_at(probe->scene, object)->world, t->own.at[k]);
    }
    detent__piece_kept(&t->piece, probe->view, t->at);
    return t->piece.count > 0;
}

static int corner_after(const dt_cut_piece *piece, int k) {
    return k + 1 < piece->count ? k + 1 : 0;
}

static double weld_of(const dt_probe *probe, uint32_t object) {
    return 1e-6 * dt_object_at(probe->scene, object)->size;
}

/* The lesser of the numbers of the two sides that meet at a corner: an edge of the triangle, if either is. */
static unsigned side_at_corner(const dt_cut_piece *piece, int k) {
    unsigned before = piece->sides[k > 0 ? k - 1 : piece->count - 1];
    return before < piece->sides[k] ? before : piece->sides[k];
}

static bool is_triangles_corner(const cut_triangle *t, int k) {
    const detent_vec3 p = t->piece.at[k];
    const double near = 0x1p-40 * dt_largest(p);
    return dt_within(p, t->at[0], near) || dt_within(p, t->at[1], near) || dt_within(p, t->at[2], near);
}

/* Whether corner k, which a cut made, is a vertex of the outline. */
static bool is_outline_vertex(const dt_search *search, const cut_triangle *t, int k) {
    unsigned side = side_at_corner(&t->piece, k);
    if (side >= DT_FIRST_CUT) {
        return true;
    }
    dt_search leafless = *search;
    leafless.leaf = NULL;
    dt_candidate on_edge = {.point = t->piece.at[k], .object = t->object, .item = t->number, .part = side};
    return detent__candidate_is_on_edge(&leafless, &on_edge);
}

static bool is_outline_edge(const cut_triangle *t, int k) {
    const dt_cut_piece *piece = &t->piece;
    return piece->sides[k] >= DT_FIRST_CUT && dt_largest(dt_triangle_cross(t->own.at)) > 0 &&
           !dt_equal(piece->at[k], piece->at[corner_after(piece, k)]);
}

/* The search for the side that carries an outline's edge on, from a point of a flat edge. */
typedef struct onward {
    dt_nearby near;
    /* Of that edge. At a T-junction, where no other triangle has both, the first is DT_NONE. */
    uint32_t ends[2];
    const dt_probe *probe;
    const cut_triangle *from;
    unsigned side;
    detent_vec3 point, heading;
    cut_triangle found;
    int corner; /* Of what was found: where its side ends. -1 until then. */
} onward;

/* Of several, the lowest triangle counts, so that the tree's layout does not. */
static bool try_onward(dt_nearby *near, uint32_t number, dt_corners corners) {
    onward *o = (onward *)near;
    cut_triangle t;
    if (number == o->from->number || (o->corner >= 0 && number >= o->found.number) ||
        (o->ends[0] != DT_NONE && !dt_edges_between(near->lookup, number, corners, o->ends)) ||
        !cut_up(o->probe, o->from->object, number, &t)) {
        return true;
    }
    for (int k = 0; k < t.piece.count; k++) {
        int ends[2] = {k, corner_after(&t.piece, k)};
        int last = dt_dot(dt_sub(t.piece.at[ends[1]], t.piece.at[k]), o->heading) > 0;
        if (t.piece.sides[k] == o->side && is_outline_edge(&t, k) &&
            dt_within(t.piece.at[ends[!last]], o->point, 4 * weld_of(o->probe, t.object)) &&
            dt_dot(dt_sub(t.piece.at[ends[last]], o->point), o->heading) > 0) {
            o->found = t;
            o->corner = ends[last];
        }
    }
    return true;
}

/* Moves `t` and its `corner` on by one triangle. False at the end of the edge. */
static bool step_onward(const dt_search *search, unsigned side, detent_vec3 heading, cut_triangle *t,
                        int *corner) {
    if (is_triangles_corner(t, *corner) || is_outline_vertex(search, t, *corner)) {
        return false;
    }
    dt_lookup lookup = {.mesh = dt_probed_mesh(search->probe, t->object)};
    unsigned k = side_at_corner(&t->piece, *corner);
    onward o = {{&lookup, try_onward},
                {t->own.vertices[k], t->own.vertices[(k + 1) % 3]},
                search->probe,
                t,
                side,
                t->piece.at[*corner],
                heading,
                .corner = -1};
    detent__visit_sharing(&o.near, o.ends[0], o.ends[1]);
    if (o.corner < 0) {
        double share = dt_foot_on_line(t->at[k], t->at[(k + 1) % 3], t->piece.at[*corner]);
        detent_vec3 own = dt_lerp(t->own.at[k], t->own.at[(k + 1) % 3], share);
        o.ends[0] = DT_NONE;
        detent__visit_along(&o.near, own, own, dt_seam_gap(lookup.mesh));
    }
    if (o.corner >= 0) {
        *t = o.found;
        *corner = o.corner;
    }
    return o.corner >= 0;
}

/* Follows side k to one end of its edge, and notes the first triangles on the way. */
static detent_vec3 follow_edge(const dt_search *search, cut_triangle t, int k, bool forward,
                               dt_outline_edge *edge) {
    unsigned side = t.piece.sides[k];
    int corner = forward ? corner_after(&t.piece, k) : k;
    detent_vec3 heading = dt_sub(t.piece.at[corner], t.piece.at[forward ? k : corner_after(&t.piece, k)]);
    /* Every step gains ground along the heading, so this ends even around a curve. */
    for (uint32_t room = edge->count + DT_OUTLINE_TRIANGLES / 2 - 1;
         step_onward(search, side, heading, &t, &corner);) {
        if (edge->count < room) {
            edge->triangles[edge->count++] = t.number;
        }
    }
    return t.piece.at[corner];
}

/*
 * Where a plane grazes a vertex, triangles may disagree on which edge they are a part of. So a short edge is
 * followed afresh from each, and it does not matter which came first.
 */
static bool is_part_of(const dt_outline_edge *edge, uint64_t query, const cut_triangle *t, int k) {
    bool same = edge->count > SHORT_OUTLINE_EDGE && edge->query == query && edge->object == t->object &&
                edge->side == t->piece.sides[k];
    for (uint32_t i = 0; same && i < edge->count; i++) {
        if (edge->triangles[i] == t->number) {
            return true;
        }
    }
    return false;
}

/* The ends of the whole edge that side k is a part of, in a fixed order. */
static const detent_vec3 *ends_of_outline_edge(const dt_search *search, const cut_triangle *t, int k) {
    detent_scratch *scratch = search->probe->scratch;
    for (uint32_t i = 0; i < DT_OUTLINE_EDGES; i++) {
        if (is_part_of(&scratch->outline_edges[i], scratch->query, t, k)) {
            return scratch->outline_edges[i].ends;
        }
    }
    dt_outline_edge *edge = &scratch->outline_edges[scratch->next_outline_edge % DT_OUTLINE_EDGES];
    edge->query = scratch->query;
    edge->object = t->object;
    edge->side = t->piece.sides[k];
    edge->count = 1;
    edge->triangles[0] = t->number;
    detent_vec3 one = follow_edge(search, *t, k, false, edge);
    detent_vec3 other = follow_edge(search, *t, k, true, edge);
    bool swap = dt_before(other, one);
    edge->ends[swap] = one;
    edge->ends[!swap] = other;
    scratch->next_outline_edge += edge->count > SHORT_OUTLINE_EDGE;
    return edge->ends;
}

/* The triangle in which the middle of an edge lies is the one that offers it. */
static bool place_at_middle(const dt_search *search, dt_candidate *candidate, const cut_triangle *t, int k,
                            const detent_vec3 side[2]) {
    /* Following an edge is slow, and a long triangle may be within reach far from where it is cut. */
    dt_search anywhere = *search;
    anywhere.element = DETENT_ELEMENT_EDGE;
    anywhere.reach += 2 * DT_TIE_PIXELS * search->pixel;
    if (!detent__candidate_place_on_edge(&anywhere, candidate, side)) {
        return false;
    }
    const detent_vec3 *ends = ends_of_outline_edge(search, t, k);
    detent_vec3 middle = dt_scale(dt_add(ends[0], ends[1]), 0.5);
    double share = dt_foot_on_line(side[0], side[1], middle);
    detent_vec3 foot = dt_on_segment(side[0], side[1], share);
    bool straight = dt_within(foot, middle, 1e-6 * weld_of(search->probe, t->object));
    return (straight || (share >= 0 && share <= 1)) &&
           detent__candidate_place(search, candidate, straight ? middle : foot);
}

static bool place_on_piece(const dt_search *search, dt_candidate *candidate, const cut_triangle *t, int k) {
    const dt_cut_piece *piece = &t->piece;
    if (search->element == DETENT_ELEMENT_VERTEX) {
        return !is_triangles_corner(t, k) && detent__candidate_place(search, candidate, piece->at[k]) &&
               is_outline_vertex(search, t, k);
    }
    const detent_vec3 side[2] = {piece->at[k], piece->at[corner_after(piece, k)]};
    if (!is_outline_edge(t, k)) {
        return false;
    }
    if (search->element == DETENT_ELEMENT_EDGE_CENTER) {
        return place_at_middle(search, candidate, t, k, side);
    }
    return detent__candidate_place_on_edge(search, candidate, side);
}

void detent__search_outline_of(dt_search *search, uint32_t object, uint32_t triangle) {
    cut_triangle t;
    for (int k = 0, count = cut_up(search->probe, object, triangle, &t) ? t.piece.count : 0; k < count; k++) {
        dt_candidate candidate = {.object = object, .item = triangle, .part = DT_OUTLINE_PART + (uint32_t)k};
        if (place_on_piece(search, &candidate, &t, k)) {
            search->take(search, &candidate);
        }
    }
}

bool detent__outline_locate(const dt_search *search, dt_candidate *candidate) {
    cut_triangle t;
    int k = (int)(candidate->part - DT_OUTLINE_PART);
    return cut_up(search->probe, candidate->object, candidate->item, &t) && k < t.piece.count &&
           place_on_piece(search, candidate, &t, k);
}

void detent__outline_describe(const dt_search *search, const dt_candidate *candidate, detent_hit *hit) {
    cut_triangle t;
    if ((search->element & DT_EDGE_ELEMENTS) &&
        cut_up(search->probe, candidate->object, candidate->item, &t)) {
        memcpy(hit->edge, ends_of_outline_edge(search, &t, (int)(candidate->part - DT_OUTLINE_PART)),
               sizeof hit->edge);
    }
}
