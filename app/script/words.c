#include "script/words.h"

#include "commands/commands.h"
#include "session/values.h"

#include <stdlib.h>

#define WORDS(list, ...) \
    static const char *const list##_names[] = {__VA_ARGS__}; \
    const word_list list = {list##_names, sizeof list##_names / sizeof *list##_names}

WORDS(words_operation, [DETENT_MOVE] = "move", [DETENT_ROTATE] = "rotate", [DETENT_SCALE] = "scale",
      [DETENT_RESIZE] = "resize");
WORDS(words_constraint, [DETENT_FREE] = "none", [DETENT_AXIS_X] = "x", [DETENT_AXIS_Y] = "y",
      [DETENT_AXIS_Z] = "z", [DETENT_PLANE_XY] = "xy", [DETENT_PLANE_XZ] = "xz", [DETENT_PLANE_YZ] = "yz");
WORDS(words_space, [DETENT_WORLD] = "world", [DETENT_LOCAL] = "local", [DETENT_GRID_SPACE] = "grid");
WORDS(words_grip, [DETENT_GRIP_LEFT] = "left", [DETENT_GRIP_RIGHT] = "right", [DETENT_GRIP_TOP] = "top",
      [DETENT_GRIP_BOTTOM] = "bottom", [DETENT_GRIP_TOP_LEFT] = "top_left",
      [DETENT_GRIP_TOP_RIGHT] = "top_right", [DETENT_GRIP_BOTTOM_LEFT] = "bottom_left",
      [DETENT_GRIP_BOTTOM_RIGHT] = "bottom_right");
WORDS(words_depth, [DETENT_DEPTH_GL] = "gl", [DETENT_DEPTH_ZERO_TO_ONE] = "zero_to_one",
      [DETENT_DEPTH_REVERSED] = "reversed");
WORDS(words_alignment, [DOCUMENT_ALIGN_DEFAULT] = "default", [DOCUMENT_ALIGN_STAND] = "stand",
      [DOCUMENT_ALIGN_UPRIGHT] = "upright", [DOCUMENT_ALIGN_WALL] = "wall");
WORDS(words_axis, "x", "y", "z");
WORDS(words_side, [COMMAND_MIN] = "min", [COMMAND_CENTER] = "center", [COMMAND_MAX] = "max");
WORDS(words_sides, [DOCUMENT_BOTH_SIDES] = "both", [DOCUMENT_FRONT_SIDE] = "front",
      [DOCUMENT_BACK_SIDE] = "back");
WORDS(words_modifier, "shift", "ctrl", "alt", "super");
WORDS(words_stretch, "none", "x", "y", "xy");

const char *word_of(const word_list *words, size_t value) {
    return value < words->count ? words->names[value] : NULL;
}

bool words_read_sides(const char *text, detent_vec3 *sides) {
    double signs[3] = {0, 0, 0};
    const char *at = text ? text : "";
    for (; at[0] >= 'x' && at[0] <= 'z' && (at[1] == '+' || at[1] == '-') && signs[at[0] - 'x'] == 0; at += 2)
        signs[at[0] - 'x'] = at[1] == '+' ? 1 : -1;
    if (*at || !text || at == text)
        return false;
    *sides = (detent_vec3){signs[0], signs[1], signs[2]};
    return true;
}

json_t *words_of_grip(session_drag drag) {
    const double signs[] = {drag.sides.x, drag.sides.y, drag.sides.z};
    char text[7] = "", *end = text;
    for (int axis = 0; axis < 3; axis++)
        if (signs[axis] != 0) {
            *end++ = "xyz"[axis];
            *end++ = signs[axis] > 0 ? '+' : '-';
        }
    return json_string(text[0] ? text : word_of(&words_grip, drag.grip));
}

json_t *words_of_transform(const detent_transform *transform) {
    return json_pack("{s:o,s:o,s:o}", "translation", value_of_vec3(transform->translation), "rotation",
                     value_of_quat(transform->rotation), "scale", value_of_vec3(transform->scale));
}

json_t *words_of_widget(const document_widget *widget) {
    return json_pack("{s:o,s:o,s:o,s:s}", "offset", value_of_vec2(widget->offset), "size",
                     value_of_vec2(widget->size), "rotation", value_of_number(widget->rotation), "stretch",
                     word_of(&words_stretch, (size_t)widget->stretch_x + 2 * (size_t)widget->stretch_y));
}

void node_order_free(node_order *order) {
    free(order->nodes);
    free(order->places);
    *order = (node_order){0};
}

/* Stays empty if memory runs out. */
static void follow(node_order *order, const document *doc) {
    if (order->nodes && order->revision == document_revision(doc))
        return;
    size_t count = 0, highest = 0;
    for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0), count++)
        highest = n > highest ? n : highest;
    node_order_free(order);
    order->nodes = calloc(count + 1, sizeof *order->nodes);
    order->places = calloc(highest + 1, sizeof *order->places);
    if (!order->nodes || !order->places)
        return;
    /* Carriers come last, so that no object's number depends on how a mesh is stored. */
    for (int carriers = 0; carriers < 2; carriers++)
        for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0))
            if (document_is_carrier(doc, n) == carriers) {
                order->nodes[order->count++] = n;
                order->places[n] = (uint32_t)order->count;
            }
    order->place_count = highest + 1;
    order->revision = document_revision(doc);
}

document_node node_order_at(node_order *order, const document *doc, size_t place) {
    follow(order, doc);
    return place < order->count ? order->nodes[place] : 0;
}

json_t *node_order_reference(node_order *order, const document *doc, document_node node) {
    const char *name = document_name(doc, node);
    if (!node)
        return json_null();
    if (name && document_find(doc, name) == node)
        return json_string(name);
    follow(order, doc);
    return json_integer(node < order->place_count ? (json_int_t)order->places[node] - 1 : -1);
}
