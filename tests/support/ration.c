#include "support/ration.h"

#include <stdlib.h>

void *ration_allocate(void *user, size_t bytes) {
    ration *memory = user;
    size_t call = memory->calls++;
    if (call == memory->refuse_at || (memory->lasting && call > memory->refuse_at)) {
        return NULL;
    }
    memory->held += bytes;
    return malloc(bytes);
}

void ration_release(void *user, void *block, size_t bytes) {
    ((ration *)user)->held -= bytes;
    free(block);
}
