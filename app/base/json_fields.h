/* Typed reads and writes on Jansson's tree. Every read takes NULL and the wrong type as absent. */
#ifndef BASE_JSON_FIELDS_H
#define BASE_JSON_FIELDS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* An absent index or size. No array is that long, so looking it up gives NULL. */
#define NO_INDEX SIZE_MAX

/* A whole number from 0 to 2^32 - 1, however it is written; else NO_INDEX. */
size_t json_as_index(const json_t *value);
size_t json_get_index(const json_t *object, const char *key);

/* Like json_get_index, but an absent key is 0. */
size_t json_get_offset(const json_t *object, const char *key);

double json_as_number(const json_t *value, double absent);
double json_get_number(const json_t *object, const char *key, double absent);

/* Reads an array of exactly `count` numbers, or leaves `numbers` alone. */
bool json_get_numbers(const json_t *object, const char *key, double *numbers, size_t count);

/* "" if absent. */
const char *json_get_text(const json_t *object, const char *key);

/* Follows keys separated by slashes. */
json_t *json_get_path(const json_t *object, const char *path);

/* The object or array under `key`, made if need be. */
json_t *json_open_object(json_t *object, const char *key);
json_t *json_open_array(json_t *object, const char *key);

/* The object under `key`, replaced by a shallow copy so that it can change while others share it. */
json_t *json_own_object(json_t *object, const char *key);

/* Takes the reference. glTF allows no empty array, so one of those, like NULL, removes the key. */
void json_put(json_t *object, const char *key, json_t *value);

json_t *json_from_index(size_t index);
json_t *json_from_numbers(const double *numbers, size_t count);

/* A string from text in any encoding; NULL for NULL or "". */
json_t *json_from_text(const char *text);

#endif
