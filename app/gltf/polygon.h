/* Polygons in glTF, which has only triangles. A polygon of n corners is stored as its n - 2 ears in the order
 * they were cut off, so that putting them back on in reverse gives its outline again. The primitive's extras
 * list how many polygons of each size follow one another: "polygons": [corners, count, corners, count...]. */
#ifndef GLTF_POLYGON_H
#define GLTF_POLYGON_H

#include "base/json_fields.h"
#include "base/list.h"

typedef LIST(uint32_t) index_list;

/* Appends the ears of one polygon of at least three corners, convex or not. */
bool polygon_cut(const float *positions, const uint32_t *corners, size_t size, index_list *triangles);

/* Counts one more polygon at the end of a "polygons" list. */
void polygon_note(json_t *runs, size_t size);

/* Fills two empty lists, which the caller frees either way. False if the triangles are not those that `runs`
 * describes, as after another program has reordered them. */
bool polygons_restore(const json_t *runs, const uint32_t *triangles, size_t index_count, index_list *corners,
                      index_list *sizes);

#endif
