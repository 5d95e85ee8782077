/* The life of a drag: begin, input, commit and cancel. */
#include "base/sized.h"
#include "solve/landing.h"
#include "solve/targets.h"

#define DT_FARTHEST_PIXEL 1e12

static detent_result check_pixel(detent_vec2 pixel) {
    if (!dt_finite2(pixel)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    return dt_max(fabs(pixel.x), fabs(pixel.y)) <= DT_FARTHEST_PIXEL ? DETENT_OK : DETENT_ERROR_VALUE;
}

static detent_result check_running(const detent_context *context) {
    return !context ? DETENT_ERROR_NULL : context->drag.busy ? DETENT_OK : DETENT_ERROR_IDLE;
}

void detent__input_restart(dt_drag_input *input) {
    input->start = input->pointer.now;
    input->moved = false;
    input->pinned = (dt_target){.item = 0};
    input->swept = 0;
    input->spoke = dt_vec3(0, 0, 0);
    input->factor = 1;
}

static dt_drag_outcome outcome_at_rest(detent_vec3 base, detent_vec2 aim) {
    return (dt_drag_outcome){.total = dt_total_shift(dt_vec3(0, 0, 0)),
                             .aim = aim,
                             .aim_base = base,
                             .foot_base = base,
                             .base_start = base,
                             .base = base};
}

static detent_result solve_picking(detent_context *context) {
    dt_drag *drag = &context->drag;
    DT_TRY(detent__target_on_selection(context, &drag->selection, &drag->setup.view, drag->input.pointer.now,
                                       &drag->now.target));
    drag->now.element = drag->now.target.hit.element;
    return DETENT_OK;
}

static detent_result solve_operation(detent_context *context) {
    const dt_drag *drag = &context->drag;
    if (drag->input.picking || drag->setup.solve) {
        return drag->input.picking ? solve_picking(context) : drag->setup.solve(context);
    }
    switch (drag->setup.operation) {
    case DETENT_MOVE:
        return detent__solve_move(context);
    case DETENT_ROTATE:
        return detent__solve_rotate(context);
    case DETENT_SCALE:
        return detent__solve_scale(context);
    case DETENT_DROP:
        return detent__solve_drop(context);
    default:
        return detent__solve_place(context);
    }
}

/* A member whose pose would be singular or not finite holds its last one. */
static void propose_poses(detent_context *context) {
    dt_drag *drag = &context->drag;
    drag->now.base = detent__total_point(&drag->now.total, drag->now.base_start);
    for (size_t i = 0; i < drag->selection.count; i++) {
        dt_member *member = &drag->selection.members[i];
        if (member->carried) {
            continue;
        }
        dt_total total = drag->now.each ? detent__move_member(context, member) : drag->now.total;
        if (drag->setup.individual) {
            total.from = total.to = member->origin;
        }
        detent__member_move(member, &total, &member->after);
    }
}

detent_result detent__drag_revise(detent_context *context, const dt_drag_input *input) {
    dt_drag *drag = &context->drag;
    dt_drag_input input_before = drag->input;
    dt_drag_outcome before = drag->now;
    drag->input = *input;
    drag->kept = input->moved && input_before.moved ? before.target : (dt_target){.item = 0};
    drag->now = outcome_at_rest(detent__base_fixed(context), input->pointer.now);
    detent__rewind_swap(context);
    detent_result result = solve_operation(context);
    if (result == DETENT_OK) {
        propose_poses(context);
    }
    detent__rewind_swap(context);
    if (result != DETENT_OK) {
        drag->input = input_before;
        drag->now = before;
    }
    return result;
}

detent_result detent__drag_refresh(detent_context *context) {
    dt_drag_input input = context->drag.input;
    return context->drag.busy ? detent__drag_revise(context, &input) : DETENT_OK;
}

static detent_result read_desc(const detent_context *context, const detent_drag_desc *theirs,
                               detent_drag_desc *desc, dt_drag_setup *setup) {
    DT_TRY(context ? dt_read_sized(desc, sizeof *desc, theirs) : DETENT_ERROR_NULL);
    if ((unsigned)desc->operation > DETENT_DROP || (unsigned)desc->constraint > DETENT_PLANE_YZ ||
        (unsigned)desc->space > DETENT_LOCAL) {
        return DETENT_ERROR_VALUE;
    }
    bool about_origins = desc->operation == DETENT_ROTATE || desc->operation == DETENT_SCALE;
    *setup = (dt_drag_setup){.operation = desc->operation,
                             .space = desc->frame ? DETENT_LOCAL : desc->space,
                             .locked = desc->locked,
                             .individual = about_origins && context->settings.pivot == DT_PIVOT_INDIVIDUAL,
                             .pane = desc->pane};
    return detent__selection_pivot(context->scene, desc, context->settings.pivot == DT_PIVOT_ACTIVE,
                                   &setup->pivot, &setup->local_axes);
}

detent_result detent_drag_pivot(const detent_context *context, const detent_drag_desc *desc,
                                detent_vec3 *pivot, detent_quat *frame) {
    detent_drag_desc ours;
    dt_drag_setup setup;
    DT_TRY(read_desc(context, desc, &ours, &setup));
    if (pivot) {
        *pivot = setup.pivot;
    }
    if (frame) {
        *frame = setup.space == DETENT_LOCAL ? dt_frame_rotation(&setup.local_axes) : dt_quat_identity();
    }
    return DETENT_OK;
}

static detent_result read_view(const detent_drag_desc *desc, dt_drag_setup *setup) {
    if (desc->operation == DETENT_DROP && !desc->view) {
        return DETENT_OK;
    }
    DT_TRY(detent__view_init(&setup->view, desc->view));
    return dt_read_sized(&setup->host_view, sizeof setup->host_view, desc->view);
}

static detent_result find_grab(detent_context *context) {
    dt_drag *drag = &context->drag;
    dt_target found = {.item = 0};
    if (dt_drag_transforms(drag)) {
        DT_TRY(detent__target_on_selection(context, &drag->selection, &drag->setup.view, drag->input.start,
                                           &found));
    }
    bool grabbed = found.hit.element != DETENT_ELEMENT_NONE;
    drag->setup.grab = (dt_grab){found.hit.element, grabbed ? found.hit.point : drag->setup.pivot};
    return DETENT_OK;
}

static detent_result start_drag(detent_context *context, const detent_drag_desc *desc) {
    dt_drag *drag = &context->drag;
    drag->input.pointer = (dt_pointer){desc->pointer, desc->pointer, desc->pointer, desc->pointer, 1};
    drag->input.constraint = dt_drag_transforms(drag) ? desc->constraint : DETENT_FREE;
    drag->input.space = drag->setup.space;
    detent__input_restart(&drag->input);
    DT_TRY(detent__selection_read(&drag->selection, &context->memory, context->scene, desc));
    DT_TRY(detent__rewind_begin(context, desc->attached, desc->attached_count));
    DT_TRY(find_grab(context));
    return detent__drag_refresh(context);
}

detent_result detent_drag_begin(detent_context *context, const detent_drag_desc *desc) {
    if (detent_context_busy(context)) {
        return DETENT_ERROR_BUSY;
    }
    detent_drag_desc ours;
    dt_drag_setup setup;
    DT_TRY(read_desc(context, desc, &ours, &setup));
    DT_TRY(read_view(&ours, &setup));
    DT_TRY(check_pixel(ours.pointer));
    dt_drag last = context->drag;
    context->drag = (dt_drag){.busy = true, .setup = setup};
    detent_result result = start_drag(context, &ours);
    detent__drag_release(result == DETENT_OK ? &last : &context->drag, &context->memory);
    if (result != DETENT_OK) {
        context->drag = last;
    }
    return result;
}

void detent__drag_release(dt_drag *drag, dt_memory *memory) {
    DT_RELEASE(memory, drag->stroke.pieces, drag->stroke.capacity);
    detent__selection_destroy(&drag->selection, memory);
    detent__rewind_destroy(&drag->rewind, memory);
    detent__widgets_destroy(&drag->widgets, memory);
}

/* A placement is a function of the real pointer. */
static double pointer_speed(const detent_context *context) {
    const dt_drag *drag = &context->drag;
    if (dt_drag_places(drag)) {
        return 1;
    }
    return context->precise     ? context->settings.precision_ctrl
           : drag->setup.locked ? context->settings.precision_normal
                                : 1;
}

static void move_pointer(dt_pointer *pointer, detent_vec2 real, double speed) {
    if (speed != pointer->speed) {
        *pointer = (dt_pointer){pointer->real, pointer->now, pointer->real, pointer->now, speed};
    }
    bool together = speed == 1 && pointer->real_mark.x == pointer->virtual_mark.x &&
                    pointer->real_mark.y == pointer->virtual_mark.y;
    detent_vec2 way = dt_scale2(dt_sub2(real, pointer->real_mark), speed);
    pointer->now = together ? real : dt_add2(pointer->virtual_mark, way);
    pointer->real = real;
}

detent_result detent_drag_update(detent_context *context, detent_vec2 pointer) {
    DT_TRY(check_running(context));
    DT_TRY(check_pixel(pointer));
    dt_drag_input input = context->drag.input;
    if (pointer.x != input.pointer.real.x || pointer.y != input.pointer.real.y) {
        move_pointer(&input.pointer, pointer, pointer_speed(context));
        input.moved = true;
    }
    if (input.picking && !context->drag.setup.locked) { /* The user picks with the cursor that they see. */
        input.pointer = (dt_pointer){pointer, pointer, pointer, pointer, 1};
    }
    return detent__drag_revise(context, &input);
}

detent_result detent_drag_update_by(detent_context *context, detent_vec2 motion) {
    DT_TRY(check_running(context));
    return detent_drag_update(context, dt_add2(context->drag.input.pointer.real, motion));
}

detent_result detent_drag_offer(detent_context *context, const detent_offer *offers, size_t count) {
    DT_TRY(offers || count == 0 ? check_running(context) : DETENT_ERROR_NULL);
    context->drag.offers = offers;
    context->drag.offer_count = count;
    return DETENT_OK;
}

detent_result detent_drag_ignore(detent_context *context, detent_object object) {
    DT_TRY(check_running(context));
    detent_object_info info = DETENT_INIT(detent_object_info);
    DT_TRY(context->scene ? detent_object_get(context->scene, object, &info) : DETENT_ERROR_STALE_HANDLE);
    DT_TRY(detent__selection_ignore(&context->drag.selection, &context->memory, object));
    memset(context->drag.cache.clearance, 0, sizeof context->drag.cache.clearance);
    return DETENT_OK;
}

/* The totals stay for the host to read, but nothing is snapped to any more. */
static void end_drag(dt_drag *drag) {
    drag->busy = false;
    drag->input.picking = false;
    drag->now.element = DETENT_ELEMENT_NONE;
    drag->now.target = (dt_target){.item = 0};
    drag->now.guide_count = 0;
    drag->offers = NULL;
    drag->offer_count = 0;
}

bool detent__drag_changed(const dt_drag *drag) {
    bool changed = drag->now.solver_changed || (dt_drag_places(drag) && !drag->cancelled);
    for (size_t i = 0; i < drag->selection.count && !changed; i++) {
        changed = detent__member_changed(&drag->selection.members[i], &drag->selection.members[i].after);
    }
    return changed;
}

detent_result detent_drag_commit(detent_context *context, bool *changed) {
    DT_TRY(check_running(context));
    end_drag(&context->drag);
    if (changed) {
        *changed = detent__drag_changed(&context->drag);
    }
    return DETENT_OK;
}

detent_result detent_drag_cancel(detent_context *context) {
    DT_TRY(check_running(context));
    dt_drag *drag = &context->drag;
    end_drag(drag);
    drag->cancelled = true;
    drag->now = outcome_at_rest(drag->now.base_start, drag->now.aim);
    for (size_t i = 0; i < drag->selection.count; i++) {
        drag->selection.members[i].after = drag->selection.members[i].before;
    }
    return DETENT_OK;
}
