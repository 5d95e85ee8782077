#include "base/list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool list_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return true;
    size_t wanted = *capacity + *capacity / 2 + 4;
    if (wanted < needed)
        wanted = needed;
    if (wanted > SIZE_MAX / item_size)
        return false;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = realloc(memory, wanted * item_size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = wanted;
    return true;
}

void *list_new(size_t count, size_t item_size) {
    return calloc(count ? count : 1, item_size);
}
