/**
 * 2D widgets: rectangles on a canvas that are moved, resized and turned with the same context, settings and
 * keys as objects. A widget drag is updated, committed and cancelled through the functions of drag.h.
 */
#ifndef DETENT_WIDGET_H
#define DETENT_WIDGET_H

#include "detent/drag.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The most ancestors that a widget may have. */
#define DETENT_MAX_WIDGET_DEPTH 64

/** A rectangle in its parent's space, in canvas pixels, with y down. */
typedef struct detent_widget {
    uint32_t size;      /**< Set by DETENT_INIT. */
    uint32_t parent;    /**< Its parent's index in the canvas plus 1. Default (0): the canvas itself. */
    detent_vec2 offset; /**< From the parent's top left corner to its own, before it is turned. */
    detent_vec2 extent; /**< Its width and height; not negative. */
    double rotation;    /**< About its centre, in degrees, clockwise on screen. */
    bool stretch_x;     /**< `offset.x` and `extent.x` are ratios of the parent's width, and never snap. */
    bool stretch_y;     /**< Likewise for y and the parent's height. */
    bool hidden;        /**< It and its subtree are not under the pointer, and offer no guides. */
} detent_widget;

/**
 * Widgets as one pane shows them. Nothing of it is kept after a call. Every function that takes a canvas
 * fails with DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE (negative, or beyond 1e12), _VIEWPORT,
 * _INDEX (a parent or selected index), _CYCLE or _LIMIT (DETENT_MAX_WIDGET_DEPTH).
 */
typedef struct detent_canvas {
    uint32_t size;                /**< Set by DETENT_INIT. */
    const detent_widget *widgets; /**< An array whose stride is the first one's `size`; the last is on top. */
    size_t widget_count;          /**< How many. */
    const size_t *selection;      /**< Indices of the selected widgets. The first is the active one. */
    size_t selection_count;       /**< How many. */
    detent_vec2 extent;           /**< The canvas's own width and height, in canvas pixels. */
    detent_vec2 origin;           /**< Where its top left corner is in the viewport, in device pixels. */
    double zoom;                  /**< Device pixels to one canvas pixel. Default: 1. */
    double width;                 /**< Of the viewport, in device pixels. */
    double height;                /**< Of the viewport, in device pixels. */
    double ui_scale;              /**< Device pixels to one pixel of reach or handle size. Default: 1. */
    uint64_t pane;                /**< Anything that tells the host's panes apart. */
    detent_vec2 pointer;          /**< The real pointer. Outside the viewport it is over nothing. */
} detent_canvas;

/** The parts of a widget that can be dragged. A corner is its two sides together. */
typedef enum detent_grip {
    DETENT_GRIP_NONE = 0,             /**< None. */
    DETENT_GRIP_LEFT = 1,             /**< Resizes; the opposite side stays where it is. */
    DETENT_GRIP_RIGHT = 2,            /**< Likewise. */
    DETENT_GRIP_TOP = 4,              /**< Likewise. */
    DETENT_GRIP_TOP_LEFT = 5,         /**< Resizes; the opposite corner stays where it is. */
    DETENT_GRIP_TOP_RIGHT = 6,        /**< Likewise. */
    DETENT_GRIP_BOTTOM = 8,           /**< As the other sides. */
    DETENT_GRIP_BOTTOM_LEFT = 9,      /**< As the other corners. */
    DETENT_GRIP_BOTTOM_RIGHT = 10,    /**< Likewise. */
    DETENT_GRIP_MOVE = 16,            /**< The body, or G. */
    DETENT_GRIP_ROTATE = 32,          /**< The knob above the top side, or R. */
    DETENT_GRIP_SCALE = 64,           /**< S: resizes about the pivot. It is never under the pointer. */
    DETENT_GRIP_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_grip;

/** Writes a widget's four corners in the viewport's pixels, clockwise from its top left. Errors: those of a
 * canvas. */
DETENT_API detent_result detent_widget_corners(const detent_canvas *canvas, size_t index,
                                               detent_vec2 *corners);

/**
 * Finds what is under the pointer: a grip of the active widget, or else the body of the topmost widget,
 * selected or not. `index`, which may be null, receives that widget and is left alone if there is none.
 * Errors: those of a canvas.
 */
DETENT_API detent_result detent_widget_hover(const detent_canvas *canvas, detent_grip *grip, size_t *index);

/**
 * Begins a drag of the selected widgets at the canvas's pointer, by a grip or, with `locked`, cursor-locked.
 * Its status has x and y in canvas pixels, and it has no poses. Errors: DETENT_ERROR_VALUE (no such grip),
 * _NO_SELECTION, _BUSY, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_widget_begin(detent_context *context, const detent_canvas *canvas,
                                             detent_grip grip, bool locked);

/**
 * Reads what the running or last drag proposes for the widget at `position` in its selection. What it does
 * not change keeps its bits, and after a cancel that is everything. Errors: DETENT_ERROR_NULL, _STRUCT_SIZE,
 * _INDEX (also if that drag was not of widgets).
 */
DETENT_API detent_result detent_widget_proposal(const detent_context *context, size_t position,
                                                detent_widget *widget);

#ifdef __cplusplus
}
#endif

#endif
