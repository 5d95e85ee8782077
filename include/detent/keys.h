/**
 * Keys: named, remappable actions, fed by the host's input. Shift and Ctrl as held state are no bindings; see
 * detent_context_hold().
 */
#ifndef DETENT_KEYS_H
#define DETENT_KEYS_H

#include "detent/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Keys that type no character. Any other key is its Unicode code point, such as 'm'; 'M' means the same. */
typedef enum detent_key {
    DETENT_KEY_NONE = 0,             /**< No key: an action bound to it is off. */
    DETENT_KEY_BACKSPACE = 8,        /**< "backspace" */
    DETENT_KEY_TAB = 9,              /**< "tab" */
    DETENT_KEY_ENTER = 13,           /**< "enter" */
    DETENT_KEY_ESCAPE = 27,          /**< "escape" */
    DETENT_KEY_SPACE = 32,           /**< "space" */
    DETENT_KEY_DELETE = 127,         /**< "delete" */
    DETENT_KEY_INSERT = 0x110000,    /**< "insert" */
    DETENT_KEY_HOME = 0x110001,      /**< "home" */
    DETENT_KEY_END = 0x110002,       /**< "end" */
    DETENT_KEY_PAGE_UP = 0x110003,   /**< "page_up" */
    DETENT_KEY_PAGE_DOWN = 0x110004, /**< "page_down" */
    DETENT_KEY_LEFT = 0x110005,      /**< "left" */
    DETENT_KEY_RIGHT = 0x110006,     /**< "right" */
    DETENT_KEY_UP = 0x110007,        /**< "up" */
    DETENT_KEY_DOWN = 0x110008,      /**< "down" */
    DETENT_KEY_F1 = 0x110100,        /**< "f1"; add 1 for "f2", and so on up to "f24". */
    DETENT_KEY_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_key;

/** The modifiers of a chord, as bits. */
typedef enum detent_modifier {
    DETENT_MODIFIER_SHIFT = 1 << 0,       /**< "shift" */
    DETENT_MODIFIER_CTRL = 1 << 1,        /**< "ctrl" */
    DETENT_MODIFIER_ALT = 1 << 2,         /**< "alt" */
    DETENT_MODIFIER_SUPER = 1 << 3,       /**< "super": the Command or Windows key. */
    DETENT_MODIFIER_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_modifier;

/** One key with exactly these modifiers. */
typedef struct detent_chord {
    uint32_t key;       /**< A code point or a detent_key. */
    uint32_t modifiers; /**< detent_modifier bits. */
} detent_chord;

/** Bytes that hold the text of any chord, with its terminator. */
#define DETENT_CHORD_TEXT_SIZE 48

/**
 * Reads UTF-8 text such as "m", "Alt+M" or "ctrl + shift + z"; "" and "none" are no key. Fails with
 * DETENT_ERROR_UNKNOWN_NAME.
 */
DETENT_API detent_result detent_chord_parse(const char *text, detent_chord *chord);

/**
 * Writes the chord in lower case, as detent_chord_parse() reads it. Errors: DETENT_ERROR_VALUE if
 * it is no valid chord or does not fit in `capacity` bytes.
 */
DETENT_API detent_result detent_chord_format(detent_chord chord, char *text, size_t capacity);

/**
 * What a key can do, with its default chord. The library performs most; those marked "the host's" begin or
 * end a drag, so they are only reported.
 */
typedef enum detent_action {
    DETENT_ACTION_NONE = 0,            /**< The key means nothing right now. */
    DETENT_ACTION_TOGGLE_MAGNET = 1,   /**< M: flips "enabled". */
    DETENT_ACTION_CYCLE_ELEMENTS = 2,  /**< Alt+M: increment, vertex, edge, face. */
    DETENT_ACTION_LOCK_X = 3,          /**< X, cursor-locked: that axis, then the local one, then none. */
    DETENT_ACTION_LOCK_Y = 4,          /**< Y, likewise. */
    DETENT_ACTION_LOCK_Z = 5,          /**< Z, likewise. */
    DETENT_ACTION_LOCK_YZ = 6,         /**< Shift+X, likewise: the plane across X. */
    DETENT_ACTION_LOCK_XZ = 7,         /**< Shift+Y, likewise. */
    DETENT_ACTION_LOCK_XY = 8,         /**< Shift+Z, likewise. */
    DETENT_ACTION_PICK_BASE = 9,       /**< B, in a drag: starts picking a new base, then takes it. */
    DETENT_ACTION_NEXT_CANDIDATE = 10, /**< Tab, in a drag: the next target in reach, or typed number. */
    /** End. In a move, rests the selection on what is below, or stops doing so. Otherwise the host's. */
    DETENT_ACTION_DROP = 11,
    DETENT_ACTION_MOVE = 12,   /**< G, outside a drag; the host's. */
    DETENT_ACTION_ROTATE = 13, /**< R, outside a drag; the host's. */
    DETENT_ACTION_SCALE = 14,  /**< S, outside a drag; the host's. */
    DETENT_ACTION_COMMIT = 15, /**< Enter, in a drag; the host's. */
    DETENT_ACTION_CANCEL = 16, /**< Escape, in a drag; the host's. */
    /** A digit, sign, decimal point or comma, or Backspace, edited a drag's typed value. Not bindable. */
    DETENT_ACTION_TYPE = 17,
    DETENT_ACTION_FROM_CENTER = 18, /**< C, in a resize: the centre stays, or the opposite side again. */
    DETENT_ACTION_TURN_PIECE = 19,  /**< T, in a drag with `fit`: turns the piece by its own symmetry. */
    DETENT_ACTION_LOCK_TRACK =
        20, /**< L, in a free move: keeps to the tracking line shown, or lets go of it. */
    DETENT_ACTION_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_action;

/** The bindable action at `index`, or DETENT_ACTION_NONE past the last. */
DETENT_API detent_action detent_action_at(size_t index);

/** A bindable action's key for a settings file, such as "toggle_magnet"; static. Null for any other. */
DETENT_API const char *detent_action_name(detent_action action);

/** A few English words for a bindable action, such as "Toggle magnet"; static. Null for any other. */
DETENT_API const char *detent_action_label(detent_action action);

/** Whether a bindable action would do anything right now: what a status line should offer. */
DETENT_API bool detent_action_applies(const detent_context *context, detent_action action);

/**
 * Does what the action's key does, for a button or a host with bindings of its own. An action that is the
 * host's or does not apply does nothing. Errors: DETENT_ERROR_VALUE unless it is bindable.
 */
DETENT_API detent_result detent_action_perform(detent_context *context, detent_action action);

/**
 * Binds an action to a chord, in place of its last. Of two actions on one chord, the first that applies wins.
 * Errors: DETENT_ERROR_VALUE for an invalid chord or an action that is not bindable.
 */
DETENT_API detent_result detent_key_bind(detent_context *context, detent_action action, detent_chord chord);

/** The action's chord; no key for an action that is not bindable. A null context gives the default. */
DETENT_API detent_chord detent_key_binding(const detent_context *context, detent_action action);

/**
 * Feeds one key press, performs its action and updates a running drag. `action`, which may be null, receives
 * what the key meant. Modifiers match exactly, except that during a drag Shift and Ctrl are held state, so a
 * chord that matches nothing is tried again without them: Ctrl+Z is then just Z.
 * Errors: DETENT_ERROR_NULL, and _OUT_OF_MEMORY as detent_drag_update().
 */
DETENT_API detent_result detent_key_press(detent_context *context, detent_chord chord, detent_action *action);

#ifdef __cplusplus
}
#endif

#endif
