#include "base/json_fields.h"

#include "base/encoding.h"
#include "base/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t json_as_index(const json_t *value) {
    double number = json_number_value(value);
    bool whole = json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
    return whole ? (size_t)number : NO_INDEX;
}

size_t json_get_index(const json_t *object, const char *key) {
    return json_as_index(json_object_get(object, key));
}

size_t json_get_offset(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return value ? json_as_index(value) : 0;
}

double json_as_number(const json_t *value, double absent) {
    const char *verbatim = json_verbatim_text(value);
    if (verbatim && *verbatim != '"')
        return strtod(verbatim, NULL);
    return json_is_number(value) ? json_number_value(value) : absent;
}

double json_get_number(const json_t *object, const char *key, double absent) {
    return json_as_number(json_object_get(object, key), absent);
}

bool json_get_numbers(const json_t *object, const char *key, double *numbers, size_t count) {
    const json_t *array = json_object_get(object, key);
    if (json_array_size(array) != count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (isnan(json_as_number(json_array_get(array, i), NAN)))
            return false;
    for (size_t i = 0; i < count; i++)
        numbers[i] = json_as_number(json_array_get(array, i), 0);
    return true;
}

const char *json_get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *json_get_path(const json_t *object, const char *path) {
    for (;;) {
        size_t length = strcspn(path, "/");
        json_t *value = json_object_getn(object, path, length);
        if (!value || !path[length])
            return value;
        object = value;
        path += length + 1;
    }
}

json_t *json_open_object(json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key)))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

json_t *json_open_array(json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *json_own_object(json_t *object, const char *key) {
    json_t *shared = json_object_get(object, key);
    json_t *own = json_is_object(shared) ? json_copy(shared) : json_object();
    return json_object_set_new(object, key, own) == 0 ? own : NULL;
}

void json_put(json_t *object, const char *key, json_t *value) {
    if (value && !(json_is_array(value) && json_array_size(value) == 0)) {
        json_object_set_new(object, key, value);
        return;
    }
    json_decref(value);
    json_object_del(object, key);
}

json_t *json_from_index(size_t index) {
    return index == NO_INDEX ? NULL : json_integer((json_int_t)index);
}

json_t *json_from_numbers(const double *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(numbers[i]));
    return array;
}

json_t *json_from_text(const char *text) {
    utf8_text utf8;
    if (!text || !*text || !utf8_from_any(text, strlen(text), &utf8))
        return NULL;
    json_t *string = json_stringn(utf8.bytes, utf8.size);
    free(utf8.memory);
    return string;
}
