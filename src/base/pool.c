#include "base/pool.h"

#include <string.h>

detent_result detent__pool_reserve(dt_pool *pool, dt_memory *memory, size_t extra) {
    if (extra > (1u << DT_POOL_INDEX_BITS) - pool->live) {
        return DETENT_ERROR_LIMIT;
    }
    bool room = detent__reserve(memory, &pool->items, &pool->capacity, pool->live + extra, pool->item_size);
    return room ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}

uint32_t detent__pool_take(dt_pool *pool) {
    bool reused = pool->first_free != DT_NONE;
    uint32_t index = reused ? pool->first_free : pool->count++;
    dt_slot *slot = dt_pool_at(pool, index);
    uint32_t generation = reused ? slot->generation + 1 : 1;
    if (reused) {
        pool->first_free = slot->next_free;
    }
    memset(slot, 0, pool->item_size);
    slot->generation = generation;
    pool->live++;
    return index;
}

void detent__pool_give_back(dt_pool *pool, uint32_t index) {
    dt_slot *slot = dt_pool_at(pool, index);
    slot->generation++;
    slot->next_free = pool->first_free;
    pool->first_free = index;
    pool->live--;
}

void detent__pool_destroy(dt_pool *pool, dt_memory *memory) {
    detent__release(memory, pool->items, pool->capacity, pool->item_size);
    *pool = dt_pool_empty((dt_pool_kind)pool->kind, pool->item_size);
}
