/* The library's values as JSON, spelled alike in the settings file and in scripts. A reader that returns
 * false has changed nothing, and its error says what was expected. */
#ifndef SESSION_VALUES_H
#define SESSION_VALUES_H

#include "base/error.h"

#include <detent/detent.h>
#include <jansson.h>

/* Says what was expected and what was found in its place. Returns false. */
bool value_expected(document_error *error, const char *what, const json_t *found);

/* A list of exactly `count` numbers. */
bool value_read_numbers(const json_t *value, double *numbers, size_t count, document_error *error);

/* One of `count` names, as its index. NULL names are passed over. */
bool value_read_choice(const json_t *value, const char *const *names, size_t count, size_t *index,
                       document_error *error);

bool value_read_chord(const json_t *value, detent_chord *chord, document_error *error);

/* Sets the setting of that name. */
bool value_read_setting(const json_t *value, detent_settings *settings, const char *name,
                        document_error *error);

/* Checks that a file's top level is an object whose `key` says version 1. */
bool value_check_version(const json_t *root, const char *key, document_error *error);

/* These return a new reference, or NULL. */
json_t *value_of_number(double number); /* A whole one is written without ".0". */
json_t *value_of_numbers(const double *numbers, size_t count);
json_t *value_of_vec2(detent_vec2 v);
json_t *value_of_vec3(detent_vec3 v);
json_t *value_of_quat(detent_quat q);
json_t *value_of_chord(detent_chord chord);
json_t *value_of_elements(uint32_t elements);

/* Every setting that is no view of another, by name. */
json_t *value_of_settings(const detent_settings *settings);

/* The members of `now` that `before` lacks or has another value for. */
json_t *value_changes(const json_t *before, json_t *now);

#endif
