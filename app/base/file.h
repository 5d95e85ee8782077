/* Reading and replacing files, and their paths. Errors name the file. Results are freed with free(). */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The whole of a regular file of at most `limit` bytes, with a zero byte after it. */
void *file_read(const char *path, uint64_t limit, size_t *size, document_error *error);

/* Its two halves: the size of a regular file, and up to `wanted` bytes from its start. */
bool file_size(const char *path, uint64_t limit, uint64_t *size, document_error *error);
void *file_read_start(const char *path, size_t wanted, size_t *size, document_error *error);

/* Fails, saying so, if the file is the pointer that Git LFS leaves in place of one not downloaded. */
bool file_check_not_pointer(const char *path, document_error *error);

/* Has `write` fill a new file, then puts that in the place of `path` in one step. If anything fails
 * or the process is killed, the old file stays whole. The new one gets its owner, mode and extended
 * attributes. */
bool file_replace(const char *path, bool (*write)(FILE *stream, const void *user), const void *user,
                  document_error *error);

/* The same, but it gets those of the file at `like`, if there is one. */
bool file_replace_like(const char *path, const char *like, bool (*write)(FILE *stream, const void *user),
                       const void *user, document_error *error);

/* Equal for two looks at a file that has not changed between them; 0 if there is no such file. */
uint64_t file_stamp(const char *path);

/* The part after the last slash. */
const char *path_name(const char *path);

/* The same for a path from any system: also after the last backslash. */
const char *path_name_any(const char *path);

/* Whatever the case. `extension` has its dot. */
bool path_has_extension(const char *path, const char *extension);

/* The file that `reference` means when the file at `from` names it. Backslashes are separators, and
 * a name that exists only in another case is found. NULL only if memory runs out. */
char *path_resolve(const char *from, const char *reference);

/* `path` from the root, with the links in its folder resolved. The file need not exist. */
char *path_absolute(const char *path);

/* `path` from the root, with its links as they are. */
char *path_from_root(const char *path);

/* How the file at `from` would name the one at `to`. Of the ways through the links that `to` names, this is
 * the one that climbs least. `from` is a result of path_absolute, and `to` starts at the root. */
char *path_relative(const char *from, const char *to);

/* The name without folder and extension. */
char *path_stem(const char *path);

/* A file called `name` in the folder of `path`. */
char *path_beside(const char *path, const char *name);

#ifdef __cplusplus
}
#endif
#endif
