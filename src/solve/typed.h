/* Numbers typed during a drag. */
#ifndef DT_SOLVE_TYPED_H
#define DT_SOLVE_TYPED_H

#include "detent/keys.h"

enum {
    DT_TYPED_DIGITS = 15, /* As many as a double holds exactly. */
    DT_TYPED_FIELD_SIZE = DT_TYPED_DIGITS + 2
};

typedef struct dt_typed_field {
    char digits[DT_TYPED_FIELD_SIZE]; /* With at most one point. */
    bool negative;
} dt_typed_field;

/* All zero: nothing is typed. */
typedef struct dt_typed {
    dt_typed_field fields[3]; /* One for each axis that the drag may follow. */
    int current;
    char text[3 * (DT_TYPED_FIELD_SIZE + 3)]; /* As shown: "-2.5; 1". */
} dt_typed;

static inline bool dt_typed_any(const dt_typed *typed) {
    return typed->text[0] != '\0';
}

/* False if the key has no part in typing a number. Minus flips the sign, wherever it is typed. */
bool detent__typed_press(dt_typed *typed, uint32_t key);
/* Goes on to the next of `count` fields, and from the last to the first. */
void detent__typed_next_field(dt_typed *typed, int count);
/* The first field alone, for a drag whose axes have changed. */
dt_typed detent__typed_first_field(const dt_typed *typed);
/* `blank` stands for a field without digits; a sign alone applies to it. */
double detent__typed_value(const dt_typed *typed, int field, double blank);

#endif
