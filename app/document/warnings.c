/* The warnings of edits, in turn with those of the file. An edit may warn of every node, so their text is in
 * one block. Small ones would outlast what the edit allocates around them, and leave the heap in crumbs. */
#include "document/model.h"

#include <stdarg.h>
#include <string.h>

static bool add_warning(warning_list *list, const json_t *warning) {
    size_t size = json_string_length(warning) + 1;
    if (!json_is_string(warning) || !LIST_RESERVE(list->text, size) ||
        !LIST_PUSH(list->starts, list->text.count))
        return false;
    memcpy(list->text.items + list->text.count, json_string_value(warning), size);
    list->text.count += size;
    return true;
}

void document_warn(document *doc, const char *format, ...) {
    char text[sizeof doc->error.text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    warning_list *list = &doc->warnings;
    while (add_warning(list, json_array_get(doc->file->warnings, list->from_file)))
        list->from_file++;
    json_t *warning = json_from_text(text);
    (void)add_warning(list, warning);
    json_decref(warning);
}

size_t document_warning_count(const document *doc) {
    return doc->warnings.starts.count + json_array_size(doc->file->warnings) - doc->warnings.from_file;
}

const char *document_warning(const document *doc, size_t index) {
    const warning_list *list = &doc->warnings;
    if (index < list->starts.count)
        return list->text.items + list->starts.items[index];
    return json_string_value(
        json_array_get(doc->file->warnings, index - list->starts.count + list->from_file));
}
