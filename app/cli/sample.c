/* detent sample */
#include "cli/commands.h"

#include "sample/sample.h"
#include "script/play.h"

#include <math.h>
#include <stdio.h>

/* The bytes of sample_gesture.json. */
static const unsigned char gesture[] = {
#include "sample_gesture.inc"
};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void print_point(const json_t *point) {
    for (size_t i = 0; i < 3; i++)
        (void)printf("%s%g", i ? ", " : "(",
                     round(json_number_value(json_array_get(point, i)) * 1e6) / 1e6 + 0);
    (void)fputs(")", stdout);
}

static void narrate(void *user, const json_t *step, const json_t *line) {
    (void)user;
    if (text_at(step, "name")) {
        (void)printf("  %s is now at ", text_at(step, "name"));
        print_point(json_object_get(line, "position"));
    } else if (text_at(line, "object")) {
        (void)printf("%s\n  It snaps to the %s of %s at ", text_at(step, "comment"), text_at(line, "element"),
                     text_at(line, "object"));
        print_point(json_object_get(line, "point"));
    } else {
        const char *element = text_at(line, "element");
        (void)printf("%s\n  It snaps to the %s", text_at(step, "comment"),
                     element ? element : "pointer alone");
    }
    (void)puts(".");
}

static void print_remark(void *user, const char *text) {
    (void)user;
    complain("the sample gesture: %s", text);
}

static int play_gesture(void) {
    script_options options = {.check = true, .line = narrate, .remark = print_remark};
    document_error error;
    script_outcome outcome = script_play(gesture, sizeof gesture, &options, &error);
    return outcome == SCRIPT_FAILED ? complain("the sample gesture: %s", error.text) : (int)outcome;
}

static int write_level(const char *path) {
    document_error error;
    document *doc = sample_level(&error);
    if (!doc)
        return complain("%s", error.text);
    int code = document_save(doc, path) ? 0 : complain("%s", document_last_error(doc));
    document_destroy(doc);
    return code;
}

int command_sample(const arguments *args) {
    return args->file ? write_level(args->file) : play_gesture();
}
