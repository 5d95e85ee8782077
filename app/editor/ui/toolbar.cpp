#include "ui/common.h"

extern "C" {
#include "cycle.h"
}

namespace ui {
namespace {

void gizmo_group(editor &e) {
    const session_gizmo gizmo = session_gizmo_of(e.session);
    action_button(e, "Move", "gizmo_move", gizmo.operation == DETENT_MOVE);
    joined();
    action_button(e, "Rotate", "gizmo_rotate", gizmo.operation == DETENT_ROTATE);
    joined();
    action_button(e, "Scale", "gizmo_scale", gizmo.operation == DETENT_SCALE);
    joined();
    action_button(e, "Resize", "gizmo_resize", gizmo.operation == DETENT_RESIZE);
    ImGui::SameLine();
    action_button(e, gizmo.space == DETENT_LOCAL ? "Local " : "World", "toggle_space",
                  gizmo.space != DETENT_GRID_SPACE);
    joined();
    action_button(e, "Grid", "grid_space", gizmo.space == DETENT_GRID_SPACE);
}

void snap_group(editor &e) {
    if (DetentImGui::Toolbar(session_context(e.session), marking_hook()))
        editor_check(&e, session_refresh(e.session));
    ImGui::SameLine();
    action_button(e, "Fit", "toggle_fit", cycle_elements_now(&e) & DETENT_ELEMENT_FIT);
    ImGui::SameLine();
    action_button(e, "Why?", "explain", e.show_explanation);
}

void tool_button(editor &e, session_tool tool) {
    const session_tool_info &info = session_tools[tool];
    const bool held = session_tool_of(e.session) == tool;
    if (button(info.button, info.control, held)) {
        if (held)
            session_cancel(e.session);
        else if (info.action)
            e.request.action = info.action;
        else
            editor_check(&e, session_use_tool(e.session, tool, nullptr));
    }
    tool_tooltip(e, info);
}

void tool_group(editor &e) {
    int shown = 0;
    for (int tool = 0; tool < SESSION_TOOL_COUNT; tool++) {
        if (!session_tools[tool].button || session_tools[tool].needs_asset)
            continue;
        if (shown++ > 0)
            ImGui::SameLine();
        tool_button(e, static_cast<session_tool>(tool));
    }
}

void pane_group(editor &e) {
    action_button(e, "4 panes", "four_panes", e.panes.four);
    joined();
    action_button(e, "2D", "widget_pane", pane_shown(&e.panes, PANE_CANVAS));
}

} // namespace

void tool_tooltip(const editor &e, const session_tool_info &tool) {
    const std::string key = tool.key_action ? keyboard_shortcut(&e, tool.key_action).text : "";
    const std::string how = tool.key_help ? tool.key_help : "";
    tooltip(tool.help + (key.empty() ? "" : " (" + how + key + ")"));
}

void toolbar(editor &e) {
    // A group that was too wide for the rest of its row in the last frame starts the next.
    static struct {
        void (*show)(editor &);
        float width;
    } groups[] = {{gizmo_group, 0}, {snap_group, 0}, {grid_toolbar, 0}, {tool_group, 0}, {pane_group, 0}};
    const float room = ImGui::GetContentRegionAvail().x;
    const float gap = em(1.3F);
    float used = 0;
    for (auto &group : groups) {
        if (used > 0 && used + group.width <= room)
            ImGui::SameLine(0, gap);
        else
            used = 0;
        ImGui::BeginGroup();
        group.show(e);
        ImGui::EndGroup();
        group.width = ImGui::GetItemRectSize().x;
        used += group.width + gap;
    }
}

} // namespace ui
