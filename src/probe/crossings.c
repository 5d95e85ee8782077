/*
 * Intersections. The descent finds the edges within reach that are long enough, and each is held against what
 * lies along it. A leaf remembers which of its edges meet nothing of their own mesh, and those are passed
 * over unless another object is near. A candidate is named by its edge, and the higher bits of its `part`
 * tell the things that cross it apart.
 */
#include "probe/crossings.h"

#define BARREN_EDGES 256u
#define OUTLOOKS 8u
/* An edge is followed from end to end, so that its leaf may remember it, if this share of it is within reach.
 */
#define WORTH_FOLLOWING 0.125

/* How the search sees one object. */
typedef struct outlook {
    dt_aperture aperture;
    double least_per_w; /* An edge of its mesh that is shorter than this, times the aperture's w, is too
                           short. */
    uint32_t object;
} outlook;

/* A search for edges, on behalf of one for intersections. */
typedef struct edge_gatherer {
    dt_search search;
    dt_search *client;
    dt_apparent *apparent; /* Null in the search for true crossings. */
    outlook outlooks[OUTLOOKS];
    /* Hashes of edges that had nothing, to pass over in their other triangles. The lowest bit says that one
     * meets nothing of its own mesh. */
    uint64_t barren[BARREN_EDGES];
} edge_gatherer;

static const outlook *outlook_on(edge_gatherer *gatherer, uint32_t index) {
    outlook *o = &gatherer->outlooks[index % OUTLOOKS];
    const dt_search *search = gatherer->client;
    if (o->object != index) {
        const dt_object *object = dt_object_at(search->probe->scene, index);
        double pixel = search->on_screen ? dt_length(search->probe->view->per_y) : search->pixel;
        *o = (outlook){detent__aperture(search, object),
                       0.99 * DT_LEAST_EDGE_PIXELS * pixel / detent__stretch_of(&object->world), index};
    }
    return o;
}

/* No edge in a box of the object that is shorter than this has an intersection. */
static double least_edge_in(const outlook *o, detent_box box) {
    dt_plane w = o->aperture.w;
    return o->least_per_w *
           dt_max(dt_plane_at(w, dt_box_center(box)) - dt_dot(dt_abs(w.normal), dt_box_half(box)), 0);
}

/* One edge on its way through the scene. */
typedef struct edge_walk {
    dt_capsule_walk walk;
    dt_crossed_edge *edge;
    detent_vec3 part[2]; /* To look along, in its own space. */
} edge_walk;

/* Returns whether the edge has met anything. */
static bool cross_object(const edge_walk *along, uint32_t other) {
    dt_pairing pairing;
    if (!detent__pairing_begin(&pairing, along->edge->search, along->edge->object, other)) {
        return true;
    }
    pairing.edge = along->edge;
    detent__pairing_aim(&pairing, along->part[0], along->part[1], 0);
    detent__pairing_walk(&pairing);
    return pairing.touched;
}

static void cross_other_object(dt_capsule_walk *walk, const void *link) {
    const edge_walk *along = (const edge_walk *)walk;
    if (dt_link_object(link) != along->edge->object) {
        cross_object(along, dt_link_object(link));
    }
}

static bool has_apparent_crossings(const dt_search *search) {
    return search->on_screen && search->probe->view->orthographic;
}

/* Sets the part that is within a reach, in the edge and in `along`. Returns its share of the edge, or -1 if
 * it is none or hidden. `sight` may be null. */
static double cut_to_reach(edge_walk *along, const dt_aperture *aperture, dt_sight *sight, double reach,
                           detent_vec3 own[2]) {
    dt_crossed_edge *edge = along->edge;
    double range[2];
    dt_ordered_ends(&dt_probed_mesh(edge->search->probe, edge->object)->tree.soup, edge->half_edge, own);
    if (!detent__aperture_cut(aperture, own, 0, reach + (sight ? sight->margin : 0), range)) {
        return -1;
    }
    for (int end = 0; end < 2; end++) {
        along->part[end] = dt_lerp(own[0], own[1], range[end]);
        edge->in_reach[end] = dt_lerp(edge->ends[0], edge->ends[1], range[end]);
    }
    detent_vec3 half = dt_scale(dt_sub(along->part[1], along->part[0]), 0.5);
    bool hidden =
        sight && dt_sight_culls(sight) &&
        detent__sight_hides_capsule(sight, dt_add(along->part[0], half), half, 0, edge->object, reach);
    return hidden ? -1 : range[1] - range[0];
}

/* What is known of an edge and its own mesh. */
typedef enum own_meetings {
    OWN_UNKNOWN,
    OWN_NONE,
    OWN_SOME
} own_meetings;

/* Returns what is known afterwards. */
static own_meetings offer_true_crossings(dt_crossed_edge *edge, const dt_aperture *aperture,
                                         own_meetings known) {
    const dt_probe *probe = edge->search->probe;
    const dt_index *index = &probe->scene->index;
    edge_walk along = {{.kernels = probe->scene->kernels, .visit = cross_other_object}, .edge = edge};
    detent_vec3 own[2];
    double share = cut_to_reach(&along, aperture, edge->search->sight, edge->search->reach, own);
    /* Seen along the axes of a level, all of a row has its edges in one place. */
    if (share < 0 ||
        (has_apparent_crossings(edge->search) && detent__crossed_edge_is_hidden(edge, edge->search->sight))) {
        return known;
    }
    along.walk.capsule = detent__capsule(edge->in_reach[0], edge->in_reach[1],
                                         dt_crossing_margin(probe, edge->object), index->magnitude);
    detent__capsule_walk(&along.walk, index->root, 0xff);
    bool whole = known == OWN_UNKNOWN && share >= WORTH_FOLLOWING;
    if (whole) {
        memcpy(along.part, own, sizeof own);
    }
    if (known != OWN_NONE && cross_object(&along, edge->object)) {
        return OWN_SOME;
    }
    return whole ? OWN_NONE : known;
}

static void take_seen_edge(dt_search *search, const dt_candidate *named) {
    edge_gatherer *gatherer = (edge_gatherer *)search;
    dt_search *client = gatherer->client;
    dt_crossed_edge edge;
    detent_vec3 own[2];
    if (!detent__crossed_edge_read(client, named->object, 3 * named->item + named->part, &edge)) {
        return;
    }
    dt_edge_extent extent = detent__candidate_edge(search, named);
    edge.whole = extent == DT_EDGE_WHOLE;
    if (extent != DT_EDGE_NONE &&
        cut_to_reach(&(edge_walk){.edge = &edge}, &outlook_on(gatherer, named->object)->aperture,
                     search->sight, search->reach, own) >= 0) {
        detent__offer_apparent_crossings(gatherer->apparent, &edge);
    }
    search->reach = dt_min(search->reach, client->reach);
}

/* By its ends in its own space: a scale of zero puts different edges in one place in the world. */
static uint64_t hash_of_edge(const dt_crossed_edge *edge) {
    detent_vec3 own[2];
    uint64_t words[6];
    dt_ordered_ends(&dt_probed_mesh(edge->search->probe, edge->object)->tree.soup, edge->half_edge, own);
    memcpy(words, own, sizeof words);
    uint64_t hash = edge->object + (uint64_t)1;
    for (size_t i = 0; i < DT_COUNT(words); i++) {
        hash = (hash ^ words[i] ^ words[i] >> 32) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash & ~(uint64_t)1;
}

static own_meetings recall_meetings(const dt_leaf *leaf, unsigned place) {
    if (dt_load_word(&leaf->lone) >> place & 1) {
        return OWN_NONE;
    }
    return dt_load_word(&leaf->flat) >> (24 + place % DT_LANES) & 1 ? OWN_SOME : OWN_UNKNOWN;
}

static void take_edge(dt_search *search, const dt_candidate *named) {
    edge_gatherer *gatherer = (edge_gatherer *)search;
    dt_crossed_edge edge;
    if (!detent__crossed_edge_read(gatherer->client, named->object, 3 * named->item + named->part, &edge)) {
        return;
    }
    uint64_t hash = hash_of_edge(&edge);
    uint64_t *slot = &gatherer->barren[(hash >> 1) % BARREN_EDGES];
    bool barren = (*slot & ~(uint64_t)1) == hash;
    own_meetings before = recall_meetings(search->leaf, search->place);
    own_meetings known = barren && (*slot & 1) ? OWN_NONE : before;
    dt_edge_extent extent = barren ? DT_EDGE_NONE : detent__candidate_edge(search, named);
    if (extent != DT_EDGE_NONE) {
        const dt_aperture *aperture = &outlook_on(gatherer, named->object)->aperture;
        edge.whole = extent == DT_EDGE_WHOLE;
        known = offer_true_crossings(&edge, aperture, known);
        *slot = edge.offered ? *slot : hash | (known == OWN_NONE);
    }
    if (known != before) {
        dt_or_word(known == OWN_NONE ? &search->leaf->lone : &search->leaf->flat,
                   1u << (known == OWN_NONE ? search->place : 24 + search->place % DT_LANES));
    }
    search->reach = gatherer->client->reach;
}

static bool take_bundle(dt_search *search, const dt_frame *frame, unsigned lane) {
    edge_gatherer *gatherer = (edge_gatherer *)search;
    if (dt_link_kind(frame->link) != DT_LINK_RODS) {
        return false;
    }
    const outlook *o = outlook_on(gatherer, frame->object);
    detent_box box =
        dt_bounds_box(dt_boxes_get(&((const dt_node *)dt_link_target(frame->link))->boxes, lane));
    bool taken =
        detent__offer_bundle_crossings(gatherer->client, &o->aperture, frame, lane, least_edge_in(o, box));
    search->reach = gatherer->client->reach;
    return taken;
}

static bool has_other_object(const dt_node *node, const float low[3], const float high[3], uint32_t own) {
    for (unsigned lanes = dt_lanes_reaching(&node->boxes, high, low); lanes; lanes &= lanes - 1) {
        const void *link = node->links[dt_lowest_bit(lanes)];
        if (dt_link_kind(link) == DT_LINK_OBJECT ? dt_link_object(link) != own
                                                 : has_other_object(link, low, high, own)) {
            return true;
        }
    }
    return false;
}

static bool is_near_other_object(const dt_probe *probe, uint32_t object, dt_bounds bounds) {
    detent_box box = detent__affine_box(&dt_object_at(probe->scene, object)->world, dt_bounds_box(bounds));
    box = dt_box_grown(box, dt_crossing_margin(probe, object));
    const float low[3] = {(float)box.min.x, (float)box.min.y, (float)box.min.z};
    const float high[3] = {(float)box.max.x, (float)box.max.y, (float)box.max.z};
    return has_other_object(probe->scene->index.root, low, high, object);
}

/* A length in one byte, rounded up: eight steps to each doubling, from the welding distance on. Never 0. */
static uint32_t length_code(const dt_mesh *mesh, double length) {
    float share = (float)dt_clamp(length / mesh->weld, 1, 0x1p30);
    uint32_t bits;
    memcpy(&bits, &share, sizeof bits);
    return (bits >> 20) - (127u << 3) + 1;
}

/* Drops the short edges of a leaf, and those that are known to meet nothing. */
static uint32_t sift_edges(edge_gatherer *gatherer, const dt_frame *frame) {
    dt_leaf *leaf = dt_link_target(frame->link);
    const dt_probe *probe = gatherer->search.probe;
    dt_bounds bounds = dt_bounds_empty();
    float squares[3][DT_LANES];
    float longest = 0;
    for (int lane = 0; lane < DT_LANES; lane++) {
        dt_corners corners = dt_leaf_corners(&frame->tree->soup, leaf, lane);
        bounds = dt_bounds_union(bounds, dt_triangle_bounds(corners));
        DT_UNROLL for (int k = 0; k < 3; k++) {
            float step[4];
            dt_store4(step, dt_sub4(dt_load3(corners.at[k]), dt_load3(corners.at[(k + 1) % 3])));
            squares[k][lane] = step[0] * step[0] + step[1] * step[1] + step[2] * step[2] + 1e-37f;
            longest = squares[k][lane] > longest ? squares[k][lane] : longest;
        }
    }
    uint32_t lone = dt_load_word(&leaf->lone);
    if (lone >> 24 == 0) {
        dt_or_word(&leaf->lone, length_code(dt_probed_mesh(probe, frame->object), sqrt((double)longest))
                                    << 24);
    }
    double least = least_edge_in(outlook_on(gatherer, frame->object), dt_bounds_box(bounds));
    uint32_t places = 0;
    for (unsigned place = 0; place < 3 * DT_LANES; place++) {
        places |= (uint32_t)((double)squares[place / DT_LANES][place % DT_LANES] >= least * least) << place;
    }
    places &= frame->places;
    bool alone = places & lone && !gatherer->apparent && !is_near_other_object(probe, frame->object, bounds);
    return alone ? places & ~lone : places;
}

static bool may_have_long_edge(edge_gatherer *gatherer, const dt_frame *frame, unsigned lane) {
    const dt_node *node = dt_link_target(frame->link);
    detent_box box = dt_bounds_box(dt_boxes_get(&node->boxes, lane));
    if (!frame->tree) {
        detent_vec3 away = gatherer->search.probe->view->w.normal;
        detent_vec3 nearest = dt_box_corner(box, (away.x < 0) | (away.y < 0) << 1 | (away.z < 0) << 2);
        return 1.01 * dt_distance(box.min, box.max) >= dt_least_edge_at(&gatherer->search, nearest);
    }
    double least = least_edge_in(outlook_on(gatherer, frame->object), box);
    if (dt_distance(box.min, box.max) < least) {
        return false;
    }
    const void *link = dt_load_pointer(&node->links[lane]);
    uint32_t longest = dt_link_kind(link) == DT_LINK_LEAF
                           ? dt_load_word(&((const dt_leaf *)dt_link_target(link))->lone) >> 24
                           : 0;
    return longest == 0 ||
           longest >= length_code(dt_probed_mesh(gatherer->search.probe, frame->object), least);
}

static uint32_t sift_frame(dt_search *search, const dt_frame *frame) {
    edge_gatherer *gatherer = (edge_gatherer *)search;
    if (frame->tree && dt_link_kind(frame->link) == DT_LINK_LEAF) {
        return sift_edges(gatherer, frame);
    }
    uint32_t places = 0;
    for (unsigned lanes = frame->places; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)dt_lowest_bit(lanes);
        places |= (uint32_t)may_have_long_edge(gatherer, frame, lane) << lane;
    }
    return places;
}

/* A search that also wants hidden candidates still must not take a hidden edge for one that crosses. */
static dt_sight *sight_for_apparent(const dt_search *search, dt_sight *own) {
    return search->sight ? search->sight : detent__sight_begin(own, search->probe);
}

static void gather_edges(dt_search *search, dt_apparent *apparent) {
    edge_gatherer gatherer = {*search, search, .apparent = apparent};
    for (uint32_t i = 0; i < OUTLOOKS; i++) {
        gatherer.outlooks[i].object = DT_NONE;
    }
    gatherer.search.element = DETENT_ELEMENT_EDGE;
    gatherer.search.sift = sift_frame;
    if (apparent) {
        gatherer.search.sight = apparent->sight;
        gatherer.search.reach = dt_min(search->reach, apparent->step);
        gatherer.search.take = take_seen_edge;
    } else {
        gatherer.search.take = take_edge;
        gatherer.search.take_lane = take_bundle;
    }
    detent__search_trees(&gatherer.search);
}

/* Apparent ones go first, since there are mostly more of them, and the nearest narrows the other search.
 * Their own begins with small steps, in which the depth buffer hides more. */
void detent__search_crossings(dt_search *search) {
    dt_sight own;
    dt_sight *sight = sight_for_apparent(search, &own);
    bool more = has_apparent_crossings(search);
    for (double step = search->radius / 16; more; step *= 4) {
        gather_edges(search, &(dt_apparent){sight, .step = step});
        more = step < search->reach;
    }
    gather_edges(search, NULL);
}

typedef struct crossing_finder {
    dt_search search;
    dt_candidate *named;
    bool found;
    dt_crossed_edge edge;
    dt_apparent apparent;
} crossing_finder;

static void keep_crossing(dt_search *search, const dt_candidate *candidate) {
    crossing_finder *finder = (crossing_finder *)search;
    if (candidate->part == finder->named->part) {
        *finder->named = *candidate;
        finder->found = true;
    }
}

/* The name of a crossing says which half-edge of an object it would be with. */
static bool try_edge_behind(dt_search *search, uint32_t object, dt_mesh *mesh) {
    crossing_finder *finder = (crossing_finder *)search;
    uint32_t half_edge = (finder->named->part - (dt_name_of_crossed(object, true) << 2)) >> 2;
    dt_crossed_edge behind;
    if (half_edge / 3 < mesh->tree.soup.count &&
        detent__crossed_edge_read(search, object, half_edge, &behind)) {
        detent__offer_apparent_crossing(&finder->apparent, &finder->edge, &behind);
    }
    return false;
}

bool detent__crossing_locate(const dt_search *search, dt_candidate *candidate) {
    dt_sight own;
    crossing_finder finder = {*search, candidate,
                              .apparent = {sight_for_apparent(search, &own), .step = search->reach}};
    finder.search.take = keep_crossing;
    if (!detent__crossed_edge_read(&finder.search, candidate->object,
                                   3 * candidate->item + candidate->part % 4, &finder.edge)) {
        return false;
    }
    dt_aperture aperture = detent__aperture(search, dt_object_at(search->probe->scene, candidate->object));
    offer_true_crossings(&finder.edge, &aperture, OWN_SOME);
    if (!finder.found && has_apparent_crossings(search)) {
        finder.search.sight = NULL;
        finder.search.enter = try_edge_behind;
        detent__search_trees(&finder.search);
    }
    return finder.found;
}
