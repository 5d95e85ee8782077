/* Checks of the library's own invariants. A host's mistakes get result codes instead. */
#ifndef DT_ASSERT_H
#define DT_ASSERT_H

/* They are compiled only with DETENT_ASSERTIONS, so the library that a host builds never aborts or prints. */
#ifdef DETENT_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define DT_ASSERT(condition) assert(condition)
#else
#define DT_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
