/* JSON text as people save it and like to read it, for scenes, scripts and settings alike. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes UTF-8 with or without a byte-order mark, UTF-16 and Windows-1252. The error gives the line
 * and column; add the file's name with document_fail_in. */
json_t *json_text_parse(const void *bytes, size_t size, document_error *error);

/* How many of Jansson's allocations have failed on this thread, counting from the first call. A tree
 * built while this stayed the same is whole, which spares a check of every insertion. */
size_t json_memory_failures(void);

enum {
    JSON_NUMBER_SIZE = 32
};

/* The shortest text that reads back as this finite value, in any locale. Returns `text`. */
const char *json_text_number(double value, char text[JSON_NUMBER_SIZE]);

/* Keeps the order of keys and writes numbers at their shortest. An indent of 0 gives one line
 * without spaces. No newline follows. */
bool json_text_write(FILE *stream, const json_t *value, int indent);

#ifdef __cplusplus
}
#endif
#endif
