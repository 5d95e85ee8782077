#include "geometry/segment.h"

#include "geometry/bundle.h"

void detent__segment_init(dt_segment *segment, detent_vec3 a, detent_vec3 b, double reach, double magnitude) {
    /* The margin covers the rounding of everything below to floats. */
    reach = dt_min(reach + 2 * DT_MARGIN * dt_max(magnitude, dt_max(dt_largest(a), dt_largest(b))), 1e19);
    float low[4] = {0};
    float high[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        double from = dt_clamp(dt_component(a, axis), -1e19, 1e19);
        double to = dt_clamp(dt_component(b, axis), -1e19, 1e19);
        segment->middle[axis] = dt_splat4((float)((from + to) / 2));
        segment->half[axis] = dt_splat4((float)((to - from) / 2));
        segment->extent[axis] = dt_abs4(segment->half[axis]);
        low[axis] = (float)(dt_min(from, to) - reach);
        high[axis] = (float)(dt_max(from, to) + reach);
    }
    segment->reach = dt_splat4((float)reach);
    segment->bounds = (dt_bounds){dt_load4(low), dt_load4(high)};
}

/* Four boxes against the segment, by separating axes: the three of the boxes, and each crossed with it. */
static unsigned boxes_apart(const dt_boxes *boxes, int first, const dt_segment *segment) {
    dt_f4 offset[3];
    dt_f4 size[3];
    unsigned apart = 0;
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        dt_f4 min = dt_load4(boxes->rows[axis] + first);
        dt_f4 half = dt_mul4(dt_sub4(dt_load4(boxes->rows[3 + axis] + first), min), dt_splat4(0.5f));
        offset[axis] = dt_sub4(dt_add4(min, half), segment->middle[axis]);
        size[axis] = dt_add4(half, segment->reach);
        apart |= dt_less4(dt_add4(size[axis], segment->extent[axis]), dt_abs4(offset[axis]));
    }
    DT_UNROLL for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        dt_f4 gap = dt_sub4(dt_mul4(offset[i], segment->half[j]), dt_mul4(offset[j], segment->half[i]));
        dt_f4 room = dt_add4(dt_mul4(size[i], segment->extent[j]), dt_mul4(size[j], segment->extent[i]));
        apart |= dt_less4(dt_add4(room, dt_splat4(1e-36f)), dt_abs4(gap));
    }
    return apart;
}

/* Four rods. Seen along a rod it is a disc, and the segment is one from `from - step` to `from + step`. */
static unsigned rods_apart(const dt_rods *rods, int first, const dt_segment *segment) {
    dt_f4 from[3];
    dt_f4 step[3];
    dt_f4 toward = dt_splat4(0);
    dt_f4 length = dt_splat4(1e-36f);
    DT_UNROLL for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        dt_f4 along_i = dt_load4(rods->along[i] + first);
        dt_f4 along_j = dt_load4(rods->along[j] + first);
        from[i] = dt_sub4(dt_mul4(dt_sub4(segment->middle[i], dt_load4(rods->point[i] + first)), along_j),
                          dt_mul4(dt_sub4(segment->middle[j], dt_load4(rods->point[j] + first)), along_i));
        step[i] = dt_sub4(dt_mul4(segment->half[i], along_j), dt_mul4(segment->half[j], along_i));
        toward = dt_sub4(toward, dt_mul4(from[i], step[i]));
        length = dt_add4(length, dt_mul4(step[i], step[i]));
    }
    dt_f4 share = dt_min4(dt_max4(dt_div4(toward, length), dt_splat4(-1)), dt_splat4(1));
    dt_f4 square = dt_splat4(0);
    DT_UNROLL for (int i = 0; i < 3; i++) {
        dt_f4 nearest = dt_add4(from[i], dt_mul4(step[i], share));
        square = dt_add4(square, dt_mul4(nearest, nearest));
    }
    dt_f4 most = dt_add4(dt_load4(rods->radius + first), segment->reach);
    return dt_less4(dt_mul4(most, most), square);
}

bool detent__segment_walk(dt_tree *tree, void *const *from, dt_segment *segment) {
    void *link = dt_tree_follow(tree, from);
    if (dt_link_kind(link) == (tree ? DT_LINK_LEAF : DT_LINK_OBJECT)) {
        return segment->visit(segment, link);
    }
    bool go_on = true;
    if (dt_link_kind(link) == DT_LINK_CELL) {
        for (dt_scan scan = {0}; go_on && detent__cell_scan(dt_link_target(link), &scan);) {
            go_on = segment->visit(segment, dt_link(&scan.leaf, DT_LINK_LEAF));
        }
        return go_on;
    }
    const dt_node *node = dt_link_target(link);
    if (!node) {
        return true;
    }
    unsigned apart = boxes_apart(&node->boxes, 0, segment) | boxes_apart(&node->boxes, 4, segment) << 4;
    const dt_rods *rods = apart != 0xff ? dt_link_rods(link) : NULL;
    if (rods) {
        apart |= rods_apart(rods, 0, segment) | rods_apart(rods, 4, segment) << 4;
    }
    for (unsigned lanes = ~apart & 0xff; lanes && go_on; lanes &= lanes - 1) {
        go_on = detent__segment_walk(tree, &node->links[dt_lowest_bit(lanes)], segment);
    }
    return go_on;
}
