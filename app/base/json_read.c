#include "base/json.h"

#include "base/encoding.h"

#include <math.h>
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

/* Takes the reference. The parser has bounded the depth. */
static json_t *restore_integers(json_t *value) { /* NOLINT(misc-no-recursion) */
    double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) < 0x1p63) {
        json_decref(value);
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, restore_integers(json_incref(json_array_get(value, i))));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_object_iter_set_new(value, at, restore_integers(json_incref(json_object_iter_value(at))));
    return value;
}

/* Jansson refuses an integer beyond 64 bits, which other programs write for FLT_MAX. */
static json_t *parse(const char *text, size_t size, json_error_t *problem) {
    json_t *value = json_loadb(text, size, JSON_ALLOW_NUL, problem);
    if (value || json_error_code(problem) != json_error_numeric_overflow)
        return value;
    return restore_integers(json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, problem));
}

/* Padding, or the end-of-file mark of old Windows programs. */
static bool is_trailer(char c) {
    return c == 0 || c == 0x1A || c == ' ' || c == '\n' || c == '\r';
}

json_t *json_text_parse(const void *bytes, size_t size, document_error *error) {
    size_t failed = json_memory_failures();
    utf8_text text;
    if (!utf8_from_any(bytes, size, &text)) {
        document_fail_memory(error);
        return NULL;
    }
    while (text.size && is_trailer(text.bytes[text.size - 1]))
        text.size--;
    json_error_t problem;
    json_t *value = text.size ? parse(text.bytes, text.size, &problem) : NULL;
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
