/*
 * The scene's tree: one leaf for each object, changed locally as objects come, go and move.
 *
 * Its memory is reserved as objects are added, so nothing else can fail. When local changes have used up the
 * spare nodes, which takes about as many changes as there are objects, the tree is built afresh in place.
 */
#ifndef DT_INDEX_H
#define DT_INDEX_H

#include "base/pool.h"
#include "geometry/node.h"

/* Origins and sockets may lie far from an object's mesh, so they have boxes of their own. */
typedef struct dt_branch {
    _Alignas(64) dt_node node;
    dt_boxes marks;
    struct dt_branch *parent; /* For a free branch, the next. */
    unsigned lane;            /* In the parent. */
    unsigned count;           /* The first so many lanes are used. */
} dt_branch;

typedef struct dt_extent {
    dt_bounds solid, marks;
} dt_extent;

/* What the tree keeps in each object. */
typedef struct dt_berth {
    float boxes[4][3]; /* Its extent, already widened. */
    dt_branch *branch; /* Null until it is in the tree. */
    unsigned lane;
    float home[3]; /* Twice its centre when it was put there. */
    float leash;   /* How far that may change before it looks for another place. */
} dt_berth;

typedef struct dt_index {
    void *root; /* A link to a branch, or null before the first object. */
    dt_pool *objects;
    size_t berth_offset;
    void *block;
    size_t capacity;
    dt_branch *branches;
    dt_item *items;
    dt_branch *free;
    size_t touched, used;
    unsigned height;
    double stretch;   /* How much its branches have grown in refits since they were smallest. */
    double magnitude; /* No coordinate in the tree is larger. */
} dt_index;

/* Makes room for that many objects in all. */
bool detent__index_reserve(dt_index *index, dt_memory *memory, size_t count);
void detent__index_destroy(dt_index *index, dt_memory *memory);

/* Gives an object its extent. If it is in the tree, the tree follows. */
void detent__index_move(dt_index *index, uint32_t object, dt_extent extent);
/* The same for one of many: the tree does not follow until detent__index_refit(). */
void detent__index_note(dt_index *index, uint32_t object, dt_extent extent);
/* Fits the whole tree to its objects, in one pass. Once that has stretched it much, it is built afresh. */
void detent__index_refit(dt_index *index);
/* Puts in an object that has its extent, unless it is in already. */
void detent__index_insert(dt_index *index, uint32_t object);
void detent__index_remove(dt_index *index, uint32_t object);
/* Puts in every live object at once. */
void detent__index_rebuild(dt_index *index);
/* Gives the tree a root that also leads into `other`. Until it is rebuilt, it can then only be searched. */
void detent__index_join(dt_index *index, const dt_index *other);

#endif
