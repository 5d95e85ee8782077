/* Arranges items by count along their longest axis. The tree is full and its depth bounded, whatever the
 * input. */
#include "geometry/node.h"

#define FEW 16u
/* So many pivots of a split are guessed. Random ones follow, which no input makes slow. */
#define GUESSES 3

/* The second axis breaks ties, so that a cut through a row of a regular mesh makes one step, not many. */
typedef struct item_order {
    int first, second;
    float low, high; /* About the least and the greatest key. */
} item_order;

static float item_key(const dt_item *item, item_order order) {
    return item->center[order.first] + item->center[order.second] * 0x1p-10f;
}

static item_order longest_axes(const dt_item *items, size_t count) {
    dt_bounds spread = dt_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        dt_f4 center = dt_load3(items[i].center);
        spread = dt_bounds_union(spread, (dt_bounds){center, center});
    }
    detent_box box = dt_bounds_box(spread);
    detent_vec3 size = dt_box_half(box);
    int first = dt_largest_axis(size);
    int second = dt_largest_axis(dt_with_component(size, first, 0));
    double tie = dt_component(dt_box_center(box), second) * 0x1p-10;
    return (item_order){first, second, (float)(dt_component(box.min, first) + tie),
                        (float)(dt_component(box.max, first) + tie)};
}

/* Moves the items below `limit` to the front, without a branch that depends on them. */
static size_t move_below(dt_item *items, size_t count, item_order order, float limit, bool or_equal) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        dt_item item = items[i];
        float key = item_key(&item, order);
        items[i] = items[front];
        items[front] = item;
        front += or_equal ? key <= limit : key < limit;
    }
    return front;
}

static float median_of_three(const dt_item *items, size_t count, item_order order, uint64_t *seed) {
    double keys[3];
    for (int i = 0; i < 3; i++) {
        *seed = *seed * 6364136223846793005u + 1;
        keys[i] = (double)item_key(&items[(*seed >> 32) * count >> 32], order);
    }
    return (float)dt_clamp(keys[2], dt_min(keys[0], keys[1]), dt_max(keys[0], keys[1]));
}

/* The key that has a share of evenly spread items below it. After the first, which leaves that share near an
 * end, it aims a little further in, so that the smaller side is left. */
static float likely_pivot(item_order order, float share, bool first) {
    share += first ? 0 : (0.5f - share) / 4;
    return order.low + share * (order.high - order.low);
}

/* Sorts a few items by counting, for each, how many come before it. That takes no branch, and compilers
 * vectorise it. */
static void sort_few(dt_item *items, size_t count, item_order order) {
    dt_item copies[FEW];
    int32_t keys[FEW];
    float first = item_key(items, order);
    for (size_t i = 0; i < count; i++) {
        float key = item_key(&items[i], order) - first;
        uint32_t bits;
        memcpy(&bits, &key, sizeof bits);
        /* In the order of the floats, and with the number in the lowest bits so that no two are equal. */
        int32_t size = (int32_t)(bits & 0x7fffffffu & ~(FEW - 1));
        keys[i] = (bits >> 31 ? -size : size) + (int32_t)i;
        copies[i] = items[i];
    }
    int32_t ranks[FEW] = {0};
    for (size_t i = count; i < FEW; i++) {
        keys[i] = 0;
    }
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < FEW; i++) {
            ranks[i] += keys[k] < keys[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        items[ranks[i]] = copies[i];
    }
}

void detent__items_split(dt_item *items, size_t count, size_t first_count) {
    item_order order = longest_axes(items, count);
    uint64_t seed = count;
    for (int round = 0; first_count > 0 && first_count < count; round++) {
        if (count <= FEW) {
            sort_few(items, count, order);
            return;
        }
        bool guessed = round < GUESSES;
        float pivot = guessed ? likely_pivot(order, (float)first_count / (float)count, round == 0)
                              : median_of_three(items, count, order, &seed);
        size_t front = move_below(items, count, order, pivot, false);
        if (front == 0 && !guessed) {
            front = move_below(items, count, order, pivot, true);
            if (front >= first_count || front == 0) {
                return;
            }
        }
        if (front >= first_count) {
            count = front;
            order.high = pivot;
        } else {
            order.low = pivot;
            items += front;
            count -= front;
            first_count -= front;
        }
    }
}

static void split_into(dt_item *items, const size_t *starts, unsigned children) {
    if (children > 1) {
        unsigned half = children / 2;
        detent__items_split(items + starts[0], starts[children] - starts[0], starts[half] - starts[0]);
        split_into(items, starts, half);
        split_into(items, starts + half, children - half);
    }
}

unsigned detent__items_divide(dt_item *items, size_t count, size_t leaf_size, size_t starts[DT_LANES + 1]) {
    size_t least = leaf_size;
    while (least * DT_LANES * DT_LANES <= count) {
        least *= DT_LANES;
    }
    unsigned children = 0;
    for (starts[0] = 0; starts[children] < count; children++) {
        /* A child takes what the later ones leave if each takes the least, but no more than one further level
         * holds. */
        size_t left = count - starts[children];
        size_t for_later = (DT_LANES - 1 - children) * least;
        size_t size =
            left > for_later + least ? (left - for_later + leaf_size - 1) / leaf_size * leaf_size : least;
        size = size < least * DT_LANES ? size : least * DT_LANES;
        starts[children + 1] = starts[children] + (size < left ? size : left);
    }
    split_into(items, starts, children);
    return children;
}
