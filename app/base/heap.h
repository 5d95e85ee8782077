/* The C library's heap, set up for large scenes. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

/* Call it first in a program. */
void heap_tune(void);

#endif
