#include "solve/pose.h"

#include "base/exact.h"

/* A coordinate that the total does not change keeps its bits. */
static detent_vec3 moved_translation(const dt_member *member, detent_vec3 origin) {
    detent_vec3 change = dt_affine_vector(&member->parent_inverse, dt_sub(origin, member->origin));
    detent_vec3 local = dt_affine_vector(&member->parent_inverse, dt_sub(origin, member->parent.origin));
    detent_vec3 before = member->before.translation;
    return dt_vec3(change.x == 0 ? before.x : local.x + 0.0, change.y == 0 ? before.y : local.y + 0.0,
                   change.z == 0 ? before.z : local.z + 0.0);
}

/* Seen from a mirrored parent, a turn goes the other way round. */
static detent_quat turned_rotation(const dt_member *member, detent_quat turn, detent_quat rotation) {
    detent_vec3 axis = dt_affine_pull(&member->parent_axes, dt_vec3(turn.x, turn.y, turn.z));
    if (dt_affine_determinant(&member->parent_axes) < 0) {
        axis = dt_negate(axis);
    }
    detent_quat local = {axis.x, axis.y, axis.z, turn.w};
    return detent__quat_cleaned(dt_quat_multiply(local, rotation));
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

/*
 * The local axes that negative factors flip, one a bit: as many as they flip of the frame, and the nearest.
 * `turn` makes a true mirror image of that. Flipping the nearest axis back and then the frame's is such a
 * turn.
 */
static unsigned flipped_axes(const dt_member *member, const dt_total *total, detent_quat *turn) {
    unsigned flipped =
        (total->scale.x < 0 ? 1u : 0) | (total->scale.y < 0 ? 2u : 0) | (total->scale.z < 0 ? 4u : 0);
    if (flipped == 0 || flipped == 7) {
        return flipped;
    }
    bool one_axis = (flipped & (flipped - 1)) == 0;
    detent_vec3 odd = total->frame.axis[(one_axis ? flipped : 7u & ~flipped) >> 1];
    int nearest = dt_largest_axis(dt_affine_pull(&member->axes, odd));
    double cosine = dt_dot(member->axes.axis[nearest], odd);
    detent_vec3 sine = dt_scale(dt_cross(member->axes.axis[nearest], odd), copysign(1, cosine));
    if (dt_length(sine) > 1e-7) { /* Less is the rounding of a rotation that was stored as floats. */
        *turn = (detent_quat){sine.x, sine.y, sine.z, fabs(cosine)};
    }
    return one_axis ? 1u << nearest : 7u & ~(1u << nearest);
}

/* The member's rotation after a total, and the factors for its own scale. */
static detent_quat turn_and_stretch(const dt_member *member, const dt_total *total, detent_vec3 *factors) {
    detent_quat rotation = member->before.rotation;
    detent_quat mirroring = dt_quat_identity();
    *factors = dt_vec3(1, 1, 1);
    if (!dt_equal(total->scale, *factors)) {
        unsigned flipped = flipped_axes(member, total, &mirroring);
        for (int i = 0; i < 3; i++) {
            double length = stretched_length(total, member->axes.axis[i]);
            *factors = dt_with_component(*factors, i, flipped >> i & 1 ? -length : length);
        }
    }
    if (!dt_quat_is_identity(mirroring)) {
        rotation = turned_rotation(member, mirroring, rotation);
    }
    return dt_quat_is_identity(total->rotation) ? rotation
                                                : turned_rotation(member, total->rotation, rotation);
}

/* As a float, such a scale would soon be zero. */
static bool shrinks_away(double before, double after) {
    return fabs(after) < 1e-30 && fabs(after) < fabs(before);
}

bool detent__member_move(const dt_member *member, const dt_total *total, detent_transform *after) {
    const detent_transform *before = &member->before;
    detent_transform moved = *before;
    if (!member->carried) {
        detent_vec3 factors;
        moved.translation = moved_translation(member, detent__total_point(total, member->origin));
        moved.rotation = turn_and_stretch(member, total, &factors);
        moved.scale = dt_mul(before->scale, factors);
    }
    if (shrinks_away(before->scale.x, moved.scale.x) || shrinks_away(before->scale.y, moved.scale.y) ||
        shrinks_away(before->scale.z, moved.scale.z) || detent__transform_check(&moved) != DETENT_OK) {
        return false;
    }
    *after = moved;
    return true;
}

bool detent__member_warp(const dt_member *member, const dt_total *total, dt_affine *linear) {
    bool stretches = total->scale.x != total->scale.y || total->scale.y != total->scale.z;
    if (member->carried || !(stretches || (member->uneven && !dt_quat_is_identity(total->rotation)))) {
        return false;
    }
    detent_vec3 factors;
    detent_quat after = turn_and_stretch(member, total, &factors);
    double miss = 0;
    *linear = dt_identity;
    for (int i = 0; i < 3; i++) {
        /* Into the member's own space, and out of it again with the new pose. */
        detent_vec3 own =
            detent__quat_rotate(dt_quat_conjugate(member->before.rotation), member->parent_inverse.axis[i]);
        linear->axis[i] = dt_affine_vector(&member->parent, detent__quat_rotate(after, dt_mul(own, factors)));
        miss = dt_max(miss, dt_distance(linear->axis[i], detent__total_vector(total, dt_axis(i))));
    }
    return miss > 1e-12 * dt_largest(total->scale);
}

static bool has_point(dt_shape_span shapes, const dt_grab *grab, detent_vec3 point) {
    if (grab->element != DETENT_ELEMENT_NONE && dt_equal(grab->point, point)) {
        size_t i = 0;
        while (i < shapes.count && shapes.items[i].object.id != grab->object.id) {
            i++;
        }
        return i < shapes.count;
    }
    detent_vec3 found;
    detent_quat rotation;
    return (detent__shapes_nearest_socket(shapes, point, &found, &rotation) && dt_equal(found, point)) ||
           (detent__shapes_nearest_bounds_point(shapes, point, &found) && dt_equal(found, point)) ||
           detent__shapes_nearest_vertex(shapes, point, 1e-300, &found);
}

const dt_member *detent__owner_of(const dt_query *query, detent_vec3 point) {
    const dt_grab *picked = &query->input->picked;
    const dt_grab *grab = picked->element != DETENT_ELEMENT_NONE ? picked : &query->setup->grab;
    for (size_t i = 0; i < query->selection->count; i++) {
        const dt_member *member = &query->selection->members[i];
        if (query->selection->count == 1 || has_point(detent__query_shapes(query, member), grab, point)) {
            return member;
        }
    }
    return NULL;
}

detent_vec3 detent__slip(const dt_query *query, const dt_total *total, const dt_member *owner,
                         detent_vec3 point) {
    detent_vec3 slip = {0, 0, 0};
    dt_affine linear;
    if (owner && detent__member_warp(owner, total, &linear)) {
        detent_vec3 arm = dt_sub(point, owner->origin);
        slip = dt_sub(dt_affine_vector(&linear, arm), detent__total_vector(total, arm));
    }
    if (owner &&
        query->setup->individual) { /* Its origin stays, where the total would carry it round the pivot. */
        slip = dt_add(slip, dt_sub(owner->origin, detent__total_point(total, owner->origin)));
    }
    return slip;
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
    return DETENT_DESC(detent_pose, .changed = member->has_given || detent__member_changed(member, after),
                       .object = member->object, .before = member->has_given ? member->given : member->before,
                       .after = *after, .matrix = detent__affine_to_mat4(&local),
                       .world = detent__affine_to_mat4(&world));
}
