#include "geometry/tree.h"

static void walk_leaf(const dt_leaf *leaf, dt_walk *walk) {
    for (unsigned lanes = dt_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        walk->visit(walk, leaf->triangles[dt_lowest_bit(lanes)]);
    }
}

static void walk_node(dt_tree *tree, const dt_node *node, dt_walk *walk) {
    double bounds[DT_LANES];
    unsigned order[DT_LANES];
    unsigned count = 0;
    for (unsigned lane = 0; lane < DT_LANES; lane++) {
        detent_box box = dt_bounds_box(dt_boxes_get(&node->boxes, lane));
        double bound = dt_box_is_empty(box) ? HUGE_VAL : walk->bound(walk, box);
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
        detent__walk(tree, &node->links[order[i]], walk);
    }
}

void detent__walk(dt_tree *tree, void *const *from, dt_walk *walk) {
    void *link = dt_tree_follow(tree, from);
    unsigned kind = dt_link_kind(link);
    if (kind == DT_LINK_OBJECT) {
        walk->visit(walk, dt_link_object(link));
    } else if (kind == DT_LINK_LEAF) {
        walk_leaf(dt_link_target(link), walk);
    } else if (kind == DT_LINK_CELL) {
        for (dt_scan scan = {0}; detent__cell_scan(dt_link_target(link), &scan);) {
            walk_leaf(&scan.leaf, walk);
        }
    } else if (link) {
        walk_node(tree, dt_link_target(link), walk);
    }
}
