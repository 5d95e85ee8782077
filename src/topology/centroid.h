/* The centre of a face's area. A large face can be taken a part at a time, with the same result. */
#ifndef DT_CENTROID_H
#define DT_CENTROID_H

#include "topology/topology.h"

/* Begin with zero. */
typedef struct dt_centroid {
    size_t steps; /* Each triangle takes one to be weighed, and later one to be tried under the centre. */
    double area;  /* Twice that of the face. With none there is no centre. */
    detent_vec3 point;
    uint32_t holder; /* The triangle that the point is on, or DT_NONE. */
    detent_vec3 from, moment, normal;
    float min[4], max[4];
    double nearest; /* Along the normal, to the holder. */
} dt_centroid;

/* Goes through at most `most` triangles of each pass. True once the centre is found. */
bool detent__centroid_advance(dt_centroid *centroid, const dt_mesh *mesh, const uint32_t *triangles,
                              size_t count, size_t most);

#endif
