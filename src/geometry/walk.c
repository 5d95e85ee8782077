#include "geometry/bundle.h"
#include "geometry/lens.h"

/* A window, in the space of a tree. What reaches it has the key zero. */
typedef struct sieve {
    const dt_kernels *kernels;
    dt_lens lens;
    const dt_window *window;
} sieve;

static void walk_leaf(const dt_tree *tree, const dt_leaf *leaf, dt_walk *walk, const sieve *s) {
    float keys[DT_LANES];
    unsigned lanes =
        s ? s->kernels->leaf_keys(&tree->soup, leaf, &s->lens, DT_SEEK_FACES, 0, keys) : dt_leaf_lanes(leaf);
    for (; lanes; lanes &= lanes - 1) {
        walk->visit(walk, leaf->triangles[dt_lowest_bit(lanes)]);
    }
}

static unsigned lanes_near(const void *link, const sieve *s) {
    if (!s) {
        return (1u << DT_LANES) - 1;
    }
    float keys[DT_LANES];
    unsigned lanes = s->kernels->box_keys(&((const dt_node *)dt_link_target(link))->boxes, &s->lens, 0, keys);
    if (!lanes || !s->window->inverse || !dt_link_rods(link)) {
        return lanes;
    }
    detent_box region = detent__affine_box(s->window->inverse, s->window->box);
    detent_vec3 center = dt_box_center(region);
    return lanes & detent__rods_near(dt_link_rods(link), center,
                                     dt_length(dt_box_half(region)) + 1e-5 * dt_largest(center));
}

static void walk_below(dt_tree *tree, void *const *from, dt_walk *walk, const sieve *s);

static void walk_node(dt_tree *tree, const void *link, dt_walk *walk, const sieve *s) {
    const dt_node *node = dt_link_target(link);
    double bounds[DT_LANES];
    unsigned order[DT_LANES];
    unsigned count = 0;
    for (unsigned lanes = lanes_near(link, s); lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)dt_lowest_bit(lanes);
        detent_box box = dt_bounds_box(dt_boxes_get(&node->boxes, lane));
        double bound = dt_box_is_empty(box) ? HUGE_VAL : walk->bound ? walk->bound(walk, box) : 0;
        if (bound > walk->limit || bound == HUGE_VAL) {
            continue;
        }
        unsigned place = count++;
        for (; place > 0 && bounds[place - 1] > bound; place--) {
            bounds[place] = bounds[place - 1];
            order[place] = order[place - 1];
        }
        bounds[place] = bound;
        order[place] = lane;
    }
    for (unsigned i = 0; i < count && !(bounds[i] > walk->limit); i++) {
        walk_below(tree, &node->links[order[i]], walk, s);
    }
}

static void walk_below(dt_tree *tree, void *const *from, dt_walk *walk, const sieve *s) {
    void *link = dt_tree_follow(tree, from);
    unsigned kind = dt_link_kind(link);
    if (!tree && kind == DT_LINK_OBJECT) {
        walk->visit(walk, dt_link_object(link));
    } else if (kind == DT_LINK_LEAF) {
        walk_leaf(tree, dt_link_target(link), walk, s);
    } else if (kind == DT_LINK_CELL) {
        for (dt_scan scan = {0}; detent__cell_scan(dt_link_target(link), &scan);) {
            walk_leaf(tree, &scan.leaf, walk, s);
        }
    } else if (link) {
        walk_node(tree, link, walk, s);
    }
}

void detent__walk(dt_tree *tree, void *const *from, dt_walk *walk) {
    walk_below(tree, from, walk, NULL);
}

/* Each form measures from the window's middle, and its error takes in half of the window's side. */
void detent__walk_window(dt_tree *tree, void *const *from, const dt_window *window, dt_walk *walk) {
    sieve s;
    s.kernels = detent__kernels();
    s.window = window;
    s.lens.on_screen = false;
    s.lens.forms[2] =
        (dt_form){0}; /* The window's axes are u, v and z. The kernels read w, but do not use it. */
    const dt_lens_space space = {window->placed, tree ? tree->magnitude : 0,
                                 dt_largest(window->placed->origin)};
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        dt_form *form = &s.lens.forms[axis + axis / 2];
        dt_carry_form(form, (dt_plane){dt_axis(axis), 0}, dt_box_center(window->box), &space);
        float half =
            (float)dt_min(fabs(dt_component(dt_box_half(window->box), axis)) * (1 + DT_MARGIN), 1e36);
        form->box_error += half;
        form->corner_error += half;
    }
    walk_below(tree, from, walk, &s);
}

typedef struct leaf_search {
    dt_tree *tree;
    detent_vec3 point; /* One of the two. */
    double reach;
    float low[4], high[4]; /* A box that holds both points reaches down to `low` and up to `high`. */
    bool (*visit)(void *user, const dt_leaf *leaf);
    void *user;
} leaf_search;

static bool search_leaves(const leaf_search *search, void *const *from) {
    void *link = dt_tree_follow(search->tree, from);
    if (dt_link_kind(link) == DT_LINK_LEAF) {
        return search->visit(search->user, dt_link_target(link));
    }
    bool go_on = true;
    if (dt_link_kind(link) == DT_LINK_CELL) {
        for (dt_scan scan = {0}; go_on && detent__cell_scan(dt_link_target(link), &scan);) {
            go_on = search->visit(search->user, &scan.leaf);
        }
        return go_on;
    }
    const dt_node *node = dt_link_target(link);
    unsigned lanes = dt_lanes_reaching(&node->boxes, search->low, search->high);
    if (lanes && dt_link_rods(link)) {
        lanes &= detent__rods_near(dt_link_rods(link), search->point, search->reach);
    }
    for (; lanes && go_on; lanes &= lanes - 1) {
        go_on = search_leaves(search, &node->links[dt_lowest_bit(lanes)]);
    }
    return go_on;
}

bool detent__tree_leaves_at(dt_tree *tree, detent_vec3 a, detent_vec3 b, double reach,
                            bool (*visit)(void *user, const dt_leaf *leaf), void *user) {
    leaf_search search = {.tree = tree, .point = a, .reach = reach, .visit = visit, .user = user};
    for (int axis = 0; axis < 3; axis++) {
        search.low[axis] = (float)(dt_min(dt_component(a, axis), dt_component(b, axis)) + reach);
        search.high[axis] = (float)(dt_max(dt_component(a, axis), dt_component(b, axis)) - reach);
    }
    return search_leaves(&search, &tree->root);
}

bool detent__tree_leaves_in(dt_tree *tree, dt_bounds bounds, bool (*visit)(void *user, const dt_leaf *leaf),
                            void *user) {
    detent_box box = dt_bounds_box(bounds);
    leaf_search search = {tree, dt_box_center(box), dt_length(dt_box_half(box)), {0}, {0}, visit, user};
    dt_store4(search.low, bounds.max);
    dt_store4(search.high, bounds.min);
    return search_leaves(&search, &tree->root);
}
