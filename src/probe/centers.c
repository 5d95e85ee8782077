/*
 * The candidates that a mesh's survey lists: the centres of large faces, circles, arcs and runs, and what an
 * arc offers from its rim. Their `item` is the half-edge that names the mark, and their `part` one of these.
 */
#include "geometry/nearest.h"
#include "probe/aperture.h"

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
} mark_search;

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
 */
static void offer_tangents(mark_search *s, const dt_arc *arc, detent_vec3 a, detent_vec3 b) {
    double slack = 1e-6 * arc->radius * arc->radius;
    for (unsigned side = 0; side < 2; side++) {
        dt_candidate candidate = {.object = s->object,
                                  .item = arc->mark.half_edge,
                                  .part = PART_TANGENT + side,
                                  .mark = &arc->mark};
        detent_vec3 point;
        if (tangent_point(s->search, s->object, arc, side, &point) && turn_between(arc, a, point) >= -slack &&
            turn_between(arc, point, b) >= -slack &&
            detent__candidate_place(
                s->search, &candidate,
                dt_affine_point(s->world, dt_on_segment(a, b, dt_foot_on_line(a, b, point))))) {
            detent__search_offer(s->search, &candidate);
        }
    }
}

/* Offers what the edges of an arc between two of its vertices have within reach, by halves. */
static void offer_rim(mark_search *s, const dt_arc *arc, uint32_t first, uint32_t last) {
    detent_vec3 a = dt_soup_position(s->soup, arc->vertices[first]);
    detent_vec3 b = dt_soup_position(s->soup, arc->vertices[last]);
    /* Less than half a circle lies within the ball on its chord. */
    double radius = dt_distance(a, b) / 2 + 0.03 * arc->radius + 8 * dt_rounding_at(a);
    detent_vec3 middle = dt_lerp(a, b, 0.5);
    detent_box box = {dt_sub(middle, dt_vec3(radius, radius, radius)),
                      dt_add(middle, dt_vec3(radius, radius, radius))};
    if (turn_between(arc, a, b) > 0 && detent__aperture_bound(&s->aperture, box) > s->search->reach) {
        return;
    }
    if (last - first > 1) {
        offer_rim(s, arc, first, (first + last) / 2);
        offer_rim(s, arc, (first + last) / 2, last);
        return;
    }
    if (s->search->element == DETENT_ELEMENT_TANGENT) {
        offer_tangents(s, arc, a, b);
        return;
    }
    const detent_vec3 ends[2] = {dt_affine_point(s->world, a), dt_affine_point(s->world, b)};
    dt_candidate candidate = {
        .object = s->object, .item = arc->mark.half_edge, .part = PART_RIM + first, .mark = &arc->mark};
    if (detent__candidate_place_on_edge(s->search, &candidate, ends)) {
        detent__search_offer(s->search, &candidate);
    }
}

static bool offers_its_center(detent_element element, const dt_mark *mark) {
    if (element == DETENT_ELEMENT_CIRCLE_CENTER) {
        return ((const dt_arc *)mark)->closed;
    }
    return element == DETENT_ELEMENT_FACE_CENTER || element == DETENT_ELEMENT_EDGE_CENTER ||
           (element == DETENT_ELEMENT_ARC_CENTER && ((const dt_arc *)mark)->central);
}

static void offer_mark(dt_mark_walk *walk, const dt_mark *mark) {
    mark_search *s = (mark_search *)walk;
    if (s->search->element == DETENT_ELEMENT_INTERSECTION) {
        if (detent__aperture_bound(&s->aperture, (detent_box){mark->center, mark->center}) <=
            s->search->reach + DT_TIE_PIXELS * s->search->pixel) {
            detent__offer_listed_crossing(s->search, s->object, mark);
        }
        return;
    }
    dt_candidate candidate = {
        .object = s->object, .item = mark->half_edge, .part = PART_CENTER, .mark = mark};
    candidate.item |= s->search->element == DETENT_ELEMENT_EDGE_CENTER ? DT_RUN_ITEM : 0;
    if (offers_its_center(s->search->element, mark) &&
        detent__candidate_place(s->search, &candidate, dt_affine_point(s->world, mark->center))) {
        detent__search_offer(s->search, &candidate);
    }
    if (!walk->rims) {
        return;
    }
    const dt_arc *arc = (const dt_arc *)mark;
    if (detent__aperture_bound(&s->aperture, arc->box) <= s->search->reach) {
        offer_rim(s, arc, 0, arc->count);
    }
}

static double bound_marks(dt_mark_walk *walk, detent_box box) {
    const mark_search *s = (const mark_search *)walk;
    dt_search *search = s->search;
    double bound = detent__aperture_bound(&s->aperture, box);
    bool hidden = bound <= search->reach && search->sight && dt_sight_culls(search->sight) &&
                  detent__sight_hides_box(search->sight, box, s->object, search->reach);
    return hidden ? HUGE_VAL : bound;
}

static dt_survey_goal goal_of(detent_element element) {
    switch (element) {
    case DETENT_ELEMENT_FACE_CENTER:
        return DT_FIND_FACES;
    case DETENT_ELEMENT_CIRCLE_CENTER:
        return DT_FIND_CIRCLES;
    case DETENT_ELEMENT_ARC_CENTER:
        return DT_FIND_ARCS;
    case DETENT_ELEMENT_EDGE_CENTER:
        return DT_FIND_RUNS;
    case DETENT_ELEMENT_INTERSECTION:
        return DT_FIND_MEETINGS;
    default:
        return DT_FIND_RIMS;
    }
}

/* Tells a survey which edges are too short for an intersection, however they lie. */
static void set_least_edge(const mark_search *s, dt_prism *prism) {
    double stretch = 0; /* No squared length grows by more on its way into the world. */
    for (int i = 0; i < 3; i++) {
        detent_vec3 row = dt_abs(dt_affine_pull(s->world, s->world->axis[i]));
        stretch = dt_max(stretch, row.x + row.y + row.z);
    }
    double pixel = s->search->on_screen ? dt_length(s->search->probe->view->per_y) : s->search->pixel;
    double share = 0.99 * DT_LEAST_EDGE_PIXELS * pixel / sqrt(stretch);
    prism->least_slope = dt_scale(s->aperture.w.normal, share);
    prism->least = s->aperture.w.offset * share;
}

void detent__offer_marks(dt_search *search, uint32_t index, dt_mesh *mesh) {
    const dt_object *object = dt_object_at(search->probe->scene, index);
    dt_survey_goal goal = goal_of(search->element);
    mark_search s = {{bound_marks, offer_mark, &search->reach, goal == DT_FIND_ARCS || goal == DT_FIND_RIMS},
                     search,
                     index,
                     &object->world,
                     &mesh->tree.soup,
                     detent__aperture(search, object)};
    if (search->out_of_memory || !(detent__aperture_bound(&s.aperture, mesh->tree.box) <= search->reach)) {
        return;
    }
    /* Runs and meetings may be as dense as edges, so a small survey mostly finds one, and that narrows the
     * reach. */
    bool by_steps = goal >= DT_FIND_RUNS && mesh->tree.soup.count > DT_WHOLE_AT_ONCE;
    for (double next = search->radius / (by_steps ? 16 : 1); !search->out_of_memory; next *= 4) {
        bool complete = detent__survey_left(mesh, dt_marks_for(goal)) == 0;
        double surveyed = complete ? HUGE_VAL : dt_min(next, search->reach);
        if (!complete) {
            dt_prism prism = detent__aperture_prism(&s.aperture, mesh->tree.box, surveyed);
            set_least_edge(&s, &prism);
            search->out_of_memory = !detent__survey_prism(mesh, goal, &prism);
        }
        detent__marks_walk(mesh, dt_marks_for(goal), &s.walk);
        if (!(surveyed < search->reach)) {
            return;
        }
    }
}

static bool enter_for_marks(dt_search *search, uint32_t object, dt_mesh *mesh) {
    detent__offer_marks(search, object, mesh);
    return false;
}

/* A cut is as wide as the reach, so one is put off until the centres on the triangles have narrowed that. */
static bool enter_for_both(dt_search *search, uint32_t object, dt_mesh *mesh) {
    bool faces = search->element == DETENT_ELEMENT_FACE_CENTER;
    if (!mesh->tree.soup.has_faces && (faces || !mesh->tree.soup.has_lines)) {
        return false;
    }
    if (faces && mesh->of_slivers) {
        return enter_for_marks(search, object,
                               mesh); /* It lists all, since its triangles are slow to search. */
    }
    if (detent__survey_left(mesh, dt_marks_for(goal_of(search->element))) > 0 &&
        mesh->tree.soup.count > DT_WHOLE_AT_ONCE) {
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
        return detent__near_center(mesh, candidate->item, &center, &search->out_of_memory) &&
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
        detent__near_center(mesh, candidate->item, &center, &(bool){false});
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
