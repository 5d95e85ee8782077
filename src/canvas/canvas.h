/* Where widgets lie on their canvas, and where their grips are on screen. */
#ifndef DT_CANVAS_CANVAS_H
#define DT_CANVAS_CANVAS_H

#include "base/math.h"
#include "detent/widget.h"

/* A widget, or the canvas itself, in canvas pixels with ratios and ancestors resolved. */
typedef struct dt_rect {
    detent_vec2 corner; /* Its own top left. */
    detent_vec2 right;  /* Its x axis, of unit length. */
    detent_vec2 extent;
    double angle;
    bool hidden;
} dt_rect;

/* Turns `v` from a space whose x axis is the unit vector `right` into the space around that, and back. */
static inline detent_vec2 dt_turn2(detent_vec2 right, detent_vec2 v) {
    return dt_vec2(right.x * v.x - right.y * v.y, right.y * v.x + right.x * v.y);
}
static inline detent_vec2 dt_unturn2(detent_vec2 right, detent_vec2 v) {
    return dt_vec2(dt_dot2(right, v), dt_cross2(right, v));
}

static inline detent_vec2 dt_direction2(double degrees) {
    detent_vec2 direction;
    detent__sincos_degrees(degrees, &direction.y, &direction.x);
    return direction;
}

/* The point at those shares of the width and the height. */
static inline detent_vec2 dt_rect_point(const dt_rect *rect, double x, double y) {
    return dt_add2(rect->corner, dt_turn2(rect->right, dt_vec2(rect->extent.x * x, rect->extent.y * y)));
}

static inline detent_vec2 dt_canvas_pixel(const detent_canvas *canvas, detent_vec2 point) {
    return dt_add2(canvas->origin, dt_scale2(point, canvas->zoom));
}

/* -1 or 1 for a grip on the low or the high side of each axis; else 0. */
static inline detent_vec2 dt_grip_sides(detent_grip grip) {
    return dt_vec2(!!(grip & DETENT_GRIP_RIGHT) - !!(grip & DETENT_GRIP_LEFT),
                   !!(grip & DETENT_GRIP_BOTTOM) - !!(grip & DETENT_GRIP_TOP));
}

/* Reads and checks the host's canvas and fills in its defaults. Widgets are checked as they are read. */
detent_result detent__canvas_read(detent_canvas *ours, const detent_canvas *theirs);
detent_result detent__widget_check(const detent_widget *widget);
detent_result detent__canvas_widget(const detent_canvas *canvas, size_t index, detent_widget *widget);

/* `number` is an index plus 1, or 0 for the canvas, as in a widget's `parent`. */
detent_result detent__canvas_rect(const detent_canvas *canvas, size_t number, dt_rect *rect);

/* A widget's offset and extent in canvas pixels, stretched or not. */
detent_widget detent__widget_in_pixels(const detent_widget *widget, const dt_rect *parent);
dt_rect detent__widget_rect(const detent_widget *widget, const dt_rect *parent);

/* The four corners in the viewport's pixels, clockwise from the top left. */
void detent__rect_corners(const detent_canvas *canvas, const dt_rect *rect, detent_vec2 *corners);
/* Where a side, a corner or the rotation knob is drawn, in the viewport's pixels. */
detent_vec2 detent__grip_pixel(const detent_canvas *canvas, const dt_rect *rect, detent_grip grip);
/* The side, corner or knob under the canvas's pointer. */
detent_grip detent__grip_under_pointer(const detent_canvas *canvas, const dt_rect *rect);

#endif
