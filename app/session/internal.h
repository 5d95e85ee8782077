/* The state of a session, and what its files share. */
#ifndef SESSION_INTERNAL_H
#define SESSION_INTERNAL_H

#include "base/list.h"
#include "commands/hooks.h"
#include "session/actions.h"
#include "session/event.h"
#include "session/heading.h"
#include "session/overlay.h"
#include "session/spots.h"
#include "session/tools.h"
#include "session/workspace.h"

#include <jansson.h>

typedef LIST(document_node) node_list;

/* Nodes in order, with a constant-time test for membership. */
typedef struct node_set {
    node_list list;
    LIST(bool) marks; /* By node. */
} node_set;

typedef struct history_entry {
    document_change *change;
    bool joined;         /* Undone together with the entry before it; the first such is never undone. */
    bool selects;        /* The edit changed the selection, so undo and redo do too. */
    node_list selection; /* That on the other side of the edit. */
} history_entry;

typedef struct history {
    history_entry *entries;
    size_t done, count, capacity;
    bool fresh;         /* The last edit made an entry, which may still be merged. */
    history_entry open; /* The selection from before the edit that is under way. */
} history;

typedef enum gesture_kind {
    GESTURE_NONE,
    GESTURE_NODES,
    GESTURE_WIDGETS,
    GESTURE_EXTRUDE,
    GESTURE_PLACE,
    GESTURE_BRUSH /* The only one that is no drag of the library. */
} gesture_kind;

typedef enum press_target {
    PRESS_ON_NOTHING,
    PRESS_ON_HANDLE,
    PRESS_ON_NODE
} press_target;

typedef struct tool_state {
    session_tool tool;
    session_maker make;
    void *user;
    session_asset asset; /* Its strings are owned. */
    piece_heading heading;
    session_ruler ruler;
    double spacing;
    document_node preview;
    node_list pieces; /* Of the running stroke. */
    bool stroking;
} tool_state;

typedef struct extrusion {
    document_face *face;
    uint32_t primitive;
    uint64_t revision; /* Of the document when the face was picked. */
    detent_vec3 offset;
} extrusion;

/* The document's widgets as of `revision`, in the order of drawing. */
typedef struct widget_board {
    bool current;
    uint64_t revision;
    node_list nodes;
    detent_widget *widgets;
    uint32_t *places; /* By node: its index plus 1. */
    size_t *selection;
    size_t widget_capacity, place_count, selection_capacity;
} widget_board;

/* An action of the session or the host. The library keeps its own. */
typedef struct bound_action {
    const char *name, *label;
    detent_chord chord, default_chord;
    bool chosen; /* The user has bound it. */
    const struct builtin_action *builtin;
    const command_action *command;
    void (*perform)(void *user, const char *name);
    void *user;
} bound_action;

struct session {
    document *doc;
    uint64_t sample_revision; /* That of the sample level when it was taken; else 0. */
    document_progress progress;
    detent_context *context;
    detent_scratch *scratch;
    detent_overlay *overlay;
    detent_settings *grab_settings;
    detent_grid grid; /* Mirrors the document's active grid. */

    document_error error;
    session_observer observer;
    const session_event *outer; /* The host's call that is under way. */
    int depth;

    uint64_t pane;
    bool has_view, has_canvas;
    detent_view view;
    session_canvas canvas;
    detent_vec2 pointer;
    uint32_t modifiers;
    detent_button button;
    press_target pressed_on;
    document_identity pressed_node;

    node_set selection;
    detent_drag_item *items; /* The selection, as the library takes it. */
    size_t item_capacity;
    session_gizmo gizmo;
    history history;

    gesture_kind gesture;
    bool spot_is_provisional; /* The last one that was looked for. */
    bool moved;               /* The running gesture has written a pose. */
    tool_state tool;
    extrusion extrusion;
    widget_board board;
    command_state commands;

    bound_action *actions;
    size_t action_count, action_capacity;
};

/* ---- session.c. Every public call that does anything lies between call_enter and call_leave. ---- */

/* Applies the guard. If it returns false the call is over. `event` must last until call_leave. */
bool call_enter(session *s, const session_event *event);

/* Returns `done`. */
bool call_leave(session *s, bool done);

/* As call_leave, for a call that has edited the document: the edit is kept as one entry, or taken back. */
bool call_leave_edit(session *s, bool done);

/* Notes the guard's refusal, and returns false. */
bool refuse_while_busy(session *s);

/* These pass on success, and on failure note its cause. */
bool check_library(session *s, detent_result result);
bool check_document(session *s, bool done);
bool check_memory(session *s, bool done);
bool check_node(session *s, document_node node);

/* ---- nodes.c ---- */

bool node_list_add(node_list *list, document_node node);
bool node_set_add(node_set *set, document_node node);
bool node_set_has(const node_set *set, document_node node);
void node_set_free(node_set *set);

/* Answers for many nodes whether they or an ancestor pass a test, climbing no branch twice. */
typedef struct lineage {
    const session *s;
    bool (*test)(const session *s, document_node node);
    node_set passed, failed;
} lineage;

bool lineage_passes(lineage *known, document_node node);
void lineage_free(lineage *known);

/* Transforms that are set at once, as a skinned mesh and its joints must be. */
typedef struct pose_list {
    node_list nodes;
    LIST(detent_transform) transforms;
} pose_list;

/* An empty one, with room for so many if there is the memory. */
pose_list pose_list_for(size_t count);

bool pose_list_add(session *s, pose_list *list, document_node node, const detent_transform *transform);

/* Sets them if `done`, and frees the list. */
bool pose_list_finish(session *s, pose_list *list, bool done);

/* Renames nodes so that no other has their name: "wall", "wall 2", "wall 3". */
bool name_uniquely(document *doc, const document_node *nodes, size_t count);

/* ---- selection.c ---- */

/* `nodes` may be the selection itself. Those that are locked or do not exist, and repeats, are passed over.
 */
bool selection_set(session *s, const document_node *nodes, size_t count);

/* The same as part of the edit that is under way, so that taking the edit back restores the selection. */
bool selection_set_by_edit(session *s, const document_node *nodes, size_t count);

/* The selected node that is `node` or nearest above it; 0 if there is none. */
document_node selection_holder(const session *s, document_node node);

/* Appends the selected nodes that have no selected ancestor. */
bool selection_roots(session *s, node_list *roots);

bool selection_needed(session *s);
bool selection_is_widgets(const session *s);

/* ---- history.c ---- */

/* Ends the edit that is under way. */
bool history_keep(session *s);
void history_discard(session *s);

void history_clear(history *past);

/* ---- button.c ---- */

/* Turns a press into a drag or a box once the pointer has moved far enough. */
bool button_follow_pointer(session *s);

bool button_holds_gesture(const session *s);

/* Whether the button went down on that, is still down, and has begun no gesture. */
bool button_waits_on(const session *s, press_target target);

/* ---- pick.c ---- */

bool pick_surface(session *s, detent_ray_hit *hit);

/* What a press at the pointer would take hold of; 0 for nothing. */
document_node pick_node(session *s);

/* Adds the widgets or meshes that lie in a box on screen to `found`. */
bool pick_box(session *s, detent_vec2 min, detent_vec2 max, node_list *found);

/* ---- gesture.c ---- */

/* Fills in the view, the pane and the pointer. */
bool gesture_describe(session *s, detent_vec2 pointer, detent_drag_desc *desc);

/* Fills in the selection, which stays valid until the next call. Unless a drag is `beginning`, it leaves out
 * what only a drag needs, as the gizmo asks on every frame. */
bool gesture_describe_selection(session *s, bool beginning, detent_drag_desc *desc);

detent_alignment gesture_alignment(const document *doc, document_node node);
bool gesture_begin(session *s, session_drag drag, detent_vec2 pointer);

/* Notes that the library has begun a drag, if `result` says so. */
bool gesture_started(session *s, gesture_kind kind, detent_result result);

/* Writes what the library proposes into the document. */
bool gesture_apply(session *s);

/* Gives "search_budget" a value, and returns the one that it had. */
double swap_search_budget(session *s, double budget);

bool gesture_commit(session *s);
void gesture_cancel(session *s);

/* ---- asset.c ---- */

/* Adds one piece to the open change. */
document_node asset_add(session *s, const session_asset *asset);

/* Takes up a copy of the piece under the pointer, or else of the active one. */
bool asset_pick_up(session *s);

/* ---- tool.c ---- */

/* Whether a tool that stays in hand shows its preview and does nothing else. That is not being busy. */
bool tool_hovers(const session *s);

/* Shows the preview if a placing tool is in hand and it is not shown. */
bool tool_resume(session *s);

/* What the main button begins with a tool in hand. */
bool tool_press(session *s);
bool tool_begin_stroke(session *s);
bool tool_apply(session *s);

/* Whether a stroke runs in which the tool follows the pointer by itself, without the library. */
bool tool_leads(const session *s);

/* Readies the open change to be kept. */
bool tool_finish(session *s);

void tool_leave(session *s);

/* ---- extrude.c ---- */

bool extrude_begin(session *s, bool locked);
bool extrude_apply(session *s);

/* Keeps the face under the pointer at hand for the extrude tool, and lets it go otherwise. */
void extrude_hover(session *s);
void extrude_forget(session *s);

/* ---- grids.c ---- */

/* Gives the library the document's active grid. */
void grid_mirror(session *s);

/* A maker for the grid tool, whose user is the session. */
document_node grid_make(void *user, document *doc, document_error *error);

/* ---- handles.c: the gizmo, or on the canvas the active widget's handles ---- */

/* The pointer as a pane's handles see it: where it was pressed, until that becomes a drag. */
detent_vec2 handle_pointer(const session *s, uint64_t pane);

/* The space of a cursor-locked transform, in which a second press of an axis key gives the local one. */
detent_space handle_space_of_keys(const session *s);

bool handle_under_pointer(session *s);
bool handle_begin(session *s);

/* ---- widgets.c ---- */

void widget_board_free(widget_board *board);

/* What is under the pointer: a grip of the active widget other than its body, and a widget. */
detent_grip widget_grip(session *s);
document_node widget_pick(session *s);

bool widget_begin(session *s, session_drag drag, detent_vec2 pointer);
bool widget_apply(session *s);

/* ---- actions.c ---- */

bool actions_init(session *s);

/* ---- builtins.c ---- */

typedef struct builtin_action {
    const char *name, *label, *chord;
    bool (*applies)(const session *s);
    bool (*perform)(session *s);
    bool added; /* Release 0.1.0 did not have it, so there its key meant nothing. */
} builtin_action;

extern const builtin_action builtin_actions[];
extern const size_t builtin_action_count;

#endif
