/* The axes that commands work along. */
#include "commands/parts.h"

detent_vec3 frame_world_up(const session *s) {
    const char *up = "y";
    detent_settings_get_choice(detent_context_settings(s->context), "up_axis", &up);
    return vec_make(*up == 'x', *up == 'y', *up == 'z');
}

static frame frame_of_rotation(const session *s, detent_quat rotation) {
    detent_transform turn = detent_transform_identity();
    turn.rotation = rotation;
    detent_mat4 matrix = detent_mat4_from_transform(turn);
    detent_vec3 up = frame_world_up(s);
    frame f = {0};
    for (unsigned i = 0; i < 3; i++) {
        f.axes[i] = mat_column(&matrix, i);
        if (fabs(vec_dot(f.axes[i], up)) > fabs(vec_dot(f.axes[f.up], up)))
            f.up = i;
    }
    return f;
}

frame frame_of_node(const session *s, document_node node) {
    detent_transform pose = document_transform(s->doc, node);
    if (document_parent(s->doc, node))
        pose = detent_transform_from_mat4(document_world(s->doc, node));
    return frame_of_rotation(s, pose.rotation);
}

frame frame_of_commands(const session *s) {
    if (s->gizmo.space == DETENT_LOCAL)
        return frame_of_node(s, session_active(s));
    document_node grid = document_active_grid(s->doc);
    frame f = frame_of_node(s, grid);
    if (grid)
        f.up = 1; /* Its normal, even if it lies on a wall. */
    return f;
}

detent_vec3 frame_vector(const frame *f, detent_vec3 coordinates) {
    return vec_add(vec_add(vec_scale(f->axes[0], coordinates.x), vec_scale(f->axes[1], coordinates.y)),
                   vec_scale(f->axes[2], coordinates.z));
}

detent_transform frame_upright(const session *s, detent_transform pose) {
    detent_transform origin = detent_transform_identity();
    detent_vec3 axis = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    origin.translation = pose.translation;
    if (vec_length(vec_cross(axis, frame_world_up(s))) < 1e-6)
        origin.rotation = pose.rotation;
    return origin;
}
