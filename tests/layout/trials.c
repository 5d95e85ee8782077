/*
 * usage: layout_trials [TRIES]
 *
 * How often one sloppy gesture puts a piece of the generated kit exactly where it belongs, in levels that are
 * turned by any angle. Each job is also tried with the rest of its level taken away, and with the layout
 * preset. It fails unless fit is right 97 times in 100 in each kind of level and 90 times in each job, or if
 * a piece finds its place without its neighbours.
 */
#include "site.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum job_kind {
    JOIN,  /* It ends in its one right pose. */
    FLUSH, /* It stands against the wall, anywhere along it near the pointer. */
    HANG,  /* It hangs on the wall, anywhere near the pointer. */
    REST,  /* It stands under the pointer, with its heading unchanged. */
    JOB_KINDS
} job_kind;

typedef struct job {
    const char *name;
    job_kind kind;
    piece brought;
    piece level[8];
} job;

#define AT(model, x, y, z, heading) \
    { KIT_##model, x, y, z, heading }
#define FLOORS AT(FLOOR, 0, 0, 0, 0), AT(FLOOR, 4, 0, 0, 0), AT(FLOOR, 0, 0, 4, 0), AT(FLOOR, 4, 0, 4, 0)
#define KITCHEN \
    AT(SHEET, -4, 1, 2, 0), AT(SHEET, 0, 1, 2, 0), AT(SHEET, 4, 1, 2, 0), AT(WALL, -4, 1, -0.25, 0), \
        AT(WALL, 0, 1, -0.25, 0), AT(WALL, 4, 1, -0.25, 0)

static const job jobs[] = {
    {"a tile beside a tile", JOIN, AT(FLOOR, 4, 0, 0, 90), {AT(FLOOR, 0, 0, 0, 0)}},
    {"a small tile along a large one", JOIN, AT(SMALL, 3, 0, 1, 0), {AT(FLOOR, 0, 0, 0, 0)}},
    {"a sheet beside a forest", JOIN, AT(SHEET, 4, 0, 0, 0), {AT(FOREST, 0, 0, 0, 0)}},
    {"a forest beside an arch", JOIN, AT(FOREST, 4, 0, 0, 180), {AT(FINISH, 0, 0, 0, 0)}},
    {"a half wall after a wall", JOIN, AT(HALF_WALL, 2, 0, 0, 0), {AT(WALL, 0, 0, 0, 0)}},
    {"a corner after a wall", JOIN, AT(CORNER, 0, 0, 0, 0), {AT(WALL, -4, 0, 0, 0)}},
    {"a wall on a floor's rim", JOIN, AT(WALL, 0, 0, -2, 0), {FLOORS}},
    {"a second wall round the corner", JOIN, AT(WALL, -2, 0, 0, 90), {FLOORS, AT(WALL, 0, 0, -2, 0)}},
    {"a floor on walls",
     JOIN,
     AT(FLOOR, 0, 4, 0, 0),
     {FLOORS, AT(WALL, 0, 0, -2, 0), AT(WALL, -2, 0, 0, 90)}},
    {"a tunnel after a tunnel", JOIN, AT(TUNNEL, 4, 0, 0, 0), {AT(TUNNEL, 0, 0, 0, 0)}},
    {"water beside grass", JOIN, AT(WATER, 1, 0, KIT_HEX_ROW, 60), {AT(HEX, 0, 0, 0, 0)}},
    {"a cliff beside a cliff", JOIN, AT(CLIFF, 2, 0, 0, 90), {AT(CLIFF, 0, 0, 0, 0)}},
    {"a crate on a crate", JOIN, AT(CRATE, 0.5, 1.8, 2, 0), {KITCHEN, AT(CRATE, 0.5, 1, 2, 0)}},
    {"a stove after a counter", JOIN, AT(STOVE, 2.3, 1, 1, 0), {KITCHEN, AT(COUNTER, 0.3, 1, 1, 0)}},
    {"a cabinet over a counter", JOIN, AT(CABINET, 0.3, 1, 1, 0), {KITCHEN, AT(COUNTER, 0.3, 1, 1, 0)}},
    {"a counter into a corner", JOIN, AT(COUNTER, -2.2, 1, 1, 0), {KITCHEN, AT(WALL, -3.45, 1, 2, 90)}},
    {"a counter against a wall", FLUSH, AT(COUNTER, 0.2, 1, 1, 0), {KITCHEN}},
    {"a shelf onto a wall", HANG, AT(SHELF, 0.7, 3.3, 0, 0), {KITCHEN}},
    {"a pot onto a table", REST, AT(POT, 0.1, 2, 2.3, 0), {KITCHEN, AT(TABLE, 0, 1, 2.3, 90)}},
    {"a rock under an arch", REST, AT(ROCK, 0.3, 1, 1, 0), {AT(FINISH, 0, 1, 0, 0), AT(SHEET, 0, 1, 4, 0)}},
};

static const habitat habitats[] = {
    {"turned", .unit = 1, .scale = 1},
    {"mirrored", .unit = 1, .scale = 1, .mirrored = true},
    {"scaled by 0.37", .unit = 1, .scale = 0.37},
    {"Z up, in centimetres", .unit = 100, .scale = 1, .z_up = true},
    {"sloping by 12 degrees", .unit = 1, .scale = 1, .slope = 12},
    {"a million units away", .unit = 1, .scale = 1, .distance = 1e6},
};

/* Within 0.2% of the piece's size and about 0.05 degrees. */
static bool is_right(job_kind kind, outcome end) {
    static const detent_vec3 decided[JOB_KINDS] = {{1, 1, 1}, {0, 1, 1}, {0, 0, 1}, {0, 1, 0}};
    static const double near_pointer[JOB_KINDS] = {1e9, 48, 48, 16};
    return dt_length(dt_mul(end.offset, decided[kind])) <= 2e-3 * end.size &&
           (kind == REST ? end.turn_of_start : end.turn) <= 1e-3 && end.stray <= near_pointer[kind];
}

/* Adds to the score of each job, and returns the share of all tries that were right. */
static double run_jobs(habitat where, detent_preset preset, bool with_level, int tries, int *scores) {
    site s;
    int right = 0;
    site_init(&s, where, preset, (uint64_t)where.name[0]);
    for (size_t j = 0; j < DT_COUNT(jobs); j++) {
        for (int i = 0; i < tries; i++) {
            site_clear(&s, random_between(&s.random, 0, 360));
            for (size_t k = 0; with_level && k < DT_COUNT(jobs[j].level) && jobs[j].level[k].model; k++) {
                site_add(&s, jobs[j].level[k]);
            }
            bool counts =
                is_right(jobs[j].kind, site_bring(&s, jobs[j].brought, i % 2 ? DETENT_PLACE : DETENT_MOVE));
            scores[j] += counts;
            right += counts;
        }
    }
    site_destroy(&s);
    size_t count = DT_COUNT(jobs);
    return 100.0 * right / tries / (double)count;
}

int main(int argc, char **argv) {
    int tries = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 20;
    if (tries < 1 || tries > 100000 || argc > 2) {
        (void)fputs("usage: layout_trials [TRIES], from 1 to 100000 for each job and kind of level\n",
                    stderr);
        return 2;
    }
    int scores[DT_COUNT(jobs)] = {0};
    int unused[DT_COUNT(jobs)] = {0};
    const size_t habitat_count = DT_COUNT(habitats);
    bool passed = true;
    for (size_t i = 0; i < habitat_count; i++) {
        double share = run_jobs(habitats[i], DETENT_PRESET_FIT, true, tries, scores);
        printf("%-36s%5.1f%%\n", habitats[i].name, share);
        passed &= share >= 97;
    }
    double alone = run_jobs(habitats[0], DETENT_PRESET_FIT, false, tries, unused);
    double layout = run_jobs(habitats[0], DETENT_PRESET_LAYOUT, true, tries, unused);
    printf("%-36s%5.1f%%\n%-36s%5.1f%%\n\n", "with the neighbours taken away", alone,
           "with the layout preset", layout);
    for (size_t j = 0; j < DT_COUNT(jobs); j++) {
        double share = 100.0 * scores[j] / tries / (double)habitat_count;
        printf("%-36s%5.1f%%\n", jobs[j].name, share);
        passed &= share >= 90;
    }
    return !(passed && alone < 1);
}
