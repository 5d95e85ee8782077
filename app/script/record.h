/* Writes down what is done in a session as a gesture script that plays to the same result. */
#ifndef SCRIPT_RECORD_H
#define SCRIPT_RECORD_H

#include "session/session.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct script_recorder script_recorder;

/* Starts from the session's document, which is as it was opened or made. The file is a whole script from now
 * on and is brought up to date whenever a gesture or an edit ends, so it survives a crash. NULL on failure.
 */
script_recorder *script_record_start(session *s, const char *path, document_error *error);

/* Ends the script with the poses that a replay must reach, and frees the recorder, before the session is
 * destroyed. False if anything could not be written. NULL is left alone. */
bool script_record_stop(script_recorder *recorder, document_error *error);

#ifdef __cplusplus
}
#endif
#endif
