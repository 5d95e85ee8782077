/* The heading of the piece in hand: turned by a key, or typed. */
#ifndef SESSION_HEADING_H
#define SESSION_HEADING_H

#include "session/session.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroed, the piece is as it was made. */
typedef struct piece_heading {
    double degrees;       /* About the up axis, from 0 to below 360. */
    char typed[16];       /* The number that is being typed. */
    detent_vec2 typed_at; /* Where the pointer was at its last digit. */
} piece_heading;

double session_heading(const session *s);

/* ---- For the session's own files ---- */

/* `turns` is 1 or -1. A fine turn is one rotate step, however small. */
bool heading_turn(session *s, int turns, bool fine);

/* Whether the key was part of a typed heading. */
bool heading_type(session *s, detent_chord chord);

detent_quat heading_rotation(const session *s);

#ifdef __cplusplus
}
#endif
#endif
