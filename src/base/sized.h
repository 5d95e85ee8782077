/* Structs that may grow: the host's copy can be shorter or longer than ours, and leads with its size. */
#ifndef DT_SIZED_H
#define DT_SIZED_H

#include "detent/base.h"

#include <string.h>

/* Left to itself, a compiler takes the path through many checks for a cold one, and copies structs slowly on
 * it. */
#if defined(__GNUC__)
#define DT_UNLIKELY(test) __builtin_expect(!!(test), 0)
#else
#define DT_UNLIKELY(test) (test)
#endif

/* Returns from the function unless `call` gives DETENT_OK. */
#define DT_TRY(call) \
    do { \
        detent_result dt_tried = (call); \
        if (DT_UNLIKELY(dt_tried != DETENT_OK)) { \
            return dt_tried; \
        } \
    } while (0)

#define DT_MAX_STRUCT_SIZE 4096u

/* Call this on a result struct before doing any work, so that a failure changes nothing. */
static inline detent_result dt_check_sized(const void *theirs) {
    if (!theirs) {
        return DETENT_ERROR_NULL;
    }
    uint32_t size = *(const uint32_t *)theirs;
    bool plausible = size > sizeof size && size <= DT_MAX_STRUCT_SIZE && size % sizeof size == 0;
    return plausible ? DETENT_OK : DETENT_ERROR_STRUCT_SIZE;
}

/* The two below, for a host of another release. Apart from them, the usual copy has a size that is known. */
detent_result detent__read_resized(void *ours, size_t our_size, const void *theirs);
void detent__write_resized(void *theirs, const void *ours, size_t our_size);

/* Copies the host's struct into ours. Fields it lacks are zero; fields we lack must be. */
static inline detent_result dt_read_sized(void *ours, size_t our_size, const void *theirs) {
    if (DT_UNLIKELY(!theirs || *(const uint32_t *)theirs != our_size)) {
        return detent__read_resized(ours, our_size, theirs);
    }
    memcpy(ours, theirs, our_size);
    return DETENT_OK;
}

/* Copies ours into the host's struct, which passed dt_check_sized. It keeps its size; fields we lack are
 * zero. */
static inline void dt_write_sized(void *theirs, const void *ours, size_t our_size) {
    if (DT_UNLIKELY(*(uint32_t *)theirs != our_size)) {
        detent__write_resized(theirs, ours, our_size);
        return;
    }
    memcpy(theirs, ours, our_size);
    *(uint32_t *)theirs = (uint32_t)our_size;
}

#endif
