/* The detent program: reads its command line and runs a command. */
#include "base/heap.h"
#include "cli/commands.h"

#include <detent/detent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: detent run [--check] [--explain] [--save MODEL] SCRIPT\n"
    "       detent info [--json] MODEL\n"
    "       detent check [--json] [--z-up] MODEL\n"
    "       detent sample [MODEL]\n"
    "\n"
    "Snaps objects in 3D scenes, without a window.\n"
    "\n"
    "  run       play a gesture script (- for standard input) and print one JSON line\n"
    "            for each probe, print, status and check step\n"
    "    --check        compare the lines with the steps' \"expect\"\n"
    "    --explain      list the candidates in reach, and why each lost\n"
    "    --save MODEL   save the scene as .gltf or .glb after the last step\n"
    "  info      count a model's objects, vertices, edges and triangles, and give its bounds\n"
    "    --json         as one JSON line\n"
    "  check     list a level's duplicates, small gaps, overlaps and floating pieces\n"
    "    --json         as one JSON line\n"
    "    --z-up         for a level that was built with Z up\n"
    "  sample    play a few gestures on the sample level and say what snapped where;\n"
    "            with MODEL, write that level as .gltf or .glb instead\n"
    "\n"
    "  -h, --help       show this text\n"
    "  -V, --version    show the version\n"
    "\n"
    "Models are .gltf, .glb, .obj, .fbx, .stl, .ply or .dae.\n"
    "Exit status: 0 done, 1 a mismatch or a flaw, 2 a bad file, step or argument.\n"
    "The steps of a script are listed in detent(1).\n";

typedef struct command {
    const char *name;
    const char *needs; /* What its one file is, or NULL if it may go without. */
    int (*run)(const arguments *args);
} command;

static const command commands[] = {
    {"run", "a script", command_run},
    {"info", "a model", command_info},
    {"check", "a model", command_check},
    {"sample", NULL, command_sample},
};

void make_printable(char *text) {
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
}

int complain(const char *format, ...) {
    char text[4096];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    make_printable(text);
    (void)fflush(stdout);
    (void)fprintf(stderr, "detent: %s\n", text);
    return EXIT_TROUBLE;
}

static bool is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static bool refuse(const char *what, const char *argument) {
    complain("%s %s; see detent --help", what, argument);
    return false;
}

/* Moves `*word` on if the option takes a value. */
static bool read_option(const command *cmd, char ***word, arguments *args) {
    const char *option = **word;
    bool run = cmd->run == command_run;
    if (run && is(option, "--check"))
        args->check = true;
    else if (run && is(option, "--explain"))
        args->explain = true;
    else if (run && strncmp(option, "--save=", strlen("--save=")) == 0)
        args->save = option + strlen("--save=");
    else if (run && is(option, "--save"))
        return (args->save = *++*word) != NULL || refuse("a file must follow", option);
    else if ((cmd->run == command_info || cmd->run == command_check) && is(option, "--json"))
        args->json = true;
    else if (cmd->run == command_check && is(option, "--z-up"))
        args->z_up = true;
    else
        return refuse("unknown option", option);
    return true;
}

static bool read_arguments(const command *cmd, char **word, arguments *args) {
    for (bool options = true; *word; word++) {
        if (options && is(*word, "--")) {
            options = false;
        } else if (options && (*word)[0] == '-' && (*word)[1]) {
            if (!read_option(cmd, &word, args))
                return false;
        } else if (args->file) {
            return refuse("one file at a time, so not also", *word);
        } else {
            args->file = *word;
        }
    }
    return args->file || !cmd->needs || refuse("this command needs", cmd->needs);
}

static bool has_option(char **word, const char *brief, const char *full) {
    while (*word && !is(*word, "--") && !is(*word, brief) && !is(*word, full))
        word++;
    return *word && !is(*word, "--");
}

static int dispatch(char **words) {
    if (!*words) {
        (void)fputs(help, stderr);
        return EXIT_TROUBLE;
    }
    if (has_option(words, "-h", "--help") || is(*words, "help"))
        return fputs(help, stdout) < 0 ? EXIT_TROUBLE : 0;
    if (has_option(words, "-V", "--version"))
        return printf("detent %s\n", detent_version()) < 0 ? EXIT_TROUBLE : 0;
    for (const command *cmd = commands; cmd < commands + sizeof commands / sizeof *commands; cmd++) {
        arguments args = {0};
        if (is(*words, cmd->name))
            return read_arguments(cmd, words + 1, &args) ? cmd->run(&args) : EXIT_TROUBLE;
    }
    return complain("unknown command %s; see detent --help", *words);
}

int main(int argc, char **argv) {
    heap_tune();
    int code = dispatch(argc > 0 ? argv + 1 : argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain("standard output: %s", strerror(errno ? errno : EIO));
    return code;
}
