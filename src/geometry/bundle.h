/* Bounds for slivers: beside its box, a lane of a node may have a rod, which is an endless cylinder. */
#ifndef DT_BUNDLE_H
#define DT_BUNDLE_H

#include "geometry/tree.h"

/* The level of a cell that is a bundle, and is not split into bundles again. */
#define DT_BUNDLE_LEVEL UINT32_MAX

typedef struct dt_rods {
    float point[3][DT_LANES];
    float along[3][DT_LANES]; /* Of unit length. */
    float radius[DT_LANES];
} dt_rods;

/* What a link of the kind DT_LINK_RODS leads to. Code that has no use for rods may take it for a node. */
typedef struct dt_rod_node {
    dt_node node;
    dt_rods rods;
} dt_rod_node;

/* The rods that go with a link of a mesh's tree, or null. */
static inline dt_rods *dt_link_rods(const void *link) {
    return dt_link_kind(link) == DT_LINK_RODS ? &((dt_rod_node *)dt_link_target(link))->rods : NULL;
}

/* Makes a rod hold everything. For a lane whose triangles have moved. */
static inline void dt_rods_forget(dt_rods *rods, unsigned lane) {
    rods->radius[lane] = DT_EMPTY_BOUND;
}

/* A bit for each lane that may have something within `reach` of a point, which is in the lane's box. */
unsigned detent__rods_near(const dt_rods *rods, detent_vec3 point, double reach);

/*
 * Splits the triangles of a small cell into bundles, taking those whose boxes are larger than `least` for
 * slivers. False if that is not worth it. Otherwise it sets `part`, to null if memory runs out.
 */
bool detent__cell_bundle(const dt_tree *tree, const dt_item *items, uint32_t count, float least,
                         dt_part **part);

#endif
