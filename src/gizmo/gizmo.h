/* The gizmo's handles as shapes on screen: what is drawn is exactly what is grabbed. */
#ifndef DT_GIZMO_GIZMO_H
#define DT_GIZMO_GIZMO_H

#include "detent/gizmo.h"
#include "snap/view.h"
#include "solve/gesture.h"

enum {
    DT_HANDLE_COUNT = 18, /* Without the box's grips. */
    DT_BOX_GRIPS = 14,
    DT_HANDLE_PATH = DETENT_OUTLINE_PATH,
    DT_HANDLE_FILL = DETENT_OUTLINE_FILL
};

typedef struct dt_handle_kind {
    detent_operation operation;
    detent_constraint constraint;
    int axis; /* That it lies along, about or across; -1 for none. */
} dt_handle_kind;

/* In the order of the bits of detent_handle. */
static inline dt_handle_kind dt_handle_kind_at(int index) {
    static const dt_handle_kind kinds[DT_HANDLE_COUNT] = {
        {DETENT_MOVE, DETENT_AXIS_X, 0},    {DETENT_MOVE, DETENT_AXIS_Y, 1},
        {DETENT_MOVE, DETENT_AXIS_Z, 2},    {DETENT_MOVE, DETENT_PLANE_YZ, 0},
        {DETENT_MOVE, DETENT_PLANE_XZ, 1},  {DETENT_MOVE, DETENT_PLANE_XY, 2},
        {DETENT_MOVE, DETENT_FREE, -1},     {DETENT_ROTATE, DETENT_AXIS_X, 0},
        {DETENT_ROTATE, DETENT_AXIS_Y, 1},  {DETENT_ROTATE, DETENT_AXIS_Z, 2},
        {DETENT_ROTATE, DETENT_FREE, -1},   {DETENT_SCALE, DETENT_AXIS_X, 0},
        {DETENT_SCALE, DETENT_AXIS_Y, 1},   {DETENT_SCALE, DETENT_AXIS_Z, 2},
        {DETENT_SCALE, DETENT_PLANE_YZ, 0}, {DETENT_SCALE, DETENT_PLANE_XZ, 1},
        {DETENT_SCALE, DETENT_PLANE_XY, 2}, {DETENT_SCALE, DETENT_FREE, -1},
    };
    return kinds[index];
}

typedef struct dt_gizmo {
    dt_view view;
    detent_drag_desc drag;
    detent_drag_status status;
    uint32_t handles; /* Those shown; none if there is no gizmo. */
    uint32_t local_handles, flipping_handles;
    detent_handle held;      /* In the pane that owns a handle's drag. */
    bool owns_drag;          /* A drag is running, and began in this pane. */
    double length;           /* In device pixels. */
    detent_vec3 pivot;       /* During a drag, where that has carried it. */
    detent_vec2 center;      /* The pivot's pixel. */
    detent_vec3 axes[3];     /* The frame. */
    detent_quat local_frame; /* That of the `local_handles`. */
    detent_vec3 toward;      /* Unit, from the pivot to the viewer. */
    /* The box, for DETENT_HANDLE_RESIZE and during a resize. */
    unsigned box_axes; /* Those along which it is not flat, one a bit; none if there is no box. */
    dt_affine box_frame;
    detent_box box;
    detent_vec3 held_grip;
} dt_gizmo;

typedef struct dt_box_grip_shape {
    detent_vec3 grip; /* As a drag takes it. */
    detent_vec2 pixel;
    double depth;
    bool in_sight; /* It is not behind the box. */
} dt_box_grip_shape;

typedef struct dt_handle_shape {
    detent_handle handle;
    int axis;            /* As its kind has it. */
    double alpha;        /* Falls to 0 as it turns end-on or edge-on. */
    double nearness;     /* Toward the viewer, in lengths of an arrow. */
    bool solid;          /* Its fill is a knob, not a see-through patch. */
    bool flipped;        /* It lies along its negative axis. */
    detent_vec3 axes[3]; /* The frame that it is laid out in. */
    int path_count, fill_count;
    detent_vec2 path[DT_HANDLE_PATH];
    detent_vec2 fill[DT_HANDLE_FILL]; /* Convex. */
} dt_handle_shape;

/* Checks the host's gizmo and places it. */
detent_result detent__gizmo_init(dt_gizmo *gizmo, const detent_context *context, const detent_gizmo *desc);

/* The held handle during a drag; else the one under the pointer. */
detent_handle detent__gizmo_hot(const dt_gizmo *gizmo);

/* The shape of the handle with bit `index`. False if it is not shown, or has faded away. */
bool detent__gizmo_shape(const dt_gizmo *gizmo, int index, dt_handle_shape *shape);

/* Where a grip of the box is in the world. */
detent_vec3 detent__box_point(const dt_gizmo *gizmo, detent_vec3 grip);

/* Lists the grips that show, at most DT_BOX_GRIPS, and returns how many. During a drag that is the held one.
 */
int detent__gizmo_grips(const dt_gizmo *gizmo, dt_box_grip_shape *shapes);

/* The grip under the pointer. Without one it returns false and leaves `grip`. */
bool detent__gizmo_grip_at(const dt_gizmo *gizmo, detent_vec3 *grip);

/* How an offset from the pivot, in lengths of an arrow, looks on screen. */
detent_vec2 detent__gizmo_offset(const dt_gizmo *gizmo, detent_vec3 offset);

/* Of the centre, the rings about the axes and the one about the line of sight, in lengths of an arrow. */
#define DT_CENTER_RADIUS 0.1
#define DT_RING_RADIUS 0.92
#define DT_VIEW_RING_RADIUS 1.1

/* In pixels before ui_scale: how near the middle of a grip counts as on it. */
#define DT_GRIP_REACH 10.0

#endif
