/* detent check */
#include "cli/commands.h"

#include "base/json.h"
#include "check/check.h"

static void print_text(const char *file, const document *doc, const level_report *report) {
    for (size_t i = 0; i < report->flaws.count; i++) {
        const flaw *found = &report->flaws.items[i];
        flaw_sentence sentence = flaw_describe(doc, found);
        make_printable(sentence.text);
        /* Adding 0 turns -0 into 0. */
        (void)printf("%s: %s: %s, at (%.7g, %.7g, %.7g)\n", file, flaw_kind_name(found->kind), sentence.text,
                     found->position.x + 0, found->position.y + 0, found->position.z + 0);
    }
}

static bool print_json(const document *doc, const level_report *report) {
    json_t *line = level_report_json(doc, report);
    bool done = line && json_text_write(stdout, line, 0) && putchar('\n') != EOF;
    json_decref(line);
    return done;
}

static int check(const document *doc, const arguments *args) {
    document_error error;
    level_report report;
    for (size_t i = 0; i < document_warning_count(doc); i++)
        complain("%s", document_warning(doc, i));
    bool done = check_level(doc, (detent_vec3){0, !args->z_up, args->z_up}, &report, &error);
    int code = report.flaws.count > 0;
    if (!done)
        code = complain("%s: %s", args->file, error.text);
    else if (!args->json)
        print_text(args->file, doc, &report);
    else if (!print_json(doc, &report))
        code = complain("%s: the report could not be written", args->file);
    level_report_free(&report);
    return code;
}

int command_check(const arguments *args) {
    document_error error;
    document *doc = document_open(args->file, NULL, &error);
    int code = doc ? check(doc, args) : complain("%s", error.text);
    document_destroy(doc);
    return code;
}
