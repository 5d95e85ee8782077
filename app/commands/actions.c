/* The commands that a key or a menu item runs. */
#include "commands/parts.h"

static bool when_idle(const session *s) {
    return !session_busy(s) && !session_pressed(s);
}

static bool when_selected(const session *s) {
    return when_idle(s) && s->selection.list.count > 0;
}

/* With a piece in hand, Ctrl+X locks the placement to an axis, slowly. */
static bool when_empty_handed(const session *s) {
    return when_selected(s) && !s->tool.make;
}

static bool when_objects(const session *s) {
    return when_selected(s) && !selection_is_widgets(s);
}

static bool when_two(const session *s) {
    return when_objects(s) && s->selection.list.count >= 2;
}

static bool when_three(const session *s) {
    return when_objects(s) && s->selection.list.count >= 3;
}

static bool when_container(const session *s) {
    for (size_t i = 0; when_objects(s) && i < s->selection.list.count; i++)
        if (document_is_container(s->doc, s->selection.list.items[i]))
            return true;
    return false;
}

static bool when_group(const session *s) {
    return when_empty_handed(s) && document_is_group(s->doc, session_active(s));
}

static bool when_in_group(const session *s) {
    return when_selected(s) && s->tool.tool == SESSION_TOOL_SELECT &&
           document_is_group(s->doc, document_parent(s->doc, session_active(s)));
}

static bool when_piece_in_hand(const session *s) {
    return when_objects(s) && session_tools[s->tool.tool].needs_asset;
}

#define ALIGN(along, to) \
    { .kind = COMMAND_ALIGN, .axis = (along), .side = (to) }
#define NUDGE(right, up, away) \
    { .kind = COMMAND_NUDGE, .by = {right, up, away}, .on_screen = true }

const command_action command_actions[] = {
    {"group", "Group", "ctrl+g", when_objects, {.kind = COMMAND_GROUP}},
    {"ungroup", "Ungroup", "ctrl+shift+g", when_container, {.kind = COMMAND_UNGROUP}},
    {"enter_group", "Enter the group", "enter", when_group, {.kind = COMMAND_ENTER_GROUP}},
    {"leave_group", "Leave the group", "escape", when_in_group, {.kind = COMMAND_LEAVE_GROUP}},
    {"copy", "Copy", "ctrl+c", when_selected, {.kind = COMMAND_COPY}},
    {"cut", "Cut", "ctrl+x", when_empty_handed, {.kind = COMMAND_CUT}},
    {"paste", "Paste", "ctrl+v", when_idle, {.kind = COMMAND_PASTE}},
    {"replace", "Replace with the piece in hand", "ctrl+r", when_piece_in_hand, {.kind = COMMAND_REPLACE}},
    {"repeat", "Repeat the last duplicate", "ctrl+d", when_selected, {.kind = COMMAND_REPEAT}},
    {"turn", "Turn left", "t", when_objects, {.kind = COMMAND_TURN, .steps = 1}},
    {"turn_back", "Turn right", "shift+t", when_objects, {.kind = COMMAND_TURN, .steps = -1}},
    {"nudge_left", "Nudge left", "left", when_selected, NUDGE(-1, 0, 0)},
    {"nudge_right", "Nudge right", "right", when_selected, NUDGE(1, 0, 0)},
    {"nudge_away", "Nudge away", "up", when_selected, NUDGE(0, 0, 1)},
    {"nudge_closer", "Nudge closer", "down", when_selected, NUDGE(0, 0, -1)},
    {"nudge_up", "Nudge up", "shift+up", when_objects, NUDGE(0, 1, 0)},
    {"nudge_down", "Nudge down", "shift+down", when_objects, NUDGE(0, -1, 0)},
    {"mirror_x", "Mirror along X", "ctrl+shift+m", when_objects, {.kind = COMMAND_MIRROR, .axis = 0}},
    {"mirror_y", "Mirror along Y", "", when_objects, {.kind = COMMAND_MIRROR, .axis = 1}},
    {"mirror_z", "Mirror along Z", "", when_objects, {.kind = COMMAND_MIRROR, .axis = 2}},
    {"align_x_min", "Align low ends on X", "", when_two, ALIGN(0, COMMAND_MIN)},
    {"align_x_center", "Align middles on X", "", when_two, ALIGN(0, COMMAND_CENTER)},
    {"align_x_max", "Align high ends on X", "", when_two, ALIGN(0, COMMAND_MAX)},
    {"align_y_min", "Align low ends on Y", "", when_two, ALIGN(1, COMMAND_MIN)},
    {"align_y_center", "Align middles on Y", "", when_two, ALIGN(1, COMMAND_CENTER)},
    {"align_y_max", "Align high ends on Y", "", when_two, ALIGN(1, COMMAND_MAX)},
    {"align_z_min", "Align low ends on Z", "", when_two, ALIGN(2, COMMAND_MIN)},
    {"align_z_center", "Align middles on Z", "", when_two, ALIGN(2, COMMAND_CENTER)},
    {"align_z_max", "Align high ends on Z", "", when_two, ALIGN(2, COMMAND_MAX)},
    {"distribute_x", "Distribute along X", "", when_three, {.kind = COMMAND_DISTRIBUTE, .axis = 0}},
    {"distribute_y", "Distribute along Y", "", when_three, {.kind = COMMAND_DISTRIBUTE, .axis = 1}},
    {"distribute_z", "Distribute along Z", "", when_three, {.kind = COMMAND_DISTRIBUTE, .axis = 2}},
};

const size_t command_action_count = sizeof command_actions / sizeof *command_actions;
