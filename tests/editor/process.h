/* Child processes, which never outlive the test program. */
#ifndef TESTS_EDITOR_PROCESS_H
#define TESTS_EDITOR_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* `argv` ends with NULL, and its first word is looked up on PATH. Standard output goes to the file
 * descriptor `output`, unless that is -1. */
pid_t process_start(const char *const *argv, int output);

/* The exit code, or 128 plus the signal that ended it. */
int process_wait(pid_t pid);

/* Sends a signal, and waits. */
int process_stop(pid_t pid, int signal_number);

/* Whether it has ended; it is still to be waited for. */
bool process_ended(pid_t pid);

#endif
