/*
 * The candidates that a mesh's survey lists: the centres of large faces, circles, arcs and runs, and what an
 * arc offers from its rim. Their `item` is the half-edge that names the mark, and their `part` one of these.
 */
#include "geometry/nearest.h"
#include "probe/aperture.h"

/* Edges of a rim that together are shorter than this share one line of sight. */
#define SPECK_PIXELS 0.1

enum {
    PART_CENTER = 1,
    PART_TANGENT, /* And the next, for the other side. */
    PART_RIM = 4  /* Plus the number of the arc's edge. */
};

void detent__search_offer(dt_search *search, const dt_candidate *candidate) {
    if (!search->sight || !dt_sight_culls(search->sight) ||
        !detent__sight_hides_point(search->sight, candidate->point, candidate->object, search->reach)) {
        search->take(search, candidate);
    }
}

typedef struct mark_search {
    dt_mark_walk walk;
    dt_search *search;
    uint32_t object;
    const dt_affine *world;
    const dt_soup *soup;
    dt_aperture aperture;
    double step; /* Nothing farther is surveyed or offered for now. */
} mark_search;

static double reach_of(const mark_search *s) {
    return dt_min(s->step, s->search->reach);
}

/* HUGE_VAL for a box that is out of reach, or hidden. */
static double bound_marks(dt_mark_walk *walk, detent_box box) {
    const mark_search *s = (const mark_search *)walk;
    dt_sight *sight = s->search->sight;
    double bound = detent__aperture_bound(&s->aperture, box);
    bool wanted = bound <= reach_of(s) && !(sight && dt_sight_culls(sight) &&
                                            detent__sight_hides_box(sight, box, s->object, reach_of(s)));
    return wanted ? bound : HUGE_VAL;
}

/*
 * One of the two points of an arc's circle whose tangent goes through the base, in the mesh's space. A base
 * outside the arc's plane counts as its foot on it. False if that is not outside the circle.
 */
static bool tangent_point(const dt_search *search, uint32_t index, const dt_arc *arc, unsigned side,
                          detent_vec3 *point) {
    const dt_object *object = dt_object_at(search->probe->scene, index);
    detent_vec3 normal = dt_normalize(dt_affine_pull(&object->inverse, arc->normal));
    detent_vec3 out = dt_sub(dt_foot_base(search->probe), dt_affine_point(&object->world, arc->mark.center));
    out = dt_affine_vector(&object->inverse, dt_add_scaled(out, normal, -dt_dot(out, normal)));
    double square = dt_dot(out, out);
    double share = arc->radius * arc->radius / square;
    if (!(share < 1 - 1e-6)) {
        return false;
    }
    double aside = (side ? -1 : 1) * sqrt(share * (1 - share));
    *point = dt_add_scaled(dt_add_scaled(arc->mark.center, out, share), dt_cross(arc->normal, out), aside);
    return true;
}

/* Positive if `to` is less than half a turn on from `from`. */
static double turn_between(const dt_arc *arc, detent_vec3 from, detent_vec3 to) {
    return dt_dot(dt_cross(dt_sub(from, arc->mark.center), dt_sub(to, arc->mark.center)), arc->normal);
}

/* A tangent point may be just inside the solid, so it is aimed at and seen where its edge is nearest to it.
 * That edge is found by halves, between two of the arc's vertices. */
static void offer_tangent(mark_search *s, dt_candidate candidate, detent_vec3 point, uint32_t first,
                          uint32_t last) {
    const dt_arc *arc = (const dt_arc *)candidate.mark;
    detent_vec3 a = dt_soup_position(s->soup, arc->vertices[first]);
    detent_vec3 b = dt_soup_position(s->soup, arc->vertices[last]);
    double outside = -dt_min(turn_between(arc, a, point), turn_between(arc, point, b));
    double slack = 1e-6 * arc->radius * arc->radius;
    if (last - first > 1 && (turn_between(arc, a, b) <= 0 || outside <= 4 * slack)) {
        offer_tangent(s, candidate, point, first, (first + last) / 2);
        offer_tangent(s, candidate, point, (first + last) / 2, last);
    } else if (outside <= slack &&
               detent__candidate_place(
                   s->search, &candidate,
                   dt_affine_point(s->world, dt_on_segment(a, b, dt_foot_on_line(a, b, point))))) {
        detent__search_offer(s->search, &candidate);
    }
}

/* No point of an arc between two of its vertices is nearer than this. */
static double bound_of_rim(mark_search *s, const dt_arc *arc, uint32_t first, uint32_t last) {
    detent_vec3 a = dt_soup_position(s->soup, arc->vertices[first]);
    detent_vec3 b = dt_soup_position(s->soup, arc->vertices[last]);
    if (last - first > 1 && !(turn_between(arc, a, b) > 0)) {
        return 0;
    }
    /* Less than half a circle is no farther from its chord than this, and its vertices are a little off it.
     */
    double out = dt_dot(dt_sub(a, b), dt_sub(a, b)) / (4 * arc->radius) + 4 * arc->roughness;
    out = last - first > 1 ? out : 0;
    return bound_marks(&s->walk, dt_box_grown(dt_box_with((detent_box){a, a}, b), out));
}

/* Whether the edges between two of an arc's vertices are together too short to be told apart on screen. */
static bool is_speck(const mark_search *s, const dt_arc *arc, uint32_t first, uint32_t last) {
    detent_vec3 a = dt_soup_position(s->soup, arc->vertices[first]);
    detent_vec3 b = dt_soup_position(s->soup, arc->vertices[last]);
    double pixel = dt_view_pixel_size(s->search->probe->view, dt_affine_point(s->world, a));
    return s->search->on_screen && turn_between(arc, a, b) > 0 &&
           dt_length(dt_affine_vector(s->world, dt_sub(b, a))) < SPECK_PIXELS * pixel;
}

static void offer_nearest_edge(mark_search *s, const dt_arc *arc, uint32_t first, uint32_t last) {
    dt_candidate nearest = {.distance = HUGE_VAL};
    for (uint32_t i = first; i < last; i++) {
        const detent_vec3 ends[2] = {
            dt_affine_point(s->world, dt_soup_position(s->soup, arc->vertices[i])),
            dt_affine_point(s->world, dt_soup_position(s->soup, arc->vertices[i + 1]))};
        dt_candidate candidate = {
            .object = s->object, .item = arc->mark.half_edge, .part = PART_RIM + i, .mark = &arc->mark};
        if (detent__candidate_place_on_edge(s->search, &candidate, ends) &&
            candidate.distance < nearest.distance) {
            nearest = candidate;
        }
    }
    if (nearest.mark) {
        detent__search_offer(s->search, &nearest);
    }
}

/* Offers what the edges of an arc between two of its vertices have within reach, the nearer half first. */
static void offer_rim(mark_search *s, const dt_arc *arc, uint32_t first, uint32_t last) {
    if (last - first == 1 || is_speck(s, arc, first, last)) {
        offer_nearest_edge(s, arc, first, last);
        return;
    }
    const uint32_t ends[3] = {first, (first + last) / 2, last};
    const double bounds[2] = {bound_of_rim(s, arc, first, ends[1]), bound_of_rim(s, arc, ends[1], last)};
    for (unsigned i = 0, half = bounds[1] < bounds[0]; i < 2; i++, half = !half) {
        if (bounds[half] <= reach_of(s)) {
            offer_rim(s, arc, ends[half], ends[half + 1]);
        }
    }
}

static void offer_from_rim(mark_search *s, const dt_arc *arc) {
    if (!(detent__aperture_bound(&s->aperture, arc->box) <= reach_of(s))) {
        return;
    }
    if (s->search->element == DETENT_ELEMENT_ARC_CENTER) {
        offer_rim(s, arc, 0, arc->count);
        return;
    }
    for (unsigned side = 0; side < 2; side++) {
        dt_candidate candidate = {.object = s->object,
                                  .item = arc->mark.half_edge,
                                  .part = PART_TANGENT + side,
                                  .mark = &arc->mark};
        detent_vec3 point;
        if (tangent_point(s->search, s->object, arc, side, &point)) {
            offer_tangent(s, candidate, point, 0, arc->count);
        }
    }
}

static bool offers_its_center(detent_element element, const dt_mark *mark) {
    return element == DETENT_ELEMENT_ARC_CENTER ? ((const dt_arc *)mark)->central
                                                : element != DETENT_ELEMENT_TANGENT;
}

static void offer_mark(dt_mark_walk *walk, const dt_mark *mark) {
    mark_search *s = (mark_search *)walk;
    dt_candidate candidate = {
        .object = s->object, .item = mark->half_edge, .part = PART_CENTER, .mark = mark};
    candidate.item |= s->search->element == DETENT_ELEMENT_EDGE_CENTER ? DT_RUN_ITEM : 0;
    if (offers_its_center(s->search->element, mark) &&
        detent__candidate_place(s->search, &candidate, dt_affine_point(s->world, mark->center))) {
        detent__search_offer(s->search, &candidate);
    }
    if (s->search->element & (DETENT_ELEMENT_ARC_CENTER | DETENT_ELEMENT_TANGENT)) {
        offer_from_rim(s, (const dt_arc *)mark);
    }
}

static dt_survey_goal goal_of(detent_element element) {
    switch (element) {
    case DETENT_ELEMENT_FACE_CENTER:
        return DT_FIND_FACES;
    case DETENT_ELEMENT_CIRCLE_CENTER:
        return DT_FIND_CIRCLES;
    case DETENT_ELEMENT_EDGE_CENTER:
        return DT_FIND_RUNS;
    default:
        return DT_FIND_RIMS;
    }
}

static void walk_marks_for(mark_search *s, const dt_mesh *mesh, dt_survey_goal goal) {
    if (dt_marks_for(goal) == DT_ARC_MARKS) {
        detent__marks_walk(mesh, DT_CIRCLE_MARKS, &s->walk);
    }
    if (goal != DT_FIND_CIRCLES) {
        detent__marks_walk(mesh, dt_marks_for(goal), &s->walk);
    }
}

/* Lists what a mesh has within the present reach, and offers it. */
static void survey_and_offer(mark_search *s, dt_surveyor *surveyor, dt_survey_goal goal) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    if (!detent__survey_is_complete(mesh, dt_marks_for(goal))) {
        dt_prism prism = detent__aperture_prism(&s->aperture, mesh->tree.box, 0);
        prism.flare = dt_scale(s->aperture.w.normal, reach_of(s));
        prism.flare_offset = s->aperture.w.offset * reach_of(s);
        detent__survey_prism(surveyor, goal, &prism);
    }
    walk_marks_for(s, mesh, goal);
}

static mark_search marks_of(dt_search *search, uint32_t index, const dt_mesh *mesh, double step) {
    const dt_object *object = dt_object_at(search->probe->scene, index);
    return (mark_search){
        {bound_marks, offer_mark, &search->reach}, search, index, &object->world, &mesh->tree.soup,
        detent__aperture(search, object),          step};
}

void detent__offer_marks(dt_search *search, uint32_t index, dt_mesh *mesh) {
    dt_survey_goal goal = goal_of(search->element);
    dt_mark_kind kind = dt_marks_for(goal);
    mark_search s = marks_of(search, index, mesh, search->radius / 16);
    if (search->out_of_memory || !(detent__aperture_bound(&s.aperture, mesh->tree.box) <= search->reach)) {
        return;
    }
    /* One for all steps, so that they share chunks. */
    dt_surveyor surveyor = dt_surveyor_for(mesh, NULL, search->probe->budget);
    bool arcs = search->element == DETENT_ELEMENT_ARC_CENTER;
    if (arcs && mesh->tree.soup.count <= DT_SMALL_MESH && !detent__survey_is_complete(mesh, kind)) {
        detent__survey_ahead(&surveyor, goal, SIZE_MAX);
    }
    /* Marks on the triangles may be dense, so a small step mostly finds one, and that narrows the reach. */
    bool at_once = goal < DT_FIND_RIMS ||
                   (mesh->tree.soup.count <= DT_SMALL_MESH && detent__survey_is_complete(mesh, kind));
    s.step = at_once ? search->radius : s.step;
    survey_and_offer(&s, &surveyor, goal);
    while (s.step < search->reach && !surveyor.out_of_memory) {
        s.step *= 4;
        survey_and_offer(&s, &surveyor, goal);
    }
    if (arcs && !detent__survey_is_complete(mesh, kind)) {
        survey_and_offer(&s, &surveyor, DT_FIND_CIRCLES);
    }
    search->out_of_memory |= !detent__surveyor_finish(&surveyor);
}

static bool enter_for_marks(dt_search *search, uint32_t object, dt_mesh *mesh) {
    detent__offer_marks(search, object, mesh);
    return false;
}

/* A cut is as wide as the reach, and a large mesh has many marks in it. So both are put off until the centres
 * on the triangles have narrowed that. */
static bool enter_for_both(dt_search *search, uint32_t object, dt_mesh *mesh) {
    bool faces = search->element == DETENT_ELEMENT_FACE_CENTER;
    if (!mesh->tree.soup.has_faces && (faces || !mesh->tree.soup.has_lines)) {
        return false;
    }
    if (faces && mesh->of_slivers) {
        return enter_for_marks(search, object,
                               mesh); /* It lists all, since its triangles are slow to search. */
    }
    bool complete = detent__survey_is_complete(mesh, dt_marks_for(goal_of(search->element)));
    if (mesh->tree.soup.count > (complete ? DT_SMALL_MESH : DT_WHOLE_AT_ONCE)) {
        /* One that is listed already and near spares the search among the triangles, though. */
        mark_search s = marks_of(search, object, mesh, search->radius / 4);
        walk_marks_for(&s, mesh, goal_of(search->element));
        search->put_off = true;
    } else {
        detent__offer_marks(search, object, mesh);
    }
    return true;
}

void detent__search_centers(dt_search *search) {
    search->put_off = !(search->element & (DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_EDGE_CENTER));
    if (!search->put_off) {
        search->enter = enter_for_both;
        detent__search_trees(search);
    }
    if (search->put_off) {
        search->enter = enter_for_marks;
        detent__search_trees(search);
    }
    search->enter = NULL;
}

/* A search that keeps the nearest of the candidates of one mark. */
typedef struct mark_finder {
    dt_search search;
    dt_candidate named, found;
} mark_finder;

static void keep_named(dt_search *search, const dt_candidate *candidate) {
    mark_finder *finder = (mark_finder *)search;
    bool tangent = search->element == DETENT_ELEMENT_TANGENT;
    if (candidate->item == finder->named.item && (!tangent || candidate->part == finder->named.part) &&
        (!finder->found.mark || candidate->distance < finder->found.distance)) {
        finder->found = *candidate;
    }
}

bool detent__center_locate(dt_search *search, dt_candidate *candidate, dt_mesh *mesh) {
    if (candidate->part == 0) {
        const dt_affine *world = &dt_object_at(search->probe->scene, candidate->object)->world;
        dt_near_center center;
        return detent__near_center(mesh, candidate->item, &center, search->probe->budget,
                                   &search->out_of_memory) &&
               detent__candidate_place(search, candidate, dt_affine_point(world, center.point));
    }
    mark_finder finder = {*search, *candidate, {.mark = NULL}};
    finder.search.take = keep_named;
    detent__offer_marks(&finder.search, candidate->object, mesh);
    *candidate = finder.found;
    return finder.found.mark != NULL;
}

void detent__center_describe(const dt_search *search, const dt_candidate *candidate, dt_mesh *mesh,
                             detent_hit *hit) {
    const dt_affine *world = &dt_object_at(search->probe->scene, candidate->object)->world;
    if (!candidate->mark) {
        dt_near_center center = {.first = candidate->item};
        detent__near_center(mesh, candidate->item, &center, NULL, &(bool){false});
        hit->primitive = dt_soup_source(&mesh->tree.soup, center.first);
        return;
    }
    detent_vec3 point = candidate->mark->center;
    if (search->element == DETENT_ELEMENT_TANGENT) {
        tangent_point(search, candidate->object, (const dt_arc *)candidate->mark,
                      candidate->part - PART_TANGENT, &point);
    }
    for (int end = 0; end < 2 && search->element == DETENT_ELEMENT_EDGE_CENTER; end++) {
        hit->vertices[end] = ((const dt_run_mark *)candidate->mark)->ends[end];
        hit->edge[end] = dt_affine_point(world, dt_soup_position(&mesh->tree.soup, hit->vertices[end]));
    }
    hit->point = dt_affine_point(world, point);
    hit->primitive = dt_soup_source(&mesh->tree.soup, candidate->mark->half_edge / 3);
}
