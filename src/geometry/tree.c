#include "geometry/tree.h"

#include "base/sized.h"
#include "geometry/bundle.h"

#define CACHE_LINE 64u

dt_part *detent__part_create(dt_memory *memory, size_t node_count, size_t extra, dt_node **nodes) {
    size_t alignment = node_count ? CACHE_LINE : _Alignof(dt_leaf);
    size_t bytes = sizeof(dt_part) + alignment + node_count * sizeof(dt_node) + extra;
    dt_part *part = detent__allocate(memory, bytes, 1);
    if (part) {
        *part = (dt_part){.bytes = bytes};
        char *after = (char *)(part + 1);
        *nodes = (dt_node *)(after + (0 - (uintptr_t)after) % alignment);
    }
    return part;
}

dt_bounds detent__build(dt_builder *builder, dt_item *items, size_t count, void **link) {
    if (count <= builder->leaf_size) {
        return builder->make_leaf(builder, items, count, link);
    }
    dt_node *node = builder->nodes++;
    dt_boxes_clear(&node->boxes);
    memset(node->links, 0, sizeof node->links);
    size_t starts[DT_LANES + 1];
    unsigned children = detent__items_divide(items, count, builder->leaf_size, starts);
    dt_bounds all = dt_bounds_empty();
    for (unsigned lane = 0; lane < children; lane++) {
        dt_bounds bounds =
            detent__build(builder, items + starts[lane], starts[lane + 1] - starts[lane], &node->links[lane]);
        dt_boxes_set(&node->boxes, lane, dt_bounds_widened(bounds));
        all = dt_bounds_union(all, bounds);
    }
    *link = node;
    return all;
}

static dt_bounds bounds_of_triangle(const dt_soup *soup, uint32_t triangle) {
    return dt_triangle_bounds(dt_soup_locate(soup, triangle));
}

static void forget_edges(dt_leaf *leaf, unsigned lanes) {
    leaf->flat = (lanes ^ 0xff) * 0x010101u;
    leaf->sharp = lanes << 24;
    leaf->lone = 0;
}

static void close_leaf(dt_leaf *leaf, size_t count) {
    for (size_t lane = count; lane < DT_LANES; lane++) {
        leaf->triangles[lane] = leaf->triangles[0];
    }
    forget_edges(leaf, (1u << count) - 1);
    leaf->first_vertex = UINT32_MAX;
}

static void copy_corners(const dt_soup *soup, dt_leaf *leaf) {
    uint32_t corners[3 * DT_LANES];
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t lane = 0; lane < DT_LANES; lane++) {
        dt_soup_corners(soup, leaf->triangles[lane], &corners[3 * lane]);
    }
    for (size_t i = 0; i < DT_COUNT(corners); i++) {
        least = corners[i] < least ? corners[i] : least;
        most = corners[i] > most ? corners[i] : most;
    }
    for (size_t i = 0; i < DT_COUNT(corners); i++) {
        leaf->corners[i / 3][i % 3] = (uint16_t)((corners[i] - least) * (soup->stride / sizeof(float)));
    }
    bool fit = soup->stride % sizeof(float) == 0 && most - least <= UINT16_MAX * sizeof(float) / soup->stride;
    leaf->first_vertex = fit && most + 1 < soup->vertex_count ? least : UINT32_MAX;
}

static dt_bounds bounds_of_leaf(const dt_soup *soup, const dt_leaf *leaf) {
    dt_bounds bounds = dt_bounds_empty();
    for (int lane = 0; lane < DT_LANES; lane++) {
        bounds = dt_bounds_union(bounds, dt_triangle_bounds(dt_leaf_corners(soup, leaf, lane)));
    }
    return bounds;
}

dt_bounds detent__leaf_make(const dt_soup *soup, dt_node **room, const dt_item *items, size_t count,
                            void **link) {
    dt_leaf *leaf = (dt_leaf *)*room; /* Right after its node, so mostly in the same page. */
    *room = (dt_node *)(leaf + 1);
    for (size_t lane = 0; lane < count; lane++) {
        leaf->triangles[lane] = items[lane].id;
    }
    close_leaf(leaf, count);
    copy_corners(soup, leaf);
    *link = dt_link(leaf, DT_LINK_LEAF);
    return bounds_of_leaf(soup, leaf);
}

typedef struct cluster_builder {
    dt_builder builder;
    const dt_soup *soup;
} cluster_builder;

static dt_bounds make_triangle_leaf(dt_builder *builder, const dt_item *items, size_t count, void **link) {
    return detent__leaf_make(((cluster_builder *)builder)->soup, &builder->nodes, items, count, link);
}

static dt_part *arrange_leaves(const dt_tree *tree, dt_item *items, size_t count) {
    size_t leaf_count = (count + DT_LANES - 1) / DT_LANES;
    size_t node_count = dt_nodes_for(leaf_count);
    cluster_builder cluster = {{NULL, DT_LANES, make_triangle_leaf}, &tree->soup};
    dt_part *part =
        detent__part_create(tree->memory, node_count, leaf_count * sizeof(dt_leaf), &cluster.builder.nodes);
    if (part) {
        detent__build(&cluster.builder, items, count, &part->root);
    }
    return part;
}

static dt_part *arrange_cluster(const dt_tree *tree, const dt_cell *cell) {
    dt_item items[DT_CLUSTER];
    const dt_soup soup = tree->soup;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cell->run_count; i++) {
        dt_cell_prefetch(&soup, cell, i);
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            items[count++] = dt_item_at(bounds_of_triangle(&soup, run.first), run.first);
        }
    }
    return arrange_leaves(tree, items, count);
}

void *detent__tree_refine(dt_tree *tree, dt_cell *cell) {
    dt_part *part = NULL;
    dt_bounds bounds;
    if (dt_link_kind(dt_load_pointer(cell->link)) !=
        DT_LINK_CELL) { /* The caller's copy of the link was old. */
        return dt_load_pointer(cell->link);
    }
    if (cell->level == DT_BUNDLE_LEVEL) {
        part = detent__bundle_arrange(tree, cell);
    } else if (cell->count <= DT_CLUSTER) {
        /* An empty mesh has nothing to put in a leaf. It stays a cell, whose scan ends at once. */
        if (cell->count > 0 && !detent__cell_bundle(tree, cell, &part)) {
            part = arrange_cluster(tree, cell);
        }
    } else {
        (void)detent__cell_sort(tree, cell, &part, &bounds);
    }
    if (part && dt_swap_pointer(cell->link, dt_link(cell, DT_LINK_CELL), part->root)) {
        cell->part = part;
    } else if (part) {
        detent__release(tree->memory, part, part->bytes, 1);
    }
    return dt_load_pointer(cell->link);
}

bool detent__cell_scan(const dt_cell *cell, dt_scan *scan) {
    size_t count = 0;
    while (count < DT_LANES && scan->run < cell->run_count) {
        dt_run run = dt_cell_run(cell, scan->run);
        scan->leaf.triangles[count++] = run.first + scan->offset++;
        if (run.first + scan->offset == run.end) {
            scan->run++;
            scan->offset = 0;
        }
    }
    close_leaf(&scan->leaf, count);
    return count > 0;
}

static void set_tree_box(dt_tree *tree, dt_bounds bounds) {
    detent_box box = dt_bounds_box(bounds);
    bool empty = dt_box_is_empty(box);
    /* Adding zero drops the sign of a zero, which depends on the order of the triangles. */
    const detent_vec3 zero = {0, 0, 0};
    tree->box = empty ? dt_box_empty() : (detent_box){dt_add(box.min, zero), dt_add(box.max, zero)};
    tree->magnitude = empty ? 0 : dt_max(dt_largest(box.min), dt_largest(box.max));
}

static dt_bounds refit_link(const dt_soup *soup, void **link) {
    void *target = dt_link_target(*link);
    unsigned kind = dt_link_kind(*link);
    *link = dt_link(target, kind);
    dt_bounds all = dt_bounds_empty();
    if (kind == DT_LINK_LEAF) {
        forget_edges(target, dt_leaf_lanes(target));
        return bounds_of_leaf(soup, target);
    }
    if (kind == DT_LINK_CELL) {
        const dt_cell *cell = target;
        for (uint32_t i = 0; i < cell->run_count; i++) {
            for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
                all = dt_bounds_union(all, bounds_of_triangle(soup, run.first));
            }
        }
        return all;
    }
    dt_node *node = target;
    for (unsigned lane = 0; lane < DT_LANES && node->links[lane]; lane++) {
        dt_bounds bounds = refit_link(soup, &node->links[lane]);
        dt_boxes_set(&node->boxes, lane, dt_bounds_widened(bounds));
        all = dt_bounds_union(all, bounds);
    }
    return all;
}

static void coarsen_cell(dt_memory *memory, dt_cell *cell) {
    dt_part *part = cell->part;
    if (!part) {
        return;
    }
    for (uint32_t i = 0; i < part->cell_count; i++) {
        coarsen_cell(memory, &part->cells[i]);
    }
    detent__release(memory, part, part->bytes, 1);
    cell->part = NULL;
    *cell->link = dt_link(cell, DT_LINK_CELL);
}

/* Triangles that have moved may no longer lie alike, so bundles are made afresh. */
static void drop_bundles(dt_memory *memory, dt_cell *cell) {
    if (cell->part && cell->part->bundled) {
        coarsen_cell(memory, cell);
    }
    for (uint32_t i = 0; cell->part && i < cell->part->cell_count; i++) {
        drop_bundles(memory, &cell->part->cells[i]);
    }
}

void detent__tree_refit(dt_tree *tree) {
    tree->prepared = 0;
    drop_bundles(tree->memory, &tree->whole);
    set_tree_box(tree, refit_link(&tree->soup, &tree->root));
}

static bool indices_fit(const dt_soup *soup) {
    for (uint32_t triangle = 0; triangle < soup->count; triangle++) {
        uint32_t corners[3];
        dt_soup_corners(soup, triangle, corners);
        if (!dt_corners_fit(soup, corners)) {
            return false;
        }
    }
    return true;
}

detent_result detent__tree_init(dt_tree *tree) {
    uint32_t count = tree->soup.count;
    tree->whole = (dt_cell){.run_count = count > 0, .count = count, .link = &tree->root};
    tree->root = dt_link(&tree->whole, DT_LINK_CELL);
    if (count <= DT_CLUSTER) {
        DT_TRY(indices_fit(&tree->soup) ? DETENT_OK : DETENT_ERROR_INDEX);
        detent__tree_refit(tree);
        return DETENT_OK;
    }
    dt_bounds bounds;
    DT_TRY(detent__cell_sort(tree, &tree->whole, &tree->whole.part, &bounds));
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a sort that succeeds gives a part.
    tree->root = tree->whole.part->root;
    set_tree_box(tree, bounds);
    return DETENT_OK;
}

void detent__tree_trim(dt_tree *tree) {
    tree->prepared = 0;
    if (tree->whole.count <= DT_CLUSTER) {
        coarsen_cell(tree->memory, &tree->whole);
        return;
    }
    for (uint32_t i = 0; i < tree->whole.part->cell_count; i++) {
        coarsen_cell(tree->memory, &tree->whole.part->cells[i]);
    }
}

void detent__tree_destroy(dt_tree *tree) {
    coarsen_cell(tree->memory, &tree->whole);
    detent__soup_destroy(&tree->soup, tree->memory);
}
