/*
 * Plays the run on cold and warm trees, on one thread and several, and prints its hash if all agree.
 * tests/determinism/compare checks that every compiler and instruction set prints the same one. With any
 * argument it plays only the first way, which is enough for that.
 */
#include "run.h"

#include <inttypes.h>
#include <stdio.h>

#ifndef __wasi__
#include <pthread.h>
#endif

enum {
    ROUNDS = 4,
    QUERIES = 600,
    GESTURES = 30,
    THREADS = 4
};

typedef struct share {
    detent_task task;
    void *work;
    size_t first, count;
} share;

static void *run_share(void *argument) {
    const share *mine = argument;
    for (size_t i = mine->first; i < mine->count; i += THREADS)
        mine->task(mine->work, i);
    return NULL;
}

static void run_in_turn(void *user, detent_task task, void *work, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++)
        task(work, i);
}

/* WebAssembly has no threads here, so there the shares only change the order. */
static void run_on_threads(void *user, detent_task task, void *work, size_t count) {
    (void)user;
    share shares[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        shares[i] = (share){task, work, i, count};
#ifdef __wasi__
    for (size_t i = 0; i < THREADS; i++)
        run_share(&shares[i]);
#else
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        MUST(pthread_create(&threads[i], NULL, run_share, &shares[i]) ? DETENT_ERROR_LIMIT : DETENT_OK);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
#endif
}

typedef enum trees {
    COLD,              /* Refined only by the queries. */
    PREPARED,          /* Built whole before them. */
    PREPARED_MEANWHILE /* Trimmed, then built in small budgets between and beside them. */
} trees;

typedef struct mode {
    const char *name;
    trees trees;
    void (*run_tasks)(void *user, detent_task task, void *work, size_t count);
    double search_budget;
} mode;

typedef struct batch {
    const world *level;
    uint64_t seed;
    trees trees;
    digest results[QUERIES];
} batch;

static void run_one_query(void *work, size_t index) {
    batch *queries = work;
    if (queries->trees == PREPARED_MEANWHILE && index % 25 == 0)
        MUST(detent_scene_prepare(queries->level->scene, 2000, NULL));
    queries->results[index] = run_queries(queries->level, queries->seed * QUERIES + index);
}

static void play_round(world *level, const mode *how, uint64_t round, digest *sum) {
    if (how->trees == PREPARED)
        MUST(detent_scene_prepare(level->scene, 0, NULL));
    if (how->trees == PREPARED_MEANWHILE)
        detent_scene_trim(level->scene);
    batch queries = {.level = level, .seed = round, .trees = how->trees};
    how->run_tasks(NULL, run_one_query, &queries, QUERIES);
    for (size_t i = 0; i < QUERIES; i++) {
        digest_word(sum, queries.results[i].hash);
        sum->elements |= queries.results[i].elements;
    }
    test_random random = {round};
    for (int i = 0; i < GESTURES; i++)
        run_gesture(level, &random, sum);
    world_edit(level, &random);
}

static digest play(const mode *how) {
    digest sum = {0, 0};
    world level = world_create(&DETENT_DESC(detent_scene_desc, .run_tasks = how->run_tasks));
    level.search_budget = how->search_budget;
    for (uint64_t round = 0; round < ROUNDS; round++)
        play_round(&level, how, round, &sum);
    detent_scene_destroy(level.scene);
    return sum;
}

static bool every_element_answered(digest sum) {
    bool all = true;
    for (size_t i = 0; detent_element_at(i); i++) {
        if (!(sum.elements & (uint32_t)detent_element_at(i))) {
            fprintf(stderr, "the run never snapped to %s\n", detent_element_name(detent_element_at(i)));
            all = false;
        }
    }
    return all;
}

int main(int argc, char **argv) {
    (void)argv;
    static const mode modes[] = {
        {"cold trees", COLD, run_in_turn, 0},
        {"trees prepared on threads", PREPARED, run_on_threads, 0},
        {"concurrent queries in small budgets while trees are prepared", PREPARED_MEANWHILE, run_on_threads,
         0.1},
    };
    digest first = play(&modes[0]);
    bool passed = every_element_answered(first);
    for (size_t i = 1; argc == 1 && i < sizeof modes / sizeof *modes; i++) {
        if (play(&modes[i]).hash != first.hash) {
            fprintf(stderr, "%s and %s give different answers\n", modes[0].name, modes[i].name);
            passed = false;
        }
    }
    printf("%016" PRIx64 "\n", first.hash);
    return passed ? 0 : 1;
}
