/* What JSON forbids is overwritten with spaces, so that errors keep their line and column. */
#include "session/typed_json.h"

#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>

/* The closing quote, or the last byte. */
static char *end_of_string(char *at, const char *end) {
    while (at + 1 < end && *++at != '"')
        at += *at == '\\' && at + 1 < end;
    return at;
}

/* 0 unless a whole comment starts here. The text ends in a zero byte. */
static size_t comment_length(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\r\n");
    const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? (size_t)(close + 2 - at) : 0;
}

static void blank(char *at, size_t length) {
    for (size_t i = 0; i < length; i++)
        at[i] = at[i] == '\n' ? '\n' : ' ';
}

/* Returns whether there was a comment. A slash that starts none is the parser's to report. */
static bool blank_extras(char *text, size_t size) {
    bool commented = false;
    char *comma = NULL, last = '[';
    for (char *at = text; at < text + size; at++) {
        size_t comment = comment_length(at);
        if (*at == '/' && !comment)
            break;
        commented |= comment > 0;
        blank(at, comment);
        if (strchr(" \t\r\n", *at))
            continue;
        if (comma && (*at == ']' || *at == '}'))
            *comma = ' ';
        comma = *at == ',' && !strchr("[{,", last) ? at : NULL;
        at = *at == '"' ? end_of_string(at, text + size) : at;
        last = *at;
    }
    return commented;
}

json_t *typed_json_parse(const void *bytes, size_t size, bool *commented, document_error *error) {
    utf8_text utf8 = {0};
    char *text = utf8_from_any(bytes, size, &utf8) ? calloc(utf8.size + 1, 1) : NULL;
    if (text && utf8.size > 0)
        memcpy(text, utf8.bytes, utf8.size);
    free(utf8.memory);
    if (!text) {
        document_fail_memory(error);
        return NULL;
    }
    bool found = blank_extras(text, utf8.size);
    if (commented)
        *commented = found;
    json_t *value = json_text_parse(text, utf8.size, error);
    free(text);
    return value;
}
