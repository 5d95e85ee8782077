/*
 * Sorts the triangles of a large cell into the bins of a coarse grid, in one pass. Consecutive triangles that
 * share a bin are kept as one run, so a mesh in a sensible order costs little more than reading it.
 */
#include "base/sized.h"
#include "geometry/bins.h"

#define GROUP 8u

typedef struct sort_bin {
    float min[3];
    uint32_t runs; /* How many; later, where the next goes. */
    float max[3];
    uint32_t count;
} sort_bin;

typedef struct sorter {
    const dt_soup *soup;
    const dt_cell *cell;
    dt_bins plan;
    uint32_t padded_vertices; /* All but the last, after which there may be no memory. */
    sort_bin *bins;
    uint32_t *runs; /* In the order they were found, each with its bin. */
    uint16_t *run_bins;
    uint32_t run_count;
} sorter;

DT_INLINE void add_run(sorter *s, uint32_t bin_index, uint32_t first, uint32_t count, dt_bounds bounds) {
    sort_bin *bin = &s->bins[bin_index];
    uint32_t runs = bin->runs + 1;
    uint32_t triangles = bin->count + count;
    dt_bounds grown = dt_bounds_union((dt_bounds){dt_load3(bin->min), dt_load3(bin->max)}, bounds);
    float lanes[8];
    dt_store4(lanes, grown.min);
    dt_store4(lanes + 4, grown.max);
    memcpy(bin, lanes, sizeof lanes);
    bin->runs = runs;
    bin->count = triangles;
    s->runs[s->run_count] = first << DT_RUN_BITS | (count - 1);
    s->run_bins[s->run_count++] = (uint16_t)bin_index;
}

/* The grid, in registers. */
typedef struct sort_grid {
    dt_f4 origin, scale, last;
    dt_f4 largest, largest_group;
    dt_f4 share; /* Adding this share of the corners' sum to a size makes one test catch what is far or not
                    finite. */
} sort_grid;

/* The run that is still growing. */
typedef struct open_run {
    dt_f4 place;
    dt_bounds bounds;
    uint32_t first;
} open_run;

DT_INLINE bool is_plain(const sort_grid *grid, dt_bounds bounds, dt_f4 sum, dt_f4 largest) {
    dt_f4 size = dt_add4(dt_sub4(bounds.max, bounds.min), dt_mul4(dt_abs4(sum), grid->share));
    return (dt_at_most4(size, largest) & 7) == 7;
}

DT_INLINE void close_run(sorter *s, open_run *open, uint32_t end) {
    if (end > open->first) {
        add_run(s, dt_bin_at(&s->plan, open->place), open->first, end - open->first, open->bounds);
    }
    open->first = end;
    open->place = dt_splat4(-1);
}

/* Puts consecutive triangles in the bin where the centre of their box is. */
DT_INLINE void sort_plain(sorter *s, const sort_grid *grid, open_run *open, uint32_t first, uint32_t count,
                          dt_bounds bounds) {
    dt_f4 place = dt_mul4(dt_sub4(dt_add4(bounds.min, bounds.max), grid->origin), grid->scale);
    place = dt_truncate4(dt_min4(dt_max4(place, dt_splat4(0)), grid->last));
    if (dt_equal4(place, open->place) == 15 && first + count - open->first <= DT_MAX_RUN) {
        open->bounds = dt_bounds_union(open->bounds, bounds);
        return;
    }
    close_run(s, open, first);
    open->bounds = bounds;
    open->place = place;
}

/* False if an index is out of range. */
DT_INLINE bool sort_triangle(sorter *s, const dt_soup *soup, const sort_grid *grid, open_run *open,
                             uint32_t triangle) {
    uint32_t corners[3];
    dt_soup_corners(soup, triangle, corners);
    if (!dt_corners_fit(soup, corners)) {
        return false;
    }
    dt_f4 a = dt_soup_load(soup, corners[0]);
    dt_f4 b = dt_soup_load(soup, corners[1]);
    dt_f4 c = dt_soup_load(soup, corners[2]);
    dt_bounds bounds = {dt_min4(dt_min4(a, b), c), dt_max4(dt_max4(a, b), c)};
    if (is_plain(grid, bounds, dt_add4(dt_add4(a, b), c), grid->largest)) {
        sort_plain(s, grid, open, triangle, 1, bounds);
        return true;
    }
    close_run(s, open, triangle);
    add_run(s, s->plan.odd_bin, open->first++, 1, dt_triangle_bounds(dt_soup_corners_at(soup, corners)));
    return true;
}

/*
 * Sorts a group of triangles as one, if together they are small beside a bin. It reads 16 bytes of each
 * vertex, so it leaves the last vertex to the other way, and with it any index that is out of range.
 */
DT_INLINE bool sort_group(sorter *s, const dt_soup *soup, const sort_grid *grid, open_run *open,
                          uint32_t first) {
    dt_bounds bounds = dt_bounds_empty();
    dt_f4 sum = dt_splat4(0);
    DT_UNROLL for (uint32_t i = 0; i < GROUP; i++) {
        uint32_t corners[3];
        dt_soup_corners(soup, first + i, corners);
        dt_f4 at[3];
        DT_UNROLL for (int k = 0; k < 3; k++) {
            if (DT_UNLIKELY(corners[k] >= s->padded_vertices)) {
                return false;
            }
            at[k] = dt_load_bytes4(soup->positions + corners[k] * soup->stride);
        }
        bounds.min = dt_min4(bounds.min, dt_min4(dt_min4(at[0], at[1]), at[2]));
        bounds.max = dt_max4(bounds.max, dt_max4(dt_max4(at[0], at[1]), at[2]));
        sum = dt_add4(sum, dt_add4(dt_add4(at[0], at[1]), at[2]));
    }
    if (!is_plain(grid, bounds, sum, grid->largest_group)) {
        return false;
    }
    sort_plain(s, grid, open, first, GROUP, bounds);
    return true;
}

DT_INLINE bool sort_run(sorter *s, const dt_soup *soup, const sort_grid *grid, dt_run run) {
    open_run open = {dt_splat4(-1), dt_bounds_empty(), run.first};
    /* After a group fails, twice as many triangles as last time go one by one before the next is tried. */
    uint32_t singles = GROUP;
    for (uint32_t triangle = run.first; triangle < run.end;) {
        if (run.end - triangle >= GROUP && sort_group(s, soup, grid, &open, triangle)) {
            triangle += GROUP;
            singles = GROUP;
            continue;
        }
        for (uint32_t end = run.end - triangle > singles ? triangle + singles : run.end; triangle < end;
             triangle++) {
            if (!sort_triangle(s, soup, grid, &open, triangle)) {
                return false;
            }
        }
        singles *= singles < 64 * GROUP ? 2 : 1;
    }
    close_run(s, &open, run.end);
    return true;
}

/* The hot loop. `soup` is a copy, so that the compiler can keep it in registers and drop tests that it
 * settles. */
DT_INLINE bool sort_runs_of(sorter *s, dt_soup soup) {
    const sort_grid grid = {dt_load4(s->plan.origin),        dt_load4(s->plan.scale),
                            dt_load4(s->plan.last),          dt_splat4(s->plan.largest),
                            dt_load4(s->plan.largest_group), dt_splat4(s->plan.largest / DT_MAX_COORDINATE)};
    const dt_cell cell = *s->cell;
    for (uint32_t i = 0; i < cell.run_count; i++) {
        dt_cell_prefetch(&soup, &cell, i);
        if (!sort_run(s, &soup, &grid, dt_cell_run(&cell, i))) {
            return false;
        }
    }
    return true;
}

/* With the most usual layout spelled out, the loop needs no multiplication. */
static bool sort_runs(sorter *s) {
    dt_soup soup = *s->soup;
    if (soup.index_size != 4 || soup.stride != 12) {
        return sort_runs_of(s, soup);
    }
    soup.index_size = 4;
    soup.stride = 12;
    return sort_runs_of(s, soup);
}

static void clear_bins(sorter *s) {
    const float far = DT_EMPTY_BOUND;
    for (uint32_t i = 0; i <= s->plan.odd_bin; i++) {
        s->bins[i] = (sort_bin){{far, far, far}, 0, {-far, -far, -far}, 0};
    }
    s->run_count = 0;
}

static detent_result sort_by_place(sorter *s) {
    clear_bins(s);
    return sort_runs(s) ? DETENT_OK : DETENT_ERROR_INDEX;
}

/* For triangles that no grid tells apart. */
static void sort_by_count(sorter *s) {
    clear_bins(s);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there are at least four bins.
    uint32_t per_bin = s->cell->count / s->plan.odd_bin + 1;
    for (uint32_t i = 0, done = 0; i < s->cell->run_count; i++) {
        for (dt_run run = dt_cell_run(s->cell, i); run.first < run.end; run.first++) {
            uint32_t corners[3];
            dt_soup_corners(s->soup, run.first, corners);
            add_run(s, done++ / per_bin, run.first, 1,
                    dt_triangle_bounds(dt_soup_corners_at(s->soup, corners)));
        }
    }
}

static uint32_t used_bins(const sorter *s) {
    uint32_t used = 0;
    for (uint32_t i = 0; i <= s->plan.odd_bin; i++) {
        used += s->bins[i].count > 0;
    }
    return used;
}

/* Leaves at least two bins in use. */
static detent_result fill_bins(sorter *s) {
    if (s->cell->level < DT_MAX_SORT_LEVEL) {
        DT_TRY(sort_by_place(s));
        if (s->bins[s->plan.odd_bin].count > s->cell->count / 2) {
            s->plan.largest = 1e17f;
            DT_TRY(sort_by_place(s));
        }
        if (used_bins(s) > 1) {
            return DETENT_OK;
        }
    }
    sort_by_count(s);
    return DETENT_OK;
}

typedef struct bin_builder {
    dt_builder builder;
    sorter *sorter;
    dt_part *part;
    uint32_t *runs;
    uint32_t runs_taken;
} bin_builder;

static dt_bounds make_bin_cell(dt_builder *builder, const dt_item *items, size_t count, void **link) {
    (void)count;
    bin_builder *b = (bin_builder *)builder;
    sort_bin *bin = &b->sorter->bins[items->id];
    dt_cell *cell = &b->part->cells[b->part->cell_count++];
    *cell = (dt_cell){b->runs + b->runs_taken, bin->runs, bin->count, b->sorter->cell->level + 1, link, NULL};
    bin->runs = b->runs_taken;
    b->runs_taken += cell->run_count;
    *link = dt_link(cell, DT_LINK_CELL);
    return (dt_bounds){dt_load3(bin->min), dt_load3(bin->max)};
}

/* The odd bin hangs from a root of its own, where its large box spoils no other. */
static dt_bounds build_over_bins(bin_builder *b, dt_item *items, size_t count, bool odd) {
    if (!odd) {
        return detent__build(&b->builder, items, count, &b->part->root);
    }
    dt_node *root = b->builder.nodes++;
    dt_boxes_clear(&root->boxes);
    memset(root->links, 0, sizeof root->links);
    dt_bounds plain = detent__build(&b->builder, items, count - 1, &root->links[0]);
    dt_bounds large = detent__build(&b->builder, items + count - 1, 1, &root->links[1]);
    dt_boxes_set(&root->boxes, 0, dt_bounds_widened(plain));
    dt_boxes_set(&root->boxes, 1, dt_bounds_widened(large));
    b->part->root = root;
    return dt_bounds_union(plain, large);
}

static dt_part *part_from_bins(sorter *s, dt_memory *memory, dt_item *items, dt_bounds *bounds) {
    size_t count = 0;
    for (uint32_t i = 0; i <= s->plan.odd_bin; i++) {
        if (s->bins[i].count) {
            items[count++] = dt_item_at((dt_bounds){dt_load3(s->bins[i].min), dt_load3(s->bins[i].max)}, i);
        }
    }
    bool odd = s->bins[s->plan.odd_bin].count > 0;
    size_t node_count = odd ? 1 + dt_nodes_for(count - 1) : dt_nodes_for(count);
    bin_builder b = {.builder = {NULL, 1, make_bin_cell}, .sorter = s};
    size_t extra = count * sizeof(dt_cell) + s->run_count * sizeof(uint32_t);
    b.part = detent__part_create(memory, node_count, extra, &b.builder.nodes);
    if (!b.part) {
        return NULL;
    }
    b.part->cells = (dt_cell *)(b.builder.nodes + node_count);
    b.runs = (uint32_t *)(b.part->cells + count);
    *bounds = build_over_bins(&b, items, count, odd);
    for (uint32_t i = 0; i < s->run_count; i++) {
        b.runs[s->bins[s->run_bins[i]].runs++] = s->runs[i];
    }
    return b.part;
}

detent_result detent__cell_sort(const dt_tree *tree, const dt_cell *cell, dt_part **part, dt_bounds *bounds) {
    dt_memory *memory = tree->memory;
    sorter s = {.soup = &tree->soup, .cell = cell};
    detent__bins_plan(&s.plan, s.soup, cell);
    s.padded_vertices = tree->soup.vertex_count - (tree->soup.vertex_count > 0);
    s.bins = detent__allocate(memory, s.plan.odd_bin + 1, sizeof *s.bins);
    s.runs = detent__allocate(memory, cell->count, sizeof *s.runs);
    s.run_bins = detent__allocate(memory, cell->count, sizeof *s.run_bins);
    dt_item *items = detent__allocate(memory, s.plan.odd_bin + 1, sizeof *items);
    detent_result result =
        s.bins && s.runs && s.run_bins && items ? fill_bins(&s) : DETENT_ERROR_OUT_OF_MEMORY;
    if (result == DETENT_OK) {
        *part = part_from_bins(&s, memory, items, bounds);
        result = *part ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
    }
    DT_RELEASE(memory, items, s.plan.odd_bin + 1);
    DT_RELEASE(memory, s.run_bins, cell->count);
    DT_RELEASE(memory, s.runs, cell->count);
    DT_RELEASE(memory, s.bins, s.plan.odd_bin + 1);
    return result;
}
