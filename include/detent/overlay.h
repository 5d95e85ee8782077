/**
 * What the host draws: the overlay, a plain list of 2D lines, triangles and text to put on top of a pane, and
 * a grid's lines, to draw in the world with a depth test.
 */
#ifndef DETENT_OVERLAY_H
#define DETENT_OVERLAY_H

#include "detent/gizmo.h"
#include "detent/widget.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How to draw a shape. Skip a kind that you do not know. */
typedef enum detent_shape_kind {
    DETENT_SHAPE_LINE = 0,     /**< From point 0 to point 1, `width` pixels thick. */
    DETENT_SHAPE_TRIANGLE = 1, /**< Filled, of either winding. Neighbours share edges: do not smooth those. */
    DETENT_SHAPE_TEXT = 2,     /**< One line, `width` pixels high, in the box from point 0 to point 1. */
    DETENT_SHAPE_KIND_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_shape_kind;

/** What a shape shows, for a host with colours of its own. Later releases may add roles. */
typedef enum detent_role {
    DETENT_ROLE_AXIS_X = 0,    /**< A handle or constraint along, about or across X. */
    DETENT_ROLE_AXIS_Y = 1,    /**< Likewise for Y. */
    DETENT_ROLE_AXIS_Z = 2,    /**< Likewise for Z. */
    DETENT_ROLE_HANDLE = 3,    /**< A handle of no one axis, or a widget's outline and grips. */
    DETENT_ROLE_HIGHLIGHT = 4, /**< The handle or grip that is under the pointer, or held. */
    DETENT_ROLE_MARKER = 5,    /**< The marker: centred on the snapped point, shaped by the element's kind. */
    DETENT_ROLE_TARGET = 6,    /**< The snapped edge, or the snapped face's normal. */
    DETENT_ROLE_BASE = 7,      /**< The base, and the lines to where it began and to its target. */
    DETENT_ROLE_SWEEP = 8,     /**< The swept angle, its ticks, and the line from the pivot to the pointer. */
    DETENT_ROLE_GUIDE = 9,     /**< An alignment or a pair of equal gaps. */
    DETENT_ROLE_READOUT = 10,  /**< The distance, angle or factor, as text. */
    DETENT_ROLE_SHADOW = 11,   /**< The dark rim or plate that keeps another shape legible. */
    DETENT_ROLE_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_role;

/** One thing to draw, in device pixels from the viewport's top left. Its points lie within the viewport. */
typedef struct detent_shape {
    detent_shape_kind kind; /**< How to draw it. */
    detent_role role;       /**< What it shows. */
    uint8_t color[4];       /**< sRGB red, green and blue, and alpha, not premultiplied. */
    float width;            /**< A line's thickness or a text's height, with `ui_scale` applied. */
    float points[3][2];     /**< x and y of as many points as the kind has. */
    const char *text;       /**< A text's UTF-8, to draw as it is; else null. Lives as long as the shape. */
} detent_shape;

/** A list of shapes. Each function that fills it replaces what it held, and allocates nothing. */
typedef struct detent_overlay detent_overlay;

/**
 * Makes an empty overlay, which the caller destroys. One can serve every pane in turn. `allocator` may be
 * null. Errors: DETENT_ERROR_NULL, _VALUE, _OUT_OF_MEMORY.
 */
DETENT_API detent_result detent_overlay_create(const detent_allocator *allocator, detent_overlay **overlay);

/** Frees an overlay. Null is ignored. */
DETENT_API void detent_overlay_destroy(detent_overlay *overlay);

/**
 * Fills the overlay for a 3D pane: the gizmo, a placed pivot, and what the running drag shows. Any pane shows
 * the constraint, base, marker and guides; the one that owns the drag adds the held handle and the readout. A
 * host with a gizmo of its own passes one with nothing selected. Errors: as detent_gizmo_hover().
 */
DETENT_API detent_result detent_overlay_gizmo(detent_overlay *overlay, const detent_context *context,
                                              const detent_gizmo *gizmo);

/**
 * Fills the overlay for a 2D pane: the outlines of the first 256 selected widgets, the active one's grips,
 * and what a running drag of widgets shows. Errors: those of a canvas.
 */
DETENT_API detent_result detent_overlay_canvas(detent_overlay *overlay, const detent_context *context,
                                               const detent_canvas *canvas);

/**
 * Fills the overlay with the marker and edge of one hit, from a probe or pick of the host's own.
 * Errors: as detent_view_project().
 */
DETENT_API detent_result detent_overlay_hit(detent_overlay *overlay, const detent_view *view,
                                            const detent_hit *hit);

/** How many shapes the overlay holds. 0 for null. */
DETENT_API size_t detent_overlay_count(const detent_overlay *overlay);

/** The shapes, to draw in order. The overlay owns them until it is next filled. Null for null. */
DETENT_API const detent_shape *detent_overlay_shapes(const detent_overlay *overlay);

/** The visible part of one line of a grid. */
typedef struct detent_grid_line {
    detent_vec3 ends[2]; /**< In the world. */
    float opacity[2];    /**< At each end, from 0 to 1 and linear in between: 0 where lines would crowd. */
    uint32_t level;      /**< How coarse it is: 1 for every tenth line, 2 for every hundredth, and so on. */
    uint32_t axis;       /**< DETENT_AXIS_X or DETENT_AXIS_Z for the grid's own two axes; else 0. */
} detent_grid_line;

/** Room for the lines of a grid in any ordinary viewport. */
#define DETENT_GRID_LINES 4096

/**
 * Lists the lines of a grid that a view shows, coarsest first, leaving out the finest where they would crowd,
 * as they do far away. Of a grid seen edge-on only the axes remain. A hex or polar grid comes in short
 * pieces, over a round patch about the middle of the view that grows with `capacity`. Writes up to `capacity`
 * lines, and sets `count` to how many it wrote. Errors: as detent_grid_snap() and detent_view_project().
 */
DETENT_API detent_result detent_grid_lines(const detent_grid_desc *grid, const detent_view *view,
                                           detent_grid_line *lines, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
