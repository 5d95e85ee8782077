/* A node's transform in its glTF item. */
#ifndef GLTF_POSE_H
#define GLTF_POSE_H

#include "gltf/gltf.h"

#include <detent/detent.h>

/* Well above what floats in a file leave of an even scale, and below what anyone can see. */
#define POSE_TOLERANCE 1e-5

detent_transform pose_read(const json_t *item);

/* True if a node that is at `now` still goes by a matrix: its item has one, and it was at most moved since.
 */
bool pose_matrix(const json_t *item, const detent_transform *now, detent_mat4 *matrix);

/* Writes into an item the channels in which `transform` differs from it. */
void pose_write(json_t *item, const detent_transform *transform);

/* Whether two matrices turn and stretch alike. */
bool pose_same_shape(const detent_mat4 *a, const detent_mat4 *b);

/* glTF allows no shear, so a matrix that has some is not kept exactly. */
detent_transform pose_nearest(detent_mat4 matrix, bool *exact);

/* glTF allows only unit quaternions. */
detent_quat pose_unit_rotation(detent_quat q);

bool same_bits(const void *a, const void *b, size_t size);

#endif
