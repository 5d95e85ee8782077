/* An allocator that counts, and refuses one allocation, or with `lasting` every one from there on. */
#ifndef TEST_RATION_H
#define TEST_RATION_H

#include "detent/base.h"

typedef struct ration {
    size_t calls;
    size_t refuse_at;
    bool lasting;
    size_t held;
} ration;

void *ration_allocate(void *user, size_t bytes);
void ration_release(void *user, void *block, size_t bytes);

#endif
