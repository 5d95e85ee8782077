/* The values of a script, with errors that name the key. */
#include "script/player.h"

#include "base/file.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool fail(player *p, const char *format, ...) {
    if (p->failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(p->error.text, sizeof p->error.text, format, arguments);
    va_end(arguments);
    p->failed = true;
    return false;
}

bool checked(player *p, const char *key, bool done) {
    p->failed |= !done;
    return done || document_fail_in(&p->error, "\"%.100s\"", key);
}

bool did(player *p, bool done) {
    return done || fail(p, "%s", session_error(p->s));
}

bool did_document(player *p, bool done) {
    return done || fail(p, "%s", document_last_error(p->doc));
}

bool did_library(player *p, detent_result result) {
    return result == DETENT_OK || fail(p, "%s", detent_result_message(result));
}

json_t *member(const json_t *json, const char *key) {
    json_t *value = json_object_get(json, key);
    return json_is_null(value) ? NULL : value;
}

static const char *next_key(const char *keys) {
    keys += strcspn(keys, " ");
    return *keys ? keys + 1 : keys;
}

static bool lists_key(const char *keys, const char *key) {
    size_t length = strlen(key);
    for (; *keys; keys = next_key(keys))
        if (strcspn(keys, "! ") == length && strncmp(keys, key, length) == 0)
            return true;
    return false;
}

static bool unknown_key(player *p, const char *key, const char *keys) {
    char known[400];
    size_t used = 0;
    for (; *keys && used + 3 < sizeof known; keys++) {
        if (*keys == ' ')
            known[used++] = ',';
        if (*keys != '!')
            known[used++] = *keys;
    }
    known[used] = '\0';
    return fail(p, "unknown key \"%.100s\"; the keys here are: %s", key, used ? known : "none");
}

bool read_keys(player *p, json_t *json, const char *keys, const char *more) {
    const char *key;
    json_t *value;
    if (p->failed)
        return false;
    if (!json_is_object(json)) {
        p->failed = true;
        return value_expected(&p->error, "an object", json);
    }
    json_object_foreach(json, key, value) {
        if (!lists_key(keys, key) && !lists_key(more, key) && strcmp(key, "comment") != 0)
            return unknown_key(p, key, keys);
    }
    for (; *keys; keys = next_key(keys)) {
        size_t length = strcspn(keys, "! ");
        value = json_object_getn(json, keys, length);
        if (keys[length] == '!' && (!value || json_is_null(value)))
            return fail(p, "\"%.*s\" is missing", (int)length, keys);
    }
    return true;
}

static json_t *to_read(const player *p, const json_t *json, const char *key) {
    return p->failed ? NULL : member(json, key);
}

static bool expect(player *p, const char *key, const json_t *value, bool fits, const char *what) {
    return value && checked(p, key, fits || value_expected(&p->error, what, value));
}

bool read_bool(player *p, const json_t *json, const char *key, bool fallback) {
    const json_t *value = to_read(p, json, key);
    return expect(p, key, value, json_is_boolean(value), "true or false") ? json_is_true(value) : fallback;
}

double read_number(player *p, const json_t *json, const char *key, double fallback) {
    const json_t *value = to_read(p, json, key);
    return expect(p, key, value, json_is_number(value), "a number") ? json_number_value(value) : fallback;
}

double read_positive(player *p, const json_t *json, const char *key, double fallback) {
    const json_t *value = to_read(p, json, key);
    double number = json_number_value(value);
    return expect(p, key, value, number > 0, "a number above 0") ? number : fallback;
}

const char *read_string(player *p, const json_t *json, const char *key) {
    const json_t *value = to_read(p, json, key);
    return expect(p, key, value, json_is_string(value), "text") ? json_string_value(value) : NULL;
}

json_t *read_list(player *p, const json_t *json, const char *key) {
    json_t *value = to_read(p, json, key);
    return expect(p, key, value, json_is_array(value), "a list") ? value : NULL;
}

size_t read_word(player *p, const json_t *json, const char *key, const word_list *words, size_t fallback) {
    const json_t *value = to_read(p, json, key);
    if (value)
        checked(p, key, value_read_choice(value, words->names, words->count, &fallback, &p->error));
    return fallback;
}

bool read_numbers(player *p, const json_t *json, const char *key, double *numbers, size_t count) {
    const json_t *value = to_read(p, json, key);
    return value && checked(p, key, value_read_numbers(value, numbers, count, &p->error));
}

detent_vec2 read_vec2(player *p, const json_t *json, const char *key, detent_vec2 fallback) {
    double v[2];
    return read_numbers(p, json, key, v, 2) ? (detent_vec2){v[0], v[1]} : fallback;
}

detent_vec3 read_vec3(player *p, const json_t *json, const char *key, detent_vec3 fallback) {
    double v[3];
    return read_numbers(p, json, key, v, 3) ? (detent_vec3){v[0], v[1], v[2]} : fallback;
}

detent_vec3 read_spacing(player *p, const json_t *json, const char *key) {
    if (json_is_array(member(json, key)))
        return read_vec3(p, json, key, (detent_vec3){1, 1, 1});
    double all = read_number(p, json, key, 1);
    return (detent_vec3){all, all, all};
}

detent_transform read_transform(player *p, const json_t *json, detent_transform fallback) {
    double q[4];
    fallback.translation = read_vec3(p, json, "translation", fallback.translation);
    if (read_numbers(p, json, "rotation", q, 4)) {
        fallback.rotation = (detent_quat){q[0], q[1], q[2], q[3]};
        if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
            fail(p, "\"rotation\": a quaternion cannot be all zero; no turn is [0, 0, 0, 1]");
    }
    fallback.scale = read_vec3(p, json, "scale", fallback.scale);
    return fallback;
}

char *read_path(player *p, const json_t *json, const char *key) {
    const char *reference = read_string(p, json, key);
    if (!reference)
        return NULL;
    if (p->options->no_files) {
        fail(p, "\"%s\": this script may not use files", key);
        return NULL;
    }
    char *path = path_resolve(p->options->path ? p->options->path : "-", reference);
    if (!path)
        fail(p, "out of memory");
    return path;
}

static document_node find_instance(const player *p, const char *name) {
    const char *bracket = strrchr(name, '[');
    size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9 || strcmp(bracket + 1 + digits, "]") != 0)
        return 0;
    char *stem = strndup(name, (size_t)(bracket - name));
    document_node node = stem ? document_find(p->doc, stem) : 0;
    free(stem);
    return node ? document_instance(p->doc, node, strtoul(bracket + 1, NULL, 10)) : 0;
}

document_node find_node(player *p, const json_t *reference) {
    const char *name = json_string_value(reference);
    double place = json_is_number(reference) ? json_number_value(reference) : -1;
    if (place >= 0 && place < UINT32_MAX && place == floor(place))
        return node_order_at(&p->order, p->doc, (size_t)place);
    if (!name || !*name)
        return 0;
    document_node node = document_find(p->doc, name);
    return node ? node : find_instance(p, name);
}

static document_node need_node(player *p, const json_t *reference, const char *key) {
    document_node node = find_node(p, reference);
    if (!node && json_is_string(reference))
        fail(p, "\"%s\": no object is named \"%.200s\"", key, json_string_value(reference));
    else
        expect(p, key, reference, node != 0, "an object's name or number");
    return node;
}

document_node read_node(player *p, const json_t *json, const char *key) {
    const json_t *value = to_read(p, json, key);
    return value ? need_node(p, value, key) : 0;
}

document_node *read_nodes(player *p, const json_t *json, const char *key, size_t *count) {
    const json_t *list = read_list(p, json, key);
    document_node *nodes = calloc(json_array_size(list) + 1, sizeof *nodes);
    *count = nodes ? json_array_size(list) : 0;
    if (!nodes)
        fail(p, "out of memory");
    for (size_t i = 0; i < *count && !p->failed; i++)
        nodes[i] = need_node(p, json_array_get(list, i), key);
    return nodes;
}

static detent_vec2 locate(player *p, const json_t *point) {
    detent_vec2 pixel = {0, 0};
    if (p->has_canvas) {
        detent_vec2 at = read_vec2(p, point, "at", pixel);
        return (detent_vec2){p->canvas.origin.x + at.x * p->canvas.zoom,
                             p->canvas.origin.y + at.y * p->canvas.zoom};
    }
    detent_vec3 at = read_vec3(p, point, "at", (detent_vec3){0, 0, 0});
    if (!p->has_view)
        fail(p, "a \"view\" step must come first");
    else if (detent_view_project(&p->view, at, &pixel, NULL) != DETENT_OK || !isfinite(pixel.x + pixel.y))
        fail(p, "\"at\": that point has no place on screen");
    return pixel;
}

detent_vec2 read_point(player *p, const json_t *json, const char *key) {
    json_t *point = to_read(p, json, key);
    if (!json_is_object(point))
        return read_vec2(p, json, key, session_pointer(p->s));
    read_keys(p, point, "at! offset", "");
    detent_vec2 pixel = locate(p, point), offset = read_vec2(p, point, "offset", (detent_vec2){0, 0});
    checked(p, key, !p->failed);
    return (detent_vec2){pixel.x + offset.x, pixel.y + offset.y};
}
