/* What a drag tells its host: poses, status and target. */
#include "base/sized.h"
#include "drag/context.h"
#include "scene/facts.h"
#include "scene/scene.h"

size_t detent_drag_pose_count(const detent_context *context) {
    return context ? context->drag.selection.count : 0;
}

detent_result detent_drag_pose(const detent_context *context, size_t index, detent_pose *pose) {
    DT_TRY(context ? dt_check_sized(pose) : DETENT_ERROR_NULL);
    if (index >= context->drag.selection.count) {
        return DETENT_ERROR_INDEX;
    }
    const dt_member *member = &context->drag.selection.members[index];
    dt_prefetch_item(member, 6, sizeof *member, 0, offsetof(dt_member, parent_inverse));
    detent_pose ours = detent__member_pose(member, &member->after);
    dt_write_sized(pose, &ours, sizeof ours);
    return DETENT_OK;
}

static detent_result apply_member(detent_scene *scene, const dt_member *member) {
    if (!member->has_matrix && !member->flat) {
        return detent_object_set_transform(scene, member->object, &member->after);
    }
    detent_pose pose = detent__member_pose(member, &member->after);
    if (member->flat && !pose.changed) {
        pose.world = detent__affine_to_mat4(&member->in_scene);
    }
    return detent_object_set_matrix(scene, member->object, member->flat ? &pose.world : &pose.matrix);
}

detent_result detent_drag_apply(detent_context *context) {
    if (!context) {
        return DETENT_ERROR_NULL;
    }
    const dt_selection *selection = &context->drag.selection;
    for (size_t i = 0; i < selection->count; i++) {
        dt_member_look_ahead(&selection->members[i]);
        if (context->scene && i + 2 < selection->count) {
            dt_object_prefetch(context->scene, selection->members[i + 2].object.id, 0, sizeof(dt_object));
        }
        if (selection->members[i].object.id && !selection->members[i].carried) {
            (void)apply_member(context->scene, &selection->members[i]); /* It fails if the object is gone. */
        }
    }
    return DETENT_OK;
}

detent_result detent_drag_get_status(const detent_context *context, detent_drag_status *status) {
    DT_TRY(context ? dt_check_sized(status) : DETENT_ERROR_NULL);
    const dt_drag *drag = &context->drag;
    const dt_proposal *now = &drag->now;
    dt_affine frame = detent__constraint_of(&drag->setup, &drag->input).frame;
    detent_drag_status ours = {
        .busy = drag->busy,
        .locked = drag->setup.locked,
        .changed = detent__drag_changed(drag),
        .picking_base = drag->input.picking,
        .touching = now->touching,
        .operation = drag->setup.operation,
        .constraint = drag->input.constraint,
        .space = drag->input.space,
        .element = now->element,
        .pane = drag->setup.pane,
        .pointer = drag->input.pointer.now,
        .frame = dt_frame_rotation(&frame),
        .pivot = drag->setup.pivot,
        .base = detent__total_point(&now->total, now->base),
        .normal = now->normal,
        .translation = dt_total_translation(&now->total),
        .rotation = now->total.rotation,
        .scale = now->total.scale,
        .angle = now->angle,
        .factor = now->factor,
        .typed = drag->input.typed.text,
        .extent = dt_mul(dt_sub(drag->setup.box.max, drag->setup.box.min), dt_abs(now->total.scale))};
    if (dt_largest(now->total.slip) > 0) {
        ours.base = dt_add(ours.base, now->total.slip);
        ours.translation = dt_add_scaled(ours.translation, now->total.slip, !drag->operation->about_pivot);
    }
    dt_write_sized(status, &ours, sizeof ours);
    return DETENT_OK;
}

detent_result detent_drag_get_hit(const detent_context *context, detent_hit *hit) {
    DT_TRY(context ? dt_check_sized(hit) : DETENT_ERROR_NULL);
    const dt_target *target = &context->drag.now.candidate.target;
    detent_hit ours = target->hit;
    if (ours.element == DETENT_ELEMENT_SOCKET &&
        ours.object.id) { /* The scene may have freed the name since the last update. */
        ours.name = detent__socket_name(context->scene, ours.object, target->item);
    }
    dt_write_sized(hit, &ours, sizeof ours);
    return DETENT_OK;
}
