/* How a long job tells its caller how far it is. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/error.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Told now and then how far the job is, from 0 to 1, on the calling thread. False cancels it. */
typedef struct document_progress {
    bool (*report)(void *user, const char *stage, double fraction);
    void *user;
} document_progress;

/* False, with an error, if the user cancels. */
bool progress_report(const document_progress *progress, const char *stage, double fraction,
                     document_error *error);

#ifdef __cplusplus
}
#endif
#endif
