#include "shapes/pile.h"

#include "base/assert.h"
#include "geometry/extremes.h"
#include "scene/scene.h"

#define LARGE_PRIME 2654435761u /* More than a mesh has triangles, so its multiples reach each of them. */
/* A box is sparse if three of its faces have more area than so many squares for each shape in it. A square's
 * side is the largest shape's diagonal. */
#define SPARSE 4

detent_result detent__pile_create(dt_pile *pile, dt_memory *memory, size_t capacity) {
    *pile = (dt_pile){.capacity = capacity};
    pile->items = detent__allocate(memory, capacity, sizeof *pile->items);
    pile->leaves = detent__allocate(memory, capacity, 2 * sizeof *pile->leaves);
    pile->nodes = detent__allocate(memory, capacity, 2 * sizeof *pile->nodes);
    pile->queue = pile->leaves ? pile->leaves + capacity : NULL;
    return pile->items && pile->leaves && pile->nodes ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}

void detent__pile_destroy(dt_pile *pile, dt_memory *memory) {
    DT_RELEASE(memory, pile->items, pile->capacity);
    DT_RELEASE(memory, pile->leaves, 2 * pile->capacity);
    DT_RELEASE(memory, pile->nodes, 2 * pile->capacity);
}

/* Halves the items again and again. If their centres differ on one axis only, that sorts them. */
static void arrange_by_halves(dt_item *items, size_t count) {
    if (count > 1) {
        detent__items_split(items, count, count / 2);
        arrange_by_halves(items, count / 2);
        arrange_by_halves(items + count / 2, count - count / 2);
    }
}

/* A sheet's plane need not lie along its axes. Taken in a scattered order, a solid's triangles soon tell. */
static dt_shape_kind kind_of_mesh(const dt_mesh *mesh) {
    detent_vec3 sides = dt_box_half(mesh->tree.box);
    if (dt_min(dt_min(sides.x, sides.y), sides.z) <= mesh->weld) {
        return DT_SHEET;
    }
    if (!mesh->tree.soup.has_faces) {
        return DT_WIRE;
    }
    uint32_t count = mesh->tree.soup.count;
    detent_vec3 normal = {0, 0, 0};
    double level = 0;
    for (uint64_t i = 0; i < count; i++) {
        dt_triangle triangle;
        for (int k = dt_mesh_live(mesh, (uint32_t)(i * LARGE_PRIME % count), &triangle) ? 0 : 3; k < 3; k++) {
            if (dt_largest(normal) == 0) {
                normal = dt_normalize(dt_triangle_cross(triangle.at));
                level = dt_dot(normal, triangle.at[0]);
            }
            if (fabs(dt_dot(normal, triangle.at[k]) - level) > DT_SHEET_SLACK * mesh->weld) {
                return DT_SOLID;
            }
        }
    }
    return DT_SHEET;
}

static detent_box measure_shape(const dt_pile *pile, const dt_shape *shape, dt_shape_kind *kind) {
    dt_mesh *mesh = dt_mesh_if_any(pile->shapes.scene, shape->mesh);
    *kind = mesh ? kind_of_mesh(mesh) : DT_WIRE;
    if (!mesh) {
        return dt_box_empty();
    }
    dt_affine frame = dt_affine_measuring(pile->shapes.items[0].world.origin, pile->axes);
    dt_affine placed = detent__affine_multiply(&frame, &shape->world);
    return detent__mesh_box_to_front(mesh, &placed);
}

/* The box around the shapes from `first` on that have its owner, and where those end. */
static detent_box owner_box(const dt_pile *pile, size_t first, size_t *end) {
    const dt_shape *shapes = pile->shapes.items;
    detent_box box = dt_box_empty();
    for (*end = first; *end < pile->shapes.count && shapes[*end].owner == shapes[first].owner; ++*end) {
        box = dt_box_union(box, pile->items[*end].box);
    }
    return box;
}

void detent__pile_measure(dt_pile *pile, dt_shape_span shapes, detent_vec3 direction) {
    DT_ASSERT(shapes.count <= pile->capacity);
    pile->shapes = shapes;
    if (shapes.count == 0 ||
        (dt_equal(pile->axes[2], direction) && pile->revision == shapes.scene->revision)) {
        return;
    }
    pile->axes[0] = dt_perpendicular(direction);
    pile->axes[1] = dt_cross(direction, pile->axes[0]);
    pile->axes[2] = direction;
    pile->revision = shapes.scene->revision;
    pile->smallest = HUGE_VAL;
    pile->largest = 0;
    pile->filled = 0;
    for (size_t i = 0; i < shapes.count; i++) {
        detent_box box = pile->items[i].box = measure_shape(pile, &shapes.items[i], &pile->items[i].kind);
        detent_vec3 at = dt_box_is_empty(box) ? dt_vec3(0, 0, 0) : dt_box_center(box);
        pile->leaves[i] = (dt_item){{(float)at.x, (float)at.y, (float)at.z}, (uint32_t)i};
        double diagonal = dt_distance(box.min, box.max);
        pile->smallest = dt_min(pile->smallest, diagonal);
        pile->largest = dt_max(pile->largest, dt_box_is_empty(box) ? 0 : diagonal);
    }
    arrange_by_halves(pile->leaves, shapes.count);
    double waist = 0;
    for (size_t i = 0, end = 0; i < shapes.count; i++) {
        waist = i == end ? dt_box_center(owner_box(pile, i, &end)).z : waist;
        pile->items[i].waist = waist;
        pile->items[pile->leaves[i].id].place = (uint32_t)i;
    }
}

/* The node over `count` leaves from `first` on. */
static detent_box *pile_node(const dt_pile *pile, size_t first, size_t count) {
    return &pile->nodes[2 * (first + count / 2) - (count > 1)];
}

void detent__pile_clear(dt_pile *pile) {
    for (size_t i = 0; i < 2 * pile->shapes.count; i++) {
        pile->nodes[i] = dt_box_empty();
    }
    pile->filled = 0;
}

void detent__pile_put(dt_pile *pile, size_t shape, double way) {
    dt_piled_shape *item = &pile->items[shape];
    detent_box box = item->box;
    box.min.z += way;
    box.max.z += way;
    item->way = way;
    for (size_t first = 0, count = pile->shapes.count; count > 0;) {
        detent_box *node = pile_node(pile, first, count);
        *node = dt_box_union(*node, box);
        bool later = count > 1 && item->place >= first + count / 2;
        first += later ? count / 2 : 0;
        count = later ? count - count / 2 : count / 2;
    }
}

void detent__pile_fill(dt_pile *pile, int kinds) {
    if (pile->filled != kinds) {
        detent__pile_clear(pile);
        for (size_t i = 0; i < pile->shapes.count; i++) {
            if ((int)pile->items[i].kind & kinds) {
                detent__pile_put(pile, i, 0);
            }
        }
        pile->filled = kinds;
    }
}

static double pile_bound(const dt_pile *pile, dt_walk *walk, bool opens_sparse, size_t first, size_t count) {
    detent_box box = *pile_node(pile, first, count);
    if (dt_box_is_empty(box)) {
        return HUGE_VAL;
    }
    detent_vec3 sides = dt_sub(box.max, box.min);
    double area = sides.x * sides.y + (sides.x + sides.y) * sides.z;
    bool is_sparse = area > SPARSE * (double)count * pile->largest * pile->largest;
    return opens_sparse && is_sparse ? 0 : walk->bound(walk, box);
}

static void pile_descend(const dt_pile *pile, dt_walk *walk, bool opens_sparse, size_t first, size_t count) {
    if (count == 1) {
        walk->visit(walk, pile->leaves[first].id);
        return;
    }
    const size_t firsts[2] = {first, first + count / 2};
    const size_t counts[2] = {count / 2, count - count / 2};
    const double bounds[2] = {pile_bound(pile, walk, opens_sparse, firsts[0], counts[0]),
                              pile_bound(pile, walk, opens_sparse, firsts[1], counts[1])};
    for (int i = 0, half = bounds[1] < bounds[0]; i < 2; i++, half = !half) {
        if (bounds[half] <= walk->limit && bounds[half] < HUGE_VAL) {
            pile_descend(pile, walk, opens_sparse, firsts[half], counts[half]);
        }
    }
}

void detent__pile_walk(const dt_pile *pile, dt_walk *walk, bool opens_sparse) {
    if (pile->shapes.count > 0 && !dt_box_is_empty(*pile_node(pile, 0, pile->shapes.count))) {
        pile_descend(pile, walk, opens_sparse, 0, pile->shapes.count);
    }
}

size_t detent__pile_queue(dt_pile *pile) {
    size_t count = 0;
    for (size_t first = 0, end = 0; first < pile->shapes.count; first = end) {
        detent_box box = owner_box(pile, first, &end);
        if (!dt_box_is_empty(box)) {
            pile->queue[count++] = (dt_item){{(float)-box.max.z, 0, 0}, (uint32_t)first};
        }
    }
    arrange_by_halves(pile->queue, count);
    return count;
}
