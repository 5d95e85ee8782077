#include "options.h"

#include <detent/detent.h>
#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: detent-editor [OPTION]... [FILE]\n"
    "Lay out a level in a glTF file. Without FILE it opens the sample level.\n"
    "FILE is .gltf or .glb, or .obj, .fbx, .stl, .ply or .dae to import.\n"
    "\n"
    "  --assets FOLDER  put the models in and below FOLDER on the shelf; may be repeated\n"
    "  --plain          draw without shadows and multisampling, for slow drivers\n"
    "  --record FILE    write what you do as a gesture script for 'detent run'\n"
    "  --size WxH       the window's size, such as 1280x800\n"
    "  --state FILE     keep FILE up to date with what the window shows, as JSON\n"
    "  --ui-scale N     scale the interface by N (0.5 to 4) instead of the detected scale\n"
    "  --help           show this text\n"
    "  --version        show the version\n"
    "\n"
    "Exit status: 0 on success, 2 for a bad command line or FILE, 3 if no window can be opened.\n";

static bool parse_size(const char *text, editor_options *options) {
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < 640 || width > 16384 || height < 400 || height > 16384) {
        (void)fprintf(stderr, "detent-editor: --size %s: give WIDTHxHEIGHT, from 640x400 to 16384x16384\n",
                      text);
        return false;
    }
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool parse_scale(const char *text, editor_options *options) {
    char *end = NULL;
    options->ui_scale = strtof(text, &end);
    if (*end == '\0' && options->ui_scale >= 0.5F && options->ui_scale <= 4)
        return true;
    (void)fprintf(stderr, "detent-editor: --ui-scale %s: give a number from 0.5 to 4\n", text);
    return false;
}

static bool add_kit(const char *folder, editor_options *options) {
    if (options->asset_count == OPTIONS_MOST_KITS) {
        (void)fprintf(stderr, "detent-editor: --assets %s: give at most %d kits\n", folder,
                      OPTIONS_MOST_KITS);
        return false;
    }
    options->assets[options->asset_count++] = folder;
    return true;
}

static options_outcome take_option(editor_options *options, int letter, const char *value) {
    switch (letter) {
    case 'a':
        return add_kit(value, options) ? OPTIONS_RUN : OPTIONS_INVALID;
    case 'p':
        options->plain = true;
        return OPTIONS_RUN;
    case 'r':
        options->record = value;
        return OPTIONS_RUN;
    case 't':
        options->state = value;
        return OPTIONS_RUN;
    case 's':
        return parse_size(value, options) ? OPTIONS_RUN : OPTIONS_INVALID;
    case 'u':
        return parse_scale(value, options) ? OPTIONS_RUN : OPTIONS_INVALID;
    case 'h':
        (void)fputs(usage, stdout);
        return OPTIONS_ANSWERED;
    case 'v':
        (void)printf("detent-editor %s\n", detent_version());
        return OPTIONS_ANSWERED;
    default:
        (void)fputs("Try 'detent-editor --help'.\n", stderr);
        return OPTIONS_INVALID;
    }
}

options_outcome options_parse(editor_options *options, int argc, char **argv) {
    static const struct option known[] = {{"assets", required_argument, NULL, 'a'},
                                          {"record", required_argument, NULL, 'r'},
                                          {"size", required_argument, NULL, 's'},
                                          {"state", required_argument, NULL, 't'},
                                          {"ui-scale", required_argument, NULL, 'u'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'v'},
                                          {"plain", no_argument, NULL, 'p'},
                                          {NULL, 0, NULL, 0}};
    *options = (editor_options){0};
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        options_outcome outcome = take_option(options, letter, optarg);
        if (outcome != OPTIONS_RUN)
            return outcome;
    }
    if (argc - optind > 1) {
        (void)fprintf(stderr, "detent-editor: %s: only one file can be opened\n", argv[optind + 1]);
        return OPTIONS_INVALID;
    }
    options->file = optind < argc ? argv[optind] : NULL;
    return OPTIONS_RUN;
}
