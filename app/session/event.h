/* Each call that the host makes on a session, as a value, for whoever records it. Calls that the session
 * makes on itself are not reported: making the same outer call again repeats them. */
#ifndef SESSION_EVENT_H
#define SESSION_EVENT_H

#include "commands/commands.h"

/* Named after the call. Those up to SESSION_LAST_UNGUARDED are allowed while the session is busy. */
typedef enum session_event_kind {
    SESSION_REFRESH,
    SESSION_SET_VIEW,
    SESSION_SET_CANVAS,
    SESSION_POINTER_TO,
    SESSION_POINTER_BY,
    SESSION_HOLD,
    SESSION_ACQUIRE,
    SESSION_PRESS,
    SESSION_RELEASE,
    SESSION_BIND,
    SESSION_KEY,
    SESSION_PERFORM,
    SESSION_COMMIT,
    SESSION_CANCEL,
    SESSION_USE_TOOL,
    SESSION_SET_RULES,
    SESSION_SET_CLIPBOARD,
    SESSION_SET_STROKE_SPACING,
    SESSION_LAST_UNGUARDED = SESSION_SET_STROKE_SPACING,

    SESSION_REPLACE_DOCUMENT,
    SESSION_SAVE,
    SESSION_SELECT,
    SESSION_TOGGLE_SELECTED,
    SESSION_SET_GIZMO,
    SESSION_BEGIN,
    SESSION_BEGIN_EXTRUDE,
    SESSION_UNDO,
    SESSION_REDO,
    SESSION_MERGE_EDIT,
    SESSION_DELETE,
    SESSION_DUPLICATE,
    SESSION_REPARENT,
    SESSION_DROP_TO_FLOOR,
    SESSION_SET_TRANSFORM,
    SESSION_SET_WIDGET,
    SESSION_SET_NAME,
    SESSION_SET_HIDDEN,
    SESSION_SET_SNAP_TARGET,
    SESSION_SET_LOCKED,
    SESSION_SET_SIDES,
    SESSION_SET_ALIGNMENT,
    SESSION_SET_SOCKETS,
    SESSION_SET_PROXY,
    SESSION_SET_GRID_SPACING,
    SESSION_ADD_ASSET,
    SESSION_ADD_WIDGET,
    SESSION_ADD_GRID,
    SESSION_ACTIVATE_GRID,
    SESSION_RESPACE_GRID,
    SESSION_OFFSET_GRID,
    SESSION_SET_GRID_PATTERN,
    SESSION_RUN,
    SESSION_CHECK_LEVEL,
    SESSION_EVENT_KIND_COUNT
} session_event_kind;

/* The call's arguments. What it does not take is zero. */
typedef struct session_event {
    session_event_kind kind;
    document_node node, other;
    const document_node *nodes;
    const document_socket *sockets;
    size_t count; /* Of the nodes or the sockets. */
    const char *text;
    bool flag;
    double number;
    uint32_t choice; /* Modifiers, a tool, sides or an alignment. */
    uint64_t pane;
    detent_vec2 pixel;
    detent_vec3 spacing;
    document_grid_pattern pattern;
    detent_chord chord;
    session_drag drag;
    session_gizmo gizmo;
    const detent_view *view;
    const session_canvas *canvas;
    const detent_transform *transform;
    const document_widget *widget;
    const session_asset *asset;
    const session_command *command;
} session_event;

typedef struct session_observer {
    void (*before)(void *user, const session_event *event);
    void (*after)(void *user, const session_event *event, bool done);
    void *user;
} session_observer;

/* There is one observer at a time; NULL for none. Copied. */
void session_observe(session *s, const session_observer *observer);

/* Whether the document came to session_replace_document as the sample level, and is unchanged. */
bool session_on_sample(const session *s);

/* Whether the action is one that session_add_action added. */
bool session_is_host_action(const session *s, const char *name);

#endif
