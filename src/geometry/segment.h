/* A walk to whatever a tree has near a segment. Unlike a ray, it also finds what lies in line with it. */
#ifndef DT_SEGMENT_H
#define DT_SEGMENT_H

#include "geometry/tree.h"

typedef struct dt_segment {
    dt_bounds bounds;                           /* With the reach. */
    dt_f4 middle[3], half[3], extent[3], reach; /* Each coordinate in all lanes. */
    /* Gets the link to each leaf, or in the scene's tree to each object. False ends the walk. */
    bool (*visit)(struct dt_segment *segment, void *link);
    void *user;
} dt_segment;

/* `magnitude` is the largest coordinate in the tree. */
void detent__segment_init(dt_segment *segment, detent_vec3 a, detent_vec3 b, double reach, double magnitude);
/* `tree` is null for the scene's tree. False if a visit ended it. */
bool detent__segment_walk(dt_tree *tree, void *const *from, dt_segment *segment);

#endif
