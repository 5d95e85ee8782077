/* A node's transform in its glTF item. */
#ifndef GLTF_POSE_H
#define GLTF_POSE_H

#include "gltf/gltf.h"

#include <detent/detent.h>

detent_transform pose_read(const json_t *item);

/* True if a node that is at `now` still goes by a matrix: its item has one, and it was at most moved since.
 */
bool pose_matrix(const json_t *item, const detent_transform *now, detent_mat4 *matrix);

/* Writes into an item the channels in which `transform` differs from it. */
void pose_write(json_t *item, const detent_transform *transform);

/* glTF allows only unit quaternions. */
detent_quat pose_unit_rotation(detent_quat q);

bool same_bits(const void *a, const void *b, size_t size);

#endif
