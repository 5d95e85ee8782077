#include "overlay/paint.h"

#include "base/sized.h"

#define DT_DASH_PIXELS 5.0
#define DT_MOST_DASHES 96
#define DT_TEXT_HEIGHT 14.0
/* The widest that common fonts run, as a share of their height. */
#define DT_TEXT_ADVANCE 0.55

static const uint8_t paint_colors[][3] = {
    [DETENT_ROLE_AXIS_X] = {240, 72, 84},     [DETENT_ROLE_AXIS_Y] = {128, 208, 48},
    [DETENT_ROLE_AXIS_Z] = {64, 144, 255},    [DETENT_ROLE_HANDLE] = {232, 234, 240},
    [DETENT_ROLE_HIGHLIGHT] = {255, 224, 64}, [DETENT_ROLE_MARKER] = {255, 160, 24},
    [DETENT_ROLE_TARGET] = {255, 192, 96},    [DETENT_ROLE_BASE] = {255, 255, 255},
    [DETENT_ROLE_SWEEP] = {255, 236, 170},    [DETENT_ROLE_GUIDE] = {255, 80, 200},
    [DETENT_ROLE_READOUT] = {255, 255, 255},  [DETENT_ROLE_SHADOW] = {12, 14, 18},
};

detent_result detent_overlay_create(const detent_allocator *allocator, detent_overlay **overlay) {
    dt_memory memory;
    DT_TRY(overlay ? detent__memory_init(&memory, allocator) : DETENT_ERROR_NULL);
    detent_overlay *made = DT_NEW(&memory, detent_overlay, 1);
    if (!made) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    made->memory = memory;
    *overlay = made;
    return DETENT_OK;
}

void detent_overlay_destroy(detent_overlay *overlay) {
    if (overlay) {
        DT_RELEASE(&overlay->memory, overlay, 1);
    }
}

size_t detent_overlay_count(const detent_overlay *overlay) {
    return overlay ? overlay->count : 0;
}

const detent_shape *detent_overlay_shapes(const detent_overlay *overlay) {
    return overlay ? overlay->shapes : NULL;
}

void detent__paint_begin(detent_overlay *overlay, double width, double height, double ui_scale) {
    overlay->viewport = dt_vec2(width, height);
    overlay->ui_scale = ui_scale;
    overlay->count = 0;
    overlay->readout[0] = '\0';
}

static void paint_shape(detent_overlay *overlay, detent_shape_kind kind, const detent_vec2 *points, int count,
                        dt_ink ink) {
    if (overlay->count == DT_OVERLAY_SHAPES) {
        return;
    }
    detent_shape *shape = &overlay->shapes[overlay->count++];
    *shape = (detent_shape){.kind = kind, .role = ink.role, .width = (float)(ink.width * overlay->ui_scale)};
    memcpy(shape->color, paint_colors[ink.role], 3);
    shape->color[3] = (uint8_t)round(255 * dt_clamp(ink.alpha, 0, 1));
    shape->text = kind == DETENT_SHAPE_TEXT ? overlay->readout : NULL;
    for (int i = 0; i < count; i++) {
        shape->points[i][0] = (float)dt_clamp(points[i].x, 0, overlay->viewport.x);
        shape->points[i][1] = (float)dt_clamp(points[i].y, 0, overlay->viewport.y);
    }
}

/* How far inside one of the viewport's four sides a point is. */
static double paint_inset(const detent_overlay *overlay, int side, detent_vec2 point) {
    double from_start = side & 1 ? point.y : point.x;
    double extent = side & 1 ? overlay->viewport.y : overlay->viewport.x;
    return side & 2 ? extent - from_start : from_start;
}

/* Measured from the inner point, which keeps the crossing exact when the outer one is very far away. */
static detent_vec2 paint_crossing(detent_vec2 inner, double inner_inset, detent_vec2 outer,
                                  double outer_inset) {
    return dt_add2(inner, dt_scale2(dt_sub2(outer, inner), inner_inset / (inner_inset - outer_inset)));
}

static bool paint_clip_line(const detent_overlay *overlay, detent_vec2 *ends) {
    for (int side = 0; side < 4; side++) {
        double inset[2] = {paint_inset(overlay, side, ends[0]), paint_inset(overlay, side, ends[1])};
        if (inset[0] < 0 && inset[1] < 0) {
            return false;
        }
        if (inset[0] < 0 || inset[1] < 0) {
            int out = inset[1] < 0;
            ends[out] = paint_crossing(ends[!out], inset[!out], ends[out], inset[out]);
        }
    }
    return dt_finite2(ends[0]) && dt_finite2(ends[1]) && (ends[0].x != ends[1].x || ends[0].y != ends[1].y);
}

void detent__paint_line(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink) {
    detent_vec2 ends[2] = {a, b};
    if (paint_clip_line(overlay, ends)) {
        paint_shape(overlay, DETENT_SHAPE_LINE, ends, 2, ink);
    }
}

void detent__paint_rimmed(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink) {
    detent__paint_line(overlay, a, b, dt_ink_rim(ink));
    detent__paint_line(overlay, a, b, ink);
}

void detent__paint_dashes(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink) {
    detent_vec2 ends[2] = {a, b};
    if (!paint_clip_line(overlay, ends)) {
        return;
    }
    detent_vec2 span = dt_sub2(ends[1], ends[0]);
    double period = dt_max(2 * DT_DASH_PIXELS * overlay->ui_scale / dt_length2(span), 1.0 / DT_MOST_DASHES);
    for (int i = 0; i == 0 || i * period < 1; i++) {
        double from = i ? i * period : 0;
        detent__paint_line(overlay, dt_add2(ends[0], dt_scale2(span, from)),
                           dt_add2(ends[0], dt_scale2(span, dt_min(from + period * 0.55, 1))), ink);
    }
}

void detent__paint_path(detent_overlay *overlay, const detent_vec2 *points, int count, dt_ink ink) {
    for (int i = 1; i < count; i++) {
        detent__paint_line(overlay, points[i - 1], points[i], ink);
    }
}

void detent__paint_loop(detent_overlay *overlay, const detent_vec2 *points, int count, dt_ink ink) {
    detent__paint_path(overlay, points, count, ink);
    if (count > 2) {
        detent__paint_line(overlay, points[count - 1], points[0], ink);
    }
}

/* A convex polygon gains at most one point; rounding can make it gain half as many as it has. */
static int paint_clip_polygon(const detent_overlay *overlay, int side, const detent_vec2 *points, int count,
                              detent_vec2 *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        detent_vec2 a = points[i];
        detent_vec2 b = points[(i + 1) % count];
        double at_a = paint_inset(overlay, side, a);
        double at_b = paint_inset(overlay, side, b);
        if (at_a >= 0) {
            kept[kept_count++] = a;
        }
        if ((at_a >= 0) != (at_b >= 0)) {
            kept[kept_count++] =
                at_a >= 0 ? paint_crossing(a, at_a, b, at_b) : paint_crossing(b, at_b, a, at_a);
        }
    }
    return kept_count;
}

static void paint_triangle(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, detent_vec2 c, dt_ink ink) {
    detent_vec2 points[2][16] = {{a, b, c}};
    int count = isfinite(dt_cross2(dt_sub2(b, a), dt_sub2(c, a))) ? 3 : 0;
    for (int side = 0; side < 4; side++) {
        count = paint_clip_polygon(overlay, side, points[side & 1], count, points[!(side & 1)]);
    }
    for (int i = 2; i < count; i++) {
        detent_vec2 corners[3] = {points[0][0], points[0][i - 1], points[0][i]};
        paint_shape(overlay, DETENT_SHAPE_TRIANGLE, corners, 3, ink);
    }
}

void detent__paint_fill(detent_overlay *overlay, const detent_vec2 *points, int count, dt_ink ink) {
    for (int i = 2; i < count; i++) {
        paint_triangle(overlay, points[0], points[i - 1], points[i], ink);
    }
}

static double paint_text_width(const char *text) {
    double characters = 0;
    for (; *text; text++) {
        characters += ((unsigned char)*text & 0xc0) != 0x80;
    }
    return characters * DT_TEXT_ADVANCE * DT_TEXT_HEIGHT;
}

void detent__paint_readout(detent_overlay *overlay, const detent_vec2 *pointer) {
    if (!overlay->readout[0]) {
        return;
    }
    detent_vec2 pad = dt_scale2(dt_vec2(6, 4), overlay->ui_scale);
    detent_vec2 text =
        dt_scale2(dt_vec2(paint_text_width(overlay->readout), DT_TEXT_HEIGHT), overlay->ui_scale);
    detent_vec2 plate = dt_add2(text, dt_scale2(pad, 2));
    detent_vec2 wanted = pointer ? dt_add2(*pointer, dt_scale2(dt_vec2(20, 22), overlay->ui_scale))
                                 : dt_vec2((overlay->viewport.x - plate.x) / 2, 2 * pad.y);
    detent_vec2 at = dt_vec2(round(dt_max(dt_min(wanted.x, overlay->viewport.x - plate.x), 0)),
                             round(dt_max(dt_min(wanted.y, overlay->viewport.y - plate.y), 0)));
    detent_vec2 corners[4] = {at, {at.x + plate.x, at.y}, dt_add2(at, plate), {at.x, at.y + plate.y}};
    detent__paint_fill(overlay, corners, 4, (dt_ink){DETENT_ROLE_SHADOW, 0, 0.78});
    detent_vec2 room[2] = {dt_add2(at, pad), dt_sub2(corners[2], pad)};
    paint_shape(overlay, DETENT_SHAPE_TEXT, room, 2, (dt_ink){DETENT_ROLE_READOUT, DT_TEXT_HEIGHT, 1});
}

bool detent__project_segment(const dt_view *view, detent_vec3 a, detent_vec3 b, detent_vec2 *pixels) {
    if (!detent__view_clip(view, &a, &b)) {
        return false;
    }
    pixels[0] = dt_view_project(view, a);
    pixels[1] = dt_view_project(view, b);
    return true;
}
