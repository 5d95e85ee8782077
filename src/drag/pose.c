/* From a total in the world to a pose in a parent's space. What a total does not change keeps its bits. */
#include "drag/selection.h"

#include "base/exact.h"

static detent_vec3 moved_translation(const dt_member *member, detent_vec3 origin) {
    detent_vec3 change = dt_affine_vector(&member->parent_inverse, dt_sub(origin, member->origin));
    detent_vec3 local = dt_affine_vector(&member->parent_inverse, dt_sub(origin, member->parent.origin));
    detent_vec3 before = member->before.translation;
    return dt_vec3(change.x == 0 ? before.x : local.x + 0.0, change.y == 0 ? before.y : local.y + 0.0,
                   change.z == 0 ? before.z : local.z + 0.0);
}

/* Seen from a mirrored parent, a turn goes the other way round. */
static detent_quat turned_rotation(const dt_member *member, detent_quat turn) {
    detent_vec3 axis = dt_affine_pull(&member->parent_axes, dt_vec3(turn.x, turn.y, turn.z));
    if (dt_affine_determinant(&member->parent_axes) < 0) {
        axis = dt_negate(axis);
    }
    detent_quat local = {axis.x, axis.y, axis.z, turn.w};
    return detent__quat_cleaned(dt_quat_multiply(local, member->before.rotation));
}

/* The length of a unit axis after the stretch; exact for an axis that has one factor all through. */
static double stretched_length(const dt_total *total, detent_vec3 axis) {
    detent_vec3 cosines = dt_affine_pull(&total->frame, axis);
    double square = 0;
    double stretched = 0;
    unsigned counted = 0;
    for (int i = 0; i < 3; i++) {
        /* The share of the axis that lies along the frame's axes with this factor. */
        double factor = dt_component(total->scale, i);
        double share = 0;
        for (int k = i; k < 3 && factor != 1; k++) {
            if (dt_component(total->scale, k) == factor && !(counted >> k & 1)) {
                share += dt_component(cosines, k) * dt_component(cosines, k);
                counted |= 1u << k;
            }
        }
        if (share > 1 - 1e-14) {
            return fabs(factor);
        }
        if (share >= 1e-14) {
            square += factor * factor * share;
            stretched += share;
        }
    }
    return sqrt(square + (1 - stretched));
}

/* The local axes that negative factors flip, one a bit: as many as they flip of the frame, and the nearest.
 */
static unsigned flipped_axes(const dt_member *member, const dt_total *total) {
    unsigned flipped =
        (total->scale.x < 0 ? 1u : 0) | (total->scale.y < 0 ? 2u : 0) | (total->scale.z < 0 ? 4u : 0);
    if (flipped == 0 || flipped == 7) {
        return flipped;
    }
    bool one_axis = (flipped & (flipped - 1)) == 0;
    unsigned odd = one_axis ? flipped : 7u & ~flipped;
    unsigned nearest = 1u << dt_largest_axis(dt_affine_pull(&member->axes, total->frame.axis[odd >> 1]));
    return one_axis ? nearest : 7u & ~nearest;
}

static bool stretch_scale(const dt_member *member, const dt_total *total, detent_vec3 *scale) {
    unsigned flipped = flipped_axes(member, total);
    for (int i = 0; i < 3; i++) {
        double before = dt_component(*scale, i);
        double after = before * stretched_length(total, member->axes.axis[i]) * (flipped >> i & 1 ? -1 : 1);
        if (before != 0 && fabs(after) < 1e-30 && fabs(after) < fabs(before)) {
            return false; /* As a float, it would soon be zero. */
        }
        *scale = dt_with_component(*scale, i, after);
    }
    return true;
}

bool detent__member_move(const dt_member *member, const dt_total *total, detent_transform *after) {
    detent_transform moved = member->before;
    if (!member->carried) {
        moved.translation = moved_translation(member, detent__total_point(total, member->origin));
        if (!dt_quat_is_identity(total->rotation)) {
            moved.rotation = turned_rotation(member, total->rotation);
        }
        if (!dt_equal(total->scale, dt_vec3(1, 1, 1)) && !stretch_scale(member, total, &moved.scale)) {
            return false;
        }
    }
    if (detent__transform_check(&moved) != DETENT_OK) {
        return false;
    }
    *after = moved;
    return true;
}

static bool same_turn_and_scale(const detent_transform *a, const detent_transform *b) {
    return dt_equal(a->scale, b->scale) && a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y &&
           a->rotation.z == b->rotation.z && a->rotation.w == b->rotation.w;
}

bool detent__member_changed(const dt_member *member, const detent_transform *after) {
    return !dt_equal(member->before.translation, after->translation) ||
           !same_turn_and_scale(&member->before, after);
}

/* A matrix is its nearest transform times a remainder, the shear, which stays as it is. */
static dt_affine local_after(const dt_member *member, const detent_transform *after) {
    dt_affine local = detent__affine_from_transform(after);
    if (!member->has_matrix) {
        return local;
    }
    dt_affine before = detent__affine_from_transform(&member->before);
    dt_affine undo;
    if (same_turn_and_scale(&member->before, after)) {
        local = member->local;
    } else if (detent__affine_invert(&before, &undo)) {
        dt_affine shear = detent__affine_multiply(&undo, &member->local);
        local = detent__affine_multiply(&local, &shear);
    }
    local.origin = after->translation;
    return local;
}

detent_pose detent__member_pose(const dt_member *member, const detent_transform *after) {
    dt_affine local = local_after(member, after);
    dt_affine world = detent__affine_multiply(&member->parent, &local);
    return DETENT_DESC(detent_pose, .changed = detent__member_changed(member, after),
                       .object = member->object, .before = member->before, .after = *after,
                       .matrix = detent__affine_to_mat4(&local), .world = detent__affine_to_mat4(&world));
}
