/*
 * Long thin triangles that lie at a slant have large boxes, and a ray meets hundreds of those for each
 * triangle that it hits. A cell of such slivers is split into bundles that lie alike, as the sides of one
 * pipe do, and each bundle is bounded by a rod as well as a box. So is each part of a bundle, down to its
 * leaves.
 */
#include "geometry/bundle.h"

#include "base/assert.h"

#define MAX_BUNDLES 128u
/* Fewer slivers than this in a cell, or than this for each bundle, are not worth it. */
#define LEAST_SLIVERS 48u
#define LEAST_BUNDLE 6u
#define SAMPLED_RUNS 24u
/* The boxes of a bundle's triangles differ from the first by no more than this share of its size. */
#define LIKENESS 0.125f
/* Slivers at a smaller angle than this, in radians and beyond what their width explains, are parallel. */
#define PARALLEL 0.004

typedef struct bundle {
    dt_bounds first, bounds;
    dt_f4 tolerance;
    dt_corners first_corners, last_corners;
    uint32_t count;
    uint32_t start; /* Of its triangles among all. */
} bundle;

/* Bundle 0 has all that is no sliver, and may be empty. */
typedef struct bundler {
    dt_builder builder;
    const dt_soup *soup;
    dt_part *part;
    uint32_t *runs;
    uint32_t count;
    bundle bundles[MAX_BUNDLES];
    uint8_t bundle_of[DT_CLUSTER];
} bundler;

static detent_vec3 longest_side(const detent_vec3 at[3]) {
    detent_vec3 longest = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        detent_vec3 side = dt_sub(at[(k + 1) % 3], at[k]);
        longest = dt_dot(side, side) > dt_dot(longest, longest) ? side : longest;
    }
    return longest;
}

DT_INLINE bool has_corner(dt_corners corners, const unsigned char *corner) {
    return corners.at[0] == corner || corners.at[1] == corner || corners.at[2] == corner;
}

DT_INLINE bool share_a_corner(dt_corners a, dt_corners b) {
    bool shared = has_corner(b, a.at[0]) || has_corner(b, a.at[1]) || has_corner(b, a.at[2]);
    for (int k = 0; k < 9 && !shared; k++) {
        shared = memcmp(a.at[k / 3], b.at[k % 3], 3 * sizeof(float)) == 0;
    }
    return shared;
}

static bool are_parallel(dt_corners a, dt_corners b) {
    detent_vec3 along[2];
    double play = PARALLEL;
    for (int i = 0; i < 2; i++) {
        detent_vec3 at[3];
        dt_corners_read(i ? b : a, at);
        along[i] = longest_side(at);
        play += dt_length(dt_triangle_cross(at)) / dt_dot(along[i], along[i]);
    }
    return dt_length(dt_cross(along[0], along[1])) <= play * dt_length(along[0]) * dt_length(along[1]);
}

/*
 * By their boxes alone, two pipes that cross or lie side by side would make one bundle, with a rod that holds
 * far too much. So a sliver that does not go on from the last one must be closer to the first, and parallel.
 */
DT_INLINE bool lies_like(const bundle *b, dt_corners corners, dt_bounds bounds) {
    dt_f4 gap =
        dt_max4(dt_abs4(dt_sub4(bounds.min, b->first.min)), dt_abs4(dt_sub4(bounds.max, b->first.max)));
    if ((dt_at_most4(gap, b->tolerance) & 7) != 7) {
        return false;
    }
    return share_a_corner(corners, b->last_corners) ||
           ((dt_at_most4(dt_mul4(gap, dt_splat4(4)), b->tolerance) & 7) == 7 &&
            are_parallel(corners, b->first_corners));
}

/* The bundle for a sliver. MAX_BUNDLES if they have run out. */
static uint32_t bundle_for(bundler *b, dt_corners corners, dt_bounds bounds) {
    uint32_t found = 1;
    while (found < b->count && !lies_like(&b->bundles[found], corners, bounds)) {
        found++;
    }
    if (found == b->count && found < MAX_BUNDLES) {
        b->bundles[b->count++] =
            (bundle){bounds, bounds, dt_splat4(dt_bounds_size(bounds) * LIKENESS), corners, corners, 0, 0};
    }
    return found;
}

/* Boxes that are larger than the spread of their centres all overlap, however they are arranged. This gives
 * that spread, by a sample; or a negative number if none in the sample is larger. */
static float least_sliver(const dt_soup *soup, const dt_cell *cell) {
    dt_bounds sums = dt_bounds_empty();
    dt_bounds sizes = {dt_splat4(0), dt_splat4(0)};
    for (uint32_t i = 0; i < SAMPLED_RUNS; i++) {
        uint32_t mixed = i * 0x9e3779b1u >> 16;
        dt_run run = dt_cell_run(cell, mixed * cell->run_count >> 16);
        dt_bounds bounds =
            dt_triangle_bounds(dt_soup_locate(soup, run.first + mixed % (run.end - run.first)));
        dt_f4 sum = dt_add4(bounds.min, bounds.max);
        sums = dt_bounds_union(sums, (dt_bounds){sum, sum});
        sizes.max = dt_max4(sizes.max, dt_sub4(bounds.max, bounds.min));
    }
    float spread = dt_bounds_size(sums) / 2;
    return dt_bounds_size(sizes) > spread ? spread : -1;
}

/* Triangles larger than `least` are slivers. False if they do not make bundles that are worth having. */
static bool gather_bundles(bundler *b, const dt_cell *cell, float least) {
    const dt_soup soup = *b->soup;
    b->count = 1;
    b->bundles[0] = (bundle){.bounds = dt_bounds_empty()};
    for (uint32_t i = 0, done = 0, found = 0; i < cell->run_count; i++) {
        dt_cell_prefetch(&soup, cell, i);
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            dt_corners corners = dt_soup_locate(&soup, run.first);
            dt_bounds bounds = dt_triangle_bounds(corners);
            if (found == 0 || !lies_like(&b->bundles[found], corners, bounds)) {
                found = dt_bounds_size(bounds) > least ? bundle_for(b, corners, bounds) : 0;
            }
            if (found == MAX_BUNDLES) {
                return false;
            }
            b->bundle_of[done++] = (uint8_t)found;
            b->bundles[found].count++;
            b->bundles[found].last_corners = corners;
            b->bundles[found].bounds = dt_bounds_union(b->bundles[found].bounds, bounds);
        }
    }
    uint32_t slivers = cell->count - b->bundles[0].count;
    return slivers >= LEAST_SLIVERS && slivers >= LEAST_BUNDLE * (b->count - 1);
}

/* Gives each bundle its triangles, as runs of one. */
static void list_triangles(bundler *b, const dt_cell *cell) {
    uint32_t next[MAX_BUNDLES];
    for (uint32_t i = 0, start = 0; i < b->count; start += b->bundles[i++].count) {
        next[i] = b->bundles[i].start = start;
    }
    for (uint32_t i = 0, done = 0; i < cell->run_count; i++) {
        for (dt_run run = dt_cell_run(cell, i); run.first < run.end; run.first++) {
            b->runs[next[b->bundle_of[done++]]++] = run.first << DT_RUN_BITS;
        }
    }
}

/*
 * A bundle seen from its end. A point has four coordinates there, along directions 45 degrees apart, so the
 * bounds of some points are an octagon.
 */
typedef struct end_view {
    detent_vec3 origin, along, across, up;
    dt_f4 from, per_axis[3];
} end_view;

#define HALF_ROOT_TWO 0.70710678118654752

/* Looks along the first triangle. */
static end_view view_from_end(const dt_soup *soup, const dt_cell *cell) {
    dt_triangle first;
    dt_soup_triangle(soup, dt_cell_run(cell, 0).first, &first);
    end_view view = {.origin = first.at[0], .along = dt_normalize(longest_side(first.at))};
    view.across = dt_perpendicular(view.along);
    view.up = dt_cross(view.along, view.across);
    view.from = dt_soup_load(soup, first.vertices[0]);
    for (int axis = 0; axis < 3; axis++) {
        double x = dt_component(view.across, axis);
        double y = dt_component(view.up, axis);
        view.per_axis[axis] =
            dt_make4((float)x, (float)y, (float)((x + y) * HALF_ROOT_TWO), (float)((x - y) * HALF_ROOT_TWO));
    }
    return view;
}

/* Four linear functions of a corner, measured from the view's origin. */
DT_INLINE dt_f4 seen_by(const end_view *view, const dt_f4 per_axis[3], const unsigned char *corner) {
    float p[4];
    dt_store4(p, dt_sub4(dt_load3(corner), view->from));
    return dt_add4(dt_add4(dt_mul4(dt_splat4(p[0]), per_axis[0]), dt_mul4(dt_splat4(p[1]), per_axis[1])),
                   dt_mul4(dt_splat4(p[2]), per_axis[2]));
}

DT_INLINE dt_bounds octagon_of(const end_view *view, dt_corners corners) {
    dt_bounds octagon = dt_bounds_empty();
    DT_UNROLL for (int k = 0; k < 3; k++) {
        dt_f4 seen = seen_by(view, view->per_axis, corners.at[k]);
        octagon = dt_bounds_union(octagon, (dt_bounds){seen, seen});
    }
    return octagon;
}

/* Gives a lane a box, and a rod through the middle of an octagon. */
static void bound_lane(dt_rod_node *node, unsigned lane, const end_view *view, dt_bounds bounds,
                       dt_bounds octagon) {
    float middle[4];
    float out[4];
    dt_store4(middle, dt_mul4(dt_add4(octagon.min, octagon.max), dt_splat4(0.5f)));
    dt_f4 center = dt_make4(middle[0], middle[1], (middle[0] + middle[1]) * (float)HALF_ROOT_TWO,
                            (middle[0] - middle[1]) * (float)HALF_ROOT_TWO);
    dt_store4(out, dt_max4(dt_sub4(octagon.max, center), dt_sub4(center, octagon.min)));
    /* The corners of a regular octagon are 1.083 times as far out as its sides. */
    double radius =
        1.083 * dt_max(dt_max((double)out[0], (double)out[1]), dt_max((double)out[2], (double)out[3]));
    detent_vec3 point = dt_add_scaled(dt_add_scaled(view->origin, view->across, (double)middle[0]), view->up,
                                      (double)middle[1]);
    for (int axis = 0; axis < 3; axis++) {
        node->rods.point[axis][lane] = (float)dt_component(point, axis);
        node->rods.along[axis][lane] = (float)dt_component(view->along, axis);
    }
    /* The margin covers the rounding of the line, here and in the kernels, over all of the box. */
    detent_box box = dt_bounds_box(bounds);
    double magnitude = dt_max(dt_max(dt_largest(box.min), dt_largest(box.max)), dt_largest(view->origin));
    node->rods.radius[lane] = (float)(radius + 8 * DT_MARGIN * magnitude + 1e-18);
    dt_boxes_set(&node->node.boxes, lane, dt_bounds_widened(bounds));
}

static dt_rod_node *begin_rod_node(dt_node **room, size_t bytes, void **link) {
    dt_rod_node *made = (dt_rod_node *)*room;
    *room = (dt_node *)((char *)made + bytes);
    memset(made, 0, bytes);
    dt_boxes_clear(&made->node.boxes);
    *link = dt_link(made, DT_LINK_RODS);
    return made;
}

static void bound_bundle(dt_bundle_node *node, unsigned lane, const dt_soup *soup, const dt_cell *cell,
                         dt_bounds bounds) {
    end_view view = view_from_end(soup, cell);
    float middle = (float)dt_dot(dt_sub(dt_box_center(dt_bounds_box(bounds)), view.origin), view.along);
    const dt_f4 along[3] = {dt_splat4((float)view.along.x), dt_splat4((float)view.along.y),
                            dt_splat4((float)view.along.z)};
    dt_bounds octagon = dt_bounds_empty();
    dt_bounds from_middle = octagon;
    dt_corners last = {{NULL, NULL, NULL}};
    for (uint32_t i = 0; i < cell->count; i++) {
        dt_corners corners = dt_soup_locate(soup, cell->runs[i] >> DT_RUN_BITS);
        DT_UNROLL for (int k = 0; k < 3; k++) {
            if (has_corner(last, corners.at[k])) {
                continue;
            }
            dt_f4 seen = seen_by(&view, view.per_axis, corners.at[k]);
            dt_f4 away = dt_abs4(dt_sub4(seen_by(&view, along, corners.at[k]), dt_splat4(middle)));
            octagon = dt_bounds_union(octagon, (dt_bounds){seen, seen});
            from_middle = dt_bounds_union(from_middle, (dt_bounds){away, away});
        }
        last = corners;
    }
    bound_lane(&node->rod_node, lane, &view, bounds, octagon);
    detent_box away = dt_bounds_box(from_middle);
    node->ends[0][lane] = middle - (float)away.max.x;
    node->ends[1][lane] = middle - (float)away.min.x;
    node->ends[2][lane] = middle + (float)away.min.x;
    node->ends[3][lane] = middle + (float)away.max.x;
}

static dt_bounds make_rod_node(dt_builder *builder, const dt_item *items, size_t count, void **link) {
    bundler *b = (bundler *)builder;
    dt_rod_node *made = begin_rod_node(&builder->nodes, sizeof(dt_bundle_node), link);
    dt_bounds all = dt_bounds_empty();
    for (unsigned lane = 0; lane < count; lane++) {
        const bundle *from = &b->bundles[items[lane].id];
        uint32_t level = items[lane].id > 0 ? DT_BUNDLE_LEVEL : DT_LOOSE_LEVEL;
        dt_cell *cell = &b->part->cells[b->part->cell_count++];
        *cell =
            (dt_cell){b->runs + from->start, from->count, from->count, level, &made->node.links[lane], NULL};
        made->node.links[lane] = dt_link(cell, DT_LINK_CELL);
        all = dt_bounds_union(all, from->bounds);
        if (level == DT_LOOSE_LEVEL) {
            dt_boxes_set(&made->node.boxes, lane, dt_bounds_widened(from->bounds));
            dt_rods_forget(&made->rods, lane);
            continue;
        }
        bound_bundle((dt_bundle_node *)made, lane, b->soup, cell, from->bounds);
    }
    return all;
}

bool detent__cell_bundle(const dt_tree *tree, const dt_cell *cell, dt_part **part) {
    uint32_t count = cell->count;
    DT_ASSERT(count <= DT_CLUSTER);
    float least =
        count >= LEAST_SLIVERS && cell->level != DT_LOOSE_LEVEL ? least_sliver(&tree->soup, cell) : -1;
    bundler b;
    b.builder = (dt_builder){NULL, DT_LANES, make_rod_node};
    b.soup = &tree->soup;
    if (least < 0 || !gather_bundles(&b, cell, least)) {
        return false;
    }
    dt_item bundles[MAX_BUNDLES];
    size_t used = 0;
    for (uint32_t i = b.bundles[0].count == 0; i < b.count; i++) {
        bundles[used++] = dt_item_at(b.bundles[i].bounds, i);
    }
    size_t rod_nodes = (used + DT_LANES - 1) / DT_LANES;
    size_t node_bytes = dt_nodes_for(rod_nodes) * sizeof(dt_node) + rod_nodes * sizeof(dt_bundle_node);
    *part = b.part = detent__part_create(
        tree->memory, 0, node_bytes + used * sizeof(dt_cell) + count * sizeof *b.runs, &b.builder.nodes);
    if (b.part) {
        b.part->cells = (dt_cell *)((char *)b.builder.nodes + node_bytes);
        b.runs = (uint32_t *)(b.part->cells + used);
        list_triangles(&b, cell);
        detent__build(&b.builder, bundles, used, &b.part->root);
        b.part->bundled = true;
    }
    return true;
}

typedef struct bundle_arranger {
    const dt_soup *soup;
    end_view view;
    dt_node *room;
} bundle_arranger;

/* Returns the bounds of the items, and widens `octagon` to them. */
static dt_bounds arrange_slivers(bundle_arranger *a, dt_item *items, size_t count, void **link,
                                 dt_bounds *octagon) {
    if (count <= DT_LANES) {
        for (size_t i = 0; i < count; i++) {
            *octagon = dt_bounds_union(*octagon, octagon_of(&a->view, dt_soup_locate(a->soup, items[i].id)));
        }
        return detent__leaf_make(a->soup, &a->room, items, count, link);
    }
    dt_rod_node *made = begin_rod_node(&a->room, sizeof *made, link);
    made->within = true;
    size_t starts[DT_LANES + 1];
    unsigned children = detent__items_divide(items, count, DT_LANES, starts);
    dt_bounds all = dt_bounds_empty();
    for (unsigned lane = 0; lane < children; lane++) {
        dt_bounds seen = dt_bounds_empty();
        dt_bounds bounds = arrange_slivers(a, items + starts[lane], starts[lane + 1] - starts[lane],
                                           &made->node.links[lane], &seen);
        bound_lane(made, lane, &a->view, bounds, seen);
        *octagon = dt_bounds_union(*octagon, seen);
        all = dt_bounds_union(all, bounds);
    }
    return all;
}

dt_part *detent__bundle_arrange(const dt_tree *tree, const dt_cell *cell) {
    bundle_arranger a = {&tree->soup, view_from_end(&tree->soup, cell), NULL};
    dt_item items[DT_CLUSTER];
    for (uint32_t i = 0; i < cell->count; i++) {
        uint32_t triangle = dt_cell_run(cell, i).first;
        items[i] = dt_item_at(octagon_of(&a.view, dt_soup_locate(a.soup, triangle)), triangle);
        items[i].center[2] = 0;
    }
    size_t leaves = (cell->count + DT_LANES - 1) / DT_LANES;
    dt_part *part = detent__part_create(
        tree->memory, 0, dt_nodes_for(leaves) * sizeof(dt_rod_node) + leaves * sizeof(dt_leaf), &a.room);
    if (part) {
        dt_bounds octagon = dt_bounds_empty();
        arrange_slivers(&a, items, cell->count, &part->root, &octagon);
    }
    return part;
}

unsigned detent__bundle_spots(const dt_bundle_node *node, unsigned lane, bool middles, dt_boxes *spots) {
    const dt_rods *rods = &node->rod_node.rods;
    const float(*rows)[DT_LANES] = node->rod_node.node.boxes.rows;
    const float(*ends)[DT_LANES] = node->ends;
    dt_f4 from = dt_make4(ends[0][lane], ends[2][lane], (ends[0][lane] + ends[2][lane]) / 2, 0);
    dt_f4 to = dt_make4(ends[1][lane], ends[3][lane], (ends[1][lane] + ends[3][lane]) / 2, 0);
    dt_boxes_clear(spots);
    for (int axis = 0; axis < 3; axis++) {
        dt_f4 first = dt_mul4(from, dt_splat4(rods->along[axis][lane]));
        dt_f4 last = dt_mul4(to, dt_splat4(rods->along[axis][lane]));
        dt_f4 low = dt_add4(dt_min4(first, last), dt_splat4(rods->point[axis][lane] - rods->radius[lane]));
        dt_f4 high = dt_add4(dt_max4(first, last), dt_splat4(rods->point[axis][lane] + rods->radius[lane]));
        dt_store4(spots->rows[axis], dt_max4(low, dt_splat4(rows[axis][lane])));
        dt_store4(spots->rows[3 + axis], dt_min4(high, dt_splat4(rows[3 + axis][lane])));
    }
    return middles ? 7 : 3;
}

unsigned detent__rods_near(const dt_rods *rods, detent_vec3 point, double reach) {
    unsigned far = 0;
    for (int half = 0; half < DT_LANES; half += 4) {
        dt_f4 from[3];
        dt_f4 along[3];
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            from[axis] =
                dt_sub4(dt_splat4((float)dt_component(point, axis)), dt_load4(rods->point[axis] + half));
            along[axis] = dt_load4(rods->along[axis] + half);
        }
        dt_f4 square = dt_splat4(0);
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3;
            dt_f4 part = dt_sub4(dt_mul4(from[axis], along[next]), dt_mul4(from[next], along[axis]));
            square = dt_add4(square, dt_mul4(part, part));
        }
        dt_f4 most = dt_add4(dt_load4(rods->radius + half), dt_splat4((float)(1.001 * reach)));
        far |= dt_less4(dt_mul4(most, most), square) << half;
    }
    return ~far & 0xff;
}
