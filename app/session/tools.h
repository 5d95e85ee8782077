/* The table of tools. One row in tools.c, with its value of session_tool, adds a tool to the session, to
 * scripts, and to the editor's toolbar, menus and hints. */
#ifndef SESSION_TOOLS_H
#define SESSION_TOOLS_H

#include "session/session.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct session_tool_info {
    const char *name;   /* In scripts. */
    bool needs_asset;   /* It is taken up with something to put down, and so from the shelf. */
    bool stays_in_hand; /* Until it is cancelled. Other tools are left after one use. */
    bool follows_path;  /* Every position of the pointer counts, and not only the latest. */

    /* The status line's hint: what to do, and what that does. */
    const char *gesture, *effect;

    /* Its button, if any: on the shelf if it needs an asset, else in the toolbar. `control` names it for
     * tests. Its tip is `help`, then in brackets `key_help` and the key of the action `key_action`. */
    const char *button, *control, *help, *key_help, *key_action;

    /* The host's action that takes it up, if any, and the menu which lists that. */
    const char *action, *label, *chord, *menu;

    /* The session's own part. `make` adds the preview of a tool that needs no asset, and `press` is what the
     * main button begins. A stroke that needs no drag of the library has `follow` for each move of the
     * pointer, and a tool that shows no preview has `finish` for the release. Any may be NULL. */
    session_maker make;
    bool (*press)(session *s);
    bool (*follow)(session *s);
    bool (*finish)(session *s);
} session_tool_info;

/* By session_tool. */
extern const session_tool_info session_tools[SESSION_TOOL_COUNT];

#ifdef __cplusplus
}
#endif
#endif
