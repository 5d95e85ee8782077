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
    bool check, explain, json, z_up;
} arguments;

int command_run(const arguments *args);
int command_info(const arguments *args);
int command_check(const arguments *args);
int command_sample(const arguments *args);

/* Replaces the control characters that a file's text could bring. */
void make_printable(char *text);

/* Writes a printable line to standard error. Returns EXIT_TROUBLE. */
int complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
