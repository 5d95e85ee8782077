/* The marks that drags in 2D and in 3D share. */
#ifndef DT_OVERLAY_MARKS_H
#define DT_OVERLAY_MARKS_H

#include "overlay/paint.h"

/* A circle in the world as it looks on screen: the point at an angle is center + x cos + y sin. */
typedef struct dt_ellipse {
    detent_vec2 center, x, y;
} dt_ellipse;

/* The point at that angle, `radius` times as far out as the ellipse itself. */
detent_vec2 detent__ellipse_point(const dt_ellipse *ellipse, double degrees, double radius);

void detent__mark_element(detent_overlay *overlay, detent_element element, detent_vec2 pixel);
/* The hit's marker, with its edge or normal. */
void detent__mark_hit(detent_overlay *overlay, const dt_view *view, const detent_hit *hit);
/* A side of a piece that meets another. */
void detent__mark_side(detent_overlay *overlay, const dt_view *view, const detent_vec3 corners[4],
                       dt_ink ink);
void detent__mark_base(detent_overlay *overlay, detent_vec2 pixel);
/* The virtual pointer, which the system's own does not show when it is locked or slowed. */
void detent__mark_pointer(detent_overlay *overlay, detent_vec2 pixel);
/* The line from the pivot of a rotation or scale to the virtual pointer. */
void detent__mark_lever(detent_overlay *overlay, detent_vec2 pivot, detent_vec2 pointer);
/* The angle swept from the ellipse's x, with a tick every `step` degrees; none for a step of 0. */
void detent__mark_sweep(detent_overlay *overlay, const dt_ellipse *ellipse, double degrees, double step);
/* An alignment, or with `gap` a dimension line. */
void detent__mark_guide(detent_overlay *overlay, detent_vec2 a, detent_vec2 b, bool gap);
/* What a drag has acquired, and the line that it is locked to. */
void detent__mark_tracking(detent_overlay *overlay, const dt_view *view, const detent_context *context);

#endif
