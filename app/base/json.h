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

/* The same for text that will be saved again. Jansson can hold no integer beyond 64 bits and no half of a
 * surrogate pair, so each becomes a string that json_text_write writes as the text had it. */
json_t *json_text_parse_verbatim(const void *bytes, size_t size, document_error *error);

/* The text that such a string stands for; NULL for any other value. */
const char *json_verbatim_text(const json_t *value);

/* The index of the quote that ends the string whose opening quote is at `at`, or `size`. */
size_t json_string_end(const char *text, size_t at, size_t size);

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
