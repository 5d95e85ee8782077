#include "base/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void heap_tune(void) {
#ifdef __GLIBC__
    /* A command on many objects takes and frees tens of megabytes. Were they given back to the system, the
     * next would fault each page in again. */
    (void)mallopt(M_MMAP_THRESHOLD, 32 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 256 << 20);
    /* Small blocks join their free neighbours at once, not later in a pass that has to fetch them all again.
     */
    (void)mallopt(M_MXFAST, 0);
#endif
}
