#include "keyboard.h"

#include "session/actions.h"

#include <ctype.h>
#include <string.h>

static const struct {
    SDL_Keycode from;
    uint32_t to;
} NAMED_KEYS[] = {
    {SDLK_KP_ENTER, DETENT_KEY_ENTER},
    {SDLK_INSERT, DETENT_KEY_INSERT},
    {SDLK_HOME, DETENT_KEY_HOME},
    {SDLK_END, DETENT_KEY_END},
    {SDLK_PAGEUP, DETENT_KEY_PAGE_UP},
    {SDLK_PAGEDOWN, DETENT_KEY_PAGE_DOWN},
    {SDLK_LEFT, DETENT_KEY_LEFT},
    {SDLK_RIGHT, DETENT_KEY_RIGHT},
    {SDLK_UP, DETENT_KEY_UP},
    {SDLK_DOWN, DETENT_KEY_DOWN},
    {SDLK_KP_0, '0'},
    {SDLK_KP_PERIOD, '.'},
    {SDLK_KP_COMMA, ','},
    {SDLK_KP_MINUS, '-'},
    {SDLK_KP_PLUS, '+'},
    {SDLK_KP_MULTIPLY, '*'},
    {SDLK_KP_DIVIDE, '/'},
};

/* As shortcuts, digits go by their place, as some layouts have them only with Shift. So do letters beyond the
   Latin alphabets, which lets G be G on a Cyrillic or Greek keyboard. */
static uint32_t key_by_place(const SDL_Keysym *key) {
    if (key->scancode >= SDL_SCANCODE_1 && key->scancode <= SDL_SCANCODE_0)
        return (uint32_t) "1234567890"[key->scancode - SDL_SCANCODE_1];
    if (key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z && key->sym > 0x24F)
        return 'a' + (uint32_t)(key->scancode - SDL_SCANCODE_A);
    return DETENT_KEY_NONE;
}

static uint32_t key_of(const SDL_Keysym *key) {
    if (!(key->sym & SDLK_SCANCODE_MASK))
        return key_by_place(key) ? key_by_place(key) : (uint32_t)key->sym;
    if (key->sym >= SDLK_F1 && key->sym <= SDLK_F12)
        return DETENT_KEY_F1 + (uint32_t)(key->sym - SDLK_F1);
    if (key->sym >= SDLK_KP_1 && key->sym <= SDLK_KP_9)
        return '1' + (uint32_t)(key->sym - SDLK_KP_1);
    for (size_t i = 0; i < SDL_arraysize(NAMED_KEYS); i++)
        if (NAMED_KEYS[i].from == key->sym)
            return NAMED_KEYS[i].to;
    return DETENT_KEY_NONE;
}

static uint32_t modifiers_of(Uint16 held) {
    return (held & KMOD_SHIFT ? DETENT_MODIFIER_SHIFT : 0U) | (held & KMOD_CTRL ? DETENT_MODIFIER_CTRL : 0U) |
           (held & KMOD_ALT ? DETENT_MODIFIER_ALT : 0U) | (held & KMOD_GUI ? DETENT_MODIFIER_SUPER : 0U);
}

bool keyboard_is_modifier(const SDL_KeyboardEvent *event) {
    return event->keysym.sym >= SDLK_LCTRL && event->keysym.sym <= SDLK_RGUI;
}

void keyboard_hold(editor *e, Uint16 modifiers) {
    uint32_t held = modifiers_of(modifiers);
    if (held == e->pointer.modifiers)
        return;
    e->pointer.modifiers = held;
    (void)editor_check(e, session_hold(e->session, held));
}

/* The character that a press types, which SDL queues right behind it; no key if there is none. The Shift or
   AltGr that chose the character is no part of its chord. */
static detent_chord typed_by(const SDL_Keysym *key) {
    SDL_Event next;
    detent_chord typed = {DETENT_KEY_NONE, 0};
    if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) != 1 ||
        next.type != SDL_TEXTINPUT || detent_chord_parse(next.text.text, &typed) != DETENT_OK)
        return typed;
    typed.modifiers = modifiers_of(key->mod) & ~(uint32_t)DETENT_MODIFIER_SHIFT;
    /* Some systems report AltGr as Ctrl with the right Alt. */
    if ((key->mod & (KMOD_RALT | KMOD_MODE)) && typed.key != (uint32_t)key->sym)
        typed.modifiers &= ~(uint32_t)(DETENT_MODIFIER_ALT | DETENT_MODIFIER_CTRL);
    return typed;
}

static bool is_bound(const editor *e, detent_chord chord) {
    for (size_t i = 0; i < session_action_count(e->session); i++) {
        detent_chord bound = session_action_at(e->session, i).chord;
        if (bound.key == chord.key && bound.modifiers == chord.modifiers)
            return true;
    }
    return false;
}

/* A press can be read as the character that it types, or as a key with its modifiers. The character wins
   where it means something, unless the key is bound with those very modifiers. */
static detent_chord chord_of(const editor *e, const SDL_Keysym *keysym) {
    detent_chord key = {key_of(keysym), modifiers_of(keysym->mod)}, typed = typed_by(keysym);
    if (typed.key == DETENT_KEY_NONE || (typed.key >= 'a' && typed.key <= 'z'))
        return key;
    bool symbol = typed.key < 0x80;
    if (symbol && (e->rebinding || (is_bound(e, typed) && !(key.modifiers && is_bound(e, key)))))
        return typed;
    if (!session_busy(e->session))
        return key;
    /* In a drag the top row gives digits only where it types them, or with the Shift that flips the magnet.
     */
    bool top_row = key.key >= '0' && key.key <= '9' && !(key.modifiers & DETENT_MODIFIER_SHIFT);
    return top_row || (symbol && strchr("0123456789+-.,", (int)typed.key)) ? typed : key;
}

void keyboard_press(editor *e, const SDL_KeyboardEvent *event) {
    detent_chord chord = chord_of(e, &event->keysym);
    bool repeats =
        chord.key == DETENT_KEY_BACKSPACE || (chord.key >= DETENT_KEY_LEFT && chord.key <= DETENT_KEY_DOWN);
    if (chord.key == DETENT_KEY_NONE || (event->repeat && !repeats))
        return;
    e->message[0] = '\0';
    if (e->rebinding) {
        (void)editor_check(e, session_bind(e->session, e->rebinding, chord));
        e->rebinding = NULL;
    } else if (e->pointer.navigation.kind == NAVIGATION_NONE) {
        (void)editor_check(e, session_key(e->session, chord));
    }
}

chord_text keyboard_shortcut(const editor *e, const char *action) {
    chord_text words = {""};
    detent_chord chord = session_find_action(e->session, action).chord;
    if (chord.key == DETENT_KEY_NONE ||
        detent_chord_format(chord, words.text, sizeof words.text) != DETENT_OK)
        return (chord_text){""};
    for (char *c = words.text; *c; c++) {
        if (c == words.text || c[-1] == '+' || c[-1] == ' ')
            *c = (char)toupper((unsigned char)*c);
        else if (*c == '_')
            *c = ' ';
    }
    return words;
}
