#include "gltf/polygon.h"

#include "base/points.h"

#include <stdlib.h>

/* Steps of searching that one corner may cost, on average. This keeps time in proportion to size: past it,
 * ears are cut unchecked, or outlines are given up. */
enum {
    STEPS_PER_CORNER = 4096
};

typedef struct ring_node {
    uint32_t vertex;
    size_t previous, next;
} ring_node;

typedef struct outline {
    const float *positions;
    detent_vec3 normal;
    ring_node *ring;
    size_t steps_left;
} outline;

static double turn(const outline *shape, detent_vec3 a, detent_vec3 b, detent_vec3 c) {
    return vec_dot(vec_area(a, b, c), shape->normal);
}

static bool same_point(detent_vec3 a, detent_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_ear(outline *shape, size_t tip) {
    const ring_node *ring = shape->ring;
    detent_vec3 a = vec_at(shape->positions, ring[ring[tip].previous].vertex);
    detent_vec3 b = vec_at(shape->positions, ring[tip].vertex);
    detent_vec3 c = vec_at(shape->positions, ring[ring[tip].next].vertex);
    if (!shape->steps_left)
        return true;
    shape->steps_left--;
    if (turn(shape, a, b, c) <= 0)
        return false;
    for (size_t i = ring[ring[tip].next].next; i != ring[tip].previous && shape->steps_left;
         i = ring[i].next) {
        shape->steps_left--;
        detent_vec3 p = vec_at(shape->positions, ring[i].vertex);
        bool is_corner = same_point(p, a) || same_point(p, b) || same_point(p, c);
        if (!is_corner && turn(shape, a, b, p) >= 0 && turn(shape, b, c, p) >= 0 && turn(shape, c, a, p) >= 0)
            return false;
    }
    return true;
}

static void push_triangle(index_list *triangles, uint32_t a, uint32_t b, uint32_t c) {
    triangles->items[triangles->count++] = a;
    triangles->items[triangles->count++] = b;
    triangles->items[triangles->count++] = c;
}

static bool cut_concave(outline *shape, const uint32_t *corners, size_t size, index_list *triangles) {
    ring_node *ring = shape->ring = list_new(size, sizeof *ring);
    if (!ring)
        return false;
    for (size_t i = 0; i < size; i++)
        ring[i] = (ring_node){corners[i], (i + size - 1) % size, (i + 1) % size};
    for (size_t tip = 1, tried = 0; size >= 3; tip = ring[tip].next) {
        if (size > 3 && tried++ < size && !is_ear(shape, tip))
            continue;
        push_triangle(triangles, ring[ring[tip].previous].vertex, ring[tip].vertex,
                      ring[ring[tip].next].vertex);
        ring[ring[tip].previous].next = ring[tip].next;
        ring[ring[tip].next].previous = ring[tip].previous;
        size--;
        tried = 0;
    }
    free(ring);
    return true;
}

static bool is_convex(const outline *shape, const uint32_t *corners, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (turn(shape, vec_at(shape->positions, corners[i]),
                 vec_at(shape->positions, corners[(i + 1) % size]),
                 vec_at(shape->positions, corners[(i + 2) % size])) < 0)
            return false;
    return true;
}

bool polygon_cut(const float *positions, const uint32_t *corners, size_t size, index_list *triangles) {
    if (!LIST_RESERVE(*triangles, 3 * (size - 2)))
        return false;
    outline shape = {.positions = positions, .steps_left = size * STEPS_PER_CORNER};
    for (size_t i = 1; size > 3 && i + 1 < size; i++)
        shape.normal =
            vec_add(shape.normal, vec_area(vec_at(positions, corners[0]), vec_at(positions, corners[i]),
                                           vec_at(positions, corners[i + 1])));
    if (size > 3 && !is_convex(&shape, corners, size))
        return cut_concave(&shape, corners, size, triangles);
    for (size_t i = 1; i + 1 < size; i++)
        push_triangle(triangles, corners[0], corners[i], corners[i + 1]);
    return true;
}

void polygon_note(json_t *runs, size_t size) {
    size_t length = json_array_size(runs);
    json_t *count = json_array_get(runs, length - 1);
    if (length && json_as_index(json_array_get(runs, length - 2)) == size) {
        json_integer_set(count, json_integer_value(count) + 1);
        return;
    }
    json_array_append_new(runs, json_from_index(size));
    json_array_append_new(runs, json_integer(1));
}

static bool restore_one(const uint32_t *ears, size_t size, ring_node *ring, index_list *corners) {
    size_t used = 3, at = 0, steps_left = size * STEPS_PER_CORNER;
    for (size_t i = 0; i < 3; i++)
        ring[i] = (ring_node){ears[3 * (size - 3) + i], (i + 2) % 3, (i + 1) % 3};
    for (; used < size; used++) {
        const uint32_t *ear = ears + 3 * (size - 1 - used);
        for (size_t tried = 0; ring[at].vertex != ear[0] || ring[ring[at].next].vertex != ear[2]; tried++) {
            if (tried == used || !steps_left--)
                return false;
            at = ring[at].previous;
        }
        ring[used] = (ring_node){ear[1], at, ring[at].next};
        ring[ring[at].next].previous = used;
        ring[at].next = used;
        at = used;
    }
    for (size_t i = 0, node = 0; i < size; i++, node = ring[node].next)
        corners->items[corners->count++] = ring[node].vertex;
    return true;
}

static bool restore_run(const uint32_t *triangles, size_t size, size_t count, index_list *corners,
                        index_list *sizes) {
    ring_node *ring = list_new(size, sizeof *ring);
    bool ok = ring && LIST_RESERVE(*corners, size * count) && LIST_RESERVE(*sizes, count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = restore_one(triangles + i * 3 * (size - 2), size, ring, corners);
        sizes->items[sizes->count++] = (uint32_t)size;
    }
    free(ring);
    return ok;
}

bool polygons_restore(const json_t *runs, const uint32_t *triangles, size_t index_count, index_list *corners,
                      index_list *sizes) {
    size_t left = index_count / 3;
    for (size_t i = 0; i < json_array_size(runs); i += 2) {
        size_t size = json_as_index(json_array_get(runs, i)),
               count = json_as_index(json_array_get(runs, i + 1));
        if (size < 3 || !count || count > left / (size - 2) ||
            !restore_run(triangles, size, count, corners, sizes))
            return false;
        triangles += 3 * count * (size - 2);
        left -= count * (size - 2);
    }
    return sizes->count && !left;
}
