#ifndef DT_INPUT_CHORD_H
#define DT_INPUT_CHORD_H

#include "detent/keys.h"

/* Puts a chord's letter in lower case. False if its key or modifiers are none that we know. */
bool detent__chord_normalize(detent_chord *chord);

#endif
