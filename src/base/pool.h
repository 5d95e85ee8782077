/* Items behind generation-checked ids. An id holds the item's index, the pool's kind and a generation. */
#ifndef DT_POOL_H
#define DT_POOL_H

#include "base/memory.h"

#define DT_NONE UINT32_MAX

typedef enum dt_pool_kind {
    DT_POOL_MESH = 1,
    DT_POOL_OBJECT,
    DT_POOL_GRID,
    DT_POOL_WIDGET
} dt_pool_kind;

/* The first member of every item. */
typedef struct dt_slot {
    uint32_t generation; /* Odd while the item lives. */
    uint32_t next_free;
} dt_slot;

/* Items move when the pool grows. */
typedef struct dt_pool {
    void *items;
    size_t item_size;
    size_t capacity;
    uint32_t count; /* Slots ever used; some may be free again. */
    uint32_t live;
    uint32_t first_free;
    uint32_t kind;
} dt_pool;

#define DT_POOL_INDEX_BITS 28

static inline dt_pool dt_pool_empty(dt_pool_kind kind, size_t item_size) {
    return (dt_pool){.item_size = item_size, .first_free = DT_NONE, .kind = (uint32_t)kind};
}

static inline void *dt_pool_at(const dt_pool *pool, uint32_t index) {
    return (char *)pool->items + index * pool->item_size;
}

static inline bool dt_pool_is_live(const dt_pool *pool, uint32_t index) {
    return ((const dt_slot *)dt_pool_at(pool, index))->generation & 1;
}

/* 0 for DT_NONE. */
static inline uint64_t dt_pool_id(const dt_pool *pool, uint32_t index) {
    if (index == DT_NONE) {
        return 0;
    }
    uint64_t generation = ((const dt_slot *)dt_pool_at(pool, index))->generation;
    return generation << 32 | pool->kind << DT_POOL_INDEX_BITS | index;
}

/* The index of a live item, or DT_NONE. */
static inline uint32_t dt_pool_find(const dt_pool *pool, uint64_t id) {
    uint32_t index = (uint32_t)id & ((1u << DT_POOL_INDEX_BITS) - 1);
    return index < pool->count && dt_pool_is_live(pool, index) && dt_pool_id(pool, index) == id ? index
                                                                                                : DT_NONE;
}

/* Makes room, so that the next `extra` calls of detent__pool_take cannot fail. */
detent_result detent__pool_reserve(dt_pool *pool, dt_memory *memory, size_t extra);
/* The index of a new item, zeroed after its slot. */
uint32_t detent__pool_take(dt_pool *pool);
void detent__pool_give_back(dt_pool *pool, uint32_t index);
void detent__pool_destroy(dt_pool *pool, dt_memory *memory);

#endif
