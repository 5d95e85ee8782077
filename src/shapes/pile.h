/*
 * The boxes of a selection's shapes in a binary tree, measured along a direction of travel. A sweep uses it
 * to pass by most of a large selection, and pieces that fall one by one use it to find those that have
 * landed.
 */
#ifndef DT_PILE_H
#define DT_PILE_H

#include "geometry/mesh.h"
#include "shapes/shapes.h"

/* A sheet has no thickness to hide the rounding of its vertices, so its tolerance is so many times a solid's.
 */
#define DT_SHEET_SLACK 8

/* Bits. A mesh without faces is never solid. */
typedef enum dt_shape_kind {
    DT_SOLID = 1,
    DT_SHEET = 2, /* It lies in one plane. */
    DT_WIRE = 4,
    DT_ANY_KIND = 7
} dt_shape_kind;

typedef struct dt_piled_shape {
    detent_box box; /* Exact at the front, which is its greatest z. Empty without a mesh. */
    double waist;   /* Half way along the box of all its owner's shapes. */
    double way;     /* How far along it was put into the tree. */
    uint32_t place; /* Among the tree's leaves. */
    dt_shape_kind kind;
} dt_piled_shape;

/* Zero is empty. */
typedef struct dt_pile {
    dt_shape_span shapes;
    detent_vec3 axes[3]; /* The last is the direction. Boxes are measured from the first shape's origin. */
    uint64_t revision;   /* Of the scene, when they were. */
    double smallest, largest; /* Of the boxes' diagonals. */
    int filled;               /* The kinds of shape that are all in the tree, where they began. */
    size_t capacity;
    dt_piled_shape *items;
    dt_item *leaves;
    dt_item *queue;    /* See detent__pile_queue(). */
    detent_box *nodes; /* In order: leaf i is node 2i. */
} dt_pile;

/* The only call that allocates. The pile is to be destroyed even if it fails. */
detent_result detent__pile_create(dt_pile *pile, dt_memory *memory, size_t capacity);
void detent__pile_destroy(dt_pile *pile, dt_memory *memory);

/* Measures the shapes along a unit direction, unless it has already. They are the same in every call. */
void detent__pile_measure(dt_pile *pile, dt_shape_span shapes, detent_vec3 direction);

void detent__pile_clear(dt_pile *pile);
/* Puts a shape into the tree, `way` along the direction from where it began. */
void detent__pile_put(dt_pile *pile, size_t shape, double way);
/* Leaves just the shapes of some kinds in the tree, where they began. */
void detent__pile_fill(dt_pile *pile, int kinds);

/* Visits the shapes in the tree, by their index. With `opens_sparse`, a box that its shapes leave mostly
 * empty gets the bound zero unasked: it would hold much else, and say little of them. */
void detent__pile_walk(const dt_pile *pile, dt_walk *walk, bool opens_sparse);

/* Lists in `queue` the first shape of each owner, the foremost owner first. Returns how many there are. */
size_t detent__pile_queue(dt_pile *pile);

#endif
