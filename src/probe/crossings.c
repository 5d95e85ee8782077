/*
 * Intersections. Those of a mesh with itself are listed in its survey. For those between objects, the descent
 * finds the edges within reach that come near another object, and each is held against what lies along it.
 * A candidate is named by its edge, and the higher bits of its `part` tell the things that cross it apart.
 */
#include "probe/crossings.h"

void detent__crossing_offer(dt_crossed_edge *edge, double share, uint32_t object, uint32_t other) {
    dt_search *search = edge->search;
    dt_candidate candidate = {.object = edge->object,
                              .item = edge->half_edge / 3,
                              .part = edge->half_edge % 3 | (object * 0x9e3779b1u + other) << 2};
    if (!detent__candidate_place(search, &candidate, dt_lerp(edge->ends[0], edge->ends[1], share)) ||
        edge->length < dt_least_edge_at(search, candidate.point) ||
        !detent__triangle_is_shown(search, object, other / 3)) {
        return;
    }
    edge->offered = true;
    dt_mesh *mesh = dt_probed_mesh(search->probe, edge->object);
    if (edge->whole ||
        detent__is_edge_at(mesh, edge->half_edge, share, search->probe->settings->flat_edges)) {
        detent__search_offer(search, &candidate);
    }
}

/* One edge against one object. */
typedef struct object_meetings {
    dt_meetings meetings;
    dt_crossed_edge *edge;
    uint32_t object;
} object_meetings;

static void offer_meeting(dt_meetings *meetings, double share, uint32_t other) {
    const object_meetings *m = (const object_meetings *)meetings;
    detent__crossing_offer(m->edge, share, m->object, other);
}

typedef struct scene_beam {
    dt_beam beam;
    dt_crossed_edge *edge;
} scene_beam;

static bool cross_object(dt_beam *beam, uint32_t index) {
    dt_crossed_edge *edge = ((scene_beam *)beam)->edge;
    const dt_probe *probe = edge->search->probe;
    dt_lookup lookup = {.mesh = dt_probed_mesh(probe, index)};
    if (!lookup.mesh || lookup.mesh->tree.soup.count == 0 || (index == edge->object && !edge->own_too) ||
        !dt_selector_sees(probe->scene, probe->scratch, edge->search->selector, index)) {
        return true;
    }
    const dt_object *object = dt_object_at(probe->scene, index);
    object_meetings m = {{.near.lookup = &lookup,
                          .meet = offer_meeting,
                          .space = &object->world,
                          .ends = {edge->ends[0], edge->ends[1]},
                          .tolerance = edge->tolerance + dt_crossing_tolerance(probe, index),
                          .flat_edges = probe->settings->flat_edges},
                         edge,
                         index};
    m.meetings.reach = m.meetings.tolerance * (object->only_moved ? 1.01 : 1.8 * object->shrink);
    if (index == edge->object) {
        detent__meetings_of_own(&m.meetings, &lookup, edge->half_edge);
    }
    detent_vec3 *part = m.meetings.part;
    for (int end = 0; end < 2; end++) {
        part[end] = dt_affine_vector(&object->inverse, dt_sub(edge->in_reach[end], object->world.origin));
    }
    /* Any point of a mesh that is scaled flat may land on the edge. */
    if (object->flat) {
        m.meetings.reach = 2 * (lookup.mesh->tree.magnitude + dt_largest(part[0]));
    }
    if (dt_finite(dt_add(part[0], part[1]))) {
        detent__visit_meetings(&m.meetings);
    }
    return true;
}

/* Narrows a range of shares to where a linear function, given at both ends, is not negative. */
static void keep_where_positive(double first, double second, double range[2]) {
    if (first < 0 && second < 0) {
        range[1] = -1;
    } else if (first < 0) {
        range[0] = dt_max(range[0], first / (first - second));
    } else if (second < 0) {
        range[1] = dt_min(range[1], first / (first - second));
    }
}

/* Cuts the edge to the square, or the cube, around the reach. */
static bool cut_to_reach(dt_crossed_edge *edge) {
    detent_vec3 own[2];
    dt_ordered_ends(&dt_probed_mesh(edge->search->probe, edge->object)->tree.soup, edge->half_edge, own);
    const dt_search *search = edge->search;
    dt_aperture aperture = detent__aperture(search, dt_object_at(search->probe->scene, edge->object));
    const dt_plane forms[3] = {aperture.u, aperture.v, aperture.z};
    double noise = aperture.u_noise + aperture.v_noise;
    double range[2] = {0, 1};
    for (int side = 0; side < (search->on_screen ? 4 : 6); side++) {
        double room[2];
        for (int end = 0; end < 2; end++) {
            room[end] = search->reach * dt_plane_at(aperture.w, own[end]) + noise -
                        (side % 2 ? -1 : 1) * dt_plane_at(forms[side / 2], own[end]);
        }
        keep_where_positive(room[0], room[1], range);
    }
    edge->in_reach[0] = dt_lerp(edge->ends[0], edge->ends[1], range[0]);
    edge->in_reach[1] = dt_lerp(edge->ends[0], edge->ends[1], range[1]);
    return range[0] <= range[1];
}

static bool has_apparent_crossings(const dt_search *search) {
    return search->on_screen && search->probe->view->orthographic;
}

/*
 * A survey knows nothing of flat edges, sides or filters. And it follows each edge from end to end, which in
 * a large mesh of long slivers would list thousands of points for each one within reach.
 */
static bool lists_own_crossings(const dt_search *search, uint32_t object) {
    return !search->probe->settings->flat_edges && !dt_probed_mesh(search->probe, object)->of_slivers &&
           detent__shows_all(search, object);
}

static unsigned lanes_meeting(const dt_boxes *boxes, const float low[3], const float high[3]) {
    unsigned lanes = 0;
    DT_UNROLL for (int half = 0; half < DT_LANES; half += 4) {
        unsigned four = 15;
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            four &= dt_at_most4(dt_load4(boxes->rows[axis] + half), dt_splat4(high[axis])) &
                    dt_at_most4(dt_splat4(low[axis]), dt_load4(boxes->rows[3 + axis] + half));
        }
        lanes |= four << half;
    }
    return lanes;
}

static bool has_other_object(const dt_node *node, const float low[3], const float high[3], uint32_t own) {
    for (unsigned lanes = lanes_meeting(&node->boxes, low, high); lanes; lanes &= lanes - 1) {
        const void *link = node->links[dt_lowest_bit(lanes)];
        if (dt_link_kind(link) == DT_LINK_OBJECT ? dt_link_object(link) != own
                                                 : has_other_object(link, low, high, own)) {
            return true;
        }
    }
    return false;
}

bool detent__may_hold_crossed_edge(const dt_search *search, detent_box box, uint32_t object) {
    const detent_scene *scene = search->probe->scene;
    box = object != DT_NONE ? detent__affine_box(&dt_object_at(scene, object)->world, box) : box;
    detent_vec3 away = search->probe->view->w.normal;
    detent_vec3 nearest = dt_box_corner(box, (away.x < 0) | (away.y < 0) << 1 | (away.z < 0) << 2);
    if (1.01 * dt_distance(box.min, box.max) < dt_least_edge_at(search, nearest)) {
        return false;
    }
    if (object == DT_NONE || has_apparent_crossings(search) || !lists_own_crossings(search, object)) {
        return true;
    }
    double margin = 8 * DT_MOST_TOLERANCE * scene->index.magnitude;
    const float low[3] = {(float)(box.min.x - margin), (float)(box.min.y - margin),
                          (float)(box.min.z - margin)};
    const float high[3] = {(float)(box.max.x + margin), (float)(box.max.y + margin),
                           (float)(box.max.z + margin)};
    return has_other_object(scene->index.root, low, high, object);
}

/* False if the edge is too short to have an intersection. */
static bool read_crossed_edge(dt_search *search, uint32_t object, uint32_t half_edge, dt_crossed_edge *edge) {
    const dt_affine *world = &dt_object_at(search->probe->scene, object)->world;
    detent_vec3 own[2];
    dt_ordered_ends(&dt_probed_mesh(search->probe, object)->tree.soup, half_edge, own);
    *edge = (dt_crossed_edge){.search = search,
                              .object = object,
                              .half_edge = half_edge,
                              .ends = {dt_affine_point(world, own[0]), dt_affine_point(world, own[1])}};
    edge->length = dt_distance(edge->ends[0], edge->ends[1]);
    return edge->length >=
           dt_min(dt_least_edge_at(search, edge->ends[0]), dt_least_edge_at(search, edge->ends[1]));
}

void detent__offer_listed_crossing(dt_search *search, uint32_t object, const dt_mark *mark) {
    dt_crossed_edge edge;
    if (read_crossed_edge(search, object, mark->half_edge, &edge)) {
        edge.whole = true;
        detent__crossing_offer(&edge, ((const dt_meeting_mark *)mark)->share, object, mark->other);
    }
}

static void offer_crossings(dt_crossed_edge *edge) {
    const dt_probe *probe = edge->search->probe;
    const dt_index *index = &probe->scene->index;
    edge->tolerance = dt_crossing_tolerance(probe, edge->object);
    if (!cut_to_reach(edge)) {
        return;
    }
    scene_beam along;
    dt_beam_along(&along.beam, edge->in_reach[0], edge->in_reach[1], index->magnitude,
                  edge->tolerance + 4 * DT_MOST_TOLERANCE * index->magnitude);
    along.beam.visit = cross_object;
    along.edge = edge;
    probe->scene->kernels->trace(NULL, &index->root, &along.beam);
    if (has_apparent_crossings(edge->search)) {
        detent__offer_apparent_crossings(edge);
    }
}

#define BARREN_EDGES 256u

/* A search for edges, on behalf of one for intersections. */
typedef struct edge_gatherer {
    dt_search search;
    dt_search *client;
    uint64_t
        barren[BARREN_EDGES]; /* Hashes of edges that had nothing, to pass over in their other triangles. */
} edge_gatherer;

static uint64_t hash_of_edge(const dt_crossed_edge *edge) {
    uint64_t words[6];
    memcpy(words, edge->ends, sizeof words);
    uint64_t hash = edge->object + (uint64_t)1;
    for (size_t i = 0; i < DT_COUNT(words); i++) {
        hash = (hash ^ words[i] ^ words[i] >> 32) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash;
}

static void take_edge(dt_search *search, const dt_candidate *named) {
    edge_gatherer *gatherer = (edge_gatherer *)search;
    dt_crossed_edge edge;
    if (!read_crossed_edge(gatherer->client, named->object, 3 * named->item + named->part, &edge)) {
        return;
    }
    uint64_t hash = hash_of_edge(&edge);
    uint64_t *slot = &gatherer->barren[hash % BARREN_EDGES];
    dt_edge_extent extent = *slot == hash ? DT_EDGE_NONE : detent__candidate_edge(search, named);
    edge.whole = extent == DT_EDGE_WHOLE;
    edge.own_too = !lists_own_crossings(search, named->object);
    if (extent != DT_EDGE_NONE) {
        offer_crossings(&edge);
        *slot = edge.offered ? *slot : hash;
    }
    search->reach = gatherer->client->reach;
}

static bool enter_for_crossings(dt_search *search, uint32_t object, dt_mesh *mesh) {
    dt_search *client = ((edge_gatherer *)search)->client;
    if (lists_own_crossings(search, object)) {
        detent__offer_marks(client, object, mesh);
        search->reach = client->reach;
    }
    return (mesh->tree.soup.has_faces || mesh->tree.soup.has_lines) &&
           detent__may_hold_crossed_edge(search, mesh->tree.box, object);
}

void detent__search_crossings(dt_search *search) {
    edge_gatherer gatherer = {*search, search, {0}};
    gatherer.search.element = DETENT_ELEMENT_EDGE;
    gatherer.search.take = take_edge;
    gatherer.search.enter = enter_for_crossings;
    gatherer.search.long_edges = true;
    detent__search_trees(&gatherer.search);
}

typedef struct crossing_finder {
    dt_search search;
    dt_candidate *named;
    bool found;
} crossing_finder;

static void keep_crossing(dt_search *search, const dt_candidate *candidate) {
    crossing_finder *finder = (crossing_finder *)search;
    if (candidate->part == finder->named->part) {
        *finder->named = *candidate;
        finder->found = true;
    }
}

bool detent__crossing_locate(const dt_search *search, dt_candidate *candidate) {
    crossing_finder finder = {*search, candidate, false};
    finder.search.take = keep_crossing;
    dt_crossed_edge edge;
    if (read_crossed_edge(&finder.search, candidate->object, 3 * candidate->item + candidate->part % 4,
                          &edge)) {
        edge.own_too = true;
        offer_crossings(&edge);
    }
    return finder.found;
}
