/* The tools that work on the pieces which a stroke passes over: paint and erase. What is to be erased is only
 * selected until the stroke ends, so that it goes on hiding what lies under it. */
#include "commands/parts.h"

/* Pixels between the points at which a stroke looks, and the most of them for one move of the pointer. */
static const double STRIDE = 3, MOST_LOOKS = 4000;

/* A stroke keeps to the layer of its first piece, so that one over props spares the floor. Two pieces share a
 * layer if the middle of the lower one's height lies within the taller one. */
static bool is_on_layer(session *s, document_node piece) {
    brush *b = &s->commands.brush;
    frame world = frame_of_node(s, 0);
    detent_box box = measure_once(s, &world, &piece, 1);
    double bottom = vec_part(box.min, world.up), top = vec_part(box.max, world.up);
    if (!b->has_layer) {
        b->has_layer = true;
        b->bottom = bottom;
        b->top = top;
    }
    double apart = fabs((bottom + top) - (b->bottom + b->top)) / 2,
           taller = fmax(top - bottom, b->top - b->bottom);
    return apart < 0.49 * taller || apart <= 1e-6 * vec_length(vec_sub(box.max, box.min));
}

static bool touch(session *s, document_node piece) {
    document_node prototype = s->commands.brush.prototype;
    if (session_is_selected(s, piece) || session_is_locked(s, piece) || !is_on_layer(s, piece) ||
        (prototype && document_same_asset(s->doc, piece, prototype)))
        return true;
    document_node taken = prototype ? replace_piece(s, piece, prototype) : piece;
    return taken && check_memory(s, node_set_add(&s->selection, taken));
}

static bool look_at(session *s, detent_vec2 pixel, document_node *last) {
    detent_vec2 pointer = s->pointer;
    detent_ray_hit hit;
    s->pointer = pixel;
    document_node node = pick_surface(s, &hit) ? document_node_of(s->doc, hit.object) : 0;
    s->pointer = pointer;
    if (!node || node == *last)
        return true;
    *last = node;
    return touch(s, document_owner(s->doc, node));
}

bool brush_follow(session *s) {
    detent_vec2 from = s->commands.brush.last, to = s->pointer;
    int looks = (int)fmin(ceil(hypot(to.x - from.x, to.y - from.y) / STRIDE), MOST_LOOKS);
    document_node last = 0;
    s->commands.brush.last = to;
    for (int i = 1; i < looks; i++) {
        double part = (double)i / looks;
        if (!look_at(s, (detent_vec2){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part},
                     &last))
            return false;
    }
    return look_at(s, to, &last);
}

static bool make_prototype(session *s) {
    document_node prototype = s->tool.make(s->tool.user, s->doc, &s->error);
    s->commands.brush.prototype = prototype;
    return prototype && check_document(s, document_set_hidden(s->doc, prototype, true));
}

bool brush_begin(session *s) {
    s->commands.brush = (brush){.last = s->pointer};
    gesture_started(s, GESTURE_BRUSH, DETENT_OK);
    s->tool.stroking = true;
    if (selection_set_by_edit(s, NULL, 0) && (!s->tool.make || make_prototype(s)) && brush_follow(s))
        return true;
    gesture_cancel(s);
    return false;
}

bool brush_finish(session *s) {
    document_node prototype = s->commands.brush.prototype;
    const node_list *taken = &s->selection.list;
    if (taken->count == 0) {
        history_discard(s);
        return true;
    }
    if (prototype)
        return check_document(s, document_delete(s->doc, prototype)) && select_made(s, taken);
    for (size_t i = 0; i < taken->count; i++)
        if (!remove_piece(s, taken->items[i], 0))
            return false;
    return selection_set_by_edit(s, NULL, 0);
}
