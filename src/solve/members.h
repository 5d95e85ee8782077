/* What a drag moves, as it stood at the start. */
#ifndef DT_SOLVE_MEMBERS_H
#define DT_SOLVE_MEMBERS_H

#include "base/simd.h"
#include "detent/drag.h"
#include "shapes/shapes.h"

/* One selected thing. */
typedef struct dt_member {
    detent_object object;
    detent_object scene_parent; /* None if the host gave the parent. */
    detent_mesh mesh;
    detent_alignment alignment;
    bool carried;    /* It moves with another member, so its own pose stays. */
    bool has_matrix; /* `local` is what the host gave, and `before` only the nearest transform. */
    bool flat;       /* The host gave it a parent that the scene knows nothing of. */
    bool uneven;     /* Its parents scale unevenly. */
    bool has_given;  /* A placement began with the grid's heading. */
    detent_transform before;
    detent_transform after;
    dt_affine local;
    dt_affine parent;
    dt_affine parent_inverse;
    dt_affine parent_axes; /* The parents' turns and mirrors, without their stretch. */
    dt_affine axes;        /* Its own axes in the world, likewise, and without its own scale. */
    detent_vec3 origin;    /* In the world. */
    size_t first_shape;
    size_t shape_count;

    /* Few drags read these, and they are unset in the others. */
    detent_transform given; /* If has_given: what the host gave as `before` and `local`. */
    dt_affine given_local;
    dt_affine in_scene; /* If flat: the matrix that the scene had, to give back bit for bit. */
} dt_member;

/* For a pass over the members: starts loading one that it will soon reach. */
DT_INLINE void dt_member_look_ahead(const dt_member *member) {
    dt_prefetch_item(member, 3, sizeof *member, 0, offsetof(dt_member, given));
}

/* Zero is empty. */
typedef struct dt_selection {
    dt_member *members;
    size_t count;
    size_t capacity;
    dt_shapes shapes;
    dt_object_set self;    /* The members' objects and those attached to them. */
    dt_object_set ignored; /* By the host. */
    dt_object_set others;  /* Both of these. */
    dt_object_set only;
    dt_object_set vertices; /* Ignored by the host. */
    dt_selector filter;     /* The host's layers and callback. */
} dt_selection;

/* Sees what the host's filter lets through, with or without the selection itself. */
static inline dt_selector dt_selection_targets(const dt_selection *selection, bool with_self) {
    dt_selector selector = selection->filter;
    selector.ignore.set = with_self ? &selection->ignored : &selection->others;
    selector.only.set = selection->only.count ? &selection->only : NULL;
    selector.ignored_vertices.set = selection->vertices.count ? &selection->vertices : NULL;
    return selector;
}

#endif
