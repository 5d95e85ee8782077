/*
 * A best-first descent through the scene's tree and those of its meshes at once. Each opened node or leaf is
 * a frame, queued by the least key that it has left. Once the frames run out, a subtree is finished
 * depth-first.
 */
#include "geometry/lens.h"
#include "probe/cull.h"

#define LENSES 32u

typedef struct descent {
    dt_search *search;
    const detent_scene *scene;
    detent_scratch *scratch;
    dt_seek seek;
    bool sharp_only;
    bool sided; /* Triangles that are turned away offer nothing. */
    double per_radius;
    detent_vec3 from;
    dt_plane forms[4]; /* Of the world, measured from `from`; u and v in radii. */
    double reach;      /* That `limit` was worked out for. */
    float limit;
    uint32_t queued, spare, touched;
    uint32_t lens_objects[LENSES + 1];
    dt_lens lenses[LENSES + 1]; /* The last is for the scene's tree. */
} descent;

static dt_plane offset_form(dt_plane pixel, dt_plane w, double aim, double scale) {
    return (dt_plane){dt_scale(dt_add_scaled(pixel.normal, w.normal, -aim), scale),
                      (pixel.offset - aim * w.offset) * scale};
}

static void set_world_forms(descent *d) {
    const dt_probe *probe = d->search->probe;
    const dt_view *view = probe->view;
    bool on_screen = d->search->on_screen;
    d->per_radius = d->search->radius > 0 ? 1 / d->search->radius : 1;
    d->from = on_screen ? view->eye : probe->base;
    d->forms[0] = on_screen ? offset_form(view->x, view->w, probe->aim.x, d->per_radius)
                            : (dt_plane){{d->per_radius, 0, 0}, 0};
    d->forms[1] = on_screen ? offset_form(view->y, view->w, probe->aim.y, d->per_radius)
                            : (dt_plane){{0, d->per_radius, 0}, 0};
    d->forms[2] = on_screen ? view->w : (dt_plane){{0, 0, 0}, 1};
    d->forms[3] = on_screen ? view->near : (dt_plane){{0, 0, d->per_radius}, 0};
}

static void carry_base(dt_lens *lens, detent_vec3 base, const dt_lens_space *space) {
    double stretch = 0; /* No squared length grows by more on its way into the world. */
    double error = 0;
    for (int i = 0; i < 3; i++) {
        dt_form *form = &lens->from_base[i];
        dt_carry_form(form, (dt_plane){space->world->axis[i], 0}, base, space);
        stretch = dt_max(stretch, (double)(form->spread[0] + form->spread[1] + form->spread[2]));
        error = dt_max(error, (double)form->corner_error);
    }
    lens->slope_error = (float)error;
    lens->foot_bend = (float)(3 * stretch);
    lens->foot_error = (float)dt_min(4 * error * error / stretch + 1e-36, 1e38);
}

static const dt_lens *lens_for(descent *d, uint32_t index, const dt_tree *tree) {
    uint32_t slot = tree ? index % LENSES : LENSES;
    dt_lens *lens = &d->lenses[slot];
    if (d->lens_objects[slot] == index) {
        return lens;
    }
    dt_lens_space space = {&dt_identity, d->scene->index.magnitude, d->scene->index.magnitude};
    if (tree) {
        const dt_object *object = dt_object_at(d->scene, index);
        space = (dt_lens_space){&object->world, tree->magnitude, object->reach};
    }
    for (int i = 0; i < 4; i++) {
        dt_carry_form(&lens->forms[i], d->forms[i], d->from, &space);
    }
    if (d->seek == DT_SEEK_FEET) {
        carry_base(lens, dt_foot_base(d->search->probe), &space);
    }
    lens->on_screen = d->search->on_screen;
    d->lens_objects[slot] = index;
    return lens;
}

static void follow_reach(descent *d) {
    d->reach = d->search->reach;
    double share = d->reach * d->per_radius;
    d->limit = (float)(share * share * (1 + 1e-5) + 1e-30);
}

static uint32_t key_bits(float key) {
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits;
}

static bool is_wanted(const descent *d, uint32_t key) {
    return (key & ~DT_PLACE_BITS) <= key_bits(d->limit);
}

static void note_no_edges(const dt_frame *frame) {
    dt_swap_pointer((void **)frame->from, frame->link, dt_link(frame->link, DT_LINK_NO_EDGES));
}

static unsigned lanes_with_edges(const dt_frame *frame) {
    const dt_node *node = dt_link_target(frame->link);
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < DT_LANES; lane++) {
        uintptr_t link = (uintptr_t)dt_load_pointer(&node->links[lane]);
        lanes |= (unsigned)(link && !(link & DT_LINK_NO_EDGES)) << lane;
    }
    if (!lanes) {
        note_no_edges(frame);
    }
    return lanes;
}

/* A candidate is located through its indices. They can arrive while the leaf's positions do. */
static void prefetch_indices(const dt_soup *soup, const dt_leaf *leaf) {
    DT_UNROLL for (int lane = 0; lane < DT_LANES; lane++) {
        dt_soup_prefetch_indices(soup, leaf->triangles[lane]);
    }
}

/* Whether the lanes of a frame are bundles, of which the search wants only a few spots. */
static bool has_spots(const descent *d, const dt_frame *frame) {
    return (d->seek == DT_SEEK_CORNERS || d->seek == DT_SEEK_MIDDLES) && frame->tree &&
           dt_link_kind(frame->link) == DT_LINK_RODS && !dt_link_is_within_bundle(frame->link);
}

/* Returns a bit for each of a bundle's spots that is within reach. */
static unsigned spots_in_reach(descent *d, const dt_frame *frame, unsigned lane, dt_boxes *spots,
                               float *keys) {
    unsigned all = detent__bundle_spots(dt_link_target(frame->link), lane, d->seek == DT_SEEK_MIDDLES, spots);
    return all & d->scene->kernels->box_keys(spots, lens_for(d, frame->object, frame->tree), d->limit, keys);
}

static void narrow_to_spots(descent *d, dt_frame *frame) {
    for (unsigned lanes = frame->places; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)dt_lowest_bit(lanes);
        dt_boxes spots;
        float keys[DT_LANES];
        unsigned near = spots_in_reach(d, frame, lane, &spots, keys);
        if (near) {
            float key = keys[d->scene->kernels->least_key(keys, near) & DT_PLACE_BITS];
            frame->keys[lane] = key > frame->keys[lane] ? key : frame->keys[lane];
        } else {
            frame->places &= ~(1u << lane);
        }
    }
}

static bool are_hidden_spots(descent *d, const dt_frame *frame, unsigned lane) {
    dt_boxes spots;
    float keys[DT_LANES];
    unsigned near = spots_in_reach(d, frame, lane, &spots, keys);
    while (near && detent__sight_hides_box(d->search->sight,
                                           dt_bounds_box(dt_boxes_get(&spots, (unsigned)dt_lowest_bit(near))),
                                           frame->object, d->search->reach)) {
        near &= near - 1;
    }
    return !near;
}

static void fill_frame(descent *d, dt_frame *frame) {
    const dt_lens *lens = lens_for(d, frame->object, frame->tree);
    void *target = dt_link_target(frame->link);
    if (frame->tree && dt_link_kind(frame->link) == DT_LINK_LEAF) {
        frame->patches = 0;
        if (d->seek != DT_SEEK_FEET) {
            prefetch_indices(&frame->tree->soup, target);
        }
        frame->places =
            d->scene->kernels->leaf_keys(&frame->tree->soup, target, lens, d->seek, d->limit, frame->keys);
        frame->places &= d->sharp_only ? ~dt_load_word(&((dt_leaf *)target)->flat) : ~0u;
        if (d->sided && dt_object_at(d->scene, frame->object)->side) {
            frame->places = detent__places_facing(d->search, frame);
        }
        return;
    }
    DT_PREFETCH(((const dt_node *)target)->links);
    if (frame->tree && dt_link_kind(frame->link) == DT_LINK_RODS) {
        frame->places = d->scene->kernels->rod_keys(target, lens, d->limit, frame->keys);
        if (has_spots(d, frame)) {
            narrow_to_spots(d, frame);
        }
    } else {
        frame->places =
            d->scene->kernels->box_keys(dt_searched_boxes(d->search, frame), lens, d->limit, frame->keys);
    }
    frame->places &= d->sharp_only && frame->tree ? lanes_with_edges(frame) : ~0u;
    if (d->seek == DT_SEEK_FEET && frame->tree) {
        frame->places = d->scene->kernels->sift_feet(&frame->tree->soup, target, lens, frame->places);
    }
}

/* The points that a leaf has in reach may fill far less than its box, or have been covered since it was
 * opened. */
static bool are_hidden_places(const descent *d, dt_frame *frame, uint32_t places) {
    dt_sight *sight = d->search->sight;
    if (!sight || frame->patches == sight->patches ||
        (d->seek != DT_SEEK_CORNERS && d->seek != DT_SEEK_MIDDLES)) {
        return false;
    }
    frame->patches = sight->patches;
    return detent__places_are_hidden(d->search, frame, places, d->seek == DT_SEEK_MIDDLES);
}

bool detent__search_take(dt_search *search, const dt_candidate *candidate) {
    dt_sight *sight = search->sight;
    if (sight && dt_sight_culls(sight) && !search->sift &&
        detent__sight_hides_point(sight, candidate->point, candidate->object, search->reach)) {
        return true;
    }
    search->take(search, candidate);
    return sight && dt_sight_just_hid(sight, candidate->point,
                                      dt_object_at(search->probe->scene, candidate->object)->size, DT_NONE);
}

static void take_from_leaf(descent *d, dt_frame *frame, uint32_t place) {
    dt_search *search = d->search;
    dt_leaf *leaf = dt_link_target(frame->link);
    if (are_hidden_places(d, frame, frame->places | 1u << place)) {
        frame->places = 0;
        return;
    }
    if (search->outline) {
        detent__search_outline_of(search, frame->object, leaf->triangles[place]);
        return;
    }
    dt_candidate candidate = {
        .object = frame->object, .item = leaf->triangles[place % DT_LANES], .part = place / DT_LANES};
    const double *budget = search->probe->budget;
    double left = budget ? *budget : 0;
    bool located = detent__candidate_locate(search, &candidate);
    if (budget && *budget <= 0 && *budget != left) {
        d->limit = 0; /* The survey has come this far, and what is farther would mostly need it too. */
    }
    if (!located) {
        return;
    }
    search->leaf = leaf;
    search->place = place;
    if (detent__search_take(search, &candidate) && search->element == DETENT_ELEMENT_VERTEX) {
        frame->places &= ~detent__places_of_vertex(frame, place);
    }
    search->leaf = NULL;
}

/* The tree to search of an object; or null, after offering what it has beside. */
static dt_tree *enter_searched_object(descent *d, uint32_t object) {
    dt_search *search = d->search;
    if (!dt_selector_sees(d->scene, d->scratch, search->selector, object)) {
        return NULL;
    }
    if (search->element & (DT_OWN_POINT_ELEMENTS | DETENT_ELEMENT_BOUNDS)) {
        detent__search_own_points(search, object);
        return NULL;
    }
    dt_mesh *mesh = dt_probed_mesh(search->probe, object);
    if (mesh && d->seek > DT_SEEK_CORNERS && !mesh->tree.soup.has_faces && !mesh->tree.soup.has_lines) {
        return NULL; /* Points have nothing but themselves. */
    }
    return mesh && (!search->enter || search->enter(search, object, mesh)) ? &mesh->tree : NULL;
}

static void finish_frame(descent *d, dt_frame *frame);

/* Opens what `frame->from` leads to. False if that leaves nothing to do. */
static bool open_frame(descent *d, dt_frame *frame) {
    frame->link = dt_tree_follow(frame->tree, frame->from);
    if (!frame->tree && dt_link_kind(frame->link) == DT_LINK_OBJECT) {
        frame->object = dt_link_object(frame->link);
        frame->tree = enter_searched_object(d, frame->object);
        if (!frame->tree || frame->tree->soup.count == 0) {
            return false;
        }
        frame->from = &frame->tree->root;
        frame->link = dt_tree_follow(frame->tree, frame->from);
    }
    if (d->sharp_only && ((uintptr_t)frame->link & DT_LINK_NO_EDGES)) {
        return false;
    }
    /* Few leaves have a foot, and finding that out is quicker than finding out whether they are flat. */
    if (d->sharp_only && d->seek != DT_SEEK_FEET && dt_link_kind(frame->link) == DT_LINK_LEAF &&
        detent__leaf_is_flat(dt_probed_mesh(d->search->probe, frame->object), dt_link_target(frame->link))) {
        note_no_edges(frame);
        return false;
    }
    if (dt_link_kind(frame->link) != DT_LINK_CELL) {
        fill_frame(d, frame);
        frame->places = frame->places && d->search->sift ? d->search->sift(d->search, frame) : frame->places;
        return frame->places != 0;
    }
    const dt_cell *cell = dt_link_target(frame->link);
    for (dt_scan scan = {0}; detent__cell_scan(cell, &scan);) {
        dt_frame makeshift = {
            .link = dt_link(&scan.leaf, DT_LINK_LEAF), .tree = frame->tree, .object = frame->object};
        fill_frame(d, &makeshift);
        finish_frame(d, &makeshift);
    }
    return false;
}

static bool is_culled(descent *d, const dt_frame *frame, uint32_t lane) {
    const dt_search *search = d->search;
    if (search->probe->view->clip_count > 0 && detent__lane_is_cut_away(search, frame, lane)) {
        return true;
    }
    if (!search->sight || !dt_sight_culls(search->sight)) {
        return false;
    }
    if (frame->tree && dt_link_is_within_bundle(frame->link)) {
        return false; /* Its box is about that of the whole bundle. */
    }
    return has_spots(d, frame) ? are_hidden_spots(d, frame, lane)
                               : detent__lane_is_hidden(search, frame, lane);
}

static bool is_taken_whole(const descent *d, const dt_frame *frame, uint32_t lane) {
    return d->search->take_lane && frame->tree && d->search->take_lane(d->search, frame, lane);
}

/* Takes one place of a frame. True if that opened `child`. */
static bool take_place(descent *d, dt_frame *frame, uint32_t place, dt_frame *child) {
    bool opened = false;
    frame->places &= ~(1u << place);
    if (dt_link_kind(frame->link) == DT_LINK_LEAF) {
        take_from_leaf(d, frame, place);
    } else if (!is_culled(d, frame, place) && !is_taken_whole(d, frame, place)) {
        child->from = &((dt_node *)dt_link_target(frame->link))->links[place];
        child->tree = frame->tree;
        child->object = frame->object;
        opened = open_frame(d, child);
    }
    if (d->reach != d->search->reach) {
        follow_reach(d);
    }
    return opened;
}

/* In no order, so only for what is small or will not wait. */
static void finish_frame(descent *d, dt_frame *frame) {
    while (frame->places) {
        uint32_t place = (uint32_t)dt_lowest_bit(frame->places);
        dt_frame child;
        frame->places &= frame->places - 1;
        if (frame->keys[place] <= d->limit && take_place(d, frame, place, &child)) {
            finish_frame(d, &child);
        }
    }
}

/* The queue is a binary heap. An entry is a frame's least key above the frame's number. */
static void sift_down(descent *d, uint64_t entry) {
    uint64_t *queue = d->scratch->queue;
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < d->queued; at = child) {
        child += child + 1 < d->queued && queue[child + 1] < queue[child];
        if (entry <= queue[child]) {
            break;
        }
        queue[at] = queue[child];
    }
    queue[at] = entry;
}

static void enqueue(descent *d, uint64_t entry) {
    uint64_t *queue = d->scratch->queue;
    uint32_t at = d->queued++;
    for (; at > 0 && entry < queue[(at - 1) / 2]; at = (at - 1) / 2) {
        queue[at] = queue[(at - 1) / 2];
    }
    queue[at] = entry;
}

static uint64_t entry_of(const descent *d, uint32_t number) {
    const dt_frame *frame = &d->scratch->frames[number];
    return (uint64_t)d->scene->kernels->least_key(frame->keys, frame->places) << 32 | number;
}

static void put_aside(descent *d, uint64_t entry) {
    if (is_wanted(d, (uint32_t)(entry >> 32))) {
        const dt_frame *frame = &d->scratch->frames[(uint32_t)entry];
        if (dt_link_kind(frame->link) == DT_LINK_NODE) {
            const dt_node *node = dt_link_target(frame->link);
            dt_prefetch_link(dt_load_pointer(&node->links[entry >> 32 & DT_PLACE_BITS]));
        }
        enqueue(d, entry);
    } else {
        d->scratch->spare_frames[d->spare++] = (uint16_t)entry;
    }
}

/* Few edges have a foot, so in that search the last two levels of nodes are not worth queueing. */
static bool is_quicker_to_sift(const descent *d, const dt_frame *frame) {
    const void *link = frame->link;
    if (d->seek != DT_SEEK_FEET || !frame->tree || dt_link_kind(link) != DT_LINK_NODE) {
        return false;
    }
    for (int level = 0; level < 2 && dt_link_kind(link) == DT_LINK_NODE; level++) {
        link = dt_load_pointer(&((const dt_node *)dt_link_target(link))->links[1]);
    }
    return dt_link_kind(link) == DT_LINK_LEAF;
}

/* Takes the least place of the present frame, and returns the entry to go on with. */
static uint64_t advance(descent *d, uint64_t entry) {
    detent_scratch *scratch = d->scratch;
    uint32_t number = (uint32_t)entry;
    uint32_t child = d->spare ? scratch->spare_frames[d->spare - 1] : d->touched;
    if (child == DT_FRAMES || is_quicker_to_sift(d, &scratch->frames[number])) {
        finish_frame(d, &scratch->frames[number]);
    } else if (take_place(d, &scratch->frames[number], (uint32_t)(entry >> 32) & DT_PLACE_BITS,
                          &scratch->frames[child])) {
        d->touched += !d->spare;
        d->spare -= d->spare > 0;
        put_aside(d, entry_of(d, number));
        number = child;
    }
    return entry_of(d, number);
}

static void descend(descent *d) {
    const uint64_t *queue = d->scratch->queue;
    uint64_t entry = entry_of(d, 0);
    for (;;) {
        bool wanted = is_wanted(d, (uint32_t)(entry >> 32));
        if (wanted && (!d->queued || entry >> 32 <= (queue[0] >> 32 | DT_PLACE_BITS))) {
            entry = advance(d, entry);
            continue;
        }
        if (!d->queued || !is_wanted(d, (uint32_t)(queue[0] >> 32))) {
            return;
        }
        uint64_t next = queue[0];
        if (!wanted) {
            put_aside(d, entry);
            entry = queue[--d->queued];
        }
        sift_down(d, entry);
        entry = next;
    }
}

static dt_seek seek_for(detent_element element) {
    switch (element) {
    case DETENT_ELEMENT_EDGE_CENTER:
        return DT_SEEK_MIDDLES;
    case DETENT_ELEMENT_EDGE:
        return DT_SEEK_EDGES;
    case DETENT_ELEMENT_PERPENDICULAR:
        return DT_SEEK_FEET;
    case DETENT_ELEMENT_FACE:
    case DETENT_ELEMENT_FACE_CENTER:
        return DT_SEEK_FACES;
    default:
        return element == DETENT_ELEMENT_VERTEX ? DT_SEEK_CORNERS : DT_SEEK_POINTS;
    }
}

void detent__search_trees(dt_search *search) {
    descent d;
    d.search = search;
    d.scene = search->probe->scene;
    d.scratch = search->probe->scratch;
    d.seek = search->outline ? DT_SEEK_FACES : seek_for(search->element);
    d.sided = search->on_screen && (search->element & DT_SIDED_ELEMENTS);
    d.sharp_only =
        (search->element & DT_EDGE_ELEMENTS) && !search->probe->settings->flat_edges && !search->outline;
    d.queued = d.spare = 0;
    d.touched = 1;
    memset(d.lens_objects, 0xff, sizeof d.lens_objects);
    set_world_forms(&d);
    follow_reach(&d);
    const dt_branch *root = d.scene->index.root;
    dt_frame *frame = &d.scratch->frames[0];
    frame->from = root && root->count == 1 ? root->node.links : &d.scene->index.root;
    frame->tree = NULL;
    frame->object = 0;
    if (root && open_frame(&d, frame)) {
        follow_reach(&d);
        descend(&d);
    }
}
