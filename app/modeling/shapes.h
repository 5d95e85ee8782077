/* The primitives that the editor and scripts offer. */
#ifndef MODELING_SHAPES_H
#define MODELING_SHAPES_H

#include "gltf/geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum document_shape {
    DOCUMENT_CUBE,     /* Side 1, centred, 24 drawing vertices. */
    DOCUMENT_PLANE,    /* Side 1, centred, in XZ. */
    DOCUMENT_CYLINDER, /* This and the rest fill the same cube, with Y up. */
    DOCUMENT_CONE,
    DOCUMENT_SPHERE,
    DOCUMENT_RAMP, /* Rises toward -Z, as the stairs do. */
    DOCUMENT_STAIRS,
    DOCUMENT_SHAPE_COUNT
} document_shape;

/* "cube", "plane", "cylinder", "cone", "sphere", "ramp", "stairs". */
const char *document_shape_name(document_shape shape);

struct builder;

void shape_build(document_shape shape, struct builder *b);

#ifdef __cplusplus
}
#endif
#endif
