/* Bounds for slivers: beside its box, a lane of a node may have a rod, which is an endless cylinder. */
#ifndef DT_BUNDLE_H
#define DT_BUNDLE_H

#include "geometry/tree.h"

/* The levels of the cells that bundling makes: a bundle, and all that was no sliver. */
#define DT_BUNDLE_LEVEL UINT32_MAX
#define DT_LOOSE_LEVEL (UINT32_MAX - 1)

typedef struct dt_rods {
    float point[3][DT_LANES];
    float along[3][DT_LANES]; /* Of unit length. */
    float radius[DT_LANES];
} dt_rods;

/* What a link of the kind DT_LINK_RODS leads to. Code that has no use for rods may take it for a node. */
typedef struct dt_rod_node {
    dt_node node;
    dt_rods rods;
    uint32_t within; /* Whether it is a part of one bundle. Else it is a dt_bundle_node. */
    /* Of whole bundles: a bit for each that has been held against itself, and 8 bits higher, if it met.
     * Atomic. */
    uint32_t self_crossing;
} dt_rod_node;

/*
 * A rod node whose lanes are whole bundles. The corners of a bundle are near its two ends: measured along the
 * rod from its point, they are between the first two of these, or between the last two.
 */
typedef struct dt_bundle_node {
    dt_rod_node rod_node;
    float ends[4][DT_LANES];
} dt_bundle_node;

/*
 * Sets the first boxes to hold all the corners of a lane's bundle, and with `middles` the middles of its
 * edges too. Returns a bit for each of them.
 */
unsigned detent__bundle_spots(const dt_bundle_node *node, unsigned lane, bool middles, dt_boxes *spots);

/* The rods that go with a link of a mesh's tree, or null. */
static inline dt_rods *dt_link_rods(const void *link) {
    return dt_link_kind(link) == DT_LINK_RODS ? &((dt_rod_node *)dt_link_target(link))->rods : NULL;
}

static inline bool dt_link_is_within_bundle(const void *link) {
    return dt_link_kind(link) == DT_LINK_RODS && ((const dt_rod_node *)dt_link_target(link))->within;
}

/* Makes a rod hold everything. For a lane whose triangles have moved. */
static inline void dt_rods_forget(dt_rods *rods, unsigned lane) {
    rods->radius[lane] = DT_EMPTY_BOUND;
}

static inline bool dt_has_rod(const dt_rods *rods, unsigned lane) {
    return rods->radius[lane] < DT_EMPTY_BOUND;
}

static inline detent_vec3 dt_rod_along(const dt_rods *rods, unsigned lane) {
    return dt_vec3((double)rods->along[0][lane], (double)rods->along[1][lane], (double)rods->along[2][lane]);
}

/* A bit for each lane that may have something within `reach` of a point, which is in the lane's box. */
unsigned detent__rods_near(const dt_rods *rods, detent_vec3 point, double reach);

/* Splits the triangles of a small cell into bundles. False if that is not worth it. Otherwise it sets `part`,
 * to null if memory runs out. */
bool detent__cell_bundle(const dt_tree *tree, const dt_cell *cell, dt_part **part);

/* Arranges a bundle into leaves, under nodes that all have rods. Null if memory runs out. */
dt_part *detent__bundle_arrange(const dt_tree *tree, const dt_cell *cell);

#endif
