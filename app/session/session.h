/* What a person does to a document, without a window: selecting, dragging, placing, editing and undoing.
 * The editor feeds it input and gesture scripts do the same, so both behave alike.
 *
 * A call that returns false has changed nothing, and session_error says why. While a gesture runs the session
 * is busy, and one guard refuses every call that is not marked "also while busy". Read the document freely,
 * but change it only through the session. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "document/edit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct session session;

/* Takes the document, also on failure; NULL stands for an empty one. NULL if memory runs out. */
session *session_create(document *doc, detent_preset preset);
void session_destroy(session *s);

document *session_document(const session *s);

/* For the overlay, the drag's status and the settings. After changing a setting, call session_refresh. */
detent_context *session_context(const session *s);

/* Lets a running gesture, and a recording, see changed settings. Also while busy; cheap. */
bool session_refresh(session *s);

/* Whether "search_budget" has cut the running gesture's last update short, or the last look for a spot. A
 * refresh takes that search further, and a commit or a click first takes it to its end. */
bool session_is_provisional(const session *s);

/* Why the last call failed; "" after one that did not. */
const char *session_error(const session *s);

/* Whether a gesture runs. Navigation, New and Open must wait as well. */
bool session_busy(const session *s);

/* ---- Files ---- */

/* Goes on with another document, which it takes, also on failure. History and selection start afresh.
 * `sample` says that it is the sample level, which a recording cannot find by a path. */
bool session_replace_document(session *s, document *doc, bool sample);

/* The same for a file. `progress` may be NULL. */
bool session_open(session *s, const char *path, const document_progress *progress);
bool session_save(session *s, const char *path);

/* Who is told how far the loading of a placed model is, or a mending; NULL for nobody. Copied. */
void session_set_progress(session *s, const document_progress *progress);

/* ---- Input. All of it also while busy, but a running gesture keeps the pane that it began in. ---- */

/* The 2D pane: canvas point p is at pixel origin + p * zoom. */
typedef struct session_canvas {
    detent_vec2 size; /* Of the canvas, which is the parent of widgets that have none. */
    detent_vec2 origin;
    double zoom;
    double width, height, ui_scale; /* Of the pane, as in a detent_view. */
} session_canvas;

/* Says which pane the pointer is in, and so whose pixels the calls below use. `pane` is the host's own
 * number for it. Does nothing while the button is down or a drag runs; a placement follows the pointer from
 * pane to pane. */
bool session_set_view(session *s, uint64_t pane, const detent_view *view);
bool session_set_canvas(session *s, uint64_t pane, const session_canvas *canvas);

/* What was last set. One of the two is NULL. */
const detent_view *session_view(const session *s);
const session_canvas *session_canvas_view(const session *s);
uint64_t session_pane(const session *s);

bool session_pointer_to(session *s, detent_vec2 pixel);
bool session_pointer_by(session *s, detent_vec2 motion);
detent_vec2 session_pointer(const session *s);

/* Which detent_modifier keys are down from now on. */
bool session_hold(session *s, uint32_t modifiers);
uint32_t session_modifiers(const session *s);

/* The main button. Whatever is under the pointer decides: a handle or an object is dragged once the pointer
 * has moved 3 pixels, empty space starts a box, and a click selects (with Shift: adds or removes). The button
 * also confirms a cursor-locked transform and works the tools. A release without a press drops an asset that
 * was dragged in from a shelf. */
bool session_press(session *s);
bool session_release(session *s);

/* Whether the button is down, so that the pane keeps the pointer. */
bool session_pressed(const session *s);

/* The first surface at a pixel of any view, passing over what its clip planes cut away. */
bool session_surface_at(const session *s, const detent_view *view, detent_vec2 pixel, detent_ray_hit *hit);

/* The selection box that is being drawn, if any, in pixels. */
bool session_box(const session *s, detent_vec2 *min, detent_vec2 *max);

/* ---- Selection. The first node is the active one. Widgets and other nodes are never selected together. ---
 */

bool session_select(session *s, const document_node *nodes, size_t count);

/* Takes a node out of the selection, or adds it as the active one. */
bool session_toggle_selected(session *s, document_node node);

/* Valid until the next call that may change it. */
const document_node *session_selection(const session *s, size_t *count);

/* Those of them that lie below no other, to be freed; none if memory runs out. */
document_node *session_selection_roots(session *s, size_t *count);

document_node session_active(const session *s);
bool session_is_selected(const session *s, document_node node);

/* ---- The gizmo ---- */

typedef struct session_gizmo {
    bool hidden;
    detent_operation operation; /* Move, rotate, scale or resize. */
    detent_space space;
} session_gizmo;

bool session_set_gizmo(session *s, session_gizmo gizmo);
session_gizmo session_gizmo_of(const session *s);

/* ---- Gestures ---- */

typedef struct session_drag {
    detent_operation operation; /* Move, rotate, scale or resize. */
    detent_constraint constraint;
    detent_space space;
    bool locked;
    detent_grip grip;  /* For widgets, in place of the operation: a side or a corner to resize by. */
    detent_vec3 sides; /* For a resize in 3D: the grip, as the library takes it. */
    const detent_filter *filter; /* What may answer in 3D, or NULL. A recording does not note it. */
} session_drag;

/* Begins to drag the selection from where the pointer is, without a handle. */
bool session_begin(session *s, session_drag drag);

/* End the running gesture, as one entry of the history or as none. Cancel also leaves a tool and lets go of
 * the button, and never fails: call it when the window loses focus. */
bool session_commit(session *s);
bool session_cancel(session *s);

/* A piece of the level to copy; else a model file; else a primitive. */
typedef struct session_asset {
    const char *model;
    document_shape shape;
    document_alignment alignment; /* Given to each piece; by default a model keeps its own. */
    const char *name;             /* Of each piece; by default that of the file or the primitive. */
    document_node copy_of;
} session_asset;

typedef enum session_tool {
    SESSION_TOOL_SELECT,  /* No tool. */
    SESSION_TOOL_DROP,    /* The next release puts down one asset. */
    SESSION_TOOL_PLACE,   /* Each click does, until cancelled. */
    SESSION_TOOL_DRAW,    /* Free Draw: each stroke lays a row of them, until cancelled. */
    SESSION_TOOL_GRID,    /* The next release puts down a new grid and makes it active. */
    SESSION_TOOL_EXTRUDE, /* The next press picks a face, and dragging extrudes it. */
    SESSION_TOOL_FILL,    /* Each drag fills a rectangle with the asset, until cancelled. */
    SESSION_TOOL_PAINT,   /* Each stroke replaces the pieces that it passes over with the asset. */
    SESSION_TOOL_ERASE,   /* Each stroke deletes them. */
    SESSION_TOOL_MEASURE, /* Each two clicks measure a distance. */
    SESSION_TOOL_PIVOT,   /* The next click places the pivot. */
    SESSION_TOOL_COUNT    /* Each has a row in the table of tools.h. */
} session_tool;

/* Takes up a tool, in place of any other. The placing tools show a preview under the pointer. Those that
 * stay in hand make the session busy only while the button is down, and the others until they are done.
 * `asset` is NULL for tools that need none, and is copied. */
bool session_use_tool(session *s, session_tool tool, const session_asset *asset);
session_tool session_tool_of(const session *s);

/* What the tool puts down, or NULL. Valid until the tool changes. */
const session_asset *session_held_asset(const session *s);

/* The distance between Free Draw's pieces; 0, as at first, for every grid point or the asset's width. */
bool session_set_stroke_spacing(session *s, double spacing);
double session_stroke_spacing(const session *s);

/* As session_use_tool, for a node that `make` adds to the document, and again for each further piece.
 * `user` must last until the tool is left. This cannot be recorded. */
typedef document_node (*session_maker)(void *user, document *doc, document_error *error);
bool session_place_made(session *s, session_tool tool, session_maker make, void *user);

/* The node that previews a placement, or 0. It is in the document like any other until cancelled. */
document_node session_preview(const session *s);

/* Begins to extrude the face under the pointer along its normal. */
bool session_begin_extrude(session *s, bool locked);

/* The face being extruded or, with that tool, under the pointer; else NULL. */
const document_face *session_face(const session *s);

/* ---- Edits: each is one entry of the history ---- */

bool session_undo(session *s);
bool session_redo(session *s);
size_t session_undo_count(const session *s);
size_t session_redo_count(const session *s);

/* Of the selection. A duplicate is selected and, if there is a view, goes straight into a cursor-locked
 * move; cancelling that takes the copies away again. */
bool session_delete(session *s);
bool session_duplicate(session *s);
bool session_reparent(session *s, document_node parent);
bool session_drop_to_floor(session *s);

bool session_set_transform(session *s, document_node node, const detent_transform *transform);
bool session_set_widget(session *s, document_node node, const document_widget *widget);
bool session_set_name(session *s, document_node node, const char *name);
bool session_set_hidden(session *s, document_node node, bool hidden);
bool session_set_snap_target(session *s, document_node node, bool target);
bool session_set_sides(session *s, document_node node, document_sides sides);
bool session_set_alignment(session *s, document_node node, document_alignment alignment);
bool session_set_sockets(session *s, document_node node, const document_socket *sockets, size_t count);

/* Snapping sees the mesh of `source` in place of the node's own; 0 for its own again. */
bool session_set_proxy(session *s, document_node node, document_node source);

/* These select what they add. An asset goes to the origin. */
bool session_add_asset(session *s, const session_asset *asset);
bool session_add_widget(session *s, document_node parent, const char *name, const document_widget *widget);

/* Adds a grid and makes it active. */
bool session_add_grid(session *s, const char *name, detent_vec3 spacing, document_grid_pattern pattern,
                      const detent_transform *transform);

/* The same as part of the set-up: no undo takes the grid away, and what can be redone still can. */
bool session_set_up_grid(session *s, const char *name, detent_vec3 spacing, document_grid_pattern pattern,
                         const detent_transform *transform);

/* 0 is the ground. */
bool session_activate_grid(session *s, document_node grid);
bool session_set_grid_spacing(session *s, document_node grid, detent_vec3 spacing);

/* Of the active grid. The ground is always square, so a grid is made of it first. */
bool session_set_grid_pattern(session *s, document_grid_pattern pattern);

/* Multiply the active grid's spacing (the ground's is the setting "move_step"), and move it along its normal
 * by whole spacings (which makes a grid of the ground first). */
bool session_respace_grid(session *s, double factor);
bool session_offset_grid(session *s, double spacings);

/* Joins the last edit to the one before it, for a slider that edits on every frame that it is held. */
bool session_merge_edit(session *s);

#ifdef __cplusplus
}
#endif
#endif
