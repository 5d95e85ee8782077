/* The settings file: snap settings, key bindings and the host's own values, as JSON of version 1. Whatever
 * it holds that this release does not know is kept. */
#ifndef SESSION_PREFERENCES_H
#define SESSION_PREFERENCES_H

#include "session/session.h"

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct preferences preferences;

/* detent/settings.json in the user's configuration folder, to be freed; NULL if there is no such folder. */
char *preferences_default_path(void);

/* Applies the file to a session, which must outlive the result. No file, or a NULL path, is no fault. A
 * damaged file is renamed and a bad value is passed over; `notice` then says so, and is otherwise "".
 * NULL only if memory runs out. */
preferences *preferences_load(session *s, const char *path, document_error *notice);
void preferences_destroy(preferences *prefs);

/* An object for the host to read and change; the file has it under "editor". */
json_t *preferences_of_host(const preferences *prefs);

/* Writes the file if anything has changed since the last call, making its folder if need be. Call it after
 * each frame that had input. A failure leaves the old file whole and is reported once for each change. */
bool preferences_save(preferences *prefs, document_error *error);

#ifdef __cplusplus
}
#endif
#endif
