#include "canvas/canvas.h"

#include "base/sized.h"
#include "gizmo/outline.h"

#define DT_CANVAS_LARGEST 1e12
/* In pixels before ui_scale. */
#define DT_GRIP_REACH 6.0
#define DT_KNOB_DISTANCE 26.0

/* The first `signed_count` may be negative. */
static detent_result canvas_check(const double *values, size_t count, size_t signed_count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return DETENT_ERROR_NOT_FINITE;
        }
        if (fabs(values[i]) > DT_CANVAS_LARGEST || (i >= signed_count && values[i] < 0)) {
            return DETENT_ERROR_VALUE;
        }
    }
    return DETENT_OK;
}

detent_result detent__canvas_read(detent_canvas *ours, const detent_canvas *theirs) {
    DT_TRY(dt_read_sized(ours, sizeof *ours, theirs));
    if ((ours->widget_count && !ours->widgets) || (ours->selection_count && !ours->selection)) {
        return DETENT_ERROR_NULL;
    }
    ours->zoom = ours->zoom == 0 ? 1 : ours->zoom;
    ours->ui_scale = ours->ui_scale == 0 ? 1 : ours->ui_scale;
    const double values[] = {ours->origin.x, ours->origin.y, ours->pointer.x, ours->pointer.y,
                             ours->width,    ours->height,   ours->extent.x,  ours->extent.y,
                             ours->zoom,     ours->ui_scale};
    DT_TRY(canvas_check(values, DT_COUNT(values), 6));
    if (ours->zoom < 1 / DT_CANVAS_LARGEST) {
        return DETENT_ERROR_VALUE;
    }
    for (size_t i = 0; i < ours->selection_count; i++) {
        if (ours->selection[i] >= ours->widget_count) {
            return DETENT_ERROR_INDEX;
        }
    }
    return ours->width > 0 && ours->height > 0 ? DETENT_OK : DETENT_ERROR_VIEWPORT;
}

detent_result detent__widget_check(const detent_widget *widget) {
    const double values[] = {widget->offset.x, widget->offset.y, widget->rotation, widget->extent.x,
                             widget->extent.y};
    return canvas_check(values, DT_COUNT(values), 3);
}

detent_result detent__canvas_widget(const detent_canvas *canvas, size_t index, detent_widget *widget) {
    if (index >= canvas->widget_count) {
        return DETENT_ERROR_INDEX;
    }
    DT_TRY(dt_check_sized(canvas->widgets));
    const void *theirs = (const char *)canvas->widgets + index * canvas->widgets->size;
    DT_TRY(dt_read_sized(widget, sizeof *widget, theirs));
    return detent__widget_check(widget);
}

detent_widget detent__widget_in_pixels(const detent_widget *widget, const dt_rect *parent) {
    detent_vec2 unit =
        dt_vec2(widget->stretch_x ? parent->extent.x : 1, widget->stretch_y ? parent->extent.y : 1);
    detent_widget pixels = *widget;
    pixels.offset = dt_vec2(widget->offset.x * unit.x, widget->offset.y * unit.y);
    pixels.extent = dt_vec2(widget->extent.x * unit.x, widget->extent.y * unit.y);
    pixels.stretch_x = pixels.stretch_y = false;
    return pixels;
}

dt_rect detent__widget_rect(const detent_widget *widget, const dt_rect *parent) {
    detent_widget pixels = detent__widget_in_pixels(widget, parent);
    detent_vec2 half = dt_scale2(pixels.extent, 0.5);
    detent_vec2 swing = dt_sub2(half, dt_turn2(dt_direction2(pixels.rotation), half));
    dt_rect rect = {.extent = pixels.extent, .angle = parent->angle + pixels.rotation};
    rect.corner = dt_add2(parent->corner, dt_turn2(parent->right, dt_add2(pixels.offset, swing)));
    rect.right = dt_direction2(rect.angle);
    rect.hidden = parent->hidden || pixels.hidden;
    return rect;
}

/* Says why a chain of parents is too long. */
static detent_result canvas_endless(const detent_canvas *canvas, size_t number) {
    for (size_t steps = 0; steps < canvas->widget_count && number != 0; steps++) {
        detent_widget widget;
        DT_TRY(detent__canvas_widget(canvas, number - 1, &widget));
        number = widget.parent;
    }
    return number != 0 ? DETENT_ERROR_CYCLE : DETENT_ERROR_LIMIT;
}

detent_result detent__canvas_rect(const detent_canvas *canvas, size_t number, dt_rect *rect) {
    detent_widget chain[DETENT_MAX_WIDGET_DEPTH + 1];
    size_t depth = 0;
    for (; number != 0; number = chain[depth++].parent) {
        if (depth == DT_COUNT(chain)) {
            return canvas_endless(canvas, number);
        }
        DT_TRY(detent__canvas_widget(canvas, number - 1, &chain[depth]));
    }
    *rect = (dt_rect){.right = {1, 0}, .extent = canvas->extent};
    while (depth-- > 0) {
        detent_widget pixels = detent__widget_in_pixels(&chain[depth], rect);
        DT_TRY(detent__widget_check(&pixels));
        *rect = detent__widget_rect(&pixels, rect);
    }
    return DETENT_OK;
}

void detent__rect_corners(const detent_canvas *canvas, const dt_rect *rect, detent_vec2 *corners) {
    for (int i = 0; i < 4; i++) {
        corners[i] = dt_canvas_pixel(canvas, dt_rect_point(rect, i == 1 || i == 2, i >= 2));
    }
}

detent_result detent_widget_corners(const detent_canvas *canvas, size_t index, detent_vec2 *corners) {
    detent_canvas given;
    dt_rect rect;
    DT_TRY(corners ? detent__canvas_read(&given, canvas) : DETENT_ERROR_NULL);
    DT_TRY(index < given.widget_count ? detent__canvas_rect(&given, index + 1, &rect) : DETENT_ERROR_INDEX);
    detent__rect_corners(&given, &rect, corners);
    return DETENT_OK;
}

detent_vec2 detent__grip_pixel(const detent_canvas *canvas, const dt_rect *rect, detent_grip grip) {
    bool knob = grip == DETENT_GRIP_ROTATE;
    detent_vec2 sides = dt_grip_sides(knob ? DETENT_GRIP_TOP : grip);
    detent_vec2 pixel = dt_canvas_pixel(canvas, dt_rect_point(rect, (sides.x + 1) / 2, (sides.y + 1) / 2));
    return dt_add2(pixel, dt_turn2(rect->right, dt_vec2(0, knob ? -DT_KNOB_DISTANCE * canvas->ui_scale : 0)));
}

/* A side reaches a quarter of the way inward at most, so a small widget keeps a body to move it by. */
static int grip_side(double at, double extent, double reach, int low, int high) {
    double inward = dt_min(reach, extent / 4);
    return at >= extent - inward ? high : at <= inward ? low : 0;
}

detent_grip detent__grip_under_pointer(const detent_canvas *canvas, const dt_rect *rect) {
    double reach = DT_GRIP_REACH * canvas->ui_scale;
    if (rect->hidden || !dt_within_pixels(canvas->pointer, canvas->width, canvas->height)) {
        return DETENT_GRIP_NONE;
    }
    if (dt_length2(dt_sub2(canvas->pointer, detent__grip_pixel(canvas, rect, DETENT_GRIP_ROTATE))) <=
        1.5 * reach) {
        return DETENT_GRIP_ROTATE;
    }
    detent_vec2 at = dt_unturn2(rect->right, dt_sub2(canvas->pointer, dt_canvas_pixel(canvas, rect->corner)));
    detent_vec2 extent = dt_scale2(rect->extent, canvas->zoom);
    if (!dt_within_pixels(dt_add2(at, dt_vec2(reach, reach)), extent.x + 2 * reach, extent.y + 2 * reach)) {
        return DETENT_GRIP_NONE;
    }
    return (detent_grip)(grip_side(at.x, extent.x, reach, DETENT_GRIP_LEFT, DETENT_GRIP_RIGHT) |
                         grip_side(at.y, extent.y, reach, DETENT_GRIP_TOP, DETENT_GRIP_BOTTOM));
}

static bool canvas_covers(const detent_canvas *canvas, const dt_rect *rect) {
    detent_vec2 at = dt_unturn2(rect->right, dt_sub2(canvas->pointer, dt_canvas_pixel(canvas, rect->corner)));
    return !rect->hidden && dt_within_pixels(canvas->pointer, canvas->width, canvas->height) &&
           dt_within_pixels(at, rect->extent.x * canvas->zoom, rect->extent.y * canvas->zoom);
}

detent_result detent_widget_hover(const detent_canvas *canvas, detent_grip *grip, size_t *index) {
    detent_canvas given;
    dt_rect rect;
    DT_TRY(grip ? detent__canvas_read(&given, canvas) : DETENT_ERROR_NULL);
    detent_grip found = DETENT_GRIP_NONE;
    size_t which = given.selection_count > 0 ? given.selection[0] : 0;
    if (given.selection_count > 0) {
        DT_TRY(detent__canvas_rect(&given, which + 1, &rect));
        found = detent__grip_under_pointer(&given, &rect);
    }
    for (size_t number = given.widget_count; number > 0 && found == DETENT_GRIP_NONE; number--) {
        DT_TRY(detent__canvas_rect(&given, number, &rect));
        found = canvas_covers(&given, &rect) ? DETENT_GRIP_MOVE : DETENT_GRIP_NONE;
        which = number - 1;
    }
    *grip = found;
    if (index && found != DETENT_GRIP_NONE) {
        *index = which;
    }
    return DETENT_OK;
}
