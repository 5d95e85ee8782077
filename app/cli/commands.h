/* The commands of the detent program. Each returns its exit code. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <stdbool.h>

enum {
    EXIT_TROUBLE = 2
};

typedef struct arguments {
    const char *file; /* NULL if none was given. */
    const char *save;
    bool check, explain, json;
} arguments;

int command_run(const arguments *args);
int command_info(const arguments *args);
int command_sample(const arguments *args);

/* Writes a line to standard error. Control characters, which a file's text could bring, are replaced.
 * Returns EXIT_TROUBLE. */
int complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
