/* A view reduced to what snapping needs, the same whatever conventions the host's matrices follow. */
#ifndef DT_VIEW_H
#define DT_VIEW_H

#include "base/math.h"
#include "detent/view.h"

/* Its planes take points that are measured from the eye, which keeps them exact far from the origin. */
typedef struct dt_view {
    detent_vec3 eye;     /* The centre of projection, or an orthographic camera's position. */
    detent_vec3 forward; /* Unit. Depth is measured along it from the eye. */
    detent_vec3 right;   /* Unit: where pixel x grows, in the plane that faces the viewer. */
    detent_vec3 up;      /* Unit: where pixel y shrinks. In a left-handed view, right x up is forward. */
    dt_plane x, y, w;    /* A point's pixel is (x / w, y / w); w is its depth, or 1 if orthographic. */
    dt_plane near;       /* Not negative for what the near plane leaves. */
    detent_vec3 per_x, per_y, corner; /* Pixel (x, y) at depth 1 (orthographic: 0) is at eye + corner + ... */
    double width, height, ui_scale;
    bool orthographic;
    int clip_count;
    /* Not negative for what is kept. Unlike the others, these measure from the world's origin, as the host's
     * do. */
    dt_plane clips[DETENT_MAX_CLIP_PLANES];
} dt_view;

/* The line of sight through a pixel. */
typedef struct dt_ray {
    detent_vec3 origin;    /* The eye, or in an orthographic view the pixel's point at depth 0. */
    detent_vec3 direction; /* Unit, away from the viewer. */
    double start;          /* The distance at which it crosses the near plane. */
} dt_ray;

/* Checks the host's view: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE, _VIEWPORT, _SINGULAR. */
detent_result detent__view_init(dt_view *view, const detent_view *desc);

/* A host probes with one view many times. Zero is none. */
typedef struct dt_view_memo {
    detent_view given;
    dt_view view;
} dt_view_memo;

/* The same, into a memo, unless that has this view already. */
detent_result detent__view_recall(dt_view_memo *memo, const detent_view *desc);

dt_ray detent__view_ray(const dt_view *view, detent_vec2 pixel);

/* Cuts a segment to what the near plane leaves. False if that is nothing. */
bool detent__view_clip(const dt_view *view, detent_vec3 *a, detent_vec3 *b);

/* Narrows a stretch of the line `origin` + t * `direction` to what the clip planes leave. False if nothing.
 */
bool detent__view_clip_line(const dt_view *view, detent_vec3 origin, detent_vec3 direction, double *start,
                            double *end);

typedef enum dt_cut {
    DT_CUT_NOWHERE,
    DT_CUT_MAYBE, /* A clip plane passes through it. */
    DT_CUT_AWAY   /* One clip plane leaves none of it. */
} dt_cut;

/* What the clip planes do to a box, which `world` takes into the world. */
dt_cut detent__view_cuts_box(const dt_view *view, const dt_affine *world, detent_box box);

/* How far a point with such coordinates can be from clip plane i by rounding alone, and count as on it. */
static inline double dt_clip_slack(const dt_view *view, int i, double magnitude) {
    return 0x1p-42 * (fabs(view->clips[i].offset) + dt_largest(view->eye) + magnitude);
}

/* Whether the clip planes leave a point. */
static inline bool dt_view_keeps(const dt_view *view, detent_vec3 point) {
    for (int i = 0; i < view->clip_count; i++) {
        if (dt_plane_at(view->clips[i], point) < -dt_clip_slack(view, i, dt_largest(point))) {
            return false;
        }
    }
    return true;
}

static inline double dt_view_depth(const dt_view *view, detent_vec3 point) {
    return dt_dot(view->forward, dt_sub(point, view->eye));
}

static inline bool dt_view_in_front(const dt_view *view, detent_vec3 point) {
    detent_vec3 from_eye = dt_sub(point, view->eye);
    return dt_plane_at(view->near, from_eye) >= 0 && dt_plane_at(view->w, from_eye) > 0;
}

/* Finite for any finite point, but without meaning at or behind the eye. */
static inline detent_vec2 dt_view_project(const dt_view *view, detent_vec3 point) {
    detent_vec3 from_eye = dt_sub(point, view->eye);
    double w = dt_plane_at(view->w, from_eye);
    w = fabs(w) < 1e-100 ? 1e-100 : w;
    return dt_vec2(dt_plane_at(view->x, from_eye) / w, dt_plane_at(view->y, from_eye) / w);
}

/* The nearest pixel inside the viewport. */
static inline detent_vec2 dt_view_clamp(const dt_view *view, detent_vec2 pixel) {
    return dt_vec2(dt_clamp(pixel.x, 0, view->width), dt_clamp(pixel.y, 0, view->height));
}

/* The height of one pixel in the world, at a point's depth. Never negative. */
static inline double dt_view_pixel_size(const dt_view *view, detent_vec3 point) {
    return dt_length(view->per_y) * fabs(dt_plane_at(view->w, dt_sub(point, view->eye)));
}

/* The unit direction from a point back along its line of sight. */
static inline detent_vec3 dt_view_toward_viewer(const dt_view *view, detent_vec3 point) {
    detent_vec3 back = dt_sub(view->eye, point);
    return view->orthographic || dt_dot(back, back) == 0 ? dt_negate(view->forward) : dt_normalize(back);
}

#endif
