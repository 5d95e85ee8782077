/**
 * The gizmo: handles of constant size on screen that begin drags. It keeps no state and draws nothing itself.
 * Describe it afresh for each pane, ask what is under the pointer, and draw it from detent_overlay_gizmo().
 */
#ifndef DETENT_GIZMO_H
#define DETENT_GIZMO_H

#include "detent/drag.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The parts of a gizmo. A set of handles is their bits in a uint32_t; any may be shown together. */
typedef enum detent_handle {
    DETENT_HANDLE_NONE = 0,              /**< No handle. */
    DETENT_HANDLE_MOVE_X = 1 << 0,       /**< The arrow along the frame's X. */
    DETENT_HANDLE_MOVE_Y = 1 << 1,       /**< The arrow along Y. */
    DETENT_HANDLE_MOVE_Z = 1 << 2,       /**< The arrow along Z. */
    DETENT_HANDLE_MOVE_YZ = 1 << 3,      /**< The square across X. */
    DETENT_HANDLE_MOVE_XZ = 1 << 4,      /**< The square across Y. */
    DETENT_HANDLE_MOVE_XY = 1 << 5,      /**< The square across Z. */
    DETENT_HANDLE_MOVE_FREE = 1 << 6,    /**< The centre: a free move. */
    DETENT_HANDLE_ROTATE_X = 1 << 7,     /**< The ring about X. */
    DETENT_HANDLE_ROTATE_Y = 1 << 8,     /**< The ring about Y. */
    DETENT_HANDLE_ROTATE_Z = 1 << 9,     /**< The ring about Z. */
    DETENT_HANDLE_ROTATE_VIEW = 1 << 10, /**< The outer ring, about the line of sight. */
    DETENT_HANDLE_SCALE_X = 1 << 11,     /**< The knob along X. */
    DETENT_HANDLE_SCALE_Y = 1 << 12,     /**< The knob along Y. */
    DETENT_HANDLE_SCALE_Z = 1 << 13,     /**< The knob along Z. */
    DETENT_HANDLE_SCALE_YZ = 1 << 14,    /**< The triangle across X. Left out beside its move square. */
    DETENT_HANDLE_SCALE_XZ = 1 << 15,    /**< The triangle across Y, likewise. */
    DETENT_HANDLE_SCALE_XY = 1 << 16,    /**< The triangle across Z, likewise. */
    DETENT_HANDLE_SCALE_ALL = 1 << 17,   /**< The outermost circle: a uniform scale. */
    DETENT_HANDLE_RESIZE = 1 << 18,      /**< The grips on the sides and corners of the selection's box. */
    DETENT_HANDLES_MOVE = 0x7f,          /**< Every handle that moves. */
    DETENT_HANDLES_ROTATE = 0xf << 7,    /**< Every handle that turns. */
    DETENT_HANDLES_SCALE = 0x7f << 11,   /**< Every handle that scales. */
    DETENT_HANDLE_FORCE_32 = 0x7fffffff  /**< Fixes the type's size. */
} detent_handle;

/** A gizmo in one pane. There is none while nothing is selected or its pivot is behind the camera. */
typedef struct detent_gizmo {
    uint32_t size;    /**< Set by DETENT_INIT. */
    uint32_t handles; /**< Which to show. Default: all those of the drag's operation. */
    /**
     * Needed: the drag that a handle begins, with the selection, space, view, pane and the real pointer. The
     * handle supplies the operation and the constraint. A pointer outside the viewport is over nothing.
     */
    const detent_drag_desc *drag;
    double length; /**< Of an arrow in pixels, times the view's `ui_scale`; at most 10,000. Default: 96. */
    /** Handles that follow the active object's axes whatever the drag's space, as scale knobs often do. */
    uint32_t local_handles;
    /** Handles that lie along the negative axis where the positive one recedes in perspective. */
    uint32_t flipping_handles;
} detent_gizmo;

/** The most points in a handle's path. */
#define DETENT_OUTLINE_PATH 65
/** The most points in a handle's fill. */
#define DETENT_OUTLINE_FILL 16

/** Where one handle is on screen, in the pane's pixels and not clipped. */
typedef struct detent_outline {
    uint32_t size;       /**< Set by DETENT_INIT. */
    uint32_t path_count; /**< The points of `path`. With `fill_count` 0 as well, the handle does not show. */
    uint32_t fill_count; /**< The points of `fill`. */
    bool flipped;        /**< It is an arrow or a knob that lies along its negative axis. */
    double opacity;      /**< From 1 down to 0, as it turns end-on or edge-on. */
    double nearness;     /**< Draw handles in rising order of this. */
    detent_vec2 path[DETENT_OUTLINE_PATH]; /**< A line: a shaft from the pivot outward, or a ring. */
    detent_vec2 fill[DETENT_OUTLINE_FILL]; /**< A convex polygon: a head, a knob, a patch or the centre. */
} detent_outline;

/**
 * Finds the handle under the pointer. One that has faded, seen end-on or edge-on, cannot be grabbed. During a
 * drag it is the handle held in the pane that owns the drag, and none in any other. Allocates nothing.
 * Errors: as detent_drag_pivot() but for _NO_SELECTION, and DETENT_ERROR_VIEWPORT, _SINGULAR.
 */
DETENT_API detent_result detent_gizmo_hover(const detent_context *context, const detent_gizmo *gizmo,
                                            detent_handle *handle);

/**
 * Reads where one handle is, for a host that draws handles in a style of its own. During a drag only the held
 * one shows. Errors: as detent_gizmo_hover(), and DETENT_ERROR_VALUE unless `handle` is a single one,
 * other than DETENT_HANDLE_RESIZE.
 */
DETENT_API detent_result detent_gizmo_outline(const detent_context *context, const detent_gizmo *gizmo,
                                              detent_handle handle, detent_outline *outline);

/**
 * Feeds a press: begins the drag of the handle under the pointer, if there is one, and this pane owns it.
 * Go on with detent_drag_update(). `handle` may be null. Errors: as detent_gizmo_hover() and
 * detent_drag_begin().
 */
DETENT_API detent_result detent_gizmo_press(detent_context *context, const detent_gizmo *gizmo,
                                            detent_handle *handle);

#ifdef __cplusplus
}
#endif

#endif
