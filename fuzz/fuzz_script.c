/* Plays the input as a gesture script that may touch no file. Whatever it prints must be JSON. */
#include "fuzzer.h"

#include "script/play.h"

#include <stdlib.h>

static void check_line(void *user, const json_t *step, const json_t *line) {
    (void)user, (void)step;
    if (json_dumpb(line, NULL, 0, JSON_COMPACT) == 0)
        abort();
}

static void skip_remark(void *user, const char *text) {
    (void)user, (void)text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    script_options options = {.check = true, .no_files = true, .line = check_line, .remark = skip_remark};
    document_error error = {""};
    if (script_play(data, size, &options, &error) == SCRIPT_FAILED && !*error.text)
        abort();
    return 0;
}
