/*
 * The tree of one mesh, refined only where queries go.
 *
 * A cell is a set of triangles that has a box and nothing else yet. Refining a large cell sorts its triangles
 * into the smaller cells of a coarse grid, in one pass; refining a small one arranges them into leaves, or
 * if they are slivers first into bundles.
 * Either makes one block of memory, a part, and publishes it by swapping the link to the cell. Nothing that
 * is published moves, so queries need no lock; of two that refine one cell, the slower frees its part.
 */
#ifndef DT_TREE_H
#define DT_TREE_H

#include "base/atomic.h"
#include "geometry/node.h"
#include "geometry/soup.h"

/* The most triangles of a cell that is arranged into leaves at once. */
#define DT_CLUSTER 1024u
/* Below this many sorts within sorts, cells are cut by count. That bounds the depth. */
#define DT_MAX_SORT_LEVEL 6u
/* No path through a mesh's tree, or the scene's, is longer. */
#define DT_MAX_DEPTH 64

/*
 * Up to eight triangles; unused lanes repeat the first. Edge k of lane i has bit 8k + i in `flat` and
 * `sharp`, set when it is first worked out. A leaf also says where its corners' positions are, which saves
 * every visit a cache miss, if they are close enough together for 16 bits and can all be read as 16 bytes.
 */
typedef struct dt_leaf {
    /* No edge, unless flat edges are wanted. Set for unused lanes. The top byte has a bit for each lane with
     * an edge that meets its own mesh. */
    _Alignas(8) uint32_t flat;
    uint32_t sharp; /* An edge. The top byte has a bit for each used lane. */
    /* An edge that meets nothing of its own mesh. The top byte tells how long the longest is, or is 0. */
    uint32_t lone;
    uint32_t first_vertex;         /* UINT32_MAX if the corners are not here. */
    uint16_t corners[DT_LANES][3]; /* In floats, from that vertex's position. */
    uint32_t triangles[DT_LANES];
} dt_leaf;

DT_INLINE dt_corners dt_leaf_corners(const dt_soup *soup, const dt_leaf *leaf, int lane) {
    if (leaf->first_vertex == UINT32_MAX) {
        return dt_soup_locate(soup, leaf->triangles[lane]);
    }
    const unsigned char *first = soup->positions + leaf->first_vertex * soup->stride;
    const uint16_t *corners = leaf->corners[lane];
    return (dt_corners){{first + corners[0] * sizeof(float), first + corners[1] * sizeof(float),
                         first + corners[2] * sizeof(float)}};
}

static inline unsigned dt_leaf_lanes(const dt_leaf *leaf) {
    return dt_load_word(&leaf->sharp) >> 24;
}

DT_INLINE void dt_soup_prefetch_indices(const dt_soup *soup, uint32_t triangle) {
    DT_PREFETCH((const void *)((uintptr_t)soup->indices + (uintptr_t)3 * soup->index_size * triangle));
}

/* A run is up to 16 consecutive triangles: the first, shifted left by 4, and one less than their count. */
#define DT_RUN_BITS 4
#define DT_MAX_RUN (1u << DT_RUN_BITS)

typedef struct dt_cell {
    _Alignas(8) const uint32_t *runs; /* Null: all triangles of the mesh, as one run. */
    uint32_t run_count;
    uint32_t count;
    uint32_t level;
    void **link;          /* The link that leads here. */
    struct dt_part *part; /* What it was refined into. Queries go by the link instead. */
} dt_cell;

typedef struct dt_part {
    size_t bytes;
    void *root;
    dt_cell *cells;
    uint32_t cell_count;
    bool bundled; /* Its cells are bundles of slivers. */
} dt_part;

typedef struct dt_tree {
    dt_soup soup;
    dt_memory *memory;
    void *root; /* A link. */
    dt_cell whole;
    uint32_t prepared; /* So many cells of the first sort are known to be refined down to leaves. Atomic. */
    detent_box box;    /* Exact, of the finite triangles. */
    double magnitude;  /* The largest coordinate. */
} dt_tree;

typedef struct dt_run {
    uint32_t first, end;
} dt_run;

static inline dt_run dt_cell_run(const dt_cell *cell, uint32_t index) {
    if (!cell->runs) {
        return (dt_run){0, cell->count};
    }
    uint32_t first = cell->runs[index] >> DT_RUN_BITS;
    return (dt_run){first, first + cell->runs[index] % DT_MAX_RUN + 1};
}

/* A cell's runs may be scattered over the mesh. This asks for the indices and positions of some that come
 * later. */
DT_INLINE void dt_cell_prefetch(const dt_soup *soup, const dt_cell *cell, uint32_t index) {
    if (index + 24 < cell->run_count) {
        dt_soup_prefetch_indices(soup, cell->runs[index + 24] >> DT_RUN_BITS);
        dt_corners corners = dt_soup_locate(soup, cell->runs[index + 12] >> DT_RUN_BITS);
        DT_PREFETCH(corners.at[0]);
        DT_PREFETCH(corners.at[1]);
        DT_PREFETCH(corners.at[2]);
    }
}

/* Without meaning if a corner is not finite. */
DT_INLINE dt_bounds dt_corner_bounds(dt_corners corners) {
    dt_f4 a = dt_load3(corners.at[0]);
    dt_f4 b = dt_load3(corners.at[1]);
    dt_f4 c = dt_load3(corners.at[2]);
    return (dt_bounds){dt_min4(dt_min4(a, b), c), dt_max4(dt_max4(a, b), c)};
}

/* Empty if a corner is not finite. */
DT_INLINE dt_bounds dt_triangle_bounds(dt_corners corners) {
    dt_f4 a = dt_load3(corners.at[0]);
    dt_f4 b = dt_load3(corners.at[1]);
    dt_f4 c = dt_load3(corners.at[2]);
    dt_f4 most = dt_splat4(DT_MAX_COORDINATE);
    if ((dt_at_most4(dt_abs4(a), most) & dt_at_most4(dt_abs4(b), most) & dt_at_most4(dt_abs4(c), most)) !=
        15) {
        return dt_bounds_empty();
    }
    return (dt_bounds){dt_min4(dt_min4(a, b), c), dt_max4(dt_max4(a, b), c)};
}

/* Takes a tree whose soup and memory are set through its first pass. Errors: DETENT_ERROR_INDEX,
 * _OUT_OF_MEMORY. */
detent_result detent__tree_init(dt_tree *tree);
/* Frees the parts and the soup. */
void detent__tree_destroy(dt_tree *tree);
/* Frees every part but the first sort. */
void detent__tree_trim(dt_tree *tree);
/* Fits the boxes to the soup's present positions, and forgets which edges are flat. */
void detent__tree_refit(dt_tree *tree);

/* Refines a cell and returns the link that takes its place; without the memory for it, the link to the cell.
 */
void *detent__tree_refine(dt_tree *tree, dt_cell *cell);

/* Reads a link, refining what it leads to. It leads to a cell only if memory ran out. */
DT_INLINE void *dt_tree_follow(dt_tree *tree, void *const *from) {
    void *link = dt_load_pointer(from);
    return dt_link_kind(link) == DT_LINK_CELL ? detent__tree_refine(tree, dt_link_target(link)) : link;
}

/* Asks for all the cache lines of a node at once. */
DT_INLINE void dt_prefetch_link(const void *link) {
    DT_UNROLL for (uintptr_t line = 0; line < sizeof(dt_node); line += 64) {
        DT_PREFETCH((const void *)((uintptr_t)link + line));
    }
}

/*
 * The same for a child that is visited next. One that is far from its parent begins another part, which is
 * mostly a cluster of about two pages. Touching those now lets their addresses be translated together. A node
 * within a part that was `entered` so is mostly followed by its eight leaves, which can arrive with it.
 * Returns whether one has been entered now.
 */
DT_INLINE bool dt_prefetch_child(const dt_node *parent, const void *link, bool entered) {
    uintptr_t at = (uintptr_t)link;
    dt_prefetch_link(link);
    if (at - (uintptr_t)parent > 0x20000) {
        DT_PREFETCH((const void *)(at + 3900));
        DT_PREFETCH((const void *)(at + 7800));
        return true;
    }
    if (entered && dt_link_kind(link) == DT_LINK_NODE) {
        dt_prefetch_item(link, 1, sizeof(dt_node), 0, DT_LANES * sizeof(dt_leaf));
    }
    return entered;
}

/* Goes through a cell that could not be refined, one makeshift leaf at a time. Zero is the start. */
typedef struct dt_scan {
    uint32_t run, offset;
    dt_leaf leaf;
} dt_scan;

bool detent__cell_scan(const dt_cell *cell, dt_scan *scan);

/* A part with room for nodes, which start on a cache line, and `extra` bytes after them. */
dt_part *detent__part_create(dt_memory *memory, size_t node_count, size_t extra, dt_node **nodes);

/* Makes the leaves of a subtree: each of up to `leaf_size` items, with the link to it at `link`. */
typedef struct dt_builder {
    dt_node *nodes; /* The next free one. */
    size_t leaf_size;
    dt_bounds (*make_leaf)(struct dt_builder *builder, const dt_item *items, size_t count, void **link);
} dt_builder;

dt_bounds detent__build(dt_builder *builder, dt_item *items, size_t count, void **link);

/* Makes a leaf of up to eight triangles at `*room`, which it moves on. Returns their bounds. */
dt_bounds detent__leaf_make(const dt_soup *soup, dt_node **room, const dt_item *items, size_t count,
                            void **link);

/* Sorts a cell of more than DT_CLUSTER triangles. Errors: DETENT_ERROR_INDEX, _OUT_OF_MEMORY. */
detent_result detent__cell_sort(const dt_tree *tree, const dt_cell *cell, dt_part **part, dt_bounds *bounds);

/* A descent that visits whatever is not beyond `limit`, the nearest box first. Either callback may lower
 * that. */
typedef struct dt_walk {
    double (*bound)(struct dt_walk *walk, detent_box box);
    void (*visit)(struct dt_walk *walk, uint32_t item); /* A triangle, or in the scene's tree an object. */
    double limit;
} dt_walk;

/* `tree` is null for the scene's tree. A bound of HUGE_VAL is never visited. */
void detent__walk(dt_tree *tree, void *const *from, dt_walk *walk);

/* A box in a frame that a tree is placed in. */
typedef struct dt_window {
    const dt_affine *placed;
    detent_box box;
    const dt_affine *inverse; /* Of `placed`. Optional: with it, bundles of slivers can be passed by. */
} dt_window;

/* A walk that wants only the items whose boxes reach a window. The callbacks are spared most of the rest.
 * Without a `bound`, every box in the window has the bound zero. */
void detent__walk_window(dt_tree *tree, void *const *from, const dt_window *window, dt_walk *walk);

/*
 * Visits the leaves that may have a triangle with corners within `reach` of both points. It stops, and
 * returns false, when a visit does.
 */
bool detent__tree_leaves_at(dt_tree *tree, detent_vec3 a, detent_vec3 b, double reach,
                            bool (*visit)(void *user, const dt_leaf *leaf), void *user);
/* The same for the leaves that may reach into some bounds. */
bool detent__tree_leaves_in(dt_tree *tree, dt_bounds bounds, bool (*visit)(void *user, const dt_leaf *leaf),
                            void *user);

#endif
