/* Draco's decoder, which is C++, for C. */
#ifndef GLTF_DRACO_CODEC_H
#define GLTF_DRACO_CODEC_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_geometry draco_geometry;

draco_geometry *draco_decode(const uint8_t *bytes, size_t size, document_error *error);
void draco_destroy(draco_geometry *geometry);

size_t draco_point_count(const draco_geometry *geometry);

/* Three for each triangle; none for a point cloud. */
size_t draco_corner_count(const draco_geometry *geometry);
uint32_t draco_corner(const draco_geometry *geometry, size_t corner);

/* Writes one point's value as `width` components of a glTF type. False if there is no such attribute. */
bool draco_value(const draco_geometry *geometry, size_t attribute, uint32_t point, int component,
                 size_t width, void *out);

#ifdef __cplusplus
}
#endif
#endif
