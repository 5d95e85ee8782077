#include "drag/on_grid.h"

#include "base/exact.h"

detent_result detent_context_place_pivot(detent_context *context, const detent_vec3 *point) {
    if (!context || (point && !dt_finite(*point))) {
        return context ? DETENT_ERROR_NOT_FINITE : DETENT_ERROR_NULL;
    }
    context->has_pivot = point != NULL;
    context->pivot = point ? *point : dt_vec3(0, 0, 0);
    return DETENT_OK;
}

bool detent_context_placed_pivot(const detent_context *context, detent_vec3 *point) {
    bool placed = context && context->has_pivot;
    if (placed && point) {
        *point = context->pivot;
    }
    return placed;
}

void detent__setup_on_grid(const detent_context *context, dt_drag_setup *setup) {
    const detent_settings *settings = &context->settings;
    dt_grid grid = detent__context_grid(context);
    setup->grid_axes = detent__grid_axes(&grid, settings->up_axis);
    if (setup->operation != DETENT_ROTATE && setup->operation != DETENT_SCALE) {
        return;
    }
    if (context->has_pivot) {
        setup->pivot = context->pivot;
        setup->individual = false;
    } else if (settings->pivot == DT_PIVOT_GRID) {
        bool lattice = settings->grid_policy == DETENT_GRID_LATTICE;
        detent__grid_snap(&grid, lattice ? DETENT_GRID_LATTICE : DETENT_GRID_PRESERVE_PLANE_OFFSET,
                          &setup->pivot);
    }
}

static void turn_member(dt_member *member, const dt_total *total, const dt_affine *turn) {
    detent_transform turned = member->before;
    if (!member->carried) {
        detent__member_move(member, total, &turned);
        detent_mat4 local = detent__member_pose(member, &turned).matrix;
        member->local = detent__affine_from_mat4(&local);
        member->before = member->after = turned;
    }
    member->origin = dt_affine_point(turn, member->origin);
    for (int axis = 0; axis < 3; axis++) {
        member->axes.axis[axis] = dt_affine_vector(turn, member->axes.axis[axis]);
    }
}

void detent__take_grid_heading(detent_context *context) {
    dt_drag *drag = &context->drag;
    dt_selection *selection = &drag->selection;
    if (drag->setup.operation != DETENT_PLACE || !context->settings.align_to_grid) {
        return;
    }
    dt_grid grid = detent__context_grid(context);
    dt_total total = dt_total_between(drag->setup.pivot, drag->setup.pivot);
    total.rotation = detent__grid_heading(&grid, context->settings.up_axis);
    if (dt_quat_is_identity(total.rotation)) {
        return;
    }
    dt_affine turn = detent__frame_of(total.rotation);
    turn.origin = dt_sub(drag->setup.pivot, dt_affine_vector(&turn, drag->setup.pivot));
    for (size_t i = 0; i < selection->count; i++) {
        dt_member *member = &selection->members[i];
        member->given = member->before;
        member->given_local = member->local;
        member->has_given = !member->carried;
        turn_member(member, &total, &turn);
    }
    for (size_t i = 0; i < selection->shapes.count; i++) {
        selection->shapes.items[i].world = detent__affine_multiply(&turn, &selection->shapes.items[i].world);
    }
}

void detent__return_grid_heading(dt_drag *drag) {
    for (size_t i = 0; i < drag->selection.count; i++) {
        dt_member *member = &drag->selection.members[i];
        if (member->has_given) {
            member->before = member->given;
            member->local = member->given_local;
            member->has_given = false;
        }
    }
}
