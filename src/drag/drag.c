/* The life of a drag: begin, input, commit and cancel. */
#include "base/assert.h"
#include "base/sized.h"
#include "detent/track.h"
#include "drag/on_grid.h"
#include "probe/constructions.h"
#include "solve/geometry.h"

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
    input->pinned = input->kept = (dt_snap_candidate){.rank = 0};
    input->track_lock = (dt_locus){.dimensions = 0};
    input->carried = input->heading = dt_vec3(0, 0, 0);
    input->swept = 0;
    input->spoke = dt_vec3(0, 0, 0);
    input->factor = 1;
}

static detent_result read_desc(const detent_context *context, const detent_drag_desc *theirs,
                               detent_drag_desc *desc, dt_drag_setup *setup) {
    DT_TRY(context ? dt_read_sized(desc, sizeof *desc, theirs) : DETENT_ERROR_NULL);
    if (!detent__operation(desc->operation) || (unsigned)desc->constraint > DETENT_PLANE_YZ ||
        (unsigned)desc->space > DETENT_GRID_SPACE) {
        return DETENT_ERROR_VALUE;
    }
    bool about_origins = detent__operation(desc->operation)->about_pivot;
    *setup = (dt_drag_setup){.operation = desc->operation,
                             .space = desc->frame ? DETENT_LOCAL : desc->space,
                             .locked = desc->locked,
                             .individual = about_origins && context->settings.pivot == DT_PIVOT_INDIVIDUAL,
                             .pane = desc->pane};
    DT_TRY(detent__selection_pivot(context->scene, desc, context->settings.pivot == DT_PIVOT_ACTIVE,
                                   &setup->pivot, &setup->local_axes));
    detent__setup_on_grid(context, setup);
    if (detent__operation(desc->operation)->has_box) {
        detent__box_choose_frame(setup);
    }
    return DETENT_OK;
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
        dt_affine axes = detent__constraint_of(&setup, &(dt_drag_input){.space = setup.space}).frame;
        *frame = dt_frame_rotation(&axes);
    }
    return DETENT_OK;
}

static detent_result read_view(const detent_drag_desc *desc, dt_drag_setup *setup) {
    if (desc->operation == DETENT_DROP && !desc->view) {
        return DETENT_OK;
    }
    DT_TRY(detent__view_init(&setup->view, desc->view));
    setup->sight = setup->view.forward;
    return DETENT_OK;
}

/* Notes where the selection stands and where it was grabbed. */
static detent_result take_hold(detent_context *context, const detent_drag_desc *desc) {
    dt_drag *drag = &context->drag;
    for (size_t i = 0; i < drag->selection.count + desc->attached_count; i++) {
        if (i + DT_AHEAD < drag->selection.count) {
            dt_prefetch_item(&drag->selection.members[i + DT_AHEAD], DT_AHEAD, sizeof(dt_member), 0, 1);
            dt_object_prefetch_local(context->scene, drag->selection.members[i + DT_AHEAD].object.id);
        }
        detent_object object = i < drag->selection.count ? drag->selection.members[i].object
                                                         : desc->attached[i - drag->selection.count];
        DT_TRY(detent__snapshot_save(&drag->snapshot, &context->memory, context->scene, object));
    }
    dt_query query;
    dt_target found;
    DT_TRY(detent__drag_query(context, &drag->input, &query));
    DT_TRY(detent__geometry_grab(&query, &found));
    if (found.hit.element != DETENT_ELEMENT_NONE) {
        drag->setup.grab = (dt_grab){found.hit.element, found.hit.point, found.hit.object};
    }
    return DETENT_OK;
}

static detent_result read_selection(detent_context *context, const detent_drag_desc *desc) {
    dt_drag *drag = &context->drag;
    DT_TRY(detent__selection_read(&drag->selection, &context->memory, context->scene, desc));
    detent__take_grid_heading(context);
    drag->workspace.totals = detent__allocate(&context->memory, drag->selection.capacity, sizeof(dt_total));
    if (!drag->workspace.totals) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    DT_TRY(detent__pile_create(&drag->workspace.pile, &context->memory, drag->selection.shapes.count));
    return drag->operation->transforms && context->scene ? take_hold(context, desc) : DETENT_OK;
}

static detent_result first_update(detent_context *context, const detent_drag_desc *desc) {
    dt_drag *drag = &context->drag;
    DT_TRY(check_pixel(desc->pointer));
    drag->busy = true;
    drag->setup.grab.point = drag->setup.pivot;
    drag->input.pointer = (dt_pointer){desc->pointer, desc->pointer, desc->pointer, desc->pointer, 1};
    drag->input.constraint = drag->operation->transforms ? desc->constraint : DETENT_FREE;
    drag->input.space = drag->setup.space;
    detent__input_restart(&drag->input);
    DT_TRY(dt_drag_on_canvas(drag) ? DETENT_OK : read_selection(context, desc));
    return detent__drag_refresh(context);
}

void detent__drag_init(dt_drag *drag, const dt_operation *operation) {
    memset(drag, 0, sizeof *drag);
    drag->operation = operation;
    detent__proposal_reset(&drag->now, dt_vec3(0, 0, 0));
}

void detent__drag_release(dt_drag *drag, dt_memory *memory) {
    DT_RELEASE(memory, drag->stroke.pieces, drag->stroke.capacity);
    DT_RELEASE(memory, drag->workspace.totals, drag->selection.capacity);
    detent__pile_destroy(&drag->workspace.pile, memory);
    detent__selection_destroy(&drag->selection, memory);
    detent__snapshot_destroy(&drag->snapshot, memory);
    dt_widgets_destroy(&drag->widgets, memory);
}

detent_result detent__drag_start(detent_context *context, const dt_operation *operation,
                                 const dt_drag_setup *setup, const detent_drag_desc *desc,
                                 const dt_widget_drag *widgets) {
    DT_ASSERT(!context->drag.busy && operation->on_canvas == (widgets != NULL));
    dt_drag last = context->drag;
    detent__drag_init(&context->drag, operation);
    context->drag.setup = *setup;
    if (widgets) {
        context->drag.widgets = *widgets;
    }
    detent_result result = first_update(context, desc);
    detent__drag_release(result == DETENT_OK ? &last : &context->drag, &context->memory);
    if (result != DETENT_OK) {
        context->drag = last;
    }
    return result;
}

detent_result detent_drag_begin(detent_context *context, const detent_drag_desc *desc) {
    if (detent_context_busy(context)) {
        return DETENT_ERROR_BUSY;
    }
    detent_drag_desc ours;
    dt_drag_setup setup;
    DT_TRY(read_desc(context, desc, &ours, &setup));
    DT_TRY(read_view(&ours, &setup));
    const dt_operation *operation = detent__operation(ours.operation);
    DT_TRY(operation->has_box ? detent__box_grip(context->scene, &ours, &setup) : DETENT_OK);
    return detent__drag_start(context, operation, &setup, &ours, NULL);
}

/* A placement is a function of the real pointer. */
static double pointer_speed(const detent_context *context) {
    const dt_drag *drag = &context->drag;
    if (drag->operation->places) {
        return 1;
    }
    if (context->precise) {
        return context->settings.precision_ctrl;
    }
    return drag->setup.locked ? context->settings.precision_normal : 1;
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
    DT_TRY(detent__drag_catch_up_with_view(context, pointer));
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

detent_result detent_drag_set_targets(detent_context *context, const detent_target *targets, size_t count) {
    dt_host_targets given = {targets, count};
    DT_TRY(check_running(context));
    DT_TRY(detent__targets_check(given));
    context->drag.targets = given;
    return DETENT_OK;
}

detent_result detent_drag_ignore(detent_context *context, detent_object object) {
    DT_TRY(check_running(context));
    detent_object_info info = DETENT_INIT(detent_object_info);
    DT_TRY(context->scene ? detent_object_get(context->scene, object, &info) : DETENT_ERROR_STALE_HANDLE);
    DT_TRY(detent__selection_ignore(&context->drag.selection, &context->memory, object));
    memset(context->drag.workspace.clearance, 0, sizeof context->drag.workspace.clearance);
    return DETENT_OK;
}

/* The totals stay for the host to read, but nothing is snapped to any more. */
static void end_drag(detent_context *context) {
    dt_drag *drag = &context->drag;
    detent_track_clear(context);
    drag->busy = false;
    drag->input.picking = false;
    drag->now.element = DETENT_ELEMENT_NONE;
    drag->now.candidate = (dt_snap_candidate){.rank = 0};
    drag->now.guide_count = 0;
    drag->offers = NULL;
    drag->offer_count = 0;
    drag->targets = (dt_host_targets){NULL, 0};
}

static bool widget_differs(const detent_widget *a, const detent_widget *b) {
    return a->offset.x != b->offset.x || a->offset.y != b->offset.y || a->extent.x != b->extent.x ||
           a->extent.y != b->extent.y || a->rotation != b->rotation;
}

bool detent__drag_changed(const dt_drag *drag) {
    bool changed = (drag->operation->places || drag->members_changed) && !drag->cancelled;
    for (size_t i = 0; i < drag->widgets.count && !changed; i++) {
        changed = widget_differs(&drag->widgets.members[i].before, &drag->widgets.members[i].after);
    }
    return changed;
}

detent_result detent_drag_commit(detent_context *context, bool *changed) {
    DT_TRY(check_running(context));
    end_drag(context);
    if (changed) {
        *changed = detent__drag_changed(&context->drag);
    }
    return DETENT_OK;
}

detent_result detent_drag_cancel(detent_context *context) {
    DT_TRY(check_running(context));
    dt_drag *drag = &context->drag;
    end_drag(context);
    drag->cancelled = true;
    detent__return_grid_heading(drag);
    detent__proposal_reset(&drag->now, drag->now.base);
    for (size_t i = 0; i < drag->widgets.count; i++) {
        drag->widgets.members[i].after = drag->widgets.members[i].before;
    }
    for (size_t i = 0; i < drag->selection.count; i++) {
        dt_member *member = &drag->selection.members[i];
        dt_prefetch_item(member, 8, sizeof *member, 0, offsetof(dt_member, local));
        member->after = member->before;
    }
    return DETENT_OK;
}
