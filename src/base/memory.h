/* All of the library's memory comes through here, from the host's allocator. */
#ifndef DT_MEMORY_H
#define DT_MEMORY_H

#include "detent/base.h"

typedef struct dt_memory {
    detent_allocator allocator;
    size_t used; /* Bytes held; changed atomically. */
} dt_memory;

/* `allocator` may be null. DETENT_ERROR_VALUE if it has only one of its functions. */
detent_result detent__memory_init(dt_memory *memory, const detent_allocator *allocator);

/* `count` items of `size` bytes, or null if that fails or overflows. A count of 0 gives a block too. */
void *detent__allocate(dt_memory *memory, size_t count, size_t size);
void *detent__allocate_zeroed(dt_memory *memory, size_t count, size_t size);
/* Takes the count and size that the block was allocated with. Null is ignored. `memory` may lie in the block.
 */
void detent__release(dt_memory *memory, void *block, size_t count, size_t size);

/*
 * Grows the array whose pointer is at `array`, by doubling, to hold at least `needed` items. False, with
 * nothing changed, if it cannot. Release it with its capacity as the count.
 */
bool detent__reserve(dt_memory *memory, void *array, size_t *capacity, size_t needed, size_t size);

#define DT_NEW(memory, type, count) ((type *)detent__allocate_zeroed(memory, count, sizeof(type)))
#define DT_RELEASE(memory, block, count) detent__release(memory, block, count, sizeof *(block))
#define DT_RESERVE(memory, array, capacity, needed) \
    detent__reserve(memory, &(array), &(capacity), needed, sizeof *(array))

#endif
