/* What the trees of meshes and of the scene are made of: nodes of eight boxes, and tagged links between them.
 */
#ifndef DT_NODE_H
#define DT_NODE_H

#include "base/math.h"
#include "base/simd.h"

#include <stdbool.h>

#define DT_LANES 8

/*
 * Stored boxes are wider than what they hold by this share of each coordinate. With a like margin on the
 * query's side, that covers all rounding in the float kernels, so they may only err toward a visit.
 */
#define DT_MARGIN 0x1p-20
/* The minimum of an empty box, and minus its maximum. */
#define DT_EMPTY_BOUND 1e30f

/* The fourth lanes mean nothing. */
typedef struct dt_bounds {
    dt_f4 min, max;
} dt_bounds;

/* Eight boxes: rows 0 to 2 are the minima and 3 to 5 the maxima. */
typedef struct dt_boxes {
    float rows[6][DT_LANES];
} dt_boxes;

/* A link is a pointer or an object's index, with its kind in the lowest bits. An unused lane has an empty
 * box. */
typedef struct dt_node {
    dt_boxes boxes;
    void *links[DT_LANES];
} dt_node;

enum {
    DT_LINK_NODE,
    DT_LINK_LEAF,
    DT_LINK_CELL,
    DT_LINK_OBJECT,                /* In the scene's tree. */
    DT_LINK_RODS = DT_LINK_OBJECT, /* In a mesh's: a node that has rods. */
    DT_LINK_KIND = 3,
    DT_LINK_NO_EDGES = 4 /* Every edge below is known to be flat. */
};

static inline unsigned dt_link_kind(const void *link) {
    return (unsigned)((uintptr_t)link & DT_LINK_KIND);
}
static inline void *dt_link_target(const void *link) {
    return (void *)((uintptr_t)link & ~(uintptr_t)7);
}
static inline void *dt_link(const void *target, unsigned bits) {
    return (void *)((uintptr_t)target | bits);
}
static inline uint32_t dt_link_object(const void *link) {
    return (uint32_t)((uintptr_t)link >> 3);
}
static inline void *dt_object_link(uint32_t object) {
    return (void *)((uintptr_t)object << 3 | DT_LINK_OBJECT);
}

static inline dt_bounds dt_bounds_empty(void) {
    return (dt_bounds){dt_splat4(DT_EMPTY_BOUND), dt_splat4(-DT_EMPTY_BOUND)};
}

DT_INLINE dt_bounds dt_bounds_union(dt_bounds a, dt_bounds b) {
    return (dt_bounds){dt_min4(a.min, b.min), dt_max4(a.max, b.max)};
}

/* The longest side. */
DT_INLINE float dt_bounds_size(dt_bounds bounds) {
    float sides[4];
    dt_store4(sides, dt_sub4(bounds.max, bounds.min));
    float most = sides[0] > sides[1] ? sides[0] : sides[1];
    return most > sides[2] ? most : sides[2];
}

static inline dt_bounds dt_bounds_widened(dt_bounds bounds) {
    dt_f4 margin = dt_mul4(dt_max4(dt_abs4(bounds.min), dt_abs4(bounds.max)), dt_splat4((float)DT_MARGIN));
    return (dt_bounds){dt_sub4(bounds.min, margin), dt_add4(bounds.max, margin)};
}

static inline detent_box dt_bounds_box(dt_bounds bounds) {
    float min[4];
    float max[4];
    dt_store4(min, bounds.min);
    dt_store4(max, bounds.max);
    return (detent_box){{(double)min[0], (double)min[1], (double)min[2]},
                        {(double)max[0], (double)max[1], (double)max[2]}};
}

static inline void dt_boxes_set(dt_boxes *boxes, unsigned lane, dt_bounds bounds) {
    float min[4];
    float max[4];
    dt_store4(min, bounds.min);
    dt_store4(max, bounds.max);
    for (int axis = 0; axis < 3; axis++) {
        boxes->rows[axis][lane] = min[axis];
        boxes->rows[3 + axis][lane] = max[axis];
    }
}

static inline dt_bounds dt_boxes_get(const dt_boxes *boxes, unsigned lane) {
    const float(*rows)[DT_LANES] = boxes->rows;
    return (dt_bounds){dt_make4(rows[0][lane], rows[1][lane], rows[2][lane], 0),
                       dt_make4(rows[3][lane], rows[4][lane], rows[5][lane], 0)};
}

static inline void dt_boxes_clear(dt_boxes *boxes) {
    for (int row = 0; row < 6; row++) {
        dt_f4 bound = dt_splat4(row < 3 ? DT_EMPTY_BOUND : -DT_EMPTY_BOUND);
        dt_store4(boxes->rows[row], bound);
        dt_store4(boxes->rows[row] + 4, bound);
    }
}

/* A bit for each box that reaches down to `low` and up to `high`. */
static inline unsigned dt_lanes_reaching(const dt_boxes *boxes, const float low[3], const float high[3]) {
    unsigned lanes = 0;
    DT_UNROLL for (int half = 0; half < DT_LANES; half += 4) {
        unsigned four = 15;
        DT_UNROLL for (int axis = 0; axis < 3; axis++) {
            four &= dt_at_most4(dt_load4(boxes->rows[axis] + half), dt_splat4(low[axis]));
            four &= dt_at_most4(dt_splat4(high[axis]), dt_load4(boxes->rows[3 + axis] + half));
        }
        lanes |= four << half;
    }
    return lanes;
}

/* Something to arrange in a tree, by twice its centre. */
typedef struct dt_item {
    float center[3];
    uint32_t id;
} dt_item;

static inline dt_item dt_item_at(dt_bounds bounds, uint32_t id) {
    float sum[4];
    dt_store4(sum, dt_add4(bounds.min, bounds.max));
    return (dt_item){{sum[0], sum[1], sum[2]}, id};
}

/* Reorders items so that the first `first_count` lie to one side of the rest. */
void detent__items_split(dt_item *items, size_t count, size_t first_count);

/*
 * Reorders items into the children of one node, and returns how many there are. Child i has the items from
 * starts[i] to starts[i + 1]. Dividing them again and again gives a complete tree: as few nodes and levels as
 * can be.
 */
unsigned detent__items_divide(dt_item *items, size_t count, size_t leaf_size, size_t starts[DT_LANES + 1]);

static inline size_t dt_nodes_for(size_t leaves) {
    return (leaves + DT_LANES - 3) / (DT_LANES - 1);
}

#endif
