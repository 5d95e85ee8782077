/* Compares a line of output with what its step expects. */
#include "script/player.h"

#include "base/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Numbers of `want` are multiplied by `sign`. The recursion ends with `got`, which is the player's own and
 * only a few levels deep. */
static bool matches(json_t *want, const json_t *got, double sign, double tolerance) {
    if (json_is_number(want))
        return json_is_number(got) &&
               fabs(sign * json_number_value(want) - json_number_value(got)) <= tolerance;
    if (json_is_array(want) && json_is_array(got)) {
        for (size_t i = 0; i < json_array_size(want); i++)
            if (!matches(json_array_get(want, i), json_array_get(got, i), sign, tolerance))
                return false;
        return json_array_size(want) == json_array_size(got);
    }
    if (json_is_object(want) && json_is_object(got)) {
        const char *key;
        json_t *value;
        json_object_foreach(want, key, value) {
            if (!matches(value, json_object_get(got, key), sign, tolerance))
                return false;
        }
        return true;
    }
    return json_equal(want, got);
}

static void remark_mismatch(player *p, const char *key, const json_t *want, const json_t *got) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = p->options->remark ? open_memstream(&text, &size) : NULL;
    p->mismatched = true;
    if (!stream)
        return;
    (void)fprintf(stream, "step %zu: %s is %s", p->step, key, got ? "" : "missing");
    if (got)
        json_text_write(stream, got, 0);
    (void)fputs(", expected ", stream);
    json_text_write(stream, want, 0);
    if (fclose(stream) == 0)
        p->options->remark(p->options->user, text);
    free(text);
}

void check_line(player *p, const json_t *step, const json_t *line) {
    json_t *expected = member(step, "expect"), *want;
    double tolerance = read_number(p, step, "tolerance", 1e-5);
    if (tolerance < 0)
        fail(p, "\"tolerance\": expected 0 or more");
    if (p->failed || !expected ||
        !checked(p, "expect", json_is_object(expected) || value_expected(&p->error, "an object", expected)))
        return;
    const char *key;
    json_object_foreach(expected, key, want) {
        const json_t *got = json_object_get(line, key);
        bool quaternion = strcmp(key, "rotation") == 0 && json_is_array(want);
        if (!matches(want, got, 1, tolerance) && !(quaternion && matches(want, got, -1, tolerance)))
            remark_mismatch(p, key, want, got);
    }
}
