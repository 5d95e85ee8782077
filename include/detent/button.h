/**
 * The main mouse button, from a press to a click or a drag. It tells the host when to begin and to commit, so
 * that a wobbly click moves nothing and a base can be picked in the middle of a handle's drag.
 */
#ifndef DETENT_BUTTON_H
#define DETENT_BUTTON_H

#include "detent/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What the button is doing. */
typedef enum detent_button_state {
    DETENT_BUTTON_UP = 0, /**< It is up. A running drag follows the pointer until a click. */
    /** It is down, and the pointer has not yet left `pressed_at`. Do not pass its motion on to a drag. */
    DETENT_BUTTON_PRESSED = 1,
    DETENT_BUTTON_DRAGGING = 2,               /**< It holds a drag, which its release commits. */
    DETENT_BUTTON_SPENT = 3,                  /**< It is down, and its release will mean nothing. */
    DETENT_BUTTON_STATE_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_button_state;

/** What the host should do about the button. */
typedef enum detent_button_event {
    DETENT_BUTTON_NOTHING = 0, /**< Nothing. */
    /** It went down while no drag ran. Note what is under the pointer, or begin its drag at once. */
    DETENT_BUTTON_PRESS = 1,
    /** The press has become a drag. Unless it has begun, begin it at `pressed_at`, so no motion is lost. */
    DETENT_BUTTON_DRAG = 2,
    DETENT_BUTTON_CLICK = 3,     /**< It came up again without a drag: select what was pressed. */
    DETENT_BUTTON_PLACE = 4,     /**< It went down in a placement, and now holds it. A stroke begins here. */
    DETENT_BUTTON_PICK_BASE = 5, /**< It went down on a new base: perform DETENT_ACTION_PICK_BASE. */
    DETENT_BUTTON_COMMIT = 6,    /**< It let go of its drag, or went down in one that it did not hold. */
    DETENT_BUTTON_EVENT_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_button_event;

/** One button. The host keeps it from one call to the next; DETENT_INIT gives one that is up. */
typedef struct detent_button {
    uint32_t size; /**< Set by DETENT_INIT. */
    /**
     * The host may set it: to DETENT_BUTTON_SPENT when a key begins or ends a drag while the button is down,
     * to DETENT_BUTTON_DRAGGING to make a press hold a drag at once, and to DETENT_BUTTON_UP to forget it.
     */
    detent_button_state state;
    double threshold;       /**< The pixels that a press must move to become a drag. Default: 3. */
    detent_vec2 pressed_at; /**< Where it last went down. */
} detent_button;

/**
 * Says whether the button is down and where the pointer is. Call it whenever either changes, or once a frame.
 * It only reads the context; `event` receives what the host should do.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE (the state, or a threshold below 0).
 */
DETENT_API detent_result detent_button_feed(detent_button *button, const detent_context *context, bool down,
                                            detent_vec2 pointer, detent_button_event *event);

#ifdef __cplusplus
}
#endif

#endif
