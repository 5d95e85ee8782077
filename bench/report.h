/* The figures, their targets, and the ways to print them. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdbool.h>
#include <stdio.h>

typedef enum figure {
    FIRST_SNAP,
    FIRST_SNAP_COPIED,
    FIRST_SNAP_SHUFFLED,
    PROBE,
    COLD_DRAG,
    FIRST_FACE_CENTER,
    FIRST_CIRCLE_CENTER,
    MOVED_VERTEX,
    PREPARE_ALL,
    RAY,
    MOVE_ONE,
    BYTES_PER_TRIANGLE,
    STREAMING,
    DRAG_GROWTH,
    END_HELD,
    RESTING_SLIDE,
    RESTING_SLIDE_LARGE,
    SLOPING_SLIDE,
    TRACK_P99_RAYS,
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

/* The editor's. */
#define SEARCH_BUDGET 4

/* The times of one query over many pointers, in seconds. */
typedef struct tail {
    double median, p99, worst;
    size_t pointers;
    double first_visit; /* The slowest while the trees are still being refined. */
    double budgeted;    /* The same with SEARCH_BUDGET, for an element that it limits. Else 0. */
    size_t turns;       /* The most probes that one pointer then took. */
} tail;

typedef struct element_tail {
    const char *name;
    bool common; /* It needs nothing but the trees, and most hosts have it on. */
    tail times;
} element_tail;

#define MAX_TAILS 32

typedef struct scene_row {
    const char *name;
    size_t triangles;
    bool has_slivers;              /* Its targets are wider. */
    element_tail tails[MAX_TAILS]; /* The first is of the four usual kinds together. */
    size_t tail_count;
    double peer_build, ring; /* Zero if not measured. */
    double ring_right; /* The share of pointers for which the ring finds the vertex that the probe does. */
} scene_row;

typedef struct report {
    scene_row *rows;
    size_t row_count;
    pairing figures[FIGURE_COUNT]; /* Zero if not measured. */
    const char *peer_version;
    size_t checked, wrong; /* Answers compared with brute force. */
} report;

/* The row is valid until the next is added. */
scene_row *report_add_row(report *r, const char *name);

/* In Markdown, as docs/performance.md has them. */
void report_tables(const report *r, FILE *out);
void report_json(const report *r, FILE *out);
/* A line for each target that was missed. */
void report_misses(const report *r, FILE *out);
void report_chart(const report *r, FILE *out);

/* A line of detail, on standard error. */
#define NOTE(...) ((void)fprintf(stderr, __VA_ARGS__), (void)fputc('\n', stderr))

#endif
