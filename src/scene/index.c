#include "scene/index.h"

#define MAX_HEIGHT 20u
/* A tree is built afresh when fitting it to moved objects has added this share to its branches' sizes. */
#define MAX_STRETCH 0.2

static dt_berth *berth_of(const dt_index *index, uint32_t object) {
    return (dt_berth *)((char *)dt_pool_at(index->objects, object) + index->berth_offset);
}

static dt_extent berth_extent(const dt_berth *berth) {
    const float(*b)[3] = berth->boxes;
    return (dt_extent){{dt_load3(b[0]), dt_load3(b[1])}, {dt_load3(b[2]), dt_load3(b[3])}};
}

static dt_extent lane_extent(const dt_branch *branch, unsigned lane) {
    return (dt_extent){dt_boxes_get(&branch->node.boxes, lane), dt_boxes_get(&branch->marks, lane)};
}

static dt_bounds union_of_boxes(const dt_boxes *boxes) {
    dt_f4 r[6];
    for (int row = 0; row < 3; row++) {
        r[row] = dt_min4(dt_load4(boxes->rows[row]), dt_load4(boxes->rows[row] + 4));
        r[3 + row] = dt_max4(dt_load4(boxes->rows[3 + row]), dt_load4(boxes->rows[3 + row] + 4));
    }
    dt_f4 low_xz = dt_min4(dt_zip_low4(r[0], r[2]), dt_zip_high4(r[0], r[2]));
    dt_f4 low_y = dt_min4(dt_zip_low4(r[1], r[1]), dt_zip_high4(r[1], r[1]));
    dt_f4 high_xz = dt_max4(dt_zip_low4(r[3], r[5]), dt_zip_high4(r[3], r[5]));
    dt_f4 high_y = dt_max4(dt_zip_low4(r[4], r[4]), dt_zip_high4(r[4], r[4]));
    return (dt_bounds){dt_min4(dt_zip_low4(low_xz, low_y), dt_zip_high4(low_xz, low_y)),
                       dt_max4(dt_zip_low4(high_xz, high_y), dt_zip_high4(high_xz, high_y))};
}

static dt_extent branch_extent(const dt_branch *branch) {
    return (dt_extent){union_of_boxes(&branch->node.boxes), union_of_boxes(&branch->marks)};
}

static bool same_bounds(dt_bounds a, dt_bounds b) {
    return (dt_equal4(a.min, b.min) & dt_equal4(a.max, b.max) & 7) == 7;
}

static void set_lane_extent(dt_branch *branch, unsigned lane, dt_extent extent) {
    dt_boxes_set(&branch->node.boxes, lane, extent.solid);
    dt_boxes_set(&branch->marks, lane, extent.marks);
}

static void refit_above(dt_branch *branch) {
    for (; branch->parent; branch = branch->parent) {
        dt_extent now = branch_extent(branch);
        dt_extent before = lane_extent(branch->parent, branch->lane);
        if (same_bounds(now.solid, before.solid) && same_bounds(now.marks, before.marks)) {
            return;
        }
        set_lane_extent(branch->parent, branch->lane, now);
    }
}

static void set_lane(dt_index *index, dt_branch *branch, unsigned lane, void *link, dt_extent extent) {
    branch->node.links[lane] = link;
    set_lane_extent(branch, lane, extent);
    if (dt_link_kind(link) == DT_LINK_OBJECT) {
        dt_berth *berth = berth_of(index, dt_link_object(link));
        berth->branch = branch;
        berth->lane = lane;
    } else if (link) {
        ((dt_branch *)link)->parent = branch;
        ((dt_branch *)link)->lane = lane;
    }
}

static size_t branches_for(size_t capacity) {
    return capacity / 3 + (capacity > DT_LANES ? 16 : 4);
}

static void clear_branch(dt_branch *branch) {
    dt_boxes_clear(&branch->node.boxes);
    dt_boxes_clear(&branch->marks);
    memset(branch->node.links, 0, sizeof branch->node.links);
    branch->count = 0;
}

static dt_branch *take_branch(dt_index *index) {
    dt_branch *branch = index->free ? index->free : &index->branches[index->touched++];
    index->free = index->free ? branch->parent : NULL;
    index->used++;
    clear_branch(branch);
    branch->parent = NULL;
    return branch;
}

static void give_back_branch(dt_index *index, dt_branch *branch) {
    branch->parent = index->free;
    index->free = branch;
    index->used--;
}

static void settle_object(dt_berth *berth) {
    dt_item item = dt_item_at(berth_extent(berth).solid, 0);
    detent_box around = dt_bounds_box(union_of_boxes(&berth->branch->node.boxes));
    memcpy(berth->home, item.center, sizeof berth->home);
    berth->leash = (float)dt_max(dt_largest(dt_sub(around.max, around.min)), 0);
}

static dt_branch *build_branch(dt_index *index, dt_item *items, size_t count, unsigned height) {
    dt_branch *branch = take_branch(index);
    size_t starts[DT_LANES + 1];
    for (size_t i = 0; i < count && count <= DT_LANES * DT_LANES; i++) { /* The leaves are near. */
        dt_prefetch_item(berth_of(index, items[i].id), 0, 0, 0, sizeof(dt_berth));
    }
    unsigned children = detent__items_divide(items, count, 1, starts);
    index->height = height > index->height ? height : index->height;
    while (branch->count < children) {
        size_t first = starts[branch->count];
        size_t part = starts[branch->count + 1] - first;
        uint32_t object = items[first].id;
        dt_branch *child = part > 1 ? build_branch(index, items + first, part, height + 1) : NULL;
        set_lane(index, branch, branch->count++, child ? (void *)child : dt_object_link(object),
                 child ? branch_extent(child) : berth_extent(berth_of(index, object)));
    }
    for (unsigned lane = 0; lane < branch->count; lane++) {
        if (dt_link_kind(branch->node.links[lane]) == DT_LINK_OBJECT) {
            settle_object(berth_of(index, dt_link_object(branch->node.links[lane])));
        }
    }
    return branch;
}

static void measure_index(dt_index *index) {
    detent_box box = dt_bounds_box(union_of_boxes(&((dt_branch *)index->root)->node.boxes));
    index->magnitude = dt_box_is_empty(box) ? 0 : dt_max(dt_largest(box.min), dt_largest(box.max));
}

void detent__index_rebuild(dt_index *index) {
    size_t count = 0;
    for (uint32_t object = 0; object < index->objects->count; object++) {
        dt_prefetch_item(dt_pool_at(index->objects, object), 16, index->objects->item_size, 0, 1);
        dt_prefetch_item(berth_of(index, object), 16, index->objects->item_size, 0, 1);
        if (dt_pool_is_live(index->objects, object)) {
            index->items[count++] = dt_item_at(berth_extent(berth_of(index, object)).solid, object);
        }
    }
    index->free = NULL;
    index->touched = index->used = index->height = 0;
    index->root = build_branch(index, index->items, count, 1);
    index->stretch = 0;
    measure_index(index);
}

void detent__index_join(dt_index *index, const dt_index *other) {
    dt_branch *roots[2] = {index->root, other->root};
    dt_branch *top = index->root = take_branch(index);
    for (; top->count < 2; top->count++) {
        top->node.links[top->count] = roots[top->count];
        set_lane_extent(top, top->count, branch_extent(roots[top->count]));
    }
    measure_index(index);
}

static size_t block_bytes_for(size_t capacity) {
    return (branches_for(capacity) + 1) * sizeof(dt_branch) + capacity * sizeof(dt_item);
}

void detent__index_destroy(dt_index *index, dt_memory *memory) {
    detent__release(memory, index->block, block_bytes_for(index->capacity), 1);
}

bool detent__index_reserve(dt_index *index, dt_memory *memory, size_t count) {
    if (count <= index->capacity) {
        return true;
    }
    size_t capacity = count < DT_LANES ? DT_LANES : count + count / 2;
    char *block = capacity < SIZE_MAX / 1024 ? detent__allocate(memory, block_bytes_for(capacity), 1) : NULL;
    if (!block) {
        return false;
    }
    detent__index_destroy(index, memory);
    index->block = block;
    index->capacity = capacity;
    index->branches = (dt_branch *)(block + (0 - (uintptr_t)block) % _Alignof(dt_branch));
    index->items = (dt_item *)(index->branches + branches_for(capacity));
    detent__index_rebuild(index);
    return true;
}

/* The lane whose box would grow least, by the sum of its sides; of equals, the smallest. */
static unsigned best_lane(const dt_branch *branch, const dt_berth *berth) {
    float costs[DT_LANES];
    for (int half = 0; half < DT_LANES; half += 4) {
        dt_f4 cost = dt_splat4(0);
        for (int axis = 0; axis < 3; axis++) {
            dt_f4 min = dt_load4(branch->node.boxes.rows[axis] + half);
            dt_f4 max = dt_load4(branch->node.boxes.rows[3 + axis] + half);
            dt_f4 grown = dt_sub4(dt_max4(max, dt_splat4(berth->boxes[1][axis])),
                                  dt_min4(min, dt_splat4(berth->boxes[0][axis])));
            cost = dt_add4(cost, dt_sub4(grown, dt_mul4(dt_sub4(max, min), dt_splat4(0.9f))));
        }
        dt_store4(costs + half, cost);
    }
    unsigned best = 0;
    for (unsigned lane = 1; lane < branch->count; lane++) {
        best = costs[lane] < costs[best] ? lane : best;
    }
    return best;
}

/* Shares the lanes of a full branch, and one more, with a new branch, which it returns. */
static dt_branch *split_branch(dt_index *index, dt_branch *branch, void *link, dt_extent extent) {
    void *links[DT_LANES + 1];
    dt_extent extents[DT_LANES + 1];
    dt_item items[DT_LANES + 1];
    for (unsigned i = 0; i <= DT_LANES; i++) {
        links[i] = i < DT_LANES ? branch->node.links[i] : link;
        extents[i] = i < DT_LANES ? lane_extent(branch, i) : extent;
        items[i] = dt_item_at(extents[i].solid, i);
    }
    detent__items_split(items, DT_LANES + 1, DT_LANES / 2);
    dt_branch *sibling = take_branch(index);
    clear_branch(branch);
    for (unsigned i = 0; i <= DT_LANES; i++) {
        dt_branch *to = i < DT_LANES / 2 ? sibling : branch;
        set_lane(index, to, to->count++, links[items[i].id], extents[items[i].id]);
    }
    return sibling;
}

static void attach(dt_index *index, dt_branch *branch, void *link, dt_extent extent) {
    while (branch->count == DT_LANES) {
        dt_branch *sibling = split_branch(index, branch, link, extent);
        if (!branch->parent) {
            dt_branch *root = index->root = take_branch(index);
            branch->parent = root;
            branch->lane = root->count++;
            index->height++;
        }
        set_lane(index, branch->parent, branch->lane, branch, branch_extent(branch));
        link = sibling;
        extent = branch_extent(sibling);
        branch = branch->parent;
    }
    set_lane(index, branch, branch->count++, link, extent);
    refit_above(branch);
}

void detent__index_insert(dt_index *index, uint32_t object) {
    dt_berth *berth = berth_of(index, object);
    if (berth->branch) {
        return;
    }
    if (index->used + index->height + 1 > branches_for(index->capacity) || index->height > MAX_HEIGHT) {
        detent__index_rebuild(index);
        return;
    }
    dt_branch *branch = index->root;
    while (branch->count > 0) {
        void *link = branch->node.links[best_lane(branch, berth)];
        if (dt_link_kind(link) != DT_LINK_NODE) {
            break;
        }
        branch = link;
    }
    attach(index, branch, dt_object_link(object), berth_extent(berth));
    settle_object(berth);
    measure_index(index);
}

void detent__index_remove(dt_index *index, uint32_t object) {
    dt_berth *berth = berth_of(index, object);
    dt_branch *branch = berth->branch;
    unsigned last = --branch->count;
    set_lane(index, branch, berth->lane, branch->node.links[last], lane_extent(branch, last));
    set_lane(index, branch, last, NULL, (dt_extent){dt_bounds_empty(), dt_bounds_empty()});
    berth->branch = NULL;
    dt_branch *parent = branch->parent;
    if (branch->count == 1 && parent) {
        set_lane(index, parent, branch->lane, branch->node.links[0], lane_extent(branch, 0));
        give_back_branch(index, branch);
        branch = parent;
    }
    refit_above(branch);
}

static void store_bounds(float to[2][3], dt_bounds bounds) {
    float lanes[8];
    dt_store4(lanes, bounds.min);
    dt_store4(lanes + 4, bounds.max);
    memcpy(to[0], lanes, sizeof to[0]);
    memcpy(to[1], lanes + 4, sizeof to[1]);
}

static void store_extent(dt_berth *berth, dt_extent extent) {
    store_bounds(berth->boxes, extent.solid);
    store_bounds(berth->boxes + 2, extent.marks);
    if (berth->branch) {
        set_lane_extent(berth->branch, berth->lane, extent);
    }
}

/* The refit judges the tree as a whole, so the object is at home wherever the crowd takes it. */
void detent__index_note(dt_index *index, uint32_t object, dt_extent extent) {
    dt_berth *berth = berth_of(index, object);
    store_extent(berth, extent);
    memcpy(berth->home, dt_item_at(extent.solid, 0).center, sizeof berth->home);
}

static double size_or_zero(dt_bounds bounds) {
    return dt_max((double)dt_bounds_size(bounds), 0);
}

/*
 * Branches keep their sizes if objects move together, and stretch if they part. Returns the sum of the sizes'
 * square roots, in which no huge floor counts for much.
 */
static double refit_below(dt_index *index, dt_branch *branch) {
    double roots = 0;
    for (unsigned lane = 0; lane < branch->count; lane++) {
        if (dt_link_kind(branch->node.links[lane]) == DT_LINK_NODE) {
            roots += refit_below(index, branch->node.links[lane]);
            dt_extent now = branch_extent(branch->node.links[lane]);
            double size = size_or_zero(now.solid);
            roots += sqrt(size);
            index->stretch += size - size_or_zero(dt_boxes_get(&branch->node.boxes, lane));
            set_lane_extent(branch, lane, now);
        }
    }
    return roots;
}

void detent__index_refit(dt_index *index) {
    double roots = refit_below(index, index->root);
    index->stretch =
        dt_max(index->stretch, 0); /* A move back makes up for a stretch, but not for the next. */
    if (index->stretch > MAX_STRETCH * roots * roots / (double)index->used) {
        detent__index_rebuild(index);
    }
    measure_index(index);
}

void detent__index_move(dt_index *index, uint32_t object, dt_extent extent) {
    dt_berth *berth = berth_of(index, object);
    store_extent(berth, extent);
    if (!berth->branch) {
        return;
    }
    dt_f4 strayed = dt_abs4(dt_sub4(dt_add4(extent.solid.min, extent.solid.max), dt_load3(berth->home)));
    if ((dt_at_most4(strayed, dt_splat4(berth->leash)) & 7) != 7) {
        detent__index_remove(index, object);
        detent__index_insert(index, object);
        return;
    }
    refit_above(berth->branch);
    measure_index(index);
}
