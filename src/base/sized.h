/* Structs that may grow: the host's copy can be shorter or longer than ours, and leads with its size. */
#ifndef DT_SIZED_H
#define DT_SIZED_H

#include "detent/base.h"

#include <string.h>

/* Returns from the function unless `call` gives DETENT_OK. */
#define DT_TRY(call) \
    do { \
        detent_result dt_tried = (call); \
        if (dt_tried != DETENT_OK) { \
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

/* Copies the host's struct into ours. Fields it lacks are zero; fields we lack must be. */
static inline detent_result dt_read_sized(void *ours, size_t our_size, const void *theirs) {
    DT_TRY(dt_check_sized(theirs));
    size_t size = *(const uint32_t *)theirs;
    if (size == our_size) {
        memcpy(ours, theirs, our_size);
        return DETENT_OK;
    }
    for (size_t i = our_size; i < size; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return DETENT_ERROR_STRUCT_SIZE;
        }
    }
    memset(ours, 0, our_size);
    memcpy(ours, theirs, size < our_size ? size : our_size);
    *(uint32_t *)ours = (uint32_t)our_size;
    return DETENT_OK;
}

/* Copies ours into the host's struct, which passed dt_check_sized. It keeps its size; fields we lack are
 * zero. */
static inline void dt_write_sized(void *theirs, const void *ours, size_t our_size) {
    uint32_t size = *(uint32_t *)theirs;
    if (size == our_size) {
        memcpy(theirs, ours, our_size);
    } else {
        memset(theirs, 0, size);
        memcpy(theirs, ours, size < our_size ? size : our_size);
    }
    *(uint32_t *)theirs = size;
}

#endif
