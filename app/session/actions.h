/* Everything that a key can do, in one remappable list: the library's actions, the session's and the host's.
 * The session's are listed in builtins.c and commands/actions.c. */
#ifndef SESSION_ACTIONS_H
#define SESSION_ACTIONS_H

#include "session/session.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct session_action {
    const char *name;  /* As in the preferences and in scripts. */
    const char *label; /* For menus and the status line. */
    detent_chord chord, default_chord;
    bool applies; /* Whether it would do anything right now. */
} session_action;

size_t session_action_count(const session *s);
session_action session_action_at(const session *s, size_t index);

/* Its name is NULL if there is no such action. */
session_action session_find_action(const session *s, const char *name);

/* Adds an action of the host's own, such as "save", before the preferences are loaded. It applies unless the
 * session is busy. The strings must last. `chord` is text such as "ctrl+s". */
bool session_add_action(session *s, const char *name, const char *label, const char *chord,
                        void (*perform)(void *user, const char *name), void *user);

/* Also while busy. Of two actions on one chord, the first that applies wins. */
bool session_bind(session *s, const char *name, detent_chord chord);

/* One key press. A key that means nothing right now is no failure. Also while busy. */
bool session_key(session *s, detent_chord chord);

/* Does what the action's key does, for a menu or a button. Also while busy. */
bool session_perform(session *s, const char *name);

#ifdef __cplusplus
}
#endif
#endif
