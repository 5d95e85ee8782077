#include "base/memory.h"

#include "base/atomic.h"

#include <stdlib.h>
#include <string.h>

detent_result detent__memory_init(dt_memory *memory, const detent_allocator *allocator) {
    if (allocator && !allocator->allocate != !allocator->release) {
        return DETENT_ERROR_VALUE;
    }
    *memory = (dt_memory){allocator ? *allocator : (detent_allocator){NULL, NULL, NULL}, 0};
    return DETENT_OK;
}

static size_t block_bytes(size_t count, size_t size) {
    return count && size ? count * size : 1;
}

void *detent__allocate(dt_memory *memory, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const detent_allocator *host = &memory->allocator;
    size_t bytes = block_bytes(count, size);
    void *block = host->allocate ? host->allocate(host->user, bytes) : malloc(bytes);
    if (block) {
        dt_add_size(&memory->used, bytes);
    }
    return block;
}

void *detent__allocate_zeroed(dt_memory *memory, size_t count, size_t size) {
    void *block = detent__allocate(memory, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void detent__release(dt_memory *memory, void *block, size_t count, size_t size) {
    if (!block) {
        return;
    }
    detent_allocator host = memory->allocator;
    size_t bytes = block_bytes(count, size);
    dt_add_size(&memory->used, 0 - bytes);
    if (host.release) {
        host.release(host.user, block, bytes);
    } else {
        free(block);
    }
}

bool detent__reserve(dt_memory *memory, void *array, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) {
        return true;
    }
    size_t doubled = *capacity < 4 ? 8 : 2 * *capacity;
    size_t grown = needed > doubled ? needed : doubled;
    void *block = detent__allocate(memory, grown, size);
    if (!block) {
        return false;
    }
    void *old;
    memcpy(&old, array, sizeof old);
    if (old) {
        memcpy(block, old, *capacity * size);
    }
    detent__release(memory, old, *capacity, size);
    memcpy(array, &block, sizeof block);
    *capacity = grown;
    return true;
}
