/*
 * The state of a drag, which only this folder writes. Each update goes one way:
 * input, query, the judge's ruling among the sources' proposals, poses.
 */
#ifndef DT_DRAG_DRAG_H
#define DT_DRAG_DRAG_H

#include "drag/selection.h"
#include "scene/snapshot.h"
#include "solve/judge.h"
#include "solve/widgets.h"

/* A stroke whose first piece was fitted. */
typedef struct dt_row {
    dt_fit_pose first;        /* Its kind is none in any other stroke. */
    dt_fit_pose last;         /* Where the row has got to, whether or not a piece could go there. */
    detent_fit_repeat repeat; /* Its centre is measured from the origin of `last`. */
    detent_vec3 piece_up;     /* See detent__fit_piece_up(). */
    bool flips;               /* Each piece is turned half way round from the last. */
} dt_row;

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
    dt_row row;
} dt_stroke;

/* A first piece for a row, where something other than fit has put it. `held` is under the pointer. */
dt_fit_pose detent__row_pose(const dt_query *query, const dt_total *total, detent_vec3 held);

/* Each needs room for one more piece. The second follows the pointer's way to `end` until one is due. */
detent_result detent__row_begin(dt_stroke *stroke, const dt_query *query, const dt_fit_pose *first);
detent_result detent__row_next(dt_stroke *stroke, const dt_query *query, detent_vec2 end, dt_total *total,
                               bool *due);

/* A row of the table of operations. */
typedef struct dt_operation {
    const dt_solver *solver;
    bool transforms;  /* It follows the pointer's motion, and takes a constraint and a typed value. */
    bool places;      /* It follows where the real pointer is, from the first moment. */
    bool about_pivot; /* The pivot stays where it is. */
    bool on_canvas;   /* It drags widgets. */
    bool has_box;     /* It stretches the selection's box by a grip, which is its base. */
    int typed_fields; /* How many numbers can be typed, at most; there is one for each free axis. */
    unsigned locks;   /* Bit n is set if a key can lock it to the detent_constraint n. */
} dt_operation;

/* Null for a value that is no operation. */
const dt_operation *detent__operation(detent_operation operation);
/* The row for a drag of widgets by that grip, and what its status calls it. */
const dt_operation *detent__widget_operation(detent_grip grip, detent_operation *reported);

/* What "follow_view" has seen of the host's camera. */
typedef struct dt_camera_watch {
    bool has_moved;
    dt_view last;     /* Whether or not the drag took it over. */
    detent_vec3 home; /* Where the pivot was in the camera's space, when the drag last took a view over. */
    bool waits;       /* `last` is taken over once the pointer leaves `pointer`. */
    detent_vec2 pointer;
    bool stopped_short; /* Or once the camera rests, since a follower would have gone on. */
    int rests;          /* For how many frames it has rested. */
    int wakes;          /* How often in a row a view that was held back has been taken over. */
} dt_camera_watch;

typedef struct dt_drag {
    bool busy;
    bool cancelled;
    bool members_changed; /* Some member's `after` differs from its `before`. */
    const dt_operation *operation;
    dt_drag_setup setup;
    dt_drag_input input;
    dt_aim aim;      /* Of the last update. */
    dt_proposal now; /* What won in it. */
    double budget;   /* What is left of its budget. */
    dt_selection selection;
    dt_widget_drag widgets;
    dt_snapshot snapshot; /* Of the selection at the start. */
    dt_workspace workspace;
    const detent_offer *offers;
    size_t offer_count;
    dt_host_targets targets;
    dt_camera_watch camera;
    dt_stroke stroke;
} dt_drag;

static inline bool dt_drag_on_canvas(const dt_drag *drag) {
    return drag->operation->on_canvas;
}

static inline detent_quat dt_frame_rotation(const dt_affine *frame) {
    return detent__quat_from_axes(frame->axis[0], frame->axis[1], frame->axis[2]);
}

static inline void dt_widgets_destroy(dt_widget_drag *widgets, dt_memory *memory) {
    DT_RELEASE(memory, widgets->members, widgets->count);
    DT_RELEASE(memory, widgets->neighbours, widgets->neighbour_capacity);
}

/* A drag that has not begun, and holds no memory. */
void detent__drag_init(dt_drag *drag, const dt_operation *operation);
void detent__drag_release(dt_drag *drag, dt_memory *memory);

/*
 * Begins a drag of `widgets`, which it takes over even if it fails, or for null of what `desc` selects. On
 * failure the last drag stays as it was.
 */
detent_result detent__drag_start(detent_context *context, const dt_operation *operation,
                                 const dt_drag_setup *setup, const detent_drag_desc *desc,
                                 const dt_widget_drag *widgets);

/* The query of the running drag for `input`, which must outlast it. It is good until the scene changes. */
detent_result detent__drag_query(detent_context *context, const dt_drag_input *input, dt_query *query);

/* Solves the running drag afresh for the `given` input and proposes poses. On failure all stays as it was. */
detent_result detent__drag_revise(detent_context *context, const dt_drag_input *given);
/* The same with the present input, or nothing if no drag runs. */
detent_result detent__drag_refresh(detent_context *context);
/* Takes over a view that has waited for the pointer to move, if `pointer` is such a move. */
detent_result detent__drag_catch_up_with_view(detent_context *context, detent_vec2 pointer);
/* Tab: makes `input` pin the candidate after the present one, if there is any. */
detent_result detent__drag_pin_next(detent_context *context, dt_drag_input *input);
/* Makes the total start again from the present pointer. */
void detent__input_restart(dt_drag_input *input);

/* box.c. Puts a resize into local space where its own would not do. */
void detent__box_choose_frame(dt_drag_setup *setup);
/* The box of what `desc` selects, from the pivot along the frame; a point if it has none. */
detent_result detent__box_measure(const detent_scene *scene, const detent_drag_desc *desc, detent_vec3 pivot,
                                  const dt_affine *frame, detent_box *box);
/* The axes along which a box is not flat, one a bit. */
unsigned detent__box_solid_axes(detent_box box);
/* Fills in the setup's box and grip, and the constraint that follows from them. */
detent_result detent__box_grip(const detent_scene *scene, detent_drag_desc *desc, dt_drag_setup *setup);

/* Whether a commit now would be worth an entry in the host's undo stack. */
bool detent__drag_changed(const dt_drag *drag);

#endif
