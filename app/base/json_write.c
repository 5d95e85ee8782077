/* Jansson's own writer gives every real 17 digits, which would turn each 0.1 of a saved file into
 * 0.10000000000000001. */
#include "base/json.h"

#include <stdlib.h>
#include <string.h>

/* Whatever the locale put between the digits becomes a point. */
static void use_decimal_point(char *text) {
    char *point = text + strspn(text, "-0123456789");
    size_t length = strcspn(point, "0123456789e");
    if (length) {
        *point = '.';
        memmove(point + 1, point + length, strlen(point + length) + 1);
    }
}

const char *json_text_number(double value, char text[JSON_NUMBER_SIZE]) {
    /* %g drops trailing zeros, so 15 digits also cover all that need fewer. */
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, JSON_NUMBER_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    use_decimal_point(text);
    return text;
}

static void put(FILE *stream, const char *text) {
    (void)fputs(text, stream);
}

static void put_string(FILE *stream, const char *text, size_t size) {
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    size_t start = 0;
    put(stream, "\"");
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)text[i] >= ' ' && text[i] != '"' && text[i] != '\\')
            continue;
        (void)fwrite(text + start, 1, i - start, stream);
        start = i + 1;
        const char *known = memchr(special, text[i], sizeof special - 1);
        if (known)
            (void)fprintf(stream, "\\%c", letters[known - special]);
        else
            (void)fprintf(stream, "\\u%04x", (unsigned)text[i]);
    }
    (void)fwrite(text + start, 1, size - start, stream);
    put(stream, "\"");
}

/* A real stays a real, for programs that take a property's type from its text. */
static void put_real(FILE *stream, double value) {
    char text[JSON_NUMBER_SIZE];
    put(stream, json_text_number(value, text));
    if (!strpbrk(text, ".e"))
        put(stream, ".0");
}

static void put_break(FILE *stream, int indent, int depth) {
    if (indent)
        (void)fprintf(stream, "\n%*s", indent * depth, "");
}

static void put_value(FILE *stream, json_t *value, int indent, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): the parser has bounded the depth */
static void put_array(FILE *stream, json_t *array, int indent, int depth) {
    bool tall = json_is_object(json_array_get(array, 0)) || json_is_array(json_array_get(array, 0));
    put(stream, "[");
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i)
            put(stream, indent && !tall ? ", " : ",");
        put_break(stream, tall ? indent : 0, depth + 1);
        put_value(stream, json_array_get(array, i), indent, depth + 1);
    }
    put_break(stream, tall ? indent : 0, depth);
    put(stream, "]");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void put_object(FILE *stream, json_t *object, int indent, int depth) {
    put(stream, "{");
    for (void *at = json_object_iter(object); at;) {
        put_break(stream, indent, depth + 1);
        put_string(stream, json_object_iter_key(at), strlen(json_object_iter_key(at)));
        put(stream, indent ? ": " : ":");
        put_value(stream, json_object_iter_value(at), indent, depth + 1);
        at = json_object_iter_next(object, at);
        if (at)
            put(stream, ",");
        else
            put_break(stream, indent, depth);
    }
    put(stream, "}");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void put_value(FILE *stream, json_t *value, int indent, int depth) {
    if (json_is_object(value))
        put_object(stream, value, indent, depth);
    else if (json_is_array(value))
        put_array(stream, value, indent, depth);
    else if (json_verbatim_text(value))
        put(stream, json_verbatim_text(value));
    else if (json_is_string(value))
        put_string(stream, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value))
        (void)fprintf(stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        put_real(stream, json_real_value(value));
    else
        put(stream, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
}

bool json_text_write(FILE *stream, const json_t *value, int indent) {
    /* Jansson's iterators take no const, though they change nothing. */
    union {
        const json_t *given;
        json_t *iterable;
    } tree = {value};
    put_value(stream, tree.iterable, indent, 0);
    return !ferror(stream);
}
