/* The command line. */
#ifndef EDITOR_OPTIONS_H
#define EDITOR_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    OPTIONS_MOST_KITS = 64
};

typedef struct editor_options {
    const char *file; /* NULL: the sample level */
    const char *assets[OPTIONS_MOST_KITS];
    size_t asset_count;
    const char *record;
    const char *state;
    int width, height; /* 0: chosen from the display */
    float ui_scale;    /* 0: detected */
    bool plain;
} editor_options;

typedef enum options_outcome {
    OPTIONS_RUN,
    OPTIONS_ANSWERED, /* help or the version was printed */
    OPTIONS_INVALID   /* the reason was printed */
} options_outcome;

options_outcome options_parse(editor_options *options, int argc, char **argv);

#endif
