/* The figures, their targets, and the three ways to print them. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdbool.h>
#include <stdio.h>

typedef enum figure {
    FIRST_SNAP,
    FIRST_SNAP_COPIED,
    FIRST_SNAP_SHUFFLED,
    PROBE,
    PROBE_P99_RAYS,
    COLD_DRAG,
    RAY,
    MOVE_ONE,
    BYTES_PER_TRIANGLE,
    DRAG_P99_RAYS,
    STREAMING,
    DRAG_GROWTH,
    REFIT,
    PREPARE_TWO_THREADS,
    FIRST_SNAP_GROWTH,
    MEMORY_GROWTH,
    PROBE_GROWTH,
    FIT_MEDIAN_RAYS,
    FIT_P99_RAYS,
    FIT_GROWTH,
    FIT_SIDES,
    FIT_COLD_SCAN,
    FIGURE_COUNT
} figure;

/* One measurement beside what it is compared with, in seconds or bytes. */
typedef struct pairing {
    double ours, theirs;
} pairing;

typedef struct report {
    pairing figures[FIGURE_COUNT]; /* Zero if not measured. */
    const char *peer_version;
    size_t checked, wrong; /* Answers compared with brute force. */
} report;

/* Keeps the pairing in which we do worst. */
void report_worst(report *r, figure which, pairing measured);

void report_table(const report *r, FILE *out);
void report_json(const report *r, FILE *out);
void report_chart(const report *r, FILE *out);

/* A line of detail, on standard error. */
#define NOTE(...) ((void)fprintf(stderr, __VA_ARGS__), (void)fputc('\n', stderr))

#endif
