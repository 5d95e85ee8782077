/* Motions of the world, and what they do to the transforms of nodes. */
#include "commands/parts.h"

static void set_column(detent_mat4 *matrix, unsigned column, detent_vec3 v) {
    double *m = matrix->m + (size_t)4 * column;
    m[0] = v.x;
    m[1] = v.y;
    m[2] = v.z;
}

static detent_vec3 unit_vector(unsigned axis) {
    return vec_make(axis == 0, axis == 1, axis == 2);
}

detent_mat4 motion_shift(detent_vec3 offset) {
    detent_mat4 motion = detent_mat4_from_transform(detent_transform_identity());
    set_column(&motion, 3, offset);
    return motion;
}

/* Takes a motion that leaves the origin alone, and makes it leave `pivot` alone instead. */
static detent_mat4 about(detent_mat4 motion, detent_vec3 pivot) {
    set_column(&motion, 3, vec_sub(pivot, detent_mat4_point(motion, pivot)));
    return motion;
}

/* Rodrigues' formula, on each axis in turn. Both ratios are taken as sines, which are exact at quarters. */
detent_mat4 motion_turn(detent_vec3 pivot, detent_vec3 axis, double degrees) {
    double angle = remainder(degrees, 360);
    double cosine = sin((90 - fabs(angle)) * (VEC_PI / 180));
    double sine = copysign(sin((90 - fabs(90 - fabs(angle))) * (VEC_PI / 180)), angle);
    detent_mat4 motion = motion_shift(vec_make(0, 0, 0));
    for (unsigned i = 0; i < 3; i++) {
        detent_vec3 v = unit_vector(i), along = vec_scale(axis, vec_dot(axis, v));
        detent_vec3 across =
            vec_add(vec_scale(vec_sub(v, along), cosine), vec_scale(vec_cross(axis, v), sine));
        set_column(&motion, i, vec_add(along, across));
    }
    return about(motion, pivot);
}

detent_mat4 motion_mirror(detent_vec3 pivot, detent_vec3 normal) {
    detent_mat4 motion = motion_shift(vec_make(0, 0, 0));
    for (unsigned i = 0; i < 3; i++)
        set_column(&motion, i, vec_sub(unit_vector(i), vec_scale(normal, 2 * vec_part(normal, i))));
    return about(motion, pivot);
}

static bool same_axes(const detent_mat4 *a, const detent_mat4 *b) {
    for (int i = 0; i < 12; i++)
        if (a->m[i] != b->m[i])
            return false;
    return true;
}

bool motion_between(const detent_mat4 *from, const detent_mat4 *to, detent_mat4 *motion) {
    detent_mat4 back;
    if (same_axes(from, to))
        *motion = motion_shift(vec_sub(mat_column(to, 3), mat_column(from, 3)));
    else if (detent_mat4_invert(*from, &back) == DETENT_OK)
        *motion = detent_mat4_multiply(*to, back);
    else
        return false;
    return true;
}

/* The transform of a matrix, given its scale. False if what is left is no rotation. */
static bool split_with_scale(detent_mat4 matrix, detent_vec3 scale, detent_transform *pose) {
    for (unsigned i = 0; i < 3; i++)
        set_column(&matrix, i, vec_scale(mat_column(&matrix, i), 1 / vec_part(scale, i)));
    *pose = detent_transform_from_mat4(matrix);
    bool rigid = vec_length(vec_sub(pose->scale, vec_make(1, 1, 1))) < 1e-6;
    pose->scale = scale;
    return rigid;
}

/* A turn keeps the old scale. A mirror flips it on the axis that leaves the rotation nearest to the old. */
static detent_transform split_like(detent_mat4 matrix, const detent_transform *old) {
    static const detent_vec3 flips[] = {{1, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {1, -1, 1}};
    detent_transform best = detent_transform_from_mat4(matrix), pose;
    double nearest = -1;
    for (size_t i = 0; i < sizeof flips / sizeof *flips; i++) {
        detent_vec3 scale = {old->scale.x * flips[i].x, old->scale.y * flips[i].y, old->scale.z * flips[i].z};
        if (!split_with_scale(matrix, scale, &pose))
            continue;
        detent_quat p = pose.rotation, q = old->rotation;
        double nearness = fabs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w);
        if (nearness > nearest + 1e-9) {
            nearest = nearness;
            best = pose;
        }
    }
    return best;
}

bool motion_add(session *s, const detent_mat4 *motion, document_node node, pose_list *poses) {
    document_node parent = document_parent(s->doc, node);
    detent_mat4 to_parent, shift = motion_shift(mat_column(motion, 3));
    if (detent_mat4_invert(document_world(s->doc, parent), &to_parent) != DETENT_OK)
        return document_fail(&s->error, "\"%.200s\" is scaled to nothing", document_name(s->doc, parent));
    detent_transform pose = document_transform(s->doc, node);
    if (same_axes(motion, &shift)) {
        set_column(&to_parent, 3, vec_make(0, 0, 0));
        pose.translation = vec_add(pose.translation, detent_mat4_point(to_parent, mat_column(motion, 3)));
    } else {
        detent_mat4 world = detent_mat4_multiply(*motion, document_world(s->doc, node));
        pose = split_like(detent_mat4_multiply(to_parent, world), &pose);
    }
    return pose_list_add(s, poses, node, &pose);
}

static bool add_all(session *s, const detent_mat4 *motion, const document_node *nodes, size_t count,
                    pose_list *poses) {
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        document_look_ahead(s->doc, nodes, i, count);
        done = motion_add(s, motion, nodes[i], poses);
    }
    return done;
}

bool motion_apply(session *s, const detent_mat4 *motion, const document_node *nodes, size_t count) {
    pose_list poses = pose_list_for(count);
    const document_node *sorted = document_sorted(s->doc, nodes, count);
    bool done = add_all(s, motion, sorted, count, &poses);
    if (!done && sorted != nodes) /* The message is of the first in the list that cannot move. */
        (void)add_all(s, motion, nodes, count, &poses);
    return pose_list_finish(s, &poses, done);
}
