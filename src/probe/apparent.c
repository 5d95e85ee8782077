/*
 * Where an edge only seems to cross another, in an orthographic view. The point is on the edge in front.
 *
 * Edges come the nearest to the aim first, and each is held against those that came before. So the work ends
 * at the nearest crossing. Most edges have a face on both sides, as seen, and hide all that passes behind
 * them. Only the others, the contours, can be in front.
 */
#include "probe/crossings.h"

/* The edge behind must be visible this many pixels to one side of the edge in front. */
#define BESIDE_PIXELS 0.25
#define LEAST_SINE_ON_SCREEN 1e-3

typedef struct seen_edge {
    bool contour;
    bool looked_at, hidden; /* Whether one triangle hides it is not asked before it matters. */
    detent_vec3 across;     /* Of unit length, square to the edge and to the line of sight. */
    double length;          /* On screen, in the world's unit. */
    dt_crossed_edge edge;
} seen_edge;

typedef struct flank_search {
    dt_nearby near;
    const seen_edge *seen;
    uint32_t ends[2];
    unsigned flanks;
    bool repeats; /* A lower triangle has the same edge. */
} flank_search;

static double aside_from(const seen_edge *seen, detent_vec3 point) {
    return dt_dot(dt_sub(point, seen->edge.ends[0]), seen->across);
}

static bool note_flank(dt_nearby *near, uint32_t number, dt_corners corners) {
    flank_search *search = (flank_search *)near;
    const dt_crossed_edge *edge = &search->seen->edge;
    const dt_probe *probe = edge->search->probe;
    const dt_object *object = dt_object_at(probe->scene, edge->object);
    unsigned edges = dt_edges_between(near->lookup, number, corners, search->ends);
    if (!edges || !dt_sharer_is_live(near->lookup, number) ||
        !detent__triangle_is_shown(edge->search, edge->object, number)) {
        return true;
    }
    for (int k = 0; k < 3; k++) {
        detent_vec3 corner = dt_affine_point(&object->world, dt_read_position(corners.at[k]));
        double aside = aside_from(search->seen, corner);
        if (fabs(aside) > 4e-6 * object->size && dt_view_keeps(probe->view, corner)) {
            search->flanks |= aside > 0 ? 1 : 2;
        }
    }
    /* A line or a polygon's outline may lie on what is no edge. */
    const dt_soup *soup = &near->lookup->mesh->tree.soup;
    unsigned traits = dt_soup_traits(soup, number);
    search->repeats = number < edge->half_edge / 3 &&
                      (traits ? traits & edges : !dt_soup_traits(soup, edge->half_edge / 3));
    return !search->repeats;
}

/* False if it is seen from its end, and so crosses nothing, or if another half-edge stands for it. */
static bool see_edge(const dt_apparent *apparent, const dt_crossed_edge *edge, seen_edge *seen) {
    const dt_probe *probe = edge->search->probe;
    detent_vec3 across = dt_cross(dt_sub(edge->ends[1], edge->ends[0]), probe->view->forward);
    *seen = (seen_edge){.across = dt_normalize(across), .length = dt_length(across), .edge = *edge};
    if (seen->length <= LEAST_SINE_ON_SCREEN * edge->length) {
        return false;
    }
    dt_lookup lookup = {.mesh = dt_probed_mesh(probe, edge->object)};
    flank_search search = {{&lookup, note_flank}, .seen = seen};
    dt_half_edge_ends(&lookup.mesh->tree.soup, edge->half_edge, search.ends);
    detent__visit_sharing(&search.near, search.ends[0], search.ends[1]);
    seen->contour = search.flanks != 3 || !apparent->sight;
    return !search.repeats;
}

static bool is_out_of_sight(const dt_apparent *apparent, seen_edge *seen) {
    if (!seen->looked_at) {
        seen->looked_at = true;
        seen->hidden = detent__crossed_edge_is_hidden(&seen->edge, apparent->sight);
    }
    return seen->hidden;
}

static bool is_covered(const dt_apparent *apparent, detent_vec3 point, uint32_t object) {
    return apparent->sight && dt_sight_culls(apparent->sight) &&
           detent__sight_hides_point(apparent->sight, point, object, apparent->step);
}

static bool is_shown_at(const dt_crossed_edge *edge, double share, detent_vec3 *point) {
    const dt_view *view = edge->search->probe->view;
    *point = dt_lerp(edge->ends[0], edge->ends[1], share);
    return share >= 0 && share <= 1 && dt_view_in_front(view, *point) && dt_view_keeps(view, *point);
}

/* `step` is a share of the edge's length. */
static bool shows_beside(const dt_apparent *apparent, seen_edge *seen, double share, double step) {
    const dt_crossed_edge *edge = &seen->edge;
    double size = dt_object_at(edge->search->probe->scene, edge->object)->size;
    detent_vec3 point;
    for (int side = is_shown_at(edge, share, &point) ? -1 : 2; side < 2; side += 2) {
        if (is_shown_at(edge, share + side * step, &point) && !is_covered(apparent, point, edge->object) &&
            !is_out_of_sight(apparent, seen) &&
            !(apparent->sight && detent__sight_hides(apparent->sight, point, size, DT_NONE))) {
            return true;
        }
    }
    return false;
}

static void offer_if_in_front(const dt_apparent *apparent, seen_edge *front, seen_edge *behind) {
    dt_crossed_edge *edge = &front->edge;
    const dt_crossed_edge *other = &behind->edge;
    const dt_probe *probe = edge->search->probe;
    double tolerance = edge->tolerance + other->tolerance;
    double first = aside_from(front, other->ends[0]);
    double second = aside_from(front, other->ends[1]);
    double across = fabs(second - first);
    if (dt_min(first, second) > tolerance || dt_max(first, second) < -tolerance ||
        across <= LEAST_SINE_ON_SCREEN * other->length) {
        return;
    }
    double share = dt_clamp(first / (first - second), 0, 1);
    detent_vec3 away = probe->view->forward;
    detent_vec3 from_start = dt_sub(dt_lerp(other->ends[0], other->ends[1], share), edge->ends[0]);
    double along = dt_dot(from_start, dt_cross(away, front->across));
    double own = along / front->length;
    double gap = dt_dot(from_start, away) - own * dt_dot(dt_sub(edge->ends[1], edge->ends[0]), away);
    dt_candidate candidate;
    if (along <= 2 * tolerance || along >= front->length - 2 * tolerance || gap <= tolerance ||
        !detent__candidate_place(edge->search, &candidate, dt_lerp(edge->ends[0], edge->ends[1], own)) ||
        candidate.distance > apparent->step || is_covered(apparent, candidate.point, edge->object)) {
        return;
    }
    double step = dt_view_pixel_size(probe->view, candidate.point) *
                  dt_min(BESIDE_PIXELS / across, DT_BESIDE_REACH / behind->length);
    if (shows_beside(apparent, behind, share, step) &&
        (other->whole || detent__is_edge_at(dt_probed_mesh(probe, other->object), other->half_edge, share,
                                            probe->settings->flat_edges))) {
        detent__crossing_offer(edge, own, other->object, other->half_edge, true);
    }
}

void detent__offer_apparent_crossing(const dt_apparent *apparent, const dt_crossed_edge *front,
                                     const dt_crossed_edge *behind) {
    seen_edge seen[2];
    if (see_edge(apparent, front, &seen[0]) && see_edge(apparent, behind, &seen[1]) && seen[0].contour) {
        offer_if_in_front(apparent, &seen[0], &seen[1]);
    }
}

/* Whether the part of an edge that is within reach meets the line of another. */
static bool reaches_line_of(const seen_edge *one, const seen_edge *other) {
    double tolerance = one->edge.tolerance + other->edge.tolerance;
    double first = aside_from(other, one->edge.in_reach[0]);
    double second = aside_from(other, one->edge.in_reach[1]);
    return dt_min(first, second) <= tolerance && dt_max(first, second) >= -tolerance;
}

static bool may_cross(const seen_edge *a, const seen_edge *b) {
    return fabs(dt_dot(a->across, b->across)) < 1 - 0.4 * LEAST_SINE_ON_SCREEN * LEAST_SINE_ON_SCREEN &&
           reaches_line_of(a, b) && reaches_line_of(b, a);
}

void detent__offer_apparent_crossings(dt_apparent *apparent, const dt_crossed_edge *edge) {
    detent_scratch *scratch = edge->search->probe->scratch;
    seen_edge seen;
    if (!see_edge(apparent, edge, &seen) || (seen.contour && is_out_of_sight(apparent, &seen))) {
        return;
    }
    if (!detent__reserve(&scratch->memory, &scratch->seen, &scratch->seen_bytes,
                         (apparent->count + 1) * sizeof seen, 1)) {
        edge->search->out_of_memory = true;
        return;
    }
    seen_edge *list = scratch->seen;
    for (size_t i = 0; i < (seen.contour ? apparent->count : apparent->contours) && !seen.hidden; i++) {
        if (!list[i].hidden && may_cross(&seen, &list[i])) {
            if (list[i].contour) {
                offer_if_in_front(apparent, &list[i], &seen);
            }
            if (seen.contour) {
                offer_if_in_front(apparent, &seen, &list[i]);
            }
        }
    }
    if (!seen.hidden) {
        size_t place = seen.contour ? apparent->contours++ : apparent->count;
        memmove(&list[apparent->count++], &list[place], sizeof seen);
        list[place] = seen;
    }
}
