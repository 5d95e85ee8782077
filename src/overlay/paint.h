/* Adding shapes to an overlay. Everything is clipped to the viewport, and what is not finite is dropped. */
#ifndef DT_OVERLAY_PAINT_H
#define DT_OVERLAY_PAINT_H

#include "base/memory.h"
#include "detent/overlay.h"
#include "gizmo/outline.h"
#include "snap/view.h"

enum {
    DT_OVERLAY_SHAPES = 2048,
    DT_READOUT_BYTES = 192,
    DT_CIRCLE_POINTS = 64
};

struct detent_overlay {
    dt_memory memory;
    detent_vec2 viewport;
    double ui_scale;
    size_t count;
    char readout[DT_READOUT_BYTES];
    detent_shape shapes[DT_OVERLAY_SHAPES];
};

typedef struct dt_ink {
    detent_role role;
    double width; /* Of lines, in pixels before ui_scale. */
    double alpha;
} dt_ink;

/* The rim to draw beneath lines of that ink. */
static inline dt_ink dt_ink_rim(dt_ink ink) {
    return (dt_ink){DETENT_ROLE_SHADOW, ink.width + 2, ink.alpha * 0.55};
}

void detent__paint_begin(detent_overlay *overlay, double width, double height, double ui_scale);
void detent__paint_line(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink);
void detent__paint_rimmed(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink);
void detent__paint_dashes(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, dt_ink ink);
void detent__paint_path(detent_overlay *overlay, const detent_vec2 *points, int count, dt_ink ink);
void detent__paint_loop(detent_overlay *overlay, const detent_vec2 *points, int count, dt_ink ink);
/* Fills the fan around the first point. */
void detent__paint_fill(detent_overlay *overlay, const detent_vec2 *points, int count, dt_ink ink);
/*
 * Shows the overlay's `readout` on a plate. The one number of a rotation or scale goes beside the pointer.
 * For null it goes to the top of the pane: a longer line would cover the very place where things meet.
 */
void detent__paint_readout(detent_overlay *overlay, const detent_vec2 *pointer);

/* The pixels of what the near plane leaves of a segment in the world. False if that is nothing. */
bool detent__project_segment(const dt_view *view, detent_vec3 a, detent_vec3 b, detent_vec2 *pixels);

#endif
