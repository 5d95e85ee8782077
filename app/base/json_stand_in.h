/* Valid JSON that Jansson refuses: integers beyond 64 bits, and halves of surrogate pairs. */
#ifndef BASE_JSON_STAND_IN_H
#define BASE_JSON_STAND_IN_H

#include "base/json.h"

/* With `verbatim`, as json_text_parse_verbatim says; without, they become a real and U+FFFD. If the text has
 * neither, the result is NULL and `problem` stays as it is. */
json_t *json_load_with_stand_ins(const char *text, size_t size, bool verbatim, json_error_t *problem);

#endif
