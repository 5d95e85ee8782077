/* A failure, as one line for a person: the file, the place in it and the cause. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct document_error {
    char text[1024];
} document_error;

/* Sets the text. Returns false, so that a caller can fail in one statement. */
bool document_fail(document_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts a place and ": " before the text. Returns false. */
bool document_fail_in(document_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool document_fail_memory(document_error *error) {
    document_fail(error, "out of memory");
    return false;
}

#ifdef __cplusplus
}
#endif
#endif
