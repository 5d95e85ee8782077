/* Holds edges of one object against the triangles of another, or of the same. Floats sift and doubles decide.
 */
#include "probe/crossings.h"

/* What holding a leaf against some edges costs, in steps of a search. */
#define STEPS_OF_A_LEAF 16u

bool detent__crossed_edge_read(dt_search *search, uint32_t object, uint32_t half_edge,
                               dt_crossed_edge *edge) {
    const dt_affine *world = &dt_object_at(search->probe->scene, object)->world;
    detent_vec3 own[2];
    dt_ordered_ends(&dt_probed_mesh(search->probe, object)->tree.soup, half_edge, own);
    edge->search = search;
    edge->object = object;
    edge->half_edge = half_edge;
    edge->ends[0] = dt_affine_point(world, own[0]);
    edge->ends[1] = dt_affine_point(world, own[1]);
    memcpy(edge->in_reach, edge->ends, sizeof edge->ends);
    edge->length = dt_distance(edge->ends[0], edge->ends[1]);
    edge->tolerance = dt_crossing_tolerance(search->probe, object);
    edge->whole = edge->offered = false;
    return edge->length >=
           dt_min(dt_least_edge_at(search, edge->ends[0]), dt_least_edge_at(search, edge->ends[1]));
}

bool detent__crossed_edge_is_hidden(const dt_crossed_edge *edge, dt_sight *sight) {
    return sight && detent__sight_hides_segment(sight, edge->in_reach,
                                                dt_object_at(sight->probe->scene, edge->object)->size);
}

void detent__crossing_offer(dt_crossed_edge *edge, double share, uint32_t object, uint32_t other,
                            bool apparent) {
    dt_search *search = edge->search;
    dt_candidate candidate = {.object = edge->object,
                              .item = edge->half_edge / 3,
                              .part = edge->half_edge % 3 | (dt_name_of_crossed(object, apparent) + other)
                                                                << 2};
    if (!detent__candidate_place(search, &candidate, dt_lerp(edge->ends[0], edge->ends[1], share)) ||
        edge->length < dt_least_edge_at(search, candidate.point) ||
        !detent__triangle_is_shown(search, object, other / 3)) {
        return;
    }
    dt_mesh *mesh = dt_probed_mesh(search->probe, edge->object);
    bool on_edge =
        edge->whole || detent__is_edge_at(mesh, edge->half_edge, share, search->probe->settings->flat_edges);
    edge->offered |= !on_edge || !detent__search_take(search, &candidate);
}

/* From the first object's own space into the other's. */
static detent_vec3 into_other(const dt_pairing *p, detent_vec3 point) {
    if (p->object == p->other) {
        return point;
    }
    const dt_object *other = dt_object_at(p->search->probe->scene, p->other);
    point = dt_affine_point(&dt_object_at(p->search->probe->scene, p->object)->world, point);
    return dt_affine_vector(&other->inverse, dt_sub(point, other->world.origin));
}

/* How near to the other's triangles an edge must come, in the other's space. */
static double meeting_reach(const dt_pairing *p) {
    const dt_probe *probe = p->search->probe;
    const dt_object *other = dt_object_at(probe->scene, p->other);
    if (p->object == p->other) {
        return 1.01 * dt_own_tolerance(dt_probed_mesh(probe, p->other));
    }
    /* Any point of a mesh that is scaled flat may land on the edge. */
    double tolerance = dt_crossing_tolerance(probe, p->object) + dt_crossing_tolerance(probe, p->other);
    return other->flat ? HUGE_VAL : tolerance * (other->only_moved ? 1.01 : 1.8 * other->shrink);
}

static void load_segments(dt_pairing *p) {
    const dt_soup *soup = &dt_probed_mesh(p->search->probe, p->object)->tree.soup;
    dt_segments *segments = &p->segments;
    double reach = meeting_reach(p) + 2 * DT_MARGIN * p->walk.tree->magnitude + 1e-30;
    detent__segments_begin(segments, &p->walk.capsule);
    segments->places = 0;
    segments->own = p->object == p->other;
    for (uint32_t places = p->places; places; places &= places - 1) {
        unsigned place = (unsigned)dt_lowest_bit(places);
        uint32_t k = p->leaf ? place / DT_LANES : p->edge->half_edge % 3;
        dt_corners corners = p->leaf ? dt_leaf_corners(soup, p->leaf, (int)(place % DT_LANES))
                                     : dt_soup_locate(soup, p->edge->half_edge / 3);
        const unsigned char *ends[2] = {corners.at[k], corners.at[k == 2 ? 0 : k + 1]};
        detent_vec3 from = dt_read_position(ends[0]);
        detent_vec3 to = dt_read_position(ends[1]);
        if (!dt_within(from, to, p->least_edge)) {
            dt_store4(segments->ends[place][0], dt_load3(ends[0]));
            dt_store4(segments->ends[place][1], dt_load3(ends[1]));
            from = into_other(p, from);
            to = into_other(p, to);
            detent__segments_add(segments, place, from, to,
                                 reach + 2 * DT_MARGIN * dt_max(dt_largest(from), dt_largest(to)));
        }
    }
    p->loaded = true;
}

typedef struct edge_meetings {
    dt_meetings meetings;
    const dt_pairing *pairing;
    dt_crossed_edge *edge;
} edge_meetings;

static void offer_meeting(dt_meetings *meetings, double share, uint32_t other) {
    const edge_meetings *m = (const edge_meetings *)meetings;
    if (!m->pairing->silent) {
        detent__crossing_offer(m->edge, share, m->pairing->other, other, false);
    }
}

static void meet_lanes(dt_pairing *p, dt_crossed_edge *edge, const dt_leaf *leaf, unsigned lanes) {
    const dt_probe *probe = p->search->probe;
    edge_meetings m = {{.mesh = dt_probed_mesh(probe, p->other),
                        .meet = offer_meeting,
                        .flat_edges = probe->settings->flat_edges},
                       p,
                       edge};
    if (p->segments.own) {
        dt_ordered_ends(&m.meetings.mesh->tree.soup, edge->half_edge, m.meetings.ends);
        m.meetings.tolerance = dt_own_tolerance(m.meetings.mesh);
    } else {
        m.meetings.space = &dt_object_at(probe->scene, p->other)->world;
        memcpy(m.meetings.ends, edge->ends, sizeof edge->ends);
        m.meetings.tolerance = edge->tolerance + dt_crossing_tolerance(probe, p->other);
    }
    for (; lanes; lanes &= lanes - 1) {
        detent__meet_triangle(&m.meetings, leaf->triangles[dt_lowest_bit(lanes)]);
    }
    p->touched |= m.meetings.touched;
}

/* False if the place has no edge that could have an intersection. */
static bool read_place(dt_pairing *p, unsigned place, dt_crossed_edge *edge) {
    const dt_probe *probe = p->search->probe;
    dt_mesh *mesh = dt_probed_mesh(probe, p->object);
    uint32_t triangle = p->leaf->triangles[place % DT_LANES];
    bool is_long = detent__crossed_edge_read(p->search, p->object, 3 * triangle + place / DT_LANES, edge);
    if (p->silent || !is_long) {
        return p->silent;
    }
    const dt_object *object = dt_object_at(probe->scene, p->object);
    detent_vec3 at[3];
    if (object->side && p->search->on_screen &&
        dt_corners_read(dt_soup_locate(&mesh->tree.soup, triangle), at) &&
        detent__is_turned_away(probe->view, object, at)) {
        return false;
    }
    dt_edge_extent extent = probe->settings->flat_edges
                                ? detent__mesh_edge(mesh, triangle, place / DT_LANES, true)
                                : detent__leaf_edge(mesh, p->leaf, place);
    edge->whole = extent == DT_EDGE_WHOLE;
    return extent != DT_EDGE_NONE;
}

/* Whether one of some places has the same edge, from the triangle on its other side. */
static bool has_twin(const dt_segments *segments, unsigned place, uint32_t others) {
    for (; others; others &= others - 1) {
        int other = dt_lowest_bit(others);
        if ((dt_equal4(dt_load4(segments->ends[place][0]), dt_load4(segments->ends[other][1])) &
             dt_equal4(dt_load4(segments->ends[place][1]), dt_load4(segments->ends[other][0]))) == 15) {
            return true;
        }
    }
    return false;
}

void detent__pairing_visit(dt_capsule_walk *walk, const void *link) {
    dt_pairing *p = (dt_pairing *)walk;
    const dt_leaf *leaf = dt_link_target(link);
    if (!p->loaded) {
        load_segments(p);
    }
    if (p->search->sight) {
        p->search->sight->searched += STEPS_OF_A_LEAF;
    }
    uint8_t lanes[3 * DT_LANES];
    uint32_t near = walk->kernels->segments_near(&walk->tree->soup, leaf, &p->segments, lanes);
    if (near && !p->leaf) {
        meet_lanes(p, p->edge, leaf, lanes[0]);
        return;
    }
    for (uint32_t barren = 0; near; near &= near - 1) {
        unsigned place = (unsigned)dt_lowest_bit(near);
        dt_crossed_edge edge;
        if (!has_twin(&p->segments, place, barren) && read_place(p, place, &edge)) {
            meet_lanes(p, &edge, leaf, lanes[place]);
            barren |= (uint32_t)!edge.offered << place;
        }
    }
}

bool detent__pairing_begin(dt_pairing *pairing, dt_search *search, uint32_t object, uint32_t other) {
    const dt_probe *probe = search->probe;
    dt_mesh *mesh = dt_probed_mesh(probe, other);
    if (!mesh || mesh->tree.soup.count == 0 ||
        !dt_selector_sees(probe->scene, probe->scratch, search->selector, other)) {
        return false;
    }
    pairing->walk = (dt_capsule_walk){
        .kernels = probe->scene->kernels, .tree = &mesh->tree, .visit = detent__pairing_visit};
    pairing->search = search;
    pairing->object = object;
    pairing->other = other;
    pairing->leaf = NULL;
    pairing->least_edge = 0;
    pairing->places = 1;
    pairing->loaded = pairing->silent = pairing->touched = false;
    return true;
}

void detent__pairing_aim(dt_pairing *pairing, detent_vec3 from, detent_vec3 to, double radius) {
    const detent_scene *scene = pairing->search->probe->scene;
    if (radius > 0 && pairing->object != pairing->other) {
        radius *= detent__stretch_of(&dt_object_at(scene, pairing->object)->world) *
                  detent__stretch_of(&dt_object_at(scene, pairing->other)->inverse);
    }
    pairing->walk.capsule = detent__capsule(into_other(pairing, from), into_other(pairing, to),
                                            radius + meeting_reach(pairing), pairing->walk.tree->magnitude);
}

void detent__pairing_walk(dt_pairing *pairing) {
    dt_tree *tree = pairing->walk.tree;
    detent__capsule_walk(&pairing->walk, dt_tree_follow(tree, &tree->root), 0xff);
}
