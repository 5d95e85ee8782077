/* detent-scaling: what each command of the programs costs on a scene and on one ten times as large, both
 * wider and deeper. The commands are steps of a script, timed between the lines that it prints. */
#include "base/heap.h"
#include "base/json_fields.h"
#include "commands/commands.h"
#include "scaling_commands.h"
#include "script/play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MOST_GROWTH 13

/* A figure is three objects. Ten times so many, with the copies that the commands make, fill a document. */
#define MOST_FIGURES 10000

/* Below this a command's time says more about the clock and the caches than about the command. */
#define LEAST_SECONDS 2e-4

static const char usage[] =
    "Usage: detent-scaling [COUNT [SHAPE [TEXT]]]\n"
    "Times each command on COUNT pieces (2000) and on ten times as many.\n"
    "SHAPE is wide, deep, sheared, nested, instances or figures; without it, all are measured.\n"
    "COUNT is at most 10000 for figures, and for the pieces that an array or a ring copies.\n"
    "With TEXT, only the commands that have it in their names are.\n";

typedef enum shape {
    WIDE,      /* All at the top level. */
    DEEP,      /* One piece on each link of a chain. */
    SHEARED,   /* The same, with a turn below an uneven scale at its top. */
    NESTED,    /* Each piece is the child of the one before. */
    INSTANCES, /* Of one node. */
    FIGURES,   /* Each has a skin and an animation. */
    SHAPES
} shape;

static const char *const SHAPE_NAMES[SHAPES] = {"wide", "deep", "sheared", "nested", "instances", "figures"};

enum {
    COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS,
    BUILD = COMMAND_COUNT, /* The last row: making the script's scene. */
    ROWS,
    RUNS = 3
};

/* Apostrophes stand for quotes. */
static json_t *parse(const char *text) {
    char quoted[1024];
    (void)snprintf(quoted, sizeof quoted, "[%s]", text);
    for (char *c = strchr(quoted, '\''); c; c = strchr(c, '\''))
        *c = '"';
    return json_loads(quoted, 0, NULL);
}

/* A triangle with one joint, and two keys that lift it. */
static void write_figure(void) {
    static const struct {
        float corners[9], weights[12], times[2], lifts[6];
        unsigned char joints[12];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 1}, {1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 1}, {0, 0, 0, 0, 1, 0}, {0}};
    FILE *bytes = fopen("figure.bin", "wb");
    json_t *file = parse(
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0,'skin':0},{'translation':[0,0.5,0]}],'skins':[{'"
        "joints':[1]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':4}}]}],"
        "'animations':[{'samplers':[{'input':2,'output':3}],'channels':[{'sampler':0,'target':{'node':1,'"
        "path':'translation'}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},{'bufferView':0,'"
        "byteOffset':36,'componentType':5126,'count':3,'type':'VEC4'},"
        "{'bufferView':0,'byteOffset':84,'componentType':5126,'count':2,'type':'SCALAR'},{'bufferView':0,'"
        "byteOffset':92,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':116,'componentType':5121,'count':3,'type':'VEC4'}],"
        "'bufferViews':[{'buffer':0,'byteLength':128}],'buffers':[{'uri':'figure.bin','byteLength':128}]}");
    if (!bytes || fwrite(&data, sizeof data, 1, bytes) != 1 || fclose(bytes) != 0 ||
        json_dump_file(json_array_get(file, 0), "figure.gltf", 0) != 0) {
        perror("detent-scaling: figure.gltf");
        exit(2);
    }
    json_decref(file);
}

static json_t *place_of(size_t piece, size_t side) {
    size_t column = piece % side, row = piece / side;
    return json_pack("[fff]", 2.0 * (double)column, 2.0, 2.0 * (double)row);
}

/* In a nested scene, the step from the piece before. */
static json_t *step_to(size_t piece, size_t side) {
    if (piece % side)
        return json_pack("[fff]", 2.0, 0.0, 0.0);
    return piece ? json_pack("[fff]", -2.0 * (double)(side - 1), 0.0, 2.0) : place_of(0, side);
}

/* The pieces stand on a square lattice over a floor. The links of a chain are listed from its end, as some
 * exporters do. */
static void add_pieces(shape kind, size_t count, size_t side, json_t *objects, json_t *names) {
    json_t *instances = json_array();
    bool chained = kind == DEEP || kind == SHEARED;
    for (size_t i = count; chained && i--;)
        json_array_append_new(objects, json_pack("{soso*}", "name", json_sprintf("link%zu", i), "parent",
                                                 i ? json_sprintf("link%zu", i - 1) : NULL));
    if (kind == SHEARED) {
        size_t top = json_array_size(objects) - 1;
        json_put(json_array_get(objects, top), "scale", json_pack("[fff]", 1.01, 1.0, 1.0));
        json_put(json_array_get(objects, top - 1), "rotation", json_pack("[ffff]", 0.0, 0.001, 0.0, 1.0));
    }
    for (size_t i = 0; i < count; i++) {
        json_t *name =
            kind == INSTANCES ? json_sprintf("many[%zu]", i * 7919 % count) : json_sprintf("p%zu", i);
        json_t *piece =
            json_pack("{so}", "translation", kind == NESTED ? step_to(i, side) : place_of(i, side));
        json_array_append_new(names, name);
        json_array_append_new(kind == INSTANCES ? instances : objects, piece);
        if (kind == INSTANCES)
            continue;
        json_object_set(piece, "name", name);
        json_put(piece, kind == FIGURES ? "model" : "shape",
                 json_string(kind == FIGURES ? "figure.gltf" : "cube"));
        if (chained || (kind == NESTED && i))
            json_put(piece, "parent", chained ? json_sprintf("link%zu", i) : json_sprintf("p%zu", i - 1));
    }
    if (kind == INSTANCES)
        json_array_append_new(objects,
                              json_pack("{sssssO}", "name", "many", "shape", "cube", "instances", instances));
    json_decref(instances);
}

/* `lists` has the names that each word in place of a list stands for. */
static void add_steps(json_t *steps, const char *text, const json_t *lists) {
    json_t *parsed = parse(text);
    for (size_t i = 0; i < json_array_size(parsed); i++) {
        json_t *step = json_array_get(parsed, i),
               *names = json_object_get(lists, json_get_text(step, "names"));
        if (names)
            json_object_set(step, "names", names);
    }
    json_array_extend(steps, parsed);
    json_decref(parsed);
}

/* A line to read the clock at. It ends the row of that number, or with -1 none. */
static void add_mark(json_t *steps, int row) {
    json_array_append_new(steps, json_pack("{sssssi}", "do", "print", "name", "anchor", "comment", row));
}

static json_t *lists_of(json_t *names, size_t copiable) {
    json_t *first = json_array();
    for (size_t i = 0; i < copiable && i < json_array_size(names); i++)
        json_array_append(first, json_array_get(names, i));
    return json_pack("{soso}", "ALL", names, "COPIABLE", first);
}

static char *script_for(shape kind, size_t count, size_t copiable, const char *only) {
    size_t side = (size_t)ceil(sqrt((double)count));
    double middle = (double)side;
    json_t *names = json_array();
    json_t *objects =
        json_pack("[{ss}{sssss[fff]s[fff]}]", "name", "anchor", "name", "floor", "shape", "plane",
                  "translation", middle, 0.0, middle, "scale", 2 * middle + 2, 1.0, 2 * middle + 2);
    json_t *steps = json_array();
    add_pieces(kind, count, side, objects, names);
    json_t *lists = lists_of(names, copiable);
    add_mark(steps, BUILD);
    json_array_append_new(steps, json_pack("{sss[ii]s[fff]s[fff]}", "do", "view", "size", 1280, 720, "eye",
                                           middle, 3 * middle, 3 * middle, "target", middle, 0.0, middle));
    add_steps(steps, "{'do':'rules','refuse_duplicates':true,'share_properties':true}", lists);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if ((kind == INSTANCES && COMMANDS[i].needs == ITEMS) ||
            (kind == NESTED && COMMANDS[i].needs == ROOTS) || !strstr(COMMANDS[i].name, only))
            continue;
        add_steps(steps, ALL, lists);
        add_steps(steps, COMMANDS[i].before, lists);
        add_mark(steps, -1);
        add_steps(steps, COMMANDS[i].steps, lists);
        add_mark(steps, i);
        add_steps(steps, COMMANDS[i].after, lists);
    }
    json_t *script = json_pack("{sisoso}", "detent", 1, "objects", objects, "steps", steps);
    char *text = json_dumps(script, JSON_COMPACT);
    json_decref(script);
    json_decref(lists);
    return text;
}

typedef struct stopwatch {
    double last, best[ROWS]; /* Zero for a row that was not measured. */
} stopwatch;

static double processor_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void read_clock(void *user, const json_t *step, const json_t *line) {
    stopwatch *watch = user;
    size_t row = json_get_index(step, "comment");
    double now = processor_seconds();
    (void)line;
    if (row < ROWS && (watch->best[row] == 0 || now - watch->last < watch->best[row]))
        watch->best[row] = now - watch->last;
    if (json_object_get(step, "comment"))
        watch->last = now;
}

static void play(const char *script, stopwatch *watch) {
    document_error error;
    watch->last = processor_seconds();
    if (script_play(script, strlen(script), &(script_options){.line = read_clock, .user = watch}, &error) !=
        SCRIPT_PLAYED) {
        (void)fprintf(stderr, "detent-scaling: %s\n", error.text);
        exit(2);
    }
}

/* Returns the worst growth. */
static double measure(shape kind, size_t count, const char *only) {
    if (kind == FIGURES && count > MOST_FIGURES)
        count = MOST_FIGURES;
    char *scripts[2] = {script_for(kind, count, COMMAND_MOST_COPIES / 10, only),
                        script_for(kind, 10 * count, COMMAND_MOST_COPIES, only)};
    stopwatch watches[2] = {{0}};
    for (size_t run = 0; run < 2 * (size_t)RUNS; run++)
        play(scripts[run % 2], &watches[run % 2]);
    printf("\n%-22s %9zu %9zu  growth\n", SHAPE_NAMES[kind], count, 10 * count);
    double worst = 0;
    for (size_t row = 0; row < ROWS; row++) {
        double small = watches[0].best[row], large = watches[1].best[row],
               growth = large / fmax(small, LEAST_SECONDS);
        if (small > 0)
            printf("%-22s %6.1f ms %6.1f ms  %6.1f%s\n",
                   row == BUILD ? "read the script" : COMMANDS[row].name, 1e3 * small, 1e3 * large, growth,
                   growth > MOST_GROWTH ? "  MISSED" : "");
        worst = fmax(worst, growth);
    }
    free(scripts[0]);
    free(scripts[1]);
    return worst;
}

int main(int argc, char **argv) {
    size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 2000;
    shape first = 0;
    while (argc > 2 && first < SHAPES && strcmp(argv[2], SHAPE_NAMES[first]) != 0)
        first++;
    if (argc > 4 || count < 10 || first == SHAPES) {
        (void)fputs(usage, stderr);
        return 2;
    }
    char folder[] = "/tmp/detent-scaling-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        perror("detent-scaling: a temporary folder");
        return 2;
    }
    heap_tune();
    write_figure();
    double worst = 0;
    for (shape kind = first; kind < (argc > 2 ? first + 1 : SHAPES); kind++)
        worst = fmax(worst, measure(kind, count, argc > 3 ? argv[3] : ""));
    printf("\nTen times the pieces cost at most %.1f times as much; the target is %d.\n", worst, MOST_GROWTH);
    (void)remove("saved.glb"); /* Not every command leaves it. */
    return remove("figure.bin") | remove("figure.gltf") | rmdir(folder) ? 2 : 0;
}
