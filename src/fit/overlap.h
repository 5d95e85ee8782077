/* Whether two meshes pass through each other. Neither need be closed, or have any thickness. */
#ifndef DT_OVERLAP_H
#define DT_OVERLAP_H

#include "geometry/mesh.h"

typedef struct dt_placed_mesh {
    dt_mesh *mesh;
    dt_affine world;
} dt_placed_mesh;

static inline bool dt_boxes_near(detent_box a, detent_box b, double margin) {
    return a.min.x <= b.max.x + margin && b.min.x <= a.max.x + margin && a.min.y <= b.max.y + margin &&
           b.min.y <= a.max.y + margin && a.min.z <= b.max.z + margin && b.min.z <= a.max.z + margin;
}

/* Whether their surfaces cross or coincide once `a` is moved by `shift`. Touching is neither. */
bool detent__meshes_meet(const dt_placed_mesh *a, const dt_placed_mesh *b, detent_vec3 shift);

/* The numbers of two triangles that met, which will most likely meet again after a small shift. */
typedef struct dt_witness {
    uint32_t few, many;
} dt_witness;

#define DT_NO_WITNESS ((dt_witness){UINT32_MAX, UINT32_MAX})

/* The same, trying the witness first and leaving a new one. */
bool detent__meshes_still_meet(const dt_placed_mesh *a, const dt_placed_mesh *b, detent_vec3 shift,
                               dt_witness *witness);

/* Whether a point of `a`, moved by `shift`, is inside `b`. */
bool detent__mesh_is_buried(const dt_placed_mesh *a, const dt_placed_mesh *b, detent_vec3 shift);

/* Whether they meet or one is buried in the other, and no nudge of `tolerance` changes that. */
bool detent__meshes_overlap(const dt_placed_mesh *a, const dt_placed_mesh *b, double tolerance);

#endif
