/* The commands of a level designer, on the selection. Each is one entry of the history, and has an action (in
 * actions.c of this folder), a step in scripts, or both.
 *
 * "The axes" are those of the active grid or, while the gizmo is local, those of the active object. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "check/check.h"
#include "session/session.h"

#define COMMAND_MOST_COPIES 100000 /* That one row or ring may make. */

#ifdef __cplusplus
extern "C" {
#endif

typedef enum command_kind {
    COMMAND_GROUP,
    COMMAND_UNGROUP,
    COMMAND_ENTER_GROUP, /* Selects the member under the pointer, or else the first. */
    COMMAND_LEAVE_GROUP,
    COMMAND_COPY,
    COMMAND_CUT,
    COMMAND_PASTE,
    COMMAND_SAVE_PIECE, /* To `path`, with its origin and heading at the active object's. */
    COMMAND_REPLACE,    /* With `asset` or, if that is NULL, with the piece in hand. */
    COMMAND_REPEAT,     /* Duplicates, and moves the copies as the last ones were moved. */
    COMMAND_ARRAY,      /* `count` in all, each `by` further; with no `by`, side by side along `axis`. */
    COMMAND_RING,       /* `count` in all round `center`, `angle` apart; with 0, evenly. */
    COMMAND_MIRROR,     /* Along `axis`, about `center`, the placed pivot or the selection's middle. */
    COMMAND_ALIGN,      /* Along `axis`, to the selection's `side`. */
    COMMAND_DISTRIBUTE, /* Along `axis`, with equal gaps. */
    COMMAND_NUDGE,      /* `by` grid steps along the axes or, with `on_screen`, right, up and away. */
    COMMAND_TURN,       /* About the up axis by `angle`, plus `steps` of the active piece's symmetry. */
    COMMAND_EDIT,       /* Gives `properties` to every selected object. */
    COMMAND_MEND,       /* Checks the level, and mends the flaws of `piece`, or with 0 all. */
    COMMAND_KIND_COUNT
} command_kind;

typedef enum command_side {
    COMMAND_MIN,
    COMMAND_CENTER,
    COMMAND_MAX
} command_side;

/* What is NULL stays as each object has it, and so does each part of a vector that is NaN. */
typedef struct command_properties {
    const detent_vec3 *translation, *degrees, *scale; /* The degrees are as in base/euler.h. */
    const char *name;                                 /* Numbers tell the objects apart. */
    const bool *snap_target;
    const document_alignment *alignment;
    const document_node *proxy; /* The object whose mesh snapping sees; 0 for their own. */
    const document_socket *sockets;
    size_t socket_count;
} command_properties;

/* What a kind does not take is zero. */
typedef struct session_command {
    command_kind kind;
    unsigned axis; /* 0, 1 or 2. */
    command_side side;
    size_t count;
    double angle, steps; /* The angle is in degrees. */
    detent_vec3 by;      /* Along the axes. */
    bool on_screen;
    const detent_vec3 *center; /* In the world. */
    const session_asset *asset;
    const char *path;
    document_node piece;
    command_properties properties;
} session_command;

bool session_run(session *s, const session_command *command);

/* Its step in scripts. */
const char *command_name(command_kind kind);

/* What the last call has to tell although it was done, such as that it left out duplicates; or "". */
const char *session_note(const session *s);

/* The selection's size along the axes, and the world point in its middle. False if it has no 3D object. */
bool session_measure_selection(session *s, detent_vec3 *size, detent_vec3 *middle);

/* As check_level, with the setting "up_axis" and without a preview. */
bool session_check_level(session *s, level_report *report);

/* ---- Rules: what an editor wants, and a script written for the first release must not meet ---- */

typedef struct session_rules {
    bool refuse_duplicates; /* No edit may leave a piece exactly in the place of the same piece. */
    bool share_properties;  /* Sockets, alignment and proxy hold for every copy of an asset. */
    bool heading_keys;      /* With a piece in hand, R follows the rotate step and digits type its heading. */
    bool command_keys; /* The usual keys of actions added since then work. A new session has only this. */
} session_rules;

/* Also while busy. */
bool session_set_rules(session *s, session_rules rules);
session_rules session_rules_of(const session *s);

/* The action that a key would reach if `command_keys` were on; NULL if that makes no difference. */
const char *session_withheld_action(const session *s, detent_chord chord);

/* ---- The clipboard ---- */

/* The system's clipboard. `read` returns text that the session frees with free(), or NULL. */
typedef struct session_clipboard {
    char *(*read)(void *user);
    bool (*write)(void *user, const char *text);
    void *user;
} session_clipboard;

/* Without one, a session keeps what it copies to itself. Copied. */
void session_use_clipboard(session *s, const session_clipboard *clipboard);

/* Gives the session text to paste. Other text than copied pieces empties it. Also while busy. */
bool session_set_clipboard(session *s, const char *text);

#ifdef __cplusplus
}
#endif
#endif
