#include "base/heap.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    KEPT_BYTES = 256 << 20,
    HUGE_PAGE = 2 << 20
};

static bool is_unlimited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

/* A pass over a large scene meets more small pages than the processor can keep track of. This grows the heap
 * by what is kept, which takes addresses but no memory, and asks for huge pages in all but its start. A small
 * scene never gets so far. */
static void ask_for_huge_pages(void) {
    (void)mallopt(M_TOP_PAD, KEPT_BYTES);
    char *block = malloc(HUGE_PAGE / 2);
    if (block) {
        size_t skipped = 2 * (size_t)HUGE_PAGE - (uintptr_t)block % HUGE_PAGE;
        (void)madvise(block + skipped, KEPT_BYTES - skipped, MADV_HUGEPAGE);
    }
    free(block);
}

void heap_tune(void) {
    /* A command on many objects takes and frees tens of megabytes. Were they given back to the system, the
     * next would fault each page in again. */
    (void)mallopt(M_MMAP_THRESHOLD, 32 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, KEPT_BYTES + (32 << 20));
    /* Small blocks join their free neighbours at once, not later in a pass that has to fetch them all again.
     */
    (void)mallopt(M_MXFAST, 0);
    if (is_unlimited(RLIMIT_AS) && is_unlimited(RLIMIT_DATA))
        ask_for_huge_pages();
}
#else
void heap_tune(void) {
}
#endif
