/*
 * The drag engine's state and stages. Data goes one way: input, raw total (motion.h), target (targets.h),
 * snapped total (the solvers below), poses (selection.h).
 */
#ifndef DT_DRAG_DRAG_H
#define DT_DRAG_DRAG_H

#include "drag/rewind.h"
#include "drag/selection.h"
#include "drag/widgets.h"
#include "probe/probe.h"
#include "solve/guides.h"
#include "solve/typed.h"

/* The virtual pointer is computed from where its speed last changed, so that no rounding accumulates. */
typedef struct dt_pointer {
    detent_vec2 real;
    detent_vec2 now; /* Virtual. */
    detent_vec2 real_mark;
    detent_vec2 virtual_mark;
    double speed;
} dt_pointer;

/* A point of the selection, where it was at the start. */
typedef struct dt_grab {
    detent_element element; /* What kind; none for the pivot. */
    detent_vec3 point;
} dt_grab;

/* All that the user has done since the drag began. */
typedef struct dt_drag_input {
    dt_pointer pointer;
    detent_vec2 start; /* The virtual pointer where the total last began. */
    bool moved;        /* Since then. */
    detent_constraint constraint;
    detent_space space;
    dt_typed typed;
    bool picking;        /* B was pressed once. */
    dt_grab picked;      /* The base that B chose, if any. */
    bool dropped;        /* End was pressed in a move. */
    dt_target pinned;    /* The candidate that Tab chose, if any. */
    detent_vec2 pin_aim; /* The aim at that moment. */
    double swept;        /* A rotation's raw degrees, which remember whole turns. */
    detent_vec3 spoke;   /* The unit direction from the pivot where a rotation began; zero until known. */
    double factor;       /* The last that was far enough from zero. */
} dt_drag_input;

/* What the last update decided. Points are in the world. */
typedef struct dt_drag_outcome {
    dt_total total;
    bool each;              /* Every member finds a surface of its own. */
    bool solver_changed;    /* The setup's own solver changed something that has no pose. */
    bool touching;          /* Something in the way stopped it. */
    detent_element element; /* What it is snapped to; while picking, what would become the base. */
    dt_target target;       /* The geometry, if that is what answered. */
    detent_vec2 aim;        /* Where the probe looked, or would have. */
    detent_vec3 aim_base;   /* The unsnapped base that it looked from. */
    detent_vec3 foot_base;  /* Where that base began, and so where perpendiculars do. */
    detent_vec3 base_start;
    detent_vec3 base;
    detent_vec3 normal;
    detent_vec3 raw;   /* Of a move. */
    detent_vec3 axis;  /* Of a rotation. */
    detent_vec3 spoke; /* Of a rotation: the unit direction that `angle` is measured from. */
    double angle;
    size_t guide_count;
    dt_guide_line guides[DT_GUIDE_MAX_LINES];
} dt_drag_outcome;

/* Answers about the selection's geometry that cost too much to ask for on every update. */
typedef struct dt_drag_cache {
    bool has_center;
    detent_vec3 center;
    dt_affine box_axes; /* Zero until `box` is known. */
    detent_box box;     /* From the pivot, along `box_axes`. */
    struct dt_clearance {
        detent_vec3 direction; /* Zero until `distance` is known. */
        double distance;
        uint64_t scene_revision;
    } clearance[2]; /* Along the axis and against it. */
} dt_drag_cache;

/* Free Draw. */
typedef struct dt_stroke {
    bool running;
    double spacing;
    detent_vec2 pixel; /* How far along the pointer's path pieces have been given out. */
    bool at_piece;     /* The last one was found at that pixel. */
    struct dt_piece {
        detent_vec3 point;
        detent_vec3 cell;
    } * pieces;
    size_t count;
    size_t capacity;
} dt_stroke;

/* What is settled when a drag begins. */
typedef struct dt_drag_setup {
    detent_operation operation;
    detent_space space;
    bool locked;
    bool individual; /* Members turn and scale about their own origins. */
    uint64_t pane;
    dt_view view;
    detent_view host_view;
    detent_vec3 pivot;
    dt_affine local_axes; /* The frame in local space. */
    dt_grab grab;
    /* Optional: fills in the outcome, in place of the operation's solver. */
    detent_result (*solve)(detent_context *context);
} dt_drag_setup;

typedef struct dt_drag {
    bool busy;
    bool cancelled;
    dt_drag_setup setup;
    dt_drag_input input;
    dt_drag_outcome now;
    dt_target kept; /* The target of the update before. */
    dt_drag_cache cache;
    dt_selection selection;
    dt_rewind rewind;
    const detent_offer *offers;
    size_t offer_count;
    dt_stroke stroke;
    dt_widget_drag widgets;
} dt_drag;

static inline dt_affine dt_drag_frame(const dt_drag *drag) {
    return drag->input.space == DETENT_LOCAL ? drag->setup.local_axes : dt_affine_identity();
}

static inline detent_quat dt_frame_rotation(const dt_affine *frame) {
    return detent__quat_from_axes(frame->axis[0], frame->axis[1], frame->axis[2]);
}

static inline bool dt_drag_on_canvas(const dt_drag *drag) {
    return drag->widgets.count > 0;
}

static inline bool dt_drag_places(const dt_drag *drag) {
    return drag->setup.operation == DETENT_PLACE || drag->setup.operation == DETENT_PLACE_GRID;
}

/* Whether it is a move, a rotation or a scale. */
static inline bool dt_drag_transforms(const dt_drag *drag) {
    return drag->setup.operation <= DETENT_SCALE;
}

/* The frame's axes that a move or scale may follow, one a bit. */
static inline unsigned dt_drag_axes(const dt_drag *drag) {
    return drag->input.constraint == DETENT_FREE ? 7u : (unsigned)drag->input.constraint;
}

/* How many those are: 1 on an axis, 2 in a plane, 3 if free. */
static inline int dt_drag_freedom(const dt_drag *drag) {
    unsigned axes = dt_drag_axes(drag);
    return (int)((axes & 1) + (axes >> 1 & 1) + (axes >> 2));
}

/* The axis of a constraint, or the normal of its plane. */
static inline detent_vec3 dt_drag_direction(const dt_drag *drag) {
    unsigned bit = dt_drag_freedom(drag) == 1 ? dt_drag_axes(drag) : 7u & ~dt_drag_axes(drag);
    return dt_drag_frame(drag).axis[bit >> 1];
}

/* The part of a world vector that the constraint allows. */
static inline detent_vec3 dt_drag_allowed(const dt_drag *drag, detent_vec3 v) {
    int freedom = dt_drag_freedom(drag);
    detent_vec3 along = dt_scale(dt_drag_direction(drag), dt_dot(v, dt_drag_direction(drag)));
    return freedom == 3 ? v : freedom == 2 ? dt_sub(v, along) : along;
}

/* Solves the running drag afresh for `input` and proposes poses. On failure all stays as it was. */
detent_result detent__drag_revise(detent_context *context, const dt_drag_input *input);
/* The same with the present input, or nothing if no drag runs. */
detent_result detent__drag_refresh(detent_context *context);
/* Makes the total start again from the present pointer. */
void detent__input_restart(dt_drag_input *input);

/* Whether a commit now would be worth an entry in the host's undo stack. */
bool detent__drag_changed(const dt_drag *drag);
void detent__drag_release(dt_drag *drag, dt_memory *memory);

/* The solvers. Each fills in the outcome, which it finds with nothing moved and nothing snapped. */
detent_result detent__solve_move(detent_context *context);
detent_result detent__solve_rotate(detent_context *context);
detent_result detent__solve_scale(detent_context *context);
detent_result detent__solve_place(detent_context *context);
detent_result detent__solve_drop(detent_context *context);

/* The normal of the plane that a move slides in, unless it is on an axis. */
detent_vec3 detent__move_plane(const detent_context *context);
/* Lines the moved selection up with its neighbours, on the axes where it can. */
void detent__move_along_guides(detent_context *context);
/* Shortens a move along an axis to where the selection first touches something. */
void detent__move_until_touch(detent_context *context);
/* Goes on from `total`, a translation, down to what is below those shapes. `origin` stands in for none. */
dt_total detent__move_down(detent_context *context, dt_shape_span shapes, detent_vec3 origin, dt_total total);
/* A member's own total, where the outcome says `each`. */
dt_total detent__move_member(detent_context *context, const dt_member *member);

#endif
