#include "session/values.h"

#include "base/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool value_expected(document_error *error, const char *what, const json_t *found) {
    char number[JSON_NUMBER_SIZE];
    if (!found)
        return document_fail(error, "is missing; expected %s", what);
    if (json_is_string(found))
        return document_fail(error, "expected %s, not \"%.200s\"", what, json_string_value(found));
    char list[80];
    size_t length = json_is_array(found) ? json_dumpb(found, list, sizeof list, JSON_REAL_PRECISION(15)) : 0;
    if (length > 0 && length <= sizeof list)
        return document_fail(error, "expected %s, not %.*s", what, (int)length, list);
    if (json_is_array(found))
        return document_fail(error, "expected %s, not this list of %zu", what, json_array_size(found));
    const char *text = json_is_number(found)   ? json_text_number(json_number_value(found), number)
                       : json_is_object(found) ? "an object"
                       : json_is_null(found)   ? "null"
                       : json_is_true(found)   ? "true"
                                               : "false";
    return document_fail(error, "expected %s, not %s", what, text);
}

bool value_read_numbers(const json_t *value, double *numbers, size_t count, document_error *error) {
    if (!json_is_array(value) || json_array_size(value) != count) {
        char what[48];
        (void)snprintf(what, sizeof what, "a list of %zu numbers", count);
        return value_expected(error, what, value);
    }
    for (size_t i = 0; i < count; i++)
        if (!json_is_number(json_array_get(value, i)))
            return value_expected(error, "a number", json_array_get(value, i));
    for (size_t i = 0; i < count; i++)
        numbers[i] = json_number_value(json_array_get(value, i));
    return true;
}

bool value_read_choice(const json_t *value, const char *const *names, size_t count, size_t *index,
                       document_error *error) {
    char what[600] = "one of";
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (!names[i])
            continue;
        if (json_is_string(value) && strcmp(json_string_value(value), names[i]) == 0) {
            *index = i;
            return true;
        }
        size_t used = strlen(what);
        (void)snprintf(what + used, sizeof what - used, "%s %s", listed++ ? "," : "", names[i]);
    }
    return value_expected(error, what, value);
}

bool value_read_chord(const json_t *value, detent_chord *chord, document_error *error) {
    return (json_is_string(value) && detent_chord_parse(json_string_value(value), chord) == DETENT_OK) ||
           value_expected(error, "a key such as \"m\", \"enter\" or \"ctrl+shift+z\"", value);
}

static bool read_elements(const json_t *value, detent_settings *settings, document_error *error) {
    const char *names[32];
    size_t count = 0;
    for (; count < 32 && detent_element_at(count) != DETENT_ELEMENT_NONE; count++)
        names[count] = detent_element_name(detent_element_at(count));
    if (!json_is_array(value))
        return value_expected(error, "a list of elements", value);
    uint32_t elements = 0;
    for (size_t i = 0, index = 0; i < json_array_size(value); i++) {
        if (!value_read_choice(json_array_get(value, i), names, count, &index, error))
            return false;
        elements |= detent_element_at(index);
    }
    return detent_settings_set_elements(settings, elements) == DETENT_OK;
}

static bool read_quantity(const json_t *value, detent_settings *settings, const detent_setting_info *info,
                          document_error *error) {
    bool per_axis = info->type == DETENT_SETTING_VEC3;
    double v[3] = {0};
    if (json_is_number(value) &&
        detent_settings_set_number(settings, info->name, json_number_value(value)) == DETENT_OK)
        return true;
    if (per_axis && value_read_numbers(value, v, 3, error) &&
        detent_settings_set_vec3(settings, info->name, (detent_vec3){v[0], v[1], v[2]}) == DETENT_OK)
        return true;
    char what[128], min[JSON_NUMBER_SIZE], max[JSON_NUMBER_SIZE];
    (void)snprintf(what, sizeof what, "%s from %s to %s", per_axis ? "one number or three" : "a number",
                   json_text_number(info->min, min), json_text_number(info->max, max));
    return value_expected(error, what, value);
}

bool value_read_setting(const json_t *value, detent_settings *settings, const char *name,
                        document_error *error) {
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    size_t choice = 0;
    if (detent_setting_find(name, &info) != DETENT_OK)
        return document_fail(error, "there is no such setting");
    switch (info.type) {
    case DETENT_SETTING_BOOL:
        return json_is_boolean(value)
                   ? detent_settings_set_bool(settings, name, json_is_true(value)) == DETENT_OK
                   : value_expected(error, "true or false", value);
    case DETENT_SETTING_CHOICE:
        return value_read_choice(value, info.choices, info.choice_count, &choice, error) &&
               detent_settings_set_choice(settings, name, info.choices[choice]) == DETENT_OK;
    case DETENT_SETTING_ELEMENTS:
        return read_elements(value, settings, error);
    default:
        return read_quantity(value, settings, &info, error);
    }
}

bool value_check_version(const json_t *root, const char *key, document_error *error) {
    if (!json_is_object(root))
        return value_expected(error, "a JSON object", root);
    const json_t *version = json_object_get(root, key);
    if (json_number_value(version) == 1)
        return true;
    value_expected(error, "1, the version of the format that this release reads", version);
    return document_fail_in(error, "\"%s\"", key);
}

json_t *value_of_number(double number) {
    return fabs(number) < 1e15 && number == floor(number) ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

json_t *value_of_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(list, value_of_number(numbers[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    return list;
}

json_t *value_of_vec2(detent_vec2 v) {
    return value_of_numbers((double[]){v.x, v.y}, 2);
}

json_t *value_of_vec3(detent_vec3 v) {
    return value_of_numbers((double[]){v.x, v.y, v.z}, 3);
}

json_t *value_of_quat(detent_quat q) {
    return value_of_numbers((double[]){q.x, q.y, q.z, q.w}, 4);
}

json_t *value_of_chord(detent_chord chord) {
    char text[DETENT_CHORD_TEXT_SIZE];
    return detent_chord_format(chord, text, sizeof text) == DETENT_OK ? json_string(text) : NULL;
}

json_t *value_of_elements(uint32_t elements) {
    json_t *list = json_array();
    for (size_t i = 0; detent_element_at(i) != DETENT_ELEMENT_NONE; i++)
        if (elements & detent_element_at(i))
            json_array_append_new(list, json_string(detent_element_name(detent_element_at(i))));
    return list;
}

static json_t *value_of_setting(const detent_settings *settings, const detent_setting_info *info) {
    bool flag = false;
    const char *choice = "";
    detent_vec3 v = {0};
    switch (info->type) {
    case DETENT_SETTING_BOOL:
        detent_settings_get_bool(settings, info->name, &flag);
        return json_boolean(flag);
    case DETENT_SETTING_CHOICE:
        detent_settings_get_choice(settings, info->name, &choice);
        return json_string(choice);
    case DETENT_SETTING_ELEMENTS:
        return value_of_elements(detent_settings_get_elements(settings));
    case DETENT_SETTING_VEC3:
        detent_settings_get_vec3(settings, info->name, &v);
        return v.x == v.y && v.y == v.z ? value_of_number(v.x) : value_of_vec3(v);
    default:
        detent_settings_get_number(settings, info->name, &v.x);
        return value_of_number(v.x);
    }
}

json_t *value_of_settings(const detent_settings *settings) {
    json_t *all = json_object();
    for (size_t i = 0; i < detent_setting_count(); i++) {
        detent_setting_info info = DETENT_INIT(detent_setting_info);
        if (detent_setting_at(i, &info) == DETENT_OK && !info.derived)
            json_object_set_new(all, info.name, value_of_setting(settings, &info));
    }
    return all;
}

json_t *value_changes(const json_t *before, json_t *now) {
    json_t *changes = json_object(), *value;
    const char *key;
    json_object_foreach(now, key, value) {
        if (!json_equal(value, json_object_get(before, key)))
            json_object_set(changes, key, value);
    }
    return changes;
}
