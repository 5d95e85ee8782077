/* Working inside a level: locks, isolation, and what the level remembers. */
#ifndef SESSION_WORKSPACE_H
#define SESSION_WORKSPACE_H

#include "document/workspace.h"
#include "session/session.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One entry of the history. What is locked is still snapped to, but neither it nor its subtree can be
 * selected. */
bool session_set_locked(session *s, document_node node, bool locked);

/* Whether the node or an ancestor is locked. */
bool session_is_locked(const session *s, document_node node);

/* Has the next save keep the steps in the level. They come back whenever a session is given that level. */
void session_remember_steps(session *s);

/* ---- For the session's own files ---- */

void workspace_restore_steps(session *s);

/* Actions. */
bool workspace_lock_selection(session *s);
bool workspace_unlock_all(session *s);
bool workspace_toggle_isolation(session *s);

#ifdef __cplusplus
}
#endif
#endif
