/* What the commands keep in a session, and where the rest of the session calls on them. */
#ifndef COMMANDS_HOOKS_H
#define COMMANDS_HOOKS_H

#include "commands/commands.h"

/* The last duplicate and move. */
typedef struct repetition {
    document_identity copy; /* While it stays the active object, its moves add to the motion. */
    detent_mat4 source;     /* Where its original was in the world. */
    detent_mat4 motion;
    bool known;
} repetition;

/* A rectangle of tiles. A cell is at start + column * along + row * across, less the rows' stagger. */
typedef struct tiling {
    detent_transform start;
    detent_vec3 middle; /* Of the first tile. */
    detent_vec3 along, across, up;
    long columns, rows; /* How far the last cell is from the first; negative against the vectors. */
} tiling;

/* A stroke that paints or erases. */
typedef struct brush {
    detent_vec2 last;        /* Where the pointer was. */
    document_node prototype; /* The hidden piece that painting copies; 0 for erasing. */
    bool has_layer;
    double bottom, top; /* Of the first piece that it took, along the up axis. */
} brush;

typedef struct command_state {
    session_rules rules;
    document_error note;
    session_clipboard system_clipboard;
    char *clipboard;
    struct repetition repetition;
    struct tiling tiling;
    struct brush brush;
} command_state;

typedef struct command_action {
    const char *name, *label, *chord;
    bool (*applies)(const session *s);
    session_command command;
} command_action;

/* ---- actions.c ---- */

extern const command_action command_actions[];
extern const size_t command_action_count;

/* ---- groups.c ---- */

/* What a click on `node` selects: the outermost group above it that the selection is not inside, or else its
 * piece. `groups_widen` does the same for many nodes, in place. */
document_node groups_target(session *s, document_node node);
bool groups_widen(session *s, document_node *nodes, size_t count);

/* ---- clipboard.c ---- */

/* Takes over the system's clipboard, in a call of its own so that a recording has the text. */
void clipboard_fetch(session *s);

/* ---- duplicates.c. These apply the rule `refuse_duplicates` to the selection, within the open edit. ---- */

/* For pieces just made: leaves out those that are duplicates, and fails if that is all of them. */
bool duplicates_leave_out(session *s);

/* For pieces just moved, as one body or each by itself: these fail if one has become a duplicate. */
bool duplicates_refuse(session *s);
bool duplicates_refuse_any(session *s);

/* Whichever of the two the gesture that is being committed needs. */
bool duplicates_guard_gesture(session *s);

/* ---- repeat.c ---- */

/* Notes that `copy` was just made where its original is. */
void repeat_watch(session *s, document_node copy);

/* Call when an edit ends, kept or not. */
void repeat_follow(session *s);

/* ---- copies.c ---- */

/* Under the rule `share_properties`, gives a new piece the sockets, alignment and proxies of its copies. */
bool copies_inherit(session *s, document_node piece);

/* Sets those of the properties on the nodes and, under that rule, on their copies. */
bool copies_set(session *s, const document_node *nodes, size_t count, const command_properties *properties);

/* ---- fill.c and brush.c: the tools' parts in the table of session/tools.c ---- */

bool fill_begin(session *s);
bool fill_follow(session *s);

bool brush_begin(session *s);
bool brush_follow(session *s);
bool brush_finish(session *s);

#endif
