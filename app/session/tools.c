#include "session/internal.h"

static bool begin_extrude(session *s) {
    return extrude_begin(s, false);
}

const session_tool_info session_tools[SESSION_TOOL_COUNT] = {
    [SESSION_TOOL_SELECT] = {.name = "select"},
    [SESSION_TOOL_DROP] =
        {
            .name = "drop",
            .needs_asset = true,
            .gesture = "Click or release",
            .effect = "put it down",
        },
    [SESSION_TOOL_PLACE] =
        {
            .name = "place",
            .needs_asset = true,
            .stays_in_hand = true,
            .gesture = "Click",
            .effect = "put one down",
        },
    [SESSION_TOOL_DRAW] =
        {
            .name = "draw",
            .needs_asset = true,
            .stays_in_hand = true,
            .follows_path = true,
            .gesture = "Drag",
            .effect = "lay a row",
            .press = tool_begin_stroke,
        },
    [SESSION_TOOL_GRID] =
        {
            .name = "grid",
            .gesture = "Click",
            .effect = "lay the grid here",
            .button = "New grid",
            .help = "Click a surface to lay a new grid on it",
            .key_action = "grid_tool",
            .action = "grid_tool",
            .label = "Place a grid",
            .chord = "shift+g",
            .menu = "Grid",
            .make = grid_make,
        },
    [SESSION_TOOL_EXTRUDE] =
        {
            .name = "extrude",
            .stays_in_hand = true,
            .gesture = "Drag a face",
            .effect = "extrude it",
            .button = "Extrude",
            .help = "Drag a face of a mesh along its normal",
            .key_help = "or point at it and press ",
            .key_action = "extrude",
            .press = begin_extrude,
        },
};
