// What every panel needs: the editor's C headers, the panels' entry points and a few shared controls.
#ifndef EDITOR_UI_COMMON_H
#define EDITOR_UI_COMMON_H

#include "session/actions.h"
#include "session/heading.h"
#include "session/overlay.h"
#include "session/tools.h"
#include "session/workspace.h"

#include <SDL.h>
#include <detent_imgui.h>
#include <jansson.h>

#include <string>

extern "C" {
#include "keyboard.h"
#include "ui/ui.h"
}

namespace ui {

constexpr ImU32 ACCENT = IM_COL32(255, 176, 64, 255);
constexpr ImU32 AXIS_COLORS[] = {IM_COL32(240, 90, 90, 255), IM_COL32(130, 210, 80, 255),
                                 IM_COL32(96, 156, 255, 255)};
constexpr ImU32 WARNING = IM_COL32(255, 128, 112, 255);

#if IMGUI_VERSION_NUM >= 18700
constexpr ImGuiKey KEYPAD_ENTER = ImGuiKey_KeypadEnter;
#else
constexpr ImGuiKey KEYPAD_ENTER = ImGuiKey_KeyPadEnter;
#endif

// The panels, each in a file of its name. All but the last three fill the current window.
void menu_bar(editor &e);
void toolbar(editor &e);
void grid_toolbar(editor &e);
void outliner(editor &e);
void inspector(editor &e);
void shelf_panel(editor &e);
void status_line(editor &e);
void pane_overlays(editor &e);
void preferences_window(editor &e);
void dialog_window(editor &e);

// A menu item for each kind of grid.
void grid_kind_items(editor &e);

// The shelf's pieces, and the tool that its mode gives them.
void shelf_tiles(editor &e);
bool piece_in_hand(const editor &e);
session_tool shelf_tool(const editor &e);
void take_up_held(editor &e);

// Lists the running drag's candidates in a window, and numbers them in its pane.
void explanation(editor &e);
void canvas_widgets(editor &e, ImDrawList *list, ImVec2 origin);
void pane_badges(editor &e);
void ruler(editor &e, ImDrawList *list, ImVec2 origin, const detent_view &view);
void apply_theme(float scale);

// A length in heights of the font, and so in step with the interface's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

// Puts the next control against the last.
inline void joined() {
    ImGui::SameLine(0, 1);
}

inline ImVec2 corner_of(pixel_rect rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y)};
}

inline ImVec2 on_screen(ImVec2 origin, detent_vec2 pixel) {
    return {origin.x + static_cast<float>(pixel.x), origin.y + static_cast<float>(pixel.y)};
}

// Where a point of the world is in the window. False if it is behind the near plane.
bool world_pixel(ImVec2 origin, const detent_view &view, detent_vec3 point, ImVec2 &at);

// A line in the world, left out if the near plane cuts it.
void world_line(ImDrawList *list, ImVec2 origin, const detent_view &view, detent_vec3 a, detent_vec3 b,
                ImU32 color);

// ImGui::PushID for a node's controls, so that no press, list or typed text passes to the next with its id.
void push_node_id(const editor &e, document_node node);

// Names the last item for ui_each_control.
void mark(const std::string &name);
void forget_marks();
DetentImGui::ItemHook marking_hook();

void tooltip(const std::string &text);
void tool_tooltip(const editor &e, const session_tool_info &tool);
bool key_pressed(ImGuiKey key);
bool button(const char *label, const std::string &name, bool on = false);
bool action_button(editor &e, const char *label, const char *action, bool on = false);
bool action_menu_item(editor &e, const char *action, bool checked = false);

// A selectable row that shows the user's text as it is, "##" included.
bool text_row(const char *text, bool selected, ImGuiSelectableFlags flags = 0, ImU32 color = 0,
              float width = 0);

// An invisible button a line high, for the caller to draw on around `center`.
bool icon_button(const std::string &name, ImVec2 &center);
ImU32 icon_color(bool bright);

// The triangle that folds a row of a tree.
bool twisty(const std::string &name, bool open);

// Fields that report once, when the typing ends with another value. `name` is both id and mark.
bool text_field(const std::string &name, std::string &value);

// `zero` is a word that stands for 0.
bool number_field(editor &e, const std::string &name, double &value, const char *zero = nullptr);

// Shows three equal numbers as one, and takes one number for all three, or three.
bool triple_field(editor &e, const std::string &name, detent_vec3 &value);

bool alignment_combo(const std::string &name, document_alignment &alignment);

} // namespace ui

#endif
