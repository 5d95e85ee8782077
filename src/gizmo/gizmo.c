#include "gizmo/gizmo.h"

#include "base/exact.h"
#include "base/sized.h"
#include "drag/context.h"
#include "gizmo/outline.h"

#define DT_GIZMO_LENGTH 96.0
#define DT_GIZMO_MAX_LENGTH 1e4
#define DT_ALL_HANDLES (((1u << DT_HANDLE_COUNT) - 1u) | DETENT_HANDLE_RESIZE)
/* In pixels before ui_scale: how near counts as on a handle, and how near a line must be to beat a patch. */
#define DT_HANDLE_REACH 7.0
#define DT_PATCH_HANDICAP 2.5
/* A handle that has faded further than this cannot be grabbed. */
#define DT_HANDLE_LEAST_ALPHA 0.35

static uint32_t gizmo_default_handles(detent_operation operation) {
    static const uint32_t sets[] = {[DETENT_MOVE] = DETENT_HANDLES_MOVE,
                                    [DETENT_ROTATE] = DETENT_HANDLES_ROTATE,
                                    [DETENT_SCALE] = DETENT_HANDLES_SCALE,
                                    [DETENT_RESIZE] = DETENT_HANDLE_RESIZE};
    return (uint32_t)operation < DT_COUNT(sets) ? sets[operation] : 0;
}

static detent_handle gizmo_held(const detent_drag_status *status) {
    if (status->operation == DETENT_RESIZE && !status->locked) {
        return DETENT_HANDLE_RESIZE;
    }
    for (int i = 0; i < DT_HANDLE_COUNT && !status->locked; i++) {
        if (dt_handle_kind_at(i).operation == status->operation &&
            dt_handle_kind_at(i).constraint == status->constraint) {
            return (detent_handle)(1 << i);
        }
    }
    return DETENT_HANDLE_NONE;
}

static void gizmo_place(dt_gizmo *gizmo, detent_vec3 pivot, detent_quat frame) {
    gizmo->pivot = pivot;
    gizmo->local_frame = frame;
    gizmo->center = dt_view_project(&gizmo->view, pivot);
    gizmo->toward = dt_view_toward_viewer(&gizmo->view, pivot);
    for (int axis = 0; axis < 3; axis++) {
        gizmo->axes[axis] = detent__quat_rotate(frame, dt_axis(axis));
    }
    if (!dt_view_in_front(&gizmo->view, pivot)) {
        gizmo->handles &= DETENT_HANDLE_RESIZE; /* A large box may still be in view. */
    }
}

/* Unless it began on the centre handle, a free move holds the selection by its body. */
static bool gizmo_drags_body(const dt_gizmo *gizmo, const dt_drag *drag) {
    detent_vec2 arm = dt_sub2(drag->input.start, dt_view_project(&drag->setup.view, drag->setup.pivot));
    return gizmo->status.operation == DETENT_MOVE && gizmo->status.constraint == DETENT_FREE &&
           dt_length2(arm) > DT_CENTER_RADIUS * gizmo->length + DT_HANDLE_REACH * gizmo->view.ui_scale;
}

/* The gizmo follows the drag and not the host's objects, which may lag a frame or refuse the poses. */
static void gizmo_follow_drag(dt_gizmo *gizmo, const dt_drag *drag) {
    const detent_drag_status *status = &gizmo->status;
    detent_vec3 pivot = status->pivot;
    if (status->operation != DETENT_ROTATE && status->operation != DETENT_SCALE) {
        detent_vec3 arm = dt_sub(dt_add(pivot, status->translation), status->base);
        pivot = dt_add(status->base, detent__quat_rotate(status->rotation, arm));
    }
    gizmo->owns_drag = status->pane == gizmo->drag.pane;
    gizmo->held =
        gizmo->owns_drag && !gizmo_drags_body(gizmo, drag) ? gizmo_held(status) : DETENT_HANDLE_NONE;
    gizmo_place(gizmo, drag->operation->has_box ? status->base : pivot, status->frame);
}

/* The box as the running resize has stretched it, measured from its grip. */
static void gizmo_follow_box(dt_gizmo *gizmo, const dt_drag *drag) {
    detent_vec3 half = dt_scale(gizmo->status.extent, 0.5);
    detent_vec3 center = dt_negate(dt_mul(half, drag->setup.grip));
    gizmo->box = (detent_box){dt_sub(center, half), dt_add(center, half)};
    gizmo->box_axes = detent__box_solid_axes(drag->setup.box);
    gizmo->box_frame = detent__frame_of(gizmo->status.frame);
    gizmo->box_frame.origin = gizmo->status.base;
    gizmo->held_grip = drag->setup.grip;
}

/* The drag that one of the box's grips begins, but for the grip. */
static detent_drag_desc gizmo_resize(const dt_gizmo *gizmo) {
    detent_drag_desc resize = gizmo->drag;
    resize.operation = DETENT_RESIZE;
    resize.locked = false;
    if (gizmo->local_handles & DETENT_HANDLE_RESIZE) {
        resize.space = DETENT_LOCAL;
    }
    return resize;
}

static detent_result gizmo_measure_box(dt_gizmo *gizmo, const detent_context *context) {
    detent_drag_desc resize = gizmo_resize(gizmo);
    detent_vec3 pivot;
    detent_quat frame;
    DT_TRY(detent_drag_pivot(context, &resize, &pivot, &frame));
    gizmo->box_frame = detent__frame_of(frame);
    DT_TRY(detent__box_measure(context->scene, &resize, pivot, &gizmo->box_frame, &gizmo->box));
    gizmo->box_frame.origin = pivot;
    gizmo->box_axes = detent__box_solid_axes(gizmo->box);
    return DETENT_OK;
}

static detent_result gizmo_follow_selection(dt_gizmo *gizmo, const detent_context *context) {
    detent_vec3 pivot;
    detent_quat frame;
    DT_TRY(detent_drag_pivot(context, &gizmo->drag, &pivot, &frame));
    gizmo_place(gizmo, pivot, frame);
    DT_TRY(gizmo->handles & DETENT_HANDLE_RESIZE ? gizmo_measure_box(gizmo, context) : DETENT_OK);
    if (!(gizmo->handles & gizmo->local_handles)) {
        return DETENT_OK;
    }
    detent_drag_desc local = gizmo->drag;
    local.space = DETENT_LOCAL;
    return detent_drag_pivot(context, &local, NULL, &gizmo->local_frame);
}

static detent_result gizmo_read(dt_gizmo *gizmo, const detent_gizmo *desc) {
    detent_gizmo given;
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    DT_TRY(dt_read_sized(&gizmo->drag, sizeof gizmo->drag, given.drag));
    DT_TRY(detent__view_init(&gizmo->view, gizmo->drag.view));
    if (!isfinite(given.length) || !dt_finite2(gizmo->drag.pointer)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    if (given.length < 0 || given.length > DT_GIZMO_MAX_LENGTH || (given.handles & ~DT_ALL_HANDLES)) {
        return DETENT_ERROR_VALUE;
    }
    gizmo->handles = given.handles ? given.handles : gizmo_default_handles(gizmo->drag.operation);
    gizmo->local_handles = given.local_handles;
    gizmo->flipping_handles = given.flipping_handles;
    gizmo->length = (given.length > 0 ? given.length : DT_GIZMO_LENGTH) * gizmo->view.ui_scale;
    return DETENT_OK;
}

static bool gizmo_has_selection(const detent_drag_desc *drag) {
    return drag->object_count > 0 || drag->item_count > 0 || drag->point != NULL;
}

detent_result detent__gizmo_init(dt_gizmo *gizmo, const detent_context *context, const detent_gizmo *desc) {
    *gizmo = (dt_gizmo){.status = DETENT_INIT(detent_drag_status)};
    DT_TRY(detent_drag_get_status(context, &gizmo->status));
    DT_TRY(gizmo_read(gizmo, desc));
    if (!gizmo_has_selection(&gizmo->drag)) {
        gizmo->handles = 0;
    }
    if (gizmo->status.busy && !dt_drag_on_canvas(&context->drag)) {
        gizmo_follow_drag(gizmo, &context->drag);
        if (context->drag.operation->has_box) {
            gizmo_follow_box(gizmo, &context->drag);
        }
    } else if (gizmo->handles) {
        return gizmo_follow_selection(gizmo, context);
    }
    return DETENT_OK;
}

/* In pixels. Within a knob or the centre it is negative, so that they beat the lines that cross them. */
static double gizmo_distance(const dt_gizmo *gizmo, const dt_handle_shape *shape) {
    detent_vec2 pointer = gizmo->drag.pointer;
    double to_fill = detent__polygon_distance(shape->fill, shape->fill_count, pointer);
    if (!shape->solid && shape->handle != DETENT_HANDLE_MOVE_FREE) {
        to_fill += DT_PATCH_HANDICAP * gizmo->view.ui_scale;
    } else if (to_fill == 0) {
        return -1;
    }
    return dt_min(to_fill, detent__path_distance(shape->path, shape->path_count, pointer));
}

static int gizmo_pick(const dt_gizmo *gizmo) {
    int best = -1;
    double least = DT_HANDLE_REACH * gizmo->view.ui_scale;
    double nearness = -HUGE_VAL;
    if (!dt_within_pixels(gizmo->drag.pointer, gizmo->view.width, gizmo->view.height)) {
        return -1;
    }
    for (int i = 0; i < DT_HANDLE_COUNT; i++) {
        dt_handle_shape shape;
        if (!detent__gizmo_shape(gizmo, i, &shape) || shape.alpha < DT_HANDLE_LEAST_ALPHA) {
            continue;
        }
        double distance = gizmo_distance(gizmo, &shape);
        if (distance < least || (distance == least && shape.nearness > nearness)) {
            best = i;
            least = distance;
            nearness = shape.nearness;
        }
    }
    return best;
}

detent_handle detent__gizmo_hot(const dt_gizmo *gizmo) {
    if (gizmo->status.busy) {
        return gizmo->held;
    }
    detent_vec3 grip;
    if (detent__gizmo_grip_at(gizmo, &grip)) {
        return DETENT_HANDLE_RESIZE;
    }
    int index = gizmo_pick(gizmo);
    return index < 0 ? DETENT_HANDLE_NONE : (detent_handle)(1 << index);
}

detent_result detent_gizmo_hover(const detent_context *context, const detent_gizmo *gizmo,
                                 detent_handle *handle) {
    dt_gizmo placed;
    DT_TRY(handle ? detent__gizmo_init(&placed, context, gizmo) : DETENT_ERROR_NULL);
    *handle = detent__gizmo_hot(&placed);
    return DETENT_OK;
}

detent_result detent_gizmo_outline(const detent_context *context, const detent_gizmo *gizmo,
                                   detent_handle handle, detent_outline *outline) {
    dt_gizmo placed;
    DT_TRY(dt_check_sized(outline));
    DT_TRY(detent__gizmo_init(&placed, context, gizmo));
    int index = 0;
    while (index < DT_HANDLE_COUNT && (int)handle != 1 << index) {
        index++;
    }
    if (index == DT_HANDLE_COUNT) {
        return DETENT_ERROR_VALUE;
    }
    dt_handle_shape shape;
    detent_outline ours = DETENT_INIT(detent_outline);
    if ((!placed.status.busy || placed.held == handle) && detent__gizmo_shape(&placed, index, &shape)) {
        ours.path_count = (uint32_t)shape.path_count;
        ours.fill_count = (uint32_t)shape.fill_count;
        ours.flipped = shape.flipped && shape.solid;
        ours.opacity = shape.alpha;
        ours.nearness = shape.nearness;
        memcpy(ours.path, shape.path, ours.path_count * sizeof *ours.path);
        memcpy(ours.fill, shape.fill, ours.fill_count * sizeof *ours.fill);
    }
    dt_write_sized(outline, &ours, sizeof ours);
    return DETENT_OK;
}

static detent_drag_desc gizmo_handle_drag(const dt_gizmo *gizmo, int index) {
    detent_drag_desc drag = gizmo->drag;
    drag.operation = dt_handle_kind_at(index).operation;
    drag.constraint = dt_handle_kind_at(index).constraint;
    drag.locked = false;
    if (gizmo->local_handles >> index & 1) {
        drag.space = DETENT_LOCAL;
    }
    return drag;
}

detent_result detent_gizmo_press(detent_context *context, const detent_gizmo *gizmo, detent_handle *handle) {
    dt_gizmo placed;
    DT_TRY(detent__gizmo_init(&placed, context, gizmo));
    if (placed.status.busy) {
        return DETENT_ERROR_BUSY;
    }
    detent_drag_desc drag = gizmo_resize(&placed);
    detent_handle pressed = DETENT_HANDLE_RESIZE;
    if (!detent__gizmo_grip_at(&placed, &drag.grip)) {
        int index = gizmo_pick(&placed);
        pressed = index < 0 ? DETENT_HANDLE_NONE : (detent_handle)(1 << index);
        drag = index < 0 ? drag : gizmo_handle_drag(&placed, index);
    }
    DT_TRY(pressed ? detent_drag_begin(context, &drag) : DETENT_OK);
    if (handle) {
        *handle = pressed;
    }
    return DETENT_OK;
}
