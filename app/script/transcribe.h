/* A session's calls and state, as the steps that repeat them. Results are new references. */
#ifndef SCRIPT_TRANSCRIBE_H
#define SCRIPT_TRANSCRIBE_H

#include "script/words.h"
#include "session/event.h"

/* Whether the call has a step of its own. The others only change what transcribe_state describes, or must not
 * be repeated, as a save. */
bool transcribe_has_step(const session *s, const session_event *event);

/* Call it before the session acts. NULL if the arguments have no JSON, as a number that is not finite. */
json_t *transcribe_event(const session *s, node_order *order, const session_event *event);

/* An object of steps that give a session the same key bindings, view, held keys, pointer and gizmo. */
json_t *transcribe_state(const session *s);

json_t *transcribe_selection(const session *s, node_order *order);

/* A step that prints the node and expects it exactly as it is. */
json_t *transcribe_pose(const session *s, node_order *order, document_node node);

/* ---- Parts of steps ---- */

/* Takes `keys`. */
json_t *transcribe_step(const char *name, json_t *keys);

/* The keys that name an asset; none for NULL. */
json_t *transcribe_asset(const document *doc, node_order *order, const session_asset *asset);
json_t *transcribe_sockets(const document_socket *sockets, size_t count);

json_t *transcribe_command(const document *doc, node_order *order, const session_command *command);
json_t *transcribe_rules(session_rules rules);

#endif
