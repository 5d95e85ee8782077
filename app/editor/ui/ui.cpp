// Where the panels go, and who has the mouse and the keyboard.
#include "ui/arrange.h"
#include "ui/backend.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

extern "C" {
#include "pointer.h"
}

namespace {

using ui::em;

struct Layout {
    float toolbar_height = 0; // The toolbar wraps, so the last frame tells its height.
    float side_width = 20;    // In heights of the font.
    float shelf_height = 0;   // Likewise, while its edge is being dragged; else 0.
    bool typing = false;
} layout;

struct Place {
    float x, y, width, height;
};

// Returns how high its contents are.
float docked(editor &e, const char *name, Place place, void (*panel)(editor &), ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos({place.x, place.y});
    ImGui::SetNextWindowSize({place.width, place.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    panel(e);
    const float height =
        ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + ImGui::GetStyle().WindowPadding.y;
    ImGui::End();
    return height;
}

// The outliner, with a strip along its left edge that resizes the column.
void resizable_outliner(editor &e) {
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("##resize", {ImGui::GetStyle().WindowPadding.x, ImGui::GetWindowHeight()});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive())
        layout.side_width = std::max(14.0F, layout.side_width - ImGui::GetIO().MouseDelta.x / em(1));
    ImGui::SetCursorPos(start);
    ui::outliner(e);
}

// The height that the user chose, or else room for one row of tiles, and in a tall window for two.
float shelf_height(const editor &e, float room) {
    double height = json_number_value(json_object_get(e.shelf.memory, "shelf_height"));
    if (layout.shelf_height > 0)
        height = layout.shelf_height;
    if (height <= 0)
        height = room > em(50) ? 15.8 : 9.4;
    const float most = std::max(em(7.2F), room - em(20));
    return std::floor(std::clamp(em(static_cast<float>(height)), em(7.2F), most));
}

// The shelf, with a strip along its top edge that resizes it.
void resizable_shelf(editor &e) {
    const ImVec2 start = ImGui::GetCursorPos();
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("##resize", {ImGui::GetWindowWidth(), ImGui::GetStyle().WindowPadding.y});
    ui::mark("shelf_edge");
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1))
        layout.shelf_height = std::max(1.0F, (bottom - ImGui::GetIO().MousePos.y) / em(1));
    if (!ImGui::IsItemActive() && layout.shelf_height > 0) {
        json_object_set_new(e.shelf.memory, "shelf_height", json_real(layout.shelf_height));
        layout.shelf_height = 0;
    }
    ImGui::SetCursorPos(start);
    ui::shelf_panel(e);
}

void dock_panels(editor &e) {
    const ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float status = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
    const float bar = std::max(layout.toolbar_height, ImGui::GetFrameHeight());
    const float top = ImGui::GetFrameHeight() + bar;
    const float bottom = size.y - status;
    const float left = size.x - std::floor(std::min(em(layout.side_width), size.x * 0.4F));
    const float shelf = editor_flag(&e, "hide_shelf") ? 0 : shelf_height(e, bottom - top);
    const float split = std::floor(top + (bottom - top) * 0.48F);
    e.panes.area = {0, static_cast<int>(top), static_cast<int>(left), static_cast<int>(bottom - shelf - top)};

    layout.toolbar_height = docked(e, "Toolbar", {0, top - bar, size.x, bar}, ui::toolbar, fixed);
    docked(e, "Inspector", {left, split, size.x - left, bottom - split}, ui::inspector);
    docked(e, "Outliner", {left, top, size.x - left, split - top}, resizable_outliner, fixed);
    if (shelf > 0)
        docked(e, "Shelf", {0, bottom - shelf, left, shelf}, resizable_shelf, fixed);
    docked(e, "Status", {0, bottom, size.x, status}, ui::status_line, fixed);
}

} // namespace

bool ui_start(editor *e) {
    if (!ui::backend_start(e->window))
        return false;
    ui::apply_theme(e->window.ui_scale);
    return true;
}

void ui_stop(void) {
    ui::backend_stop();
}

void ui_event(const SDL_Event *event) {
    ui::backend_event(*event);
}

void ui_build(editor *e) {
    ui::backend_begin_frame(e->window, pointer_captured(e));
    ui::forget_marks();
    ui::menu_bar(*e);
    dock_panels(*e);
    ui::preferences_window(*e);
    ui::pane_overlays(*e);
    ui::explanation(*e);
    ui::array_window(*e);
    ui::check_window(*e);
    ui::piece_window(*e);
    ui::dialog_window(*e);
    ImGui::GetCurrentContext()->DimBgRatio = 1; // No fading in: frames stop when nothing happens.
    layout.typing = ImGui::IsAnyItemActive() && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr;
    ui::backend_end_frame();
}

void ui_build_progress(editor *e, const char *stage, double fraction) {
    ui::backend_begin_frame(e->window, true);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2 - em(13), size.y / 2 - em(3)});
    ImGui::SetNextWindowSize({em(26), em(5.4F)});
    ImGui::Begin("Progress", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::TextUnformatted(stage);
    ImGui::ProgressBar(static_cast<float>(fraction));
    ImGui::TextDisabled("Escape cancels");
    ImGui::End();
    ui::backend_end_frame();
}

void ui_draw(void) {
    ui::backend_draw();
}

bool ui_has_mouse(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_is_typing(void) {
    return layout.typing;
}

bool ui_has_menu(void) {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void ui_stop_typing(void) {
    ImGui::ClearActiveID();
    layout.typing = false;
}

void ui_close_menus(void) {
    ImGui::ClosePopupToLevel(0, false);
}
