/* Morph targets and skins, applied to a primitive's vertices. */
#ifndef GLTF_DEFORM_H
#define GLTF_DEFORM_H

#include "gltf/accessor.h"

#include <detent/detent.h>

/* Zeroed, it changes nothing. */
typedef struct deformation {
    LIST(double) weights;     /* Of the morph targets. */
    LIST(detent_mat4) joints; /* For each joint, from the mesh as it is stored to where that joint puts it. */
} deformation;

void deformation_free(deformation *shape);

/* Changes packed positions and, unless they are NULL, normals of the primitive `item`. Targets, joints and
 * weights that cannot be read count as absent. */
void deform(const gltf_file *file, const json_t *item, const deformation *shape, row_set rows,
            float *positions, float *normals);

#endif
