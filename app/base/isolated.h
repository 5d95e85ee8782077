/* Runs a parser of another library in a process of its own, so that a crash or hang costs only that file. */
#ifndef BASE_ISOLATED_H
#define BASE_ISOLATED_H

#include "base/progress.h"

#include <stdint.h>
#include <stdio.h>

/* Work for a process of its own. What it writes to `stream` is its result. */
typedef struct isolated_job {
    bool (*run)(void *user, FILE *stream, document_error *error);
    void *user;
    const char *name, *stage; /* For errors and for the progress report: "importer", "Importing". */
    double seconds;           /* After which it is ended. */
    const document_progress *progress;
} isolated_job;

/* The result, to be freed; NULL if the job fails, crashes, takes too long or is cancelled. */
uint8_t *isolated_run(const isolated_job *job, size_t *size, document_error *error);

#endif
