#include "probe/constructions.h"

/* A line's stand-in reaches so many times the distance from the eye, or the view's height, each way. */
#define DT_LINE_REACH 1e3

void detent__construction_offer(dt_search *search, uint32_t item, uint32_t part, detent_vec3 point) {
    dt_candidate candidate = {.object = DT_NONE, .item = DT_CONSTRUCTED | item, .part = part};
    if (dt_finite(point) && detent__candidate_place(search, &candidate, point)) {
        search->take(search, &candidate);
    }
}

void detent__line_ends(const dt_view *view, dt_locus line, detent_vec3 ends[2]) {
    double size = dt_distance(line.point, view->eye) + dt_view_pixel_size(view, line.point) * view->height;
    ends[0] = dt_add_scaled(line.point, line.direction, -DT_LINE_REACH * size);
    ends[1] = dt_add_scaled(line.point, line.direction, DT_LINE_REACH * size);
}

bool detent__segment_nearest(const dt_search *search, const detent_vec3 ends[2], dt_candidate *candidate) {
    dt_search edges = *search;
    edges.element = DETENT_ELEMENT_EDGE;
    edges.reach = search->radius;
    return detent__candidate_place_on_edge(&edges, candidate, ends);
}

double detent__construction_slack(const dt_search *search, detent_vec3 point) {
    return 1e-2 * dt_view_pixel_size(search->probe->view, point) + 1e-12 * dt_largest(point);
}

bool detent__lines_cross(const dt_search *search, dt_locus a, dt_locus b, detent_vec3 on[2], int *nearer) {
    const dt_view *view = search->probe->view;
    *nearer = 0;
    if (!dt_locus_intersect(a, b, &on[0]) || !dt_locus_intersect(b, a, &on[1])) {
        return false;
    }
    if (dt_distance(on[0], on[1]) <= detent__construction_slack(search, on[0])) {
        /* A coordinate that one line holds fixed is exact on that line. */
        on[0] = on[1] =
            dt_vec3(a.direction.x == 0 ? on[0].x : on[1].x, a.direction.y == 0 ? on[0].y : on[1].y,
                    a.direction.z == 0 ? on[0].z : on[1].z);
        return true;
    }
    /* Each line seems to cross the other where it passes through the plane in which that one is seen. */
    dt_locus seen_a = {2, a.point, dt_normalize(dt_cross(a.direction, view->forward))};
    dt_locus seen_b = {2, b.point, dt_normalize(dt_cross(b.direction, view->forward))};
    if (!view->orthographic || !search->on_screen || !dt_locus_intersect(a, seen_b, &on[0]) ||
        !dt_locus_intersect(b, seen_a, &on[1])) {
        return false;
    }
    *nearer = dt_view_depth(view, on[1]) < dt_view_depth(view, on[0]);
    return true;
}

typedef struct construction_finder {
    dt_search search;
    dt_candidate *wanted;
    bool found;
} construction_finder;

static void take_if_wanted(dt_search *search, const dt_candidate *candidate) {
    construction_finder *finder = (construction_finder *)search;
    if (candidate->item == finder->wanted->item && candidate->part == finder->wanted->part) {
        *finder->wanted = *candidate;
        finder->found = true;
    }
}

bool detent__construction_locate(const dt_search *search, dt_candidate *candidate) {
    construction_finder finder = {*search, candidate, false};
    finder.search.take = take_if_wanted;
    (search->element == DETENT_ELEMENT_TRACK ? detent__search_tracks
                                             : detent__search_targets)(&finder.search);
    return finder.found;
}
