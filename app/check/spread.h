/* How a mesh's surface is spread in space, which tells whether a turned copy fills the same place. */
#ifndef CHECK_SPREAD_H
#define CHECK_SPREAD_H

#include "base/list.h"
#include "document/draw.h"

/* A box, and the first two moments of the area in it. */
typedef struct spread_sums {
    detent_box box;
    double area, moments[9];
} spread_sums;

/* Zeroed, it is of nothing. It keeps the triangles of its mesh for the next call. */
typedef struct spread {
    document_mesh mesh;
    LIST(document_primitive) parts;
    spread_sums sums;
} spread;

/* False if memory runs out. */
bool spread_measure(spread *s, const document *doc, document_mesh mesh, detent_mat4 matrix);

/* Whether the same mesh under another matrix has the same moments, and a box within `slack` of that one. */
bool spread_is_same(const spread *s, detent_mat4 matrix, double slack);

void spread_free(spread *s);

#endif
