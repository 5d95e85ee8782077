/* detent run */
#include "cli/commands.h"

#include "base/file.h"
#include "base/json.h"
#include "script/play.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    SCRIPT_LIMIT_MIB = 128
};

static const size_t script_limit = (size_t)SCRIPT_LIMIT_MIB << 20;

static char *read_stream(FILE *stream, const char *name, size_t *size, document_error *error) {
    char *text = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16; *size <= script_limit && !feof(stream); capacity *= 2) {
        capacity = capacity > script_limit ? script_limit + 1 : capacity;
        char *grown = realloc(text, capacity);
        if (grown)
            *size += fread(grown + *size, 1, capacity - *size, stream);
        if (!grown || ferror(stream)) {
            document_fail(error, "%s: %s", name, strerror(errno));
            free(grown ? grown : text);
            return NULL;
        }
        text = grown;
    }
    if (*size <= script_limit)
        return text;
    document_fail(error, "%s: a script has at most %d MiB", name, SCRIPT_LIMIT_MIB);
    free(text);
    return NULL;
}

/* A shell's <(command) is a pipe with a name. */
static FILE *open_pipe(const char *path) {
    struct stat status;
    if (strcmp(path, "-") == 0)
        return stdin;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode) ? fopen(path, "rb") : NULL;
}

static void print_line(void *user, const json_t *step, const json_t *line) {
    (void)user, (void)step;
    json_text_write(stdout, line, 0);
    (void)putchar('\n');
}

static void print_remark(void *name, const char *text) {
    complain("%s: %s", (const char *)name, text);
}

int command_run(const arguments *args) {
    FILE *stream = open_pipe(args->file);
    const char *name = stream == stdin ? "standard input" : args->file;
    script_options options = {.path = stream ? NULL : args->file,
                              .save = args->save,
                              .check = args->check,
                              .explain = args->explain,
                              .line = print_line,
                              .remark = print_remark,
                              .user = (void *)name};
    document_error error;
    size_t size = 0;
    char *text =
        stream ? read_stream(stream, name, &size, &error) : file_read(name, script_limit, &size, &error);
    if (stream && stream != stdin)
        (void)fclose(stream);
    if (!text)
        return complain("%s", error.text);
    script_outcome outcome = script_play(text, size, &options, &error);
    free(text);
    return outcome == SCRIPT_FAILED ? complain("%s: %s", name, error.text) : (int)outcome;
}
