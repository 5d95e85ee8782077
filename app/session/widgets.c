/* The document's widgets, as the library's canvas. */
#include "session/internal.h"

#include <stdlib.h>

void widget_board_free(widget_board *board) {
    free(board->nodes.items);
    free(board->widgets);
    free(board->places);
    free(board->selection);
    *board = (widget_board){0};
}

/* A parent has been added before its children. */
static bool add_to_board(widget_board *board, const document *doc, document_node node) {
    size_t index = board->nodes.count;
    if (!list_grow(&board->widgets, &board->widget_capacity, index + 1, sizeof(detent_widget)) ||
        !list_grow(&board->places, &board->place_count, (size_t)node + 1, sizeof(uint32_t)) ||
        !node_list_add(&board->nodes, node))
        return false;
    document_widget w = document_widget_of(doc, node);
    document_node parent = document_parent(doc, node);
    uint32_t above = document_kind_of(doc, parent) == DOCUMENT_WIDGET ? board->places[parent] : 0;
    bool hidden = document_hidden(doc, node) || (above && board->widgets[above - 1].hidden);
    board->widgets[index] = DETENT_DESC(detent_widget, .parent = above, .offset = w.offset, .extent = w.size,
                                        .rotation = w.rotation, .stretch_x = w.stretch_x,
                                        .stretch_y = w.stretch_y, .hidden = hidden);
    board->places[node] = (uint32_t)index + 1;
    return true;
}

static bool update_board(widget_board *board, const document *doc) {
    if (board->current && board->revision == document_revision(doc))
        return true;
    board->current = false;
    board->nodes.count = 0;
    for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0))
        if (document_kind_of(doc, n) == DOCUMENT_WIDGET && !add_to_board(board, doc, n))
            return false;
    board->revision = document_revision(doc);
    board->current = true;
    return true;
}

static bool describe_canvas(session *s, uint64_t pane, const session_canvas *view, detent_canvas *canvas) {
    widget_board *board = &s->board;
    size_t selected = selection_is_widgets(s) ? s->selection.list.count : 0;
    if (!update_board(board, s->doc) ||
        !list_grow(&board->selection, &board->selection_capacity, selected, sizeof(size_t)))
        return check_memory(s, false);
    for (size_t i = 0; i < selected; i++)
        board->selection[i] = board->places[s->selection.list.items[i]] - 1;
    *canvas =
        DETENT_DESC(detent_canvas, .widgets = board->widgets, .widget_count = board->nodes.count,
                    .selection = board->selection, .selection_count = selected, .extent = view->size,
                    .origin = view->origin, .zoom = view->zoom, .width = view->width, .height = view->height,
                    .ui_scale = view->ui_scale, .pane = pane, .pointer = handle_pointer(s, pane));
    return true;
}

static detent_grip hover(session *s, size_t *index) {
    detent_canvas canvas;
    detent_grip grip = DETENT_GRIP_NONE;
    if (describe_canvas(s, s->pane, &s->canvas, &canvas))
        detent_widget_hover(&canvas, &grip, index);
    return grip;
}

detent_grip widget_grip(session *s) {
    detent_grip grip = hover(s, NULL);
    return grip == DETENT_GRIP_MOVE ? DETENT_GRIP_NONE : grip;
}

document_node widget_pick(session *s) {
    size_t index = 0;
    return hover(s, &index) != DETENT_GRIP_NONE ? s->board.nodes.items[index] : 0;
}

void session_each_widget(session *s, const session_canvas *canvas,
                         void (*visit)(void *user, document_node node, const detent_vec2 corners[4]),
                         void *user) {
    detent_canvas described;
    detent_vec2 corners[4];
    if (!describe_canvas(s, s->pane, canvas, &described))
        return;
    for (size_t i = 0; i < described.widget_count; i++)
        if (!described.widgets[i].hidden && detent_widget_corners(&described, i, corners) == DETENT_OK)
            visit(user, s->board.nodes.items[i], corners);
}

const detent_overlay *session_canvas_overlay(session *s, uint64_t pane, const session_canvas *canvas) {
    detent_canvas described;
    bool filled = describe_canvas(s, pane, canvas, &described) &&
                  detent_overlay_canvas(s->overlay, s->context, &described) == DETENT_OK;
    return filled ? s->overlay : NULL;
}

bool widget_begin(session *s, session_drag drag, detent_vec2 pointer) {
    static const detent_grip grips[] = {[DETENT_MOVE] = DETENT_GRIP_MOVE,
                                        [DETENT_ROTATE] = DETENT_GRIP_ROTATE,
                                        [DETENT_SCALE] = DETENT_GRIP_SCALE};
    detent_canvas canvas;
    if (!s->has_canvas)
        return document_fail(&s->error, "widgets are dragged on a canvas, and there is none");
    if (drag.operation == DETENT_RESIZE && drag.grip == DETENT_GRIP_NONE)
        return document_fail(&s->error, "a widget is resized by a grip such as \"left\" or \"top_right\"");
    if (drag.constraint != DETENT_FREE)
        return document_fail(&s->error, "a widget keeps to an axis only by the lock keys");
    if (!describe_canvas(s, s->pane, &s->canvas, &canvas))
        return false;
    canvas.pointer = pointer;
    detent_grip grip = drag.grip != DETENT_GRIP_NONE ? drag.grip : grips[drag.operation];
    return gesture_started(s, GESTURE_WIDGETS, detent_widget_begin(s->context, &canvas, grip, drag.locked));
}

bool widget_apply(session *s) {
    for (size_t i = 0; i < s->selection.list.count; i++) {
        detent_widget w = DETENT_INIT(detent_widget);
        if (!check_library(s, detent_widget_proposal(s->context, i, &w)))
            return false;
        document_widget proposed = {w.offset, w.extent, w.rotation, w.stretch_x, w.stretch_y};
        if (!check_document(s, document_set_widget(s->doc, s->selection.list.items[i], &proposed)))
            return false;
    }
    return true;
}
