/* The press-drag-release machine. It knows the drag only through its public status. */
#include "detent/button.h"

#include "base/assert.h"
#include "base/math.h"
#include "base/sized.h"
#include "detent/drag.h"

#define DT_DRAG_THRESHOLD 3.0

static detent_button_event button_go_down(detent_button *button, const detent_drag_status *drag) {
    DT_ASSERT(button->state == DETENT_BUTTON_UP);
    if (!drag->busy) {
        button->state = DETENT_BUTTON_PRESSED;
        return DETENT_BUTTON_PRESS;
    }
    if (drag->operation == DETENT_PLACE || drag->operation == DETENT_PLACE_GRID) {
        button->state = DETENT_BUTTON_DRAGGING;
        return DETENT_BUTTON_PLACE;
    }
    button->state = DETENT_BUTTON_SPENT;
    return drag->picking_base ? DETENT_BUTTON_PICK_BASE : DETENT_BUTTON_COMMIT;
}

static detent_button_event button_stay_down(detent_button *button, detent_vec2 pointer) {
    double threshold = button->threshold > 0 ? button->threshold : DT_DRAG_THRESHOLD;
    if (button->state != DETENT_BUTTON_PRESSED ||
        dt_length2(dt_sub2(pointer, button->pressed_at)) < threshold) {
        return DETENT_BUTTON_NOTHING;
    }
    button->state = DETENT_BUTTON_DRAGGING;
    return DETENT_BUTTON_DRAG;
}

static detent_button_event button_come_up(detent_button *button, const detent_drag_status *drag) {
    detent_button_state was = button->state;
    button->state = DETENT_BUTTON_UP;
    /* The button must come up before it can click on a new base, so that release ends nothing. */
    if (was == DETENT_BUTTON_UP || was == DETENT_BUTTON_SPENT || drag->picking_base) {
        return DETENT_BUTTON_NOTHING;
    }
    return was == DETENT_BUTTON_PRESSED && !drag->busy ? DETENT_BUTTON_CLICK : DETENT_BUTTON_COMMIT;
}

detent_result detent_button_feed(detent_button *button, const detent_context *context, bool down,
                                 detent_vec2 pointer, detent_button_event *event) {
    detent_button ours;
    detent_drag_status drag = DETENT_INIT(detent_drag_status);
    DT_TRY(event ? dt_read_sized(&ours, sizeof ours, button) : DETENT_ERROR_NULL);
    DT_TRY(detent_drag_get_status(context, &drag));
    if (!dt_finite2(pointer) || !isfinite(ours.threshold)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    if ((unsigned)ours.state > DETENT_BUTTON_SPENT || ours.threshold < 0) {
        return DETENT_ERROR_VALUE;
    }
    if (!down) {
        *event = button_come_up(&ours, &drag);
    } else if (ours.state == DETENT_BUTTON_UP) {
        ours.pressed_at = pointer;
        *event = button_go_down(&ours, &drag);
    } else {
        *event = button_stay_down(&ours, pointer);
    }
    dt_write_sized(button, &ours, sizeof ours);
    return DETENT_OK;
}
