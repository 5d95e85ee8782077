/* Plays gesture scripts, as docs/scripts.md describes them. */
#ifndef SCRIPT_PLAY_H
#define SCRIPT_PLAY_H

#include "base/error.h"

#include <jansson.h>

typedef struct script_options {
    const char *path; /* Of the script, which its own paths are relative to; NULL for the current folder. */
    const char *save; /* Where to save the scene after the last step, or NULL. */
    bool check;       /* Compare each line with its step's "expect". */
    bool explain;     /* List the candidates in each line that can have them. */
    bool no_files;    /* Refuse whatever would read or write a file. */

    /* Either may be NULL. `line` gets the output; `remark` gets mismatches and what was amiss in a model. */
    void (*line)(void *user, const json_t *step, const json_t *line);
    void (*remark)(void *user, const char *text);
    void *user;
} script_options;

/* The values are the exit codes of `detent run`. */
typedef enum script_outcome {
    SCRIPT_PLAYED = 0,
    SCRIPT_MISMATCH = 1,
    SCRIPT_FAILED = 2 /* The error names the step and the cause. */
} script_outcome;

script_outcome script_play(const void *text, size_t size, const script_options *options,
                           document_error *error);

#endif
