#include "base/vector.h"
#include "session/internal.h"

#include <stdlib.h>
#include <string.h>

/* With a step this small, a wall would take many presses to turn, so the key turns it a quarter. */
static const double FINE_STEP = 15;

/* A pointer that has moved this many pixels since the last digit starts a new number. */
static const double TYPING_SLACK = 12;

double session_heading(const session *s) {
    return s->tool.heading.degrees;
}

/* The preview makes way, and comes back with the new heading when the call is over. */
static void set_heading(session *s, double degrees) {
    s->tool.heading.degrees = fmod(fmod(degrees, 360) + 360, 360);
    gesture_cancel(s);
}

/* With fit, a piece turns by its own symmetry: a sixth for a hex. */
static double coarse_turn(session *s) {
    const detent_settings *settings = detent_context_settings(s->context);
    const char *up = "y";
    detent_settings_get_choice(settings, "up_axis", &up);
    detent_fit_desc desc = DETENT_DESC(detent_fit_desc, .object = document_object(s->doc, s->tool.preview),
                                       .up = {*up == 'x', *up == 'y', *up == 'z'});
    detent_fit_repeat repeat = DETENT_INIT(detent_fit_repeat);
    bool fits = detent_settings_get_elements(settings) & DETENT_ELEMENT_FIT;
    return fits && detent_fit_get_repeat(document_scene(s->doc), s->scratch, &desc, &repeat) == DETENT_OK
               ? repeat.symmetry
               : 90;
}

bool heading_turn(session *s, int turns, bool fine) {
    double step = 0;
    detent_settings_get_number(detent_context_settings(s->context), "rotate_step", &step);
    if (step == 0 || (!fine && (step <= FINE_STEP || !s->commands.rules.heading_keys)))
        step = fine ? 1 : coarse_turn(s);
    s->tool.heading.typed[0] = '\0';
    set_heading(s, s->tool.heading.degrees + turns * step);
    return true;
}

/* Independent of the locale, unlike strtod. Each minus flips the sign. */
static double typed_number(const char *text) {
    double digits = 0, divisor = 1;
    bool decimals = false;
    for (; *text; text++) {
        if (*text == '-') {
            divisor = -divisor;
        } else if (*text == '.' || *text == ',') {
            decimals = true;
        } else {
            digits = digits * 10 + (*text - '0');
            divisor *= decimals ? 10 : 1;
        }
    }
    return digits / divisor;
}

bool heading_type(session *s, detent_chord chord) {
    piece_heading *heading = &s->tool.heading;
    if (hypot(s->pointer.x - heading->typed_at.x, s->pointer.y - heading->typed_at.y) > TYPING_SLACK)
        heading->typed[0] = '\0';
    size_t length = strlen(heading->typed);
    bool erases = chord.key == DETENT_KEY_BACKSPACE && length > 0;
    bool adds = chord.key < 0x80 && strchr("0123456789.,-", (int)chord.key);
    if (!s->commands.rules.heading_keys || !tool_hovers(s) ||
        (chord.modifiers & ~(uint32_t)DETENT_MODIFIER_SHIFT) || !(erases || adds))
        return false;
    if (erases) {
        heading->typed[length - 1] = '\0';
    } else if (length + 1 < sizeof heading->typed) {
        heading->typed[length] = (char)chord.key;
        heading->typed[length + 1] = '\0';
    }
    heading->typed_at = s->pointer;
    set_heading(s, typed_number(heading->typed));
    return true;
}

detent_quat heading_rotation(const session *s) {
    double degrees = s->tool.heading.degrees;
    double half = (degrees > 180 ? degrees - 360 : degrees) / 2, sine = sin(half * VEC_PI / 180),
           cosine = cos(half * VEC_PI / 180);
    if (fabs(half) == 45 || half == 90) { /* Quarter turns are exact. */
        cosine = half == 90 ? 0 : sqrt(0.5);
        sine = half == 90 ? 1 : copysign(cosine, half);
    }
    const char *up = "y";
    detent_settings_get_choice(detent_context_settings(s->context), "up_axis", &up);
    return (detent_quat){*up == 'x' ? sine : 0, *up == 'y' ? sine : 0, *up == 'z' ? sine : 0, cosine};
}
