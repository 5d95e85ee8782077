#include "timing.h"

#include <stdlib.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)(share * (double)(count - 1) + 0.5)];
}

double median(double *values, size_t count) {
    return percentile(values, count, 0.5);
}
