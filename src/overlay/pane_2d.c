/* The overlay of a 2D pane: the selected widgets, and the running drag. */
#include "base/sized.h"
#include "drag/context.h"
#include "overlay/marks.h"
#include "overlay/readout.h"

#define DT_MOST_OUTLINES 256
/* In pixels before ui_scale. */
#define DT_GRIP_HALF 3.5
#define DT_SWEEP_RADIUS 64.0

static void draw_grip(detent_overlay *overlay, const detent_canvas *canvas, const dt_rect *rect,
                      detent_grip grip, bool hot) {
    detent_vec2 center = detent__grip_pixel(canvas, rect, grip);
    detent_vec2 points[12];
    int count = grip == DETENT_GRIP_ROTATE ? 12 : 4;
    detent__circle_points(dt_vec2(0, 0), sqrt(2) * (DT_GRIP_HALF + hot) * canvas->ui_scale, count, points);
    for (int i = 0; i < count; i++) {
        points[i] = dt_add2(center, dt_turn2(dt_direction2(rect->angle + 45), points[i]));
    }
    detent__paint_fill(overlay, points, count,
                       (dt_ink){hot ? DETENT_ROLE_HIGHLIGHT : DETENT_ROLE_HANDLE, 0, 1});
    detent__paint_loop(overlay, points, count, (dt_ink){DETENT_ROLE_SHADOW, 1, 0.9});
}

static void draw_grips(detent_overlay *overlay, const detent_canvas *canvas, const dt_rect *rect,
                       detent_grip hot) {
    static const detent_grip grips[] = {
        DETENT_GRIP_LEFT,        DETENT_GRIP_RIGHT,        DETENT_GRIP_TOP,
        DETENT_GRIP_BOTTOM,      DETENT_GRIP_TOP_LEFT,     DETENT_GRIP_TOP_RIGHT,
        DETENT_GRIP_BOTTOM_LEFT, DETENT_GRIP_BOTTOM_RIGHT, DETENT_GRIP_ROTATE};
    detent__paint_line(overlay, detent__grip_pixel(canvas, rect, DETENT_GRIP_TOP),
                       detent__grip_pixel(canvas, rect, DETENT_GRIP_ROTATE),
                       (dt_ink){DETENT_ROLE_HANDLE, 1, 0.8});
    for (size_t i = 0; i < DT_COUNT(grips); i++) {
        draw_grip(overlay, canvas, rect, grips[i], grips[i] == hot);
    }
}

static void draw_outline(detent_overlay *overlay, const detent_canvas *canvas, const dt_rect *rect) {
    detent_vec2 corners[4];
    detent__rect_corners(canvas, rect, corners);
    detent__paint_loop(overlay, corners, rect->hidden ? 0 : 4, (dt_ink){DETENT_ROLE_HANDLE, 1.5, 1});
}

/* The pixel of a point in the world of the running drag. */
static detent_vec2 canvas_drag_pixel(const detent_context *context, const detent_canvas *canvas, double x,
                                     double y) {
    const dt_rect *world = &context->drag.widgets.members[context->drag.widgets.lead].parent;
    return dt_canvas_pixel(canvas, dt_add2(world->corner, dt_turn2(world->right, dt_vec2(x, y))));
}

static void draw_canvas_lock(detent_overlay *overlay, const detent_context *context,
                             const detent_canvas *canvas) {
    const dt_drag *drag = &context->drag;
    detent_vec3 pivot = drag->setup.pivot;
    detent_vec3 ahead = dt_add(pivot, detent__constraint_of(&drag->setup, &drag->input).direction);
    detent_vec2 center = canvas_drag_pixel(context, canvas, pivot.x, pivot.y);
    detent_vec2 along = dt_sub2(canvas_drag_pixel(context, canvas, ahead.x, ahead.y), center);
    along = dt_scale2(along, (dt_length2(center) + canvas->width + canvas->height) / canvas->zoom);
    detent_role role = drag->input.constraint == DETENT_AXIS_X ? DETENT_ROLE_AXIS_X : DETENT_ROLE_AXIS_Y;
    detent__paint_line(overlay, dt_sub2(center, along), dt_add2(center, along), (dt_ink){role, 1.5, 0.85});
}

static void draw_canvas_drag(detent_overlay *overlay, const detent_context *context,
                             const detent_canvas *canvas) {
    const dt_drag *drag = &context->drag;
    const dt_proposal *now = &drag->now;
    detent_grip grip = context->drag.widgets.grip;
    detent_vec2 center = canvas_drag_pixel(context, canvas, drag->setup.pivot.x, drag->setup.pivot.y);
    for (size_t i = 0; i < now->guide_count; i++) {
        const dt_guide_line *line = &now->guides[i];
        detent__mark_guide(overlay, canvas_drag_pixel(context, canvas, line->from[0], line->from[1]),
                           canvas_drag_pixel(context, canvas, line->to[0], line->to[1]), line->gap);
    }
    if (drag->input.constraint != DETENT_FREE) {
        draw_canvas_lock(overlay, context, canvas);
    }
    if (grip == DETENT_GRIP_ROTATE && dt_dot(now->spoke, now->spoke) > 0) {
        detent_vec2 x = dt_turn2(context->drag.widgets.members[context->drag.widgets.lead].parent.right,
                                 dt_vec2(now->spoke.x, now->spoke.y));
        x = dt_scale2(x, DT_SWEEP_RADIUS * canvas->ui_scale);
        detent__mark_sweep(overlay, &(dt_ellipse){center, x, {-x.y, x.x}}, now->angle,
                           now->element == DETENT_ELEMENT_INCREMENT ? context->settings.rotate_step : 0);
    }
    if ((grip == DETENT_GRIP_ROTATE || grip == DETENT_GRIP_SCALE) && drag->setup.pane == canvas->pane) {
        detent__mark_lever(overlay, center, drag->input.pointer.now);
    }
}

/* A stretched axis reads as a share of the parent. */
static void write_widget_pair(detent_overlay *overlay, const detent_widget *widget, const char *x_label,
                              const char *y_label, detent_vec2 pair) {
    detent__readout_value(overlay, x_label, widget->stretch_x ? 100 * pair.x : pair.x);
    detent__readout_text(overlay, widget->stretch_x ? "%" : "");
    detent__readout_value(overlay, y_label, widget->stretch_y ? 100 * pair.y : pair.y);
    detent__readout_text(overlay, widget->stretch_y ? "%" : "");
}

static void draw_canvas_readout(detent_overlay *overlay, const detent_context *context) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    detent_widget widget = DETENT_INIT(detent_widget);
    detent_drag_get_status(context, &status);
    detent_widget_proposal(context, context->drag.widgets.lead, &widget);
    if (status.operation == DETENT_MOVE) {
        write_widget_pair(overlay, &widget, "X ", "Y ", widget.offset);
    } else if (status.operation == DETENT_SCALE) {
        write_widget_pair(overlay, &widget, "W ", "H ", widget.extent);
    } else {
        detent__readout_angle(overlay, status.angle);
    }
    detent__readout_source(overlay, &status);
    detent__paint_readout(overlay, status.operation == DETENT_ROTATE ? &status.pointer : NULL);
}

detent_result detent_overlay_canvas(detent_overlay *overlay, const detent_context *context,
                                    const detent_canvas *canvas) {
    detent_canvas given;
    dt_rect rects[DT_MOST_OUTLINES];
    DT_TRY(overlay && context ? detent__canvas_read(&given, canvas) : DETENT_ERROR_NULL);
    size_t count = given.selection_count < DT_MOST_OUTLINES ? given.selection_count : DT_MOST_OUTLINES;
    for (size_t i = 0; i < count; i++) {
        DT_TRY(detent__canvas_rect(&given, given.selection[i] + 1, &rects[i]));
    }
    const dt_drag *drag = &context->drag;
    bool dragging = drag->busy && dt_drag_on_canvas(&context->drag);
    bool owns_drag = dragging && drag->setup.pane == given.pane;
    detent__paint_begin(overlay, given.width, given.height, given.ui_scale);
    for (size_t i = 0; i < count; i++) {
        draw_outline(overlay, &given, &rects[i]);
    }
    if (dragging) {
        draw_canvas_drag(overlay, context, &given);
    }
    if (count > 0 && !rects[0].hidden && (!drag->busy || (owns_drag && !drag->setup.locked))) {
        draw_grips(overlay, &given, &rects[0],
                   owns_drag ? context->drag.widgets.grip : detent__grip_under_pointer(&given, &rects[0]));
    }
    if (owns_drag) {
        draw_canvas_readout(overlay, context);
    }
    return DETENT_OK;
}
