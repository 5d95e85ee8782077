#include "overlay/marks.h"

#include "base/element.h"
#include "base/sized.h"
#include "probe/tracker.h"

#define DT_MARKER_PIXELS 8.0
#define DT_NORMAL_PIXELS 32.0
#define DT_MOST_TICKS 72

detent_vec2 detent__ellipse_point(const dt_ellipse *ellipse, double degrees, double radius) {
    double sine;
    double cosine;
    detent__sincos_degrees(degrees, &sine, &cosine);
    return dt_add2(ellipse->center,
                   dt_add2(dt_scale2(ellipse->x, cosine * radius), dt_scale2(ellipse->y, sine * radius)));
}

/* A line lengthened by half its width at both ends, so that strokes meet in full corners. */
static void mark_stroke(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink) {
    detent_vec2 span = dt_sub2(b, a);
    detent_vec2 cap = dt_scale2(span, 0.4 * ink.width * overlay->ui_scale / dt_length2(span));
    detent__paint_line(overlay, dt_sub2(a, cap), dt_add2(b, cap), ink);
}

/* `strokes` is a marker as the table of elements writes it. */
static void mark_glyph(detent_overlay *overlay, const char *strokes, detent_vec2 pixel, dt_ink ink) {
    double size = DT_MARKER_PIXELS * overlay->ui_scale;
    if (*strokes == 'o') {
        strokes++;
        detent_vec2 ring[24];
        detent__circle_points(pixel, size, DT_COUNT(ring), ring);
        detent__paint_loop(overlay, ring, DT_COUNT(ring), ink);
    }
    detent_vec2 pen = pixel;
    bool down = false;
    for (const char *at = strokes; *at; at += down ? 2 : 1) {
        detent_vec2 next = dt_add2(pixel, dt_scale2(dt_vec2(at[0] - '4', at[1] - '4'), size / 4));
        if (down && *at != ' ') {
            mark_stroke(overlay, pen, next, ink);
        }
        down = *at != ' ';
        pen = next;
    }
}

void detent__mark_element(detent_overlay *overlay, detent_element element, detent_vec2 pixel) {
    const dt_ink ink = {DETENT_ROLE_MARKER, 2, 1};
    const char *marker = detent__element(element)->marker;
    if (marker) {
        mark_glyph(overlay, marker, pixel, dt_ink_rim(ink));
        mark_glyph(overlay, marker, pixel, ink);
    }
}

static void mark_target(detent_overlay *overlay, const dt_view *view, detent_vec3 a, detent_vec3 b) {
    const dt_ink ink = {DETENT_ROLE_TARGET, 2, 1};
    detent_vec2 ends[2];
    if (detent__project_segment(view, a, b, ends)) {
        detent__paint_rimmed(overlay, ends[0], ends[1], ink);
    }
}

void detent__mark_hit(detent_overlay *overlay, const dt_view *view, const detent_hit *hit) {
    if (detent__element(hit->element)->traits & DT_ON_EDGE) {
        mark_target(overlay, view, hit->edge[0], hit->edge[1]);
    }
    if (hit->element == DETENT_ELEMENT_TRACK && hit->name) {
        for (int i = 0; i < (dt_is_track_line(hit) ? 1 : 2); i++) {
            detent_vec2 ends[2];
            if (detent__project_segment(view, hit->edge[i], hit->point, ends)) {
                detent__paint_dashes(overlay, ends[0], ends[1], (dt_ink){DETENT_ROLE_GUIDE, 1.5, 1});
            }
        }
    }
    if (!dt_view_in_front(view, hit->point)) {
        return;
    }
    detent_vec3 facing =
        hit->element == DETENT_ELEMENT_SOCKET ? detent__quat_rotate(hit->rotation, dt_axis(2)) : hit->normal;
    double length = DT_NORMAL_PIXELS * view->ui_scale * dt_view_pixel_size(view, hit->point);
    if (hit->element != DETENT_ELEMENT_FIT) { /* The held point is not on the side that its normal is of. */
        mark_target(overlay, view, hit->point, dt_add_scaled(hit->point, facing, length));
    }
    detent__mark_element(overlay, hit->element, dt_view_project(view, hit->point));
}

void detent__mark_side(detent_overlay *overlay, const dt_view *view, const detent_vec3 corners[4],
                       dt_ink ink) {
    detent_vec2 pixels[4];
    bool in_front = true;
    for (int i = 0; i < 4; i++) {
        pixels[i] = dt_view_project(view, corners[i]);
        in_front &= dt_view_in_front(view, corners[i]);
    }
    detent__paint_fill(overlay, pixels, in_front ? 4 : 0, (dt_ink){ink.role, 0, 0.22 * ink.alpha});
    for (int i = 0; i < 4; i++) {
        if (detent__project_segment(view, corners[i], corners[(i + 1) % 4], pixels)) {
            detent__paint_rimmed(overlay, pixels[0], pixels[1], ink);
        }
    }
}

detent_result detent_overlay_hit(detent_overlay *overlay, const detent_view *view, const detent_hit *hit) {
    dt_view made;
    detent_hit given;
    DT_TRY(overlay ? detent__view_init(&made, view) : DETENT_ERROR_NULL);
    DT_TRY(dt_read_sized(&given, sizeof given, hit));
    if (!dt_finite(given.point)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    detent__paint_begin(overlay, made.width, made.height, made.ui_scale);
    detent__mark_hit(overlay, &made, &given);
    return DETENT_OK;
}

void detent__mark_base(detent_overlay *overlay, detent_vec2 pixel) {
    detent_vec2 dot[12];
    detent__circle_points(pixel, 3 * overlay->ui_scale, DT_COUNT(dot), dot);
    detent__paint_fill(overlay, dot, DT_COUNT(dot), (dt_ink){DETENT_ROLE_BASE, 0, 1});
    detent__paint_loop(overlay, dot, DT_COUNT(dot), (dt_ink){DETENT_ROLE_SHADOW, 1, 0.8});
}

void detent__mark_pointer(detent_overlay *overlay, detent_vec2 pixel) {
    const char *cross = "1474 4147";
    const dt_ink ink = {DETENT_ROLE_SWEEP, 1.25, 1};
    mark_glyph(overlay, cross, pixel, dt_ink_rim(ink));
    mark_glyph(overlay, cross, pixel, ink);
}

void detent__mark_lever(detent_overlay *overlay, detent_vec2 pivot, detent_vec2 pointer) {
    detent__paint_dashes(overlay, pivot, pointer, (dt_ink){DETENT_ROLE_SWEEP, 1.25, 0.8});
    detent__mark_pointer(overlay, pointer);
}

/* Ticks cover the turn around the present angle, since a step need not divide 360. Fine steps are thinned. */
static void mark_ticks(detent_overlay *overlay, const dt_ellipse *ellipse, double degrees, double step) {
    step *= ceil(360.0 / DT_MOST_TICKS / step);
    double first = ceil((degrees - 180) / step);
    for (int i = 0; i < DT_MOST_TICKS && (first + i) * step < degrees + 180; i++) {
        double angle = (first + i) * step;
        double outer = fmod(angle, 90) == 0 ? 1.18 : 1.11;
        detent__paint_rimmed(overlay, detent__ellipse_point(ellipse, angle, 1.04),
                             detent__ellipse_point(ellipse, angle, outer),
                             (dt_ink){DETENT_ROLE_SWEEP, 1.5, 0.9});
    }
}

static void mark_wedge(detent_overlay *overlay, const dt_ellipse *ellipse, double degrees) {
    detent_vec2 fan[DT_CIRCLE_POINTS + 2] = {ellipse->center};
    int pieces = (int)ceil(fabs(degrees) / 360 * DT_CIRCLE_POINTS);
    for (int i = 0; pieces > 0 && i <= pieces; i++) {
        fan[i + 1] = detent__ellipse_point(ellipse, degrees * i / pieces, 1);
    }
    detent__paint_fill(overlay, fan, pieces + 2, (dt_ink){DETENT_ROLE_SWEEP, 0, 0.25});
}

void detent__mark_sweep(detent_overlay *overlay, const dt_ellipse *ellipse, double degrees, double step) {
    if (fabs(degrees) >= 360) {
        mark_wedge(overlay, ellipse, 360);
    }
    mark_wedge(overlay, ellipse, fmod(degrees, 360));
    if (step > 0) {
        mark_ticks(overlay, ellipse, degrees, step);
    }
    detent__paint_line(overlay, ellipse->center, detent__ellipse_point(ellipse, 0, 1),
                       (dt_ink){DETENT_ROLE_SWEEP, 1, 0.8});
    detent__paint_rimmed(overlay, ellipse->center, detent__ellipse_point(ellipse, degrees, 1),
                         (dt_ink){DETENT_ROLE_SWEEP, 2, 1});
}

void detent__mark_guide(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, bool gap) {
    const dt_ink ink = {DETENT_ROLE_GUIDE, 1.5, 1};
    detent__paint_line(overlay, a, b, ink);
    detent_vec2 span = dt_sub2(b, a);
    if (gap && dt_length2(span) > 0) {
        detent_vec2 across = dt_scale2(dt_vec2(-span.y, span.x), 5 * overlay->ui_scale / dt_length2(span));
        detent__paint_line(overlay, dt_sub2(a, across), dt_add2(a, across), ink);
        detent__paint_line(overlay, dt_sub2(b, across), dt_add2(b, across), ink);
    }
}
