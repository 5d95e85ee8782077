#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool document_fail(document_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

bool document_fail_in(document_error *error, const char *format, ...) {
    document_error place;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place.text, sizeof place.text, format, arguments);
    va_end(arguments);
    document_error cause = *error;
    return document_fail(error, "%s: %s", place.text, cause.text);
}
