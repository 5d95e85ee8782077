/*
 * The boxes of a selection's shapes in a binary tree, measured along a direction of travel. A sweep uses it
 * to pass by most of a large selection, and pieces that fall one by one use it to find those that have
 * landed.
 */
#ifndef DT_PILE_H
#define DT_PILE_H

#include "geometry/mesh.h"
#include "shapes/shapes.h"

typedef struct dt_piled_shape {
    detent_box box; /* Exact at the front, which is its greatest z. Empty without a mesh. */
    double waist;   /* Half way along the box of all its owner's shapes. */
    double way;     /* How far along it was put into the tree. */
    uint32_t place; /* Among the tree's leaves. */
} dt_piled_shape;

/* Zero is empty. */
typedef struct dt_pile {
    dt_shape_span shapes;
    detent_vec3 axes[3]; /* The last is the direction. Boxes are measured from the first shape's origin. */
    uint64_t revision;   /* Of the scene, when they were. */
    double smallest;     /* The shortest diagonal of a box. */
    bool all_solid;      /* Every mesh has faces, and is no sheet. */
    bool is_full;        /* Every shape is in the tree, where it began. */
    size_t capacity;
    dt_piled_shape *items;
    dt_item *leaves;
    dt_item *queue;    /* See detent__pile_queue(). */
    detent_box *nodes; /* In order: leaf i is node 2i. */
} dt_pile;

static inline bool dt_is_sheet(const dt_mesh *mesh) {
    detent_vec3 sides = dt_box_half(mesh->tree.box);
    return dt_min(dt_min(sides.x, sides.y), sides.z) <= mesh->weld;
}

/* The only call that allocates. The pile is to be destroyed even if it fails. */
detent_result detent__pile_create(dt_pile *pile, dt_memory *memory, size_t capacity);
void detent__pile_destroy(dt_pile *pile, dt_memory *memory);

/* Measures the shapes along a unit direction, unless it has already. They are the same in every call. */
void detent__pile_measure(dt_pile *pile, dt_shape_span shapes, detent_vec3 direction);

void detent__pile_clear(dt_pile *pile);
/* Puts a shape into the tree, `way` along the direction from where it began. */
void detent__pile_put(dt_pile *pile, size_t shape, double way);
void detent__pile_fill(dt_pile *pile);

/* Visits the shapes in the tree, by their index. */
void detent__pile_walk(const dt_pile *pile, dt_walk *walk);

/* Lists in `queue` the first shape of each owner, the foremost owner first. Returns how many there are. */
size_t detent__pile_queue(dt_pile *pile);

#endif
