/*
 * Long thin triangles that lie at a slant have large boxes, and a ray meets hundreds of those for each
 * triangle that it hits. A cell of such slivers is split into bundles that lie alike, as the sides of one
 * pipe do, and each bundle is bounded by a rod as well as a box.
 */
#include "geometry/bundle.h"

#include "base/assert.h"

#define MAX_BUNDLES 128u
/* Fewer slivers than this in a cell, or than this for each bundle, are not worth it. */
#define LEAST_SLIVERS 48u
#define LEAST_BUNDLE 6u
/* The boxes of a bundle's triangles differ from the first by no more than this share of its size. */
#define LIKENESS 0.125f

typedef struct bundle {
    dt_bounds first, bounds;
    dt_f4 tolerance;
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

static bool lies_like(const bundle *b, dt_bounds bounds) {
    dt_f4 gap =
        dt_max4(dt_abs4(dt_sub4(bounds.min, b->first.min)), dt_abs4(dt_sub4(bounds.max, b->first.max)));
    return (dt_at_most4(gap, b->tolerance) & 7) == 7;
}

/* The bundle for a sliver, which is most often the one before's. MAX_BUNDLES if they have run out. */
static uint32_t bundle_for(bundler *b, dt_bounds bounds, uint32_t before) {
    if (before > 0 && lies_like(&b->bundles[before], bounds)) {
        return before;
    }
    uint32_t found = 1;
    while (found < b->count && !lies_like(&b->bundles[found], bounds)) {
        found++;
    }
    if (found == b->count && found < MAX_BUNDLES) {
        b->bundles[b->count++] = (bundle){bounds, bounds, dt_splat4(dt_bounds_size(bounds) * LIKENESS), 0, 0};
    }
    return found;
}

/* Triangles larger than `least` are slivers. False if they do not make bundles that are worth having. */
static bool gather_bundles(bundler *b, const dt_item *items, uint32_t count, float least) {
    b->count = 1;
    b->bundles[0] = (bundle){.bounds = dt_bounds_empty()};
    for (uint32_t i = 0, found = 0; i < count; i++) {
        dt_bounds bounds = dt_triangle_bounds(dt_soup_locate(b->soup, items[i].id));
        found = dt_bounds_size(bounds) > least ? bundle_for(b, bounds, found) : 0;
        if (found == MAX_BUNDLES) {
            return false;
        }
        b->bundle_of[i] = (uint8_t)found;
        b->bundles[found].count++;
        b->bundles[found].bounds = dt_bounds_union(b->bundles[found].bounds, bounds);
    }
    uint32_t slivers = count - b->bundles[0].count;
    return slivers >= LEAST_SLIVERS && slivers >= LEAST_BUNDLE * (b->count - 1);
}

/* Gives each bundle its triangles, as runs of one. */
static void list_triangles(bundler *b, const dt_item *items, uint32_t count) {
    uint32_t next[MAX_BUNDLES];
    for (uint32_t i = 0, start = 0; i < b->count; start += b->bundles[i++].count) {
        next[i] = b->bundles[i].start = start;
    }
    for (uint32_t i = 0; i < count; i++) {
        b->runs[next[b->bundle_of[i]]++] = items[i].id << DT_RUN_BITS;
    }
}

static detent_vec3 longest_side(const detent_vec3 at[3]) {
    detent_vec3 longest = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        detent_vec3 side = dt_sub(at[(k + 1) % 3], at[k]);
        longest = dt_dot(side, side) > dt_dot(longest, longest) ? side : longest;
    }
    return longest;
}

/* Lays a rod along the first triangle, through the middle of what the bundle looks like from its end. */
static void fit_rod(const dt_soup *soup, const dt_cell *cell, detent_box box, dt_rods *rods, unsigned lane) {
    dt_triangle first;
    dt_soup_triangle(soup, dt_cell_run(cell, 0).first, &first);
    detent_vec3 along = dt_normalize(longest_side(first.at));
    detent_vec3 across = dt_perpendicular(along);
    detent_vec3 up = dt_cross(along, across);
    detent_vec2 low = {0, 0};
    detent_vec2 high = {0, 0};
    for (uint32_t i = 0; i < cell->count; i++) {
        dt_corners corners = dt_soup_locate(soup, dt_cell_run(cell, i).first);
        DT_UNROLL for (int k = 0; k < 3; k++) {
            detent_vec3 p = dt_sub(dt_read_position(corners.at[k]), first.at[0]);
            detent_vec2 seen = {dt_dot(p, across), dt_dot(p, up)};
            low = dt_vec2(dt_min(low.x, seen.x), dt_min(low.y, seen.y));
            high = dt_vec2(dt_max(high.x, seen.x), dt_max(high.y, seen.y));
        }
    }
    detent_vec2 middle = dt_scale2(dt_add2(low, high), 0.5);
    detent_vec3 point = dt_add_scaled(dt_add_scaled(first.at[0], across, middle.x), up, middle.y);
    for (int axis = 0; axis < 3; axis++) {
        rods->point[axis][lane] = (float)dt_component(point, axis);
        rods->along[axis][lane] = (float)dt_component(along, axis);
    }
    /* The margin covers the rounding of the line, here and in the kernels, over all of the box. */
    double margin = 8 * DT_MARGIN * dt_max(dt_largest(box.min), dt_largest(box.max));
    rods->radius[lane] = (float)(dt_length2(dt_sub2(high, middle)) + margin + 1e-18);
}

static dt_bounds make_rod_node(dt_builder *builder, const dt_item *items, size_t count, void **link) {
    bundler *b = (bundler *)builder;
    dt_rod_node *made = (dt_rod_node *)builder->nodes;
    builder->nodes = (dt_node *)(made + 1);
    memset(made, 0, sizeof *made);
    dt_boxes_clear(&made->node.boxes);
    dt_bounds all = dt_bounds_empty();
    for (unsigned lane = 0; lane < count; lane++) {
        const bundle *from = &b->bundles[items[lane].id];
        dt_cell *cell = &b->part->cells[b->part->cell_count++];
        *cell = (dt_cell){b->runs + from->start,   from->count, from->count, DT_BUNDLE_LEVEL,
                          &made->node.links[lane], NULL};
        made->node.links[lane] = dt_link(cell, DT_LINK_CELL);
        dt_boxes_set(&made->node.boxes, lane, dt_bounds_widened(from->bounds));
        dt_rods_forget(&made->rods, lane);
        if (items[lane].id > 0) {
            fit_rod(b->soup, cell, dt_bounds_box(from->bounds), &made->rods, lane);
        }
        all = dt_bounds_union(all, from->bounds);
    }
    *link = dt_link(made, DT_LINK_RODS);
    return all;
}

bool detent__cell_bundle(const dt_tree *tree, const dt_item *items, uint32_t count, float least,
                         dt_part **part) {
    DT_ASSERT(count <= DT_CLUSTER);
    bundler b;
    b.builder = (dt_builder){NULL, DT_LANES, make_rod_node};
    b.soup = &tree->soup;
    if (count < LEAST_SLIVERS || !gather_bundles(&b, items, count, least)) {
        return false;
    }
    dt_item bundles[MAX_BUNDLES];
    size_t used = 0;
    for (uint32_t i = b.bundles[0].count == 0; i < b.count; i++) {
        bundles[used++] = dt_item_at(b.bundles[i].bounds, i);
    }
    size_t rod_nodes = (used + DT_LANES - 1) / DT_LANES;
    size_t node_bytes = dt_nodes_for(rod_nodes) * sizeof(dt_node) + rod_nodes * sizeof(dt_rod_node);
    *part = b.part = detent__part_create(
        tree->memory, 0, node_bytes + used * sizeof(dt_cell) + count * sizeof *b.runs, &b.builder.nodes);
    if (b.part) {
        b.part->cells = (dt_cell *)((char *)b.builder.nodes + node_bytes);
        b.runs = (uint32_t *)(b.part->cells + used);
        list_triangles(&b, items, count);
        detent__build(&b.builder, bundles, used, &b.part->root);
        b.part->bundled = true;
    }
    return true;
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
