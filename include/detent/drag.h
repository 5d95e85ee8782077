/**
 * The drag engine. Gizmo handles, cursor-locked transforms, placement and the host's own points all go
 * through it: begin, update, and commit or cancel. It proposes poses and the host applies them.
 */
#ifndef DETENT_DRAG_H
#define DETENT_DRAG_H

#include "detent/context.h"
#include "detent/probe.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a drag does. */
typedef enum detent_operation {
    DETENT_MOVE = 0,   /**< Translates the selection. */
    DETENT_ROTATE = 1, /**< Turns it about the pivot. */
    DETENT_SCALE = 2,  /**< Stretches it from the pivot. */
    /** Puts its pivot on what is under the pointer, from the first moment: the preview of a new asset. */
    DETENT_PLACE = 3,
    /** As DETENT_PLACE, for a new grid: its local Y always turns to the normal, whatever the settings. */
    DETENT_PLACE_GRID = 4,
    /** Lowers it until it touches what is below, or else the active grid. Needs no view; commit at once. */
    DETENT_DROP = 5,
    /** Stretches it by a side or corner of its box, which the drag's `grip` names. The opposite one stays. */
    DETENT_RESIZE = 6,
    DETENT_OPERATION_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_operation;

/**
 * Whether an operation changes the selection by the pointer's motion, and so takes a constraint, typed values
 * and a gizmo. False for a placement, a drop and a value that is no operation.
 */
DETENT_API bool detent_operation_transforms(detent_operation operation);

/** The axes of the frame that a drag keeps to, one a bit. A rotation in a plane is about the third axis. */
typedef enum detent_constraint {
    DETENT_FREE = 0,                        /**< None. */
    DETENT_AXIS_X = 1,                      /**< Along or about X. */
    DETENT_AXIS_Y = 2,                      /**< Along or about Y. */
    DETENT_PLANE_XY = 3,                    /**< Across Z. */
    DETENT_AXIS_Z = 4,                      /**< Along or about Z. */
    DETENT_PLANE_XZ = 5,                    /**< Across Y. */
    DETENT_PLANE_YZ = 6,                    /**< Across X. */
    DETENT_CONSTRAINT_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_constraint;

/** Whose axes the frame has. */
typedef enum detent_space {
    DETENT_WORLD = 0, /**< The world's. */
    DETENT_LOCAL = 1, /**< The active object's, without its scale. */
    /** The active grid's, when the drag begins. Its normal is the up axis, so on the ground they are the
     * world's. */
    DETENT_GRID_SPACE = 2,
    DETENT_SPACE_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_space;

/** How an asset turns when it lands on a face. All but the first overrule "align_to_target". */
typedef enum detent_alignment {
    DETENT_ALIGN_DEFAULT = 0, /**< It stands on the face if "align_to_target" is on. */
    DETENT_ALIGN_STAND = 1,   /**< Its up axis turns to the normal: a rock, a decal. */
    DETENT_ALIGN_UPRIGHT = 2, /**< It does not turn: a tree, a barrel. */
    /** It turns only about the world's up, until its front (the local axis after up) faces out: a torch. */
    DETENT_ALIGN_WALL = 3,
    DETENT_ALIGNMENT_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_alignment;

/** One selected thing, for a host that keeps its own hierarchy or drags what the scene does not hold. */
typedef struct detent_drag_item {
    uint32_t size;              /**< Set by DETENT_INIT. */
    detent_alignment alignment; /**< Default: that of the drag. */
    detent_object object; /**< Its geometry, with the subtree, as it lies in the scene. Default: none. */
    detent_mesh mesh;     /**< In place of `object`: the geometry of an asset that is no object yet. */
    /** Its pose in its parent's space; copied. Default: the object's, or else the identity. */
    const detent_transform *transform;
    const detent_mat4 *matrix; /**< In place of `transform`: any affine matrix, sheared or not; copied. */
    /** From its parent's space to the world; copied. Default: that of the object's parent, or else none. */
    const detent_mat4 *parent;
    bool carried; /**< It hangs below another item in the host's hierarchy, so its own pose stays. */
} detent_drag_item;

/**
 * A drag to begin. What is dragged is `objects`, or else `items`, or else `point`; the first of a list is the
 * active one. Everything is copied, but for the filter's `user`.
 */
typedef struct detent_drag_desc {
    uint32_t size;                /**< Set by DETENT_INIT. */
    detent_operation operation;   /**< Default: a move. */
    detent_constraint constraint; /**< Default: free. */
    detent_space space;           /**< Default: the world. */
    detent_alignment alignment;   /**< Default: as the settings say. */
    bool locked;                  /**< A cursor-locked transform, as after G. Default: held by a handle. */
    const detent_view *view;      /**< Needed. See also detent_drag_set_view(). */
    uint64_t pane;                /**< Anything that tells the host's panes apart; the status reports it. */
    detent_vec2 pointer;          /**< Where the press was, in pixels. */

    const detent_object *objects;  /**< The selection, whose poses are read from the scene. */
    size_t object_count;           /**< How many. */
    const detent_drag_item *items; /**< The selection as an array whose stride is the first one's `size`. */
    size_t item_count;             /**< How many. */
    /** Objects that the host moves along with the selection, as its own children: they are part of "self". */
    const detent_object *attached;
    size_t attached_count; /**< How many. */

    /** A world point of the host's own, such as a vertex being edited: both pivot and base. Has one pose. */
    const detent_vec3 *point;
    /** The axes to use in place of the world's or the active object's, such as those of an extruded face. */
    const detent_quat *frame;

    /** What may answer. The selection is left out as well, by "ignore_self". Default: the whole scene. */
    const detent_filter *filter;

    /**
     * Of a resize: the sides that move, by the sign on each axis of the frame. (1, 0, 0) is the +X side, and
     * (-1, 1, 1) a corner. It takes the place of `constraint`.
     */
    detent_vec3 grip;
    /** Of a resize: the box, in the active thing's own space. Default (all zero): around the geometry. */
    detent_box box;
} detent_drag_desc;

/**
 * Where a gizmo for that drag belongs: its pivot and its frame, under the present settings. Reads neither the
 * view nor the pointer, and allocates nothing. Either result may be null.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _VALUE, _NOT_FINITE, _STALE_HANDLE, _NO_SELECTION.
 */
DETENT_API detent_result detent_drag_pivot(const detent_context *context, const detent_drag_desc *desc,
                                           detent_vec3 *pivot, detent_quat *frame);

/**
 * Begins a drag. A move, turn or scale changes nothing until the pointer first moves. Errors: as
 * detent_drag_pivot(), and DETENT_ERROR_BUSY, _VIEWPORT, _SINGULAR (the view, a parent without volume, or
 * a box that is flat along every axis of the grip),
 * _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_drag_begin(detent_context *context, const detent_drag_desc *desc);

/**
 * Says where the real pointer is, and proposes new poses. Call it with the same pointer after changing the
 * settings, a grid or the scene. It only reads the scene. It allocates only to refine a tree, and the first
 * time that a search looks at a selection that the host has moved. Errors: DETENT_ERROR_NULL, _IDLE,
 * _NOT_FINITE, _VALUE (farther than 1e12 pixels), _OUT_OF_MEMORY (only for the latter, and for the first face
 * or circle centre of a mesh).
 */
DETENT_API detent_result detent_drag_update(detent_context *context, detent_vec2 pointer);

/** Moves the real pointer by `motion` pixels, as in relative mouse mode. Errors: as detent_drag_update(). */
DETENT_API detent_result detent_drag_update_by(detent_context *context, detent_vec2 motion);

/**
 * Sets the host's own candidates for the updates to come. They are borrowed until the next call or the end of
 * the drag. Errors: DETENT_ERROR_NULL, _IDLE.
 */
DETENT_API detent_result detent_drag_offer(detent_context *context, const detent_offer *offers, size_t count);

/**
 * Sets the host's own targets for the updates to come, as an array whose stride is the first one's `size`.
 * They are borrowed until the next call or the end of the drag. Errors: DETENT_ERROR_NULL, _IDLE,
 * _STRUCT_SIZE, _VALUE.
 */
DETENT_API detent_result detent_drag_set_targets(detent_context *context, const detent_target *targets,
                                                 size_t count);

/**
 * Says where the camera is now; call it on every frame. With the setting "follow_view" the drag is updated so
 * that the selection stays under the pointer. Without it, the drag keeps the view that it began with. Errors:
 * as detent_drag_update(), and DETENT_ERROR_STRUCT_SIZE, _VIEWPORT, _SINGULAR.
 */
DETENT_API detent_result detent_drag_set_view(detent_context *context, const detent_view *view);

/**
 * Ends the drag with the poses last proposed. They stay readable until the next one begins, and are the
 * change record: one entry for the host's undo stack, unless `changed`, which may be null, comes back false.
 * A placement always counts as a change. Errors: DETENT_ERROR_NULL, _IDLE.
 */
DETENT_API detent_result detent_drag_commit(detent_context *context, bool *changed);

/**
 * Ends the drag and proposes the poses that it began with, bit for bit, for the host to apply once more.
 * Errors: DETENT_ERROR_NULL, _IDLE.
 */
DETENT_API detent_result detent_drag_cancel(detent_context *context);

/** What a drag proposes for one selected thing. */
typedef struct detent_pose {
    uint32_t size;           /**< Set by DETENT_INIT. */
    bool changed;            /**< Whether `after` differs from `before`. Never for a selected one's child. */
    detent_object object;    /**< As it was given; it may since have been removed. */
    detent_transform before; /**< In the parent's space, when the drag began. */
    detent_transform after;  /**< In the parent's space. What the drag does not change keeps its bits. */
    detent_mat4 matrix;      /**< `after` as a matrix, with any shear that the thing began with. */
    detent_mat4 world;       /**< That, under the parent as it stood at the start. */
} detent_pose;

/** How many poses the running or last drag has: one for each selected thing, in order. 0 for null. */
DETENT_API size_t detent_drag_pose_count(const detent_context *context);

/** Reads one pose. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _INDEX. */
DETENT_API detent_result detent_drag_pose(const detent_context *context, size_t index, detent_pose *pose);

/**
 * Writes the poses into the scene, for a host that keeps them there. Removed objects are passed over.
 * Errors: DETENT_ERROR_NULL.
 */
DETENT_API detent_result detent_drag_apply(detent_context *context);

/** The running or last drag as a whole. Points and directions are in the world. */
typedef struct detent_drag_status {
    uint32_t size;                /**< Set by DETENT_INIT. */
    bool busy;                    /**< It is still running. */
    bool locked;                  /**< It is cursor-locked. */
    bool changed;                 /**< Some pose differs from its start, or it is a placement. */
    bool picking_base;            /**< A click now means DETENT_ACTION_PICK_BASE, and not a commit. */
    bool touching;                /**< Something in the way stopped it: slide to touch, or a drop. */
    detent_operation operation;   /**< What it does. */
    detent_constraint constraint; /**< What it keeps to, after any lock keys. */
    detent_space space;           /**< Likewise. */
    detent_element element;       /**< What it is snapped to; DETENT_ELEMENT_NONE if nothing. */
    uint64_t pane;                /**< The pane that owns it. */
    detent_vec2 pointer;          /**< The virtual pointer, in pixels. */
    detent_quat frame;            /**< The axes that it keeps to. */
    detent_vec3 pivot;            /**< Where the pivot was at the start. */
    detent_vec3 base;             /**< Where the base is now. */
    detent_vec3 normal;           /**< Of the face or grid that it lies on, of unit length. Else zero. */
    detent_vec3 translation;      /**< The snapped total: how far the base has moved. */
    detent_quat rotation;         /**< The snapped total of a rotation, or the turn of an alignment. */
    detent_vec3 scale;            /**< The snapped total along the frame's axes; 1 where nothing scales. */
    double angle;                 /**< Of a rotation: the degrees applied, counted without wrapping. */
    double factor;                /**< Of a scale: the factor applied. Else 1. */
    const char *typed;            /**< What was typed, or "". Owned by the context until its next change. */
    detent_vec3 extent;           /**< Of a resize: the size of the box now, along the frame. Else zero. */
} detent_drag_status;

/** Reads the status. Before the first drag nothing has moved. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE. */
DETENT_API detent_result detent_drag_get_status(const detent_context *context, detent_drag_status *status);

/**
 * Reads the geometry that the running drag is snapped to. Its element is DETENT_ELEMENT_NONE on a grid, a
 * guide or a step, and when nothing runs. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE.
 */
DETENT_API detent_result detent_drag_get_hit(const detent_context *context, detent_hit *hit);

/**
 * Says why the drag snapped where it did: detent_probe_explain() with its own aim, base and filter. The
 * callback must not use the context. Errors: DETENT_ERROR_NULL, _IDLE.
 */
DETENT_API detent_result detent_drag_explain(detent_context *context, detent_candidate_callback report,
                                             void *user);

/**
 * The same for the guides in reach of a move, which detent_drag_explain() leaves out. A hit has the
 * neighbour, a point of the guide's line, the grid axis that it decides as its normal, and the shift in
 * pixels. Errors: DETENT_ERROR_NULL, _IDLE.
 */
DETENT_API detent_result detent_drag_explain_guides(detent_context *context, detent_candidate_callback report,
                                                    void *user);

/**
 * Free Draw: during a placement, starts a stroke at the pointer, in place of any before it. Its pieces lie
 * `spacing` world units apart; 0 is as close as the asset's bounds fit without overlapping.
 * Errors: DETENT_ERROR_NULL, _IDLE (no placement), _NOT_FINITE, _VALUE.
 */
DETENT_API detent_result detent_stroke_begin(detent_context *context, double spacing);

/**
 * Gives the pose of the active object for the next piece that is due between the last one and the pointer,
 * and sets `due`. After detent_stroke_begin() and after each update, call it until `due` is false.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _IDLE (no stroke), _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_stroke_next(detent_context *context, detent_pose *pose, bool *due);

/**
 * Makes an object and its subtree no target for the rest of the drag. Call it for each piece of a stroke that
 * goes into the scene. Errors: DETENT_ERROR_NULL, _IDLE, _STALE_HANDLE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_drag_ignore(detent_context *context, detent_object object);

#ifdef __cplusplus
}
#endif

#endif
