/* Growing arrays. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is empty. Free `items` with free(). */
#define LIST(type) \
    struct { \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */ \
        size_t count, capacity; \
    }

/* Makes room for `extra` more items. False if memory runs out. */
#define LIST_RESERVE(list, extra) \
    list_grow(&(list).items, &(list).capacity, (list).count + (extra), sizeof *(list).items)

#define LIST_PUSH(list, item) (LIST_RESERVE(list, 1) && ((list).items[(list).count++] = (item), true))

bool list_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Zeroed items, freed with free(). NULL only if memory runs out, even for a count of 0. */
void *list_new(size_t count, size_t item_size);

#endif
