/* JSON as people type it: comments of both of C's kinds, and a comma after the last item, are read past. */
#ifndef SESSION_TYPED_JSON_H
#define SESSION_TYPED_JSON_H

#include "base/json.h"

/* As json_text_parse. `commented`, if not NULL, says whether the text had a comment. */
json_t *typed_json_parse(const void *bytes, size_t size, bool *commented, document_error *error);

#endif
