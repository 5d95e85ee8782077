/* Reading and replacing files, and their paths. Errors name the file. Results are freed with free(). */
#ifndef DOCUMENT_FILE_H
#define DOCUMENT_FILE_H

#include "document/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The whole of a regular file of at most `limit` bytes, with a zero byte after it. */
void *file_read(const char *path, uint64_t limit, size_t *size, document_error *error);

/* Has `write` fill a new file, then puts that in the place of `path` in one step. If anything fails
 * or the process is killed, the old file stays whole. */
bool file_replace(const char *path, bool (*write)(FILE *stream, const void *user), const void *user,
                  document_error *error);

/* The part after the last slash. */
const char *path_name(const char *path);

/* Whatever the case. `extension` has its dot. */
bool path_has_extension(const char *path, const char *extension);

/* The file that `reference` means when the file at `from` names it. Backslashes are separators, and
 * a name that exists only in another case is found. NULL only if memory runs out. */
char *path_resolve(const char *from, const char *reference);

#ifdef __cplusplus
}
#endif
#endif
