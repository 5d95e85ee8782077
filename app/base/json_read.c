#include "base/json.h"

#include "base/encoding.h"
#include "base/json_stand_in.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local size_t failures;

static void *counting_malloc(size_t size) {
    void *memory = malloc(size);
    failures += !memory;
    return memory;
}

static void start_counting(void) {
    json_set_alloc_funcs(counting_malloc, free);
}

size_t json_memory_failures(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, start_counting);
    return failures;
}

static json_t *parse(const char *text, size_t size, bool verbatim, json_error_t *problem) {
    json_t *value = json_loadb(text, size, JSON_ALLOW_NUL, problem);
    return value ? value : json_load_with_stand_ins(text, size, verbatim, problem);
}

/* Padding, or the end-of-file mark of old Windows programs. */
static bool is_trailer(char c) {
    return c == 0 || c == 0x1A || c == ' ' || c == '\n' || c == '\r';
}

static json_t *parse_bytes(const void *bytes, size_t size, bool verbatim, document_error *error) {
    size_t failed = json_memory_failures();
    utf8_text text;
    if (!utf8_from_any(bytes, size, &text)) {
        document_fail_memory(error);
        return NULL;
    }
    while (text.size && is_trailer(text.bytes[text.size - 1]))
        text.size--;
    json_error_t problem;
    json_t *value = text.size ? parse(text.bytes, text.size, verbatim, &problem) : NULL;
    free(text.memory);
    if (json_memory_failures() != failed) {
        json_decref(value);
        document_fail_memory(error);
        return NULL;
    }
    if (!text.size)
        document_fail(error, "the file is empty");
    else if (!value)
        document_fail(error, "line %d, column %d: %s", problem.line, problem.column, problem.text);
    return value;
}

json_t *json_text_parse(const void *bytes, size_t size, document_error *error) {
    return parse_bytes(bytes, size, false, error);
}

json_t *json_text_parse_verbatim(const void *bytes, size_t size, document_error *error) {
    return parse_bytes(bytes, size, true, error);
}
