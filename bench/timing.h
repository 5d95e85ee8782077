/* The clock, and summaries of repeated timings. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

/* How often each measurement is repeated, in turn with its peer's. */
#define REPEATS 5

/* The processor time of this thread, which other programs disturb less than the time of day. */
double seconds(void);
double wall_seconds(void);

/* Each sorts the values. */
double percentile(double *values, size_t count, double share);
double median(double *values, size_t count);

#endif
