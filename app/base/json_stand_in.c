/* Each such token is swapped for a numbered string before Jansson reads the text, and back in the tree. */
#include "base/json_stand_in.h"

#include "base/encoding.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A verbatim string holds what a reader should see, a zero, this byte, which UTF-8 never has, and its text.
 */
enum {
    VERBATIM_MARK = 0xFF,
    ESCAPE_SIZE = 6
};

typedef struct stand_ins {
    FILE *out;
    bool verbatim, found;
    char prefix[20]; /* The hash of the whole text, which none of its own strings will start with. */
    json_t *values;
} stand_ins;

size_t json_string_end(const char *text, size_t at, size_t size) {
    for (;;) {
        const char *quote = memchr(text + at + 1, '"', size - at - 1);
        if (!quote)
            return size;
        at = (size_t)(quote - text);
        size_t backslashes = 0;
        while (text[at - 1 - backslashes] == '\\')
            backslashes++;
        if (backslashes % 2 == 0)
            return at;
    }
}

const char *json_verbatim_text(const json_t *value) {
    const char *text = json_string_value(value);
    const char *mark = text ? memchr(text, VERBATIM_MARK, json_string_length(value)) : NULL;
    return mark ? mark + 1 : NULL;
}

static void put_stand_in(stand_ins *s, const char *seen, const char *token) {
    size_t size = strlen(seen) + 2 + strlen(token);
    char *bytes = malloc(size + 1);
    if (bytes)
        (void)snprintf(bytes, size + 1, "%s%c%c%s", seen, 0, VERBATIM_MARK, token);
    /* If memory runs out, nothing is written and the text does not parse. */
    if (json_array_append_new(s->values, bytes ? json_stringn_nocheck(bytes, size) : NULL) == 0)
        (void)fprintf(s->out, "\"%s%zu\"", s->prefix, json_array_size(s->values) - 1);
    free(bytes);
}

static void copy_number(stand_ins *s, const char *token) {
    char *end = NULL;
    errno = 0;
    (void)strtoll(token, &end, 10);
    bool huge = errno == ERANGE && !*end && token[*token == '-'] != '0' && isfinite(strtod(token, NULL));
    s->found = s->found || huge;
    if (huge && s->verbatim)
        put_stand_in(s, "", token);
    else
        (void)fprintf(s->out, "%s%s", token, huge ? ".0" : "");
}

/* 0xD800 or 0xDC00 if the text starts with the escape of that half of a surrogate pair. */
static unsigned long escaped_half(const char *text) {
    char digits[5] = {0};
    if (text[0] == '\\' && text[1] == 'u')
        memcpy(digits, text + 2, strnlen(text + 2, 4));
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) & 0xFC00 : 0;
}

/* Turns each half that stands alone into U+FFFD, and says whether there was one. */
static bool replace_halves(char *token) {
    bool found = false;
    for (char *at = strchr(token, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
        unsigned long half = escaped_half(at);
        if (half == 0xD800 && escaped_half(at + ESCAPE_SIZE) == 0xDC00) {
            at += ESCAPE_SIZE;
        } else if (half == 0xD800 || half == 0xDC00) {
            at[2] = at[3] = at[4] = 'F';
            at[5] = 'D';
            found = true;
        }
    }
    return found;
}

static void copy_string(stand_ins *s, const char *token, bool is_key) {
    char *mended = strdup(token);
    bool broken = mended && replace_halves(mended);
    json_t *seen =
        broken && s->verbatim && !is_key ? json_loads(mended, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
    s->found = s->found || broken;
    if (seen)
        put_stand_in(s, json_string_value(seen), token);
    else
        (void)fputs(mended ? mended : token, s->out);
    json_decref(seen);
    free(mended);
}

/* `text` ends in a zero byte. Each token is given one too, while it is copied. */
static void copy_text(stand_ins *s, char *text, size_t size) {
    for (size_t at = 0, end = 0; at < size; at = end) {
        bool is_string = text[at] == '"';
        end = is_string ? json_string_end(text, at, size) + 1 : at + strspn(text + at, "+-.0123456789eE");
        if (end == at || end > size) {
            end = end == at ? at + 1 : size;
            (void)fwrite(text + at, 1, end - at, s->out);
            continue;
        }
        bool is_key = text[end + strspn(text + end, " \t\r\n")] == ':';
        char after = text[end];
        text[end] = 0;
        if (is_string)
            copy_string(s, text + at, is_key);
        else
            copy_number(s, text + at);
        text[end] = after;
    }
}

/* The value itself, or a borrowed one to take its place. */
static json_t *swap_back(const stand_ins *s,
                         json_t *value) { /* NOLINT(misc-no-recursion): the parser bounded it */
    const char *text = json_string_value(value);
    if (text && strncmp(text, s->prefix, strlen(s->prefix)) == 0)
        return json_array_get(s->values, strtoul(text + strlen(s->prefix), NULL, 10));
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set(value, i, swap_back(s, json_array_get(value, i)));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_object_iter_set(value, at, swap_back(s, json_object_iter_value(at)));
    return value;
}

json_t *json_load_with_stand_ins(const char *text, size_t size, bool verbatim, json_error_t *problem) {
    char *source = strndup(text, size), *changed = NULL;
    size_t changed_size = 0;
    stand_ins s = {
        .out = open_memstream(&changed, &changed_size), .verbatim = verbatim, .values = json_array()};
    (void)snprintf(s.prefix, sizeof s.prefix, "%016llx",
                   (unsigned long long)hash_bytes(HASH_START, text, size));
    if (source && s.out && strlen(source) == size)
        copy_text(&s, source, size);
    free(source);
    bool ready = s.out && fclose(s.out) == 0 && s.found;
    json_t *value = ready ? swap_back(&s, json_loadb(changed, changed_size, JSON_ALLOW_NUL, problem)) : NULL;
    json_decref(s.values);
    free(changed);
    return value;
}
