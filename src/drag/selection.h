/* What a drag moves, as it stood at the start, and how a total becomes a pose in each parent's space. */
#ifndef DT_DRAG_SELECTION_H
#define DT_DRAG_SELECTION_H

#include "detent/drag.h"
#include "shapes/shapes.h"

/*
 * A snapped total, in the world: a point p goes to `to` + rotation * scale * (p - `from`). A snap gives its
 * base and its target as `from` and `to`, so that the base lands on the target's very bits.
 */
typedef struct dt_total {
    detent_vec3 from;
    detent_vec3 to;
    detent_quat rotation;
    double factor;
    unsigned scaled; /* The axes of `frame` that the factor applies to, one a bit. */
    dt_affine frame;
} dt_total;

static inline dt_total dt_total_between(detent_vec3 from, detent_vec3 to) {
    return (dt_total){.from = from, .to = to, .rotation = dt_quat_identity(), .factor = 1};
}

static inline dt_total dt_total_shift(detent_vec3 shift) {
    return dt_total_between(dt_vec3(0, 0, 0), shift);
}

static inline detent_vec3 dt_total_factors(const dt_total *total) {
    return dt_vec3(total->scaled & 1 ? total->factor : 1, total->scaled & 2 ? total->factor : 1,
                   total->scaled & 4 ? total->factor : 1);
}

detent_vec3 detent__total_point(const dt_total *total, detent_vec3 point);

/* One selected thing. */
typedef struct dt_member {
    detent_object object;
    detent_object scene_parent; /* None if the host gave the parent. */
    detent_mesh mesh;
    detent_alignment alignment;
    bool carried;    /* It moves with another member, so its own pose stays. */
    bool has_matrix; /* `local` is what the host gave, and `before` only the nearest transform. */
    bool flat;       /* The host gave it a parent that the scene knows nothing of. */
    detent_transform before;
    detent_transform after;
    dt_affine local;
    dt_affine in_scene; /* If flat: the matrix that the scene had, to give back bit for bit. */
    dt_affine parent;
    dt_affine parent_inverse;
    dt_affine parent_axes; /* The parents' turns and mirrors, without their stretch. */
    dt_affine axes;        /* Its own axes in the world, likewise, and without its own scale. */
    detent_vec3 origin;    /* In the world. */
    size_t first_shape;
    size_t shape_count;
} dt_member;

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
    dt_selector filter; /* The host's layers and callback. */
} dt_selection;

/* In all of these `desc` has been through dt_read_sized. */

/* The point and the axes of the gizmo. Checks all that is selected, without allocating. */
detent_result detent__selection_pivot(const detent_scene *scene, const detent_drag_desc *desc,
                                      bool about_active, detent_vec3 *pivot, dt_affine *axes);
/* Fills an empty selection, which is to be destroyed even if this fails. */
detent_result detent__selection_read(dt_selection *selection, dt_memory *memory, const detent_scene *scene,
                                     const detent_drag_desc *desc);
void detent__selection_destroy(dt_selection *selection, dt_memory *memory);
/* Makes one more object no target. */
detent_result detent__selection_ignore(dt_selection *selection, dt_memory *memory, detent_object object);

/* Sees what the host's filter lets through, with or without the selection itself. */
dt_selector detent__selection_targets(const dt_selection *selection, bool with_self);

/* The member's pose after a total. False if that would be singular or not finite. */
bool detent__member_move(const dt_member *member, const dt_total *total, detent_transform *after);
detent_pose detent__member_pose(const dt_member *member, const detent_transform *after);
bool detent__member_changed(const dt_member *member, const detent_transform *after);

#endif
