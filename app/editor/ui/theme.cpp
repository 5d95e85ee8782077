#include "ui/common.h"

#include <cmath>
#include <initializer_list>
#include <unistd.h>

namespace ui {
namespace {

constexpr float FONT_SIZE = 15;

void load_font(float scale) {
    static const char *const FILES[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                        "/System/Library/Fonts/Supplemental/Arial.ttf"};
    // Latin, Greek, Cyrillic and punctuation.
    static const ImWchar RANGES[] = {0x20, 0x24F, 0x370, 0x4FF, 0x1E00, 0x1EFF, 0x2010, 0x2027, 0};
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(FONT_SIZE * scale);
    config.OversampleH = 2;
    for (const char *file : FILES)
        if (access(file, R_OK) == 0 && fonts->AddFontFromFileTTF(file, config.SizePixels, &config, RANGES))
            return;
    config.SizePixels = std::round(13 * scale);
    fonts->AddFontDefault(&config);
}

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts)
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

void choose_colors() {
    ImGui::StyleColorsDark();
    paint(IM_COL32(226, 229, 235, 255), {ImGuiCol_Text});
    paint(IM_COL32(146, 153, 166, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(37, 40, 46, 255), {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(IM_COL32(27, 29, 34, 255),
          {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
    paint(IM_COL32(23, 25, 29, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(62, 67, 77, 255), {ImGuiCol_Border, ImGuiCol_Separator});
    paint(IM_COL32(55, 60, 69, 255), {ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_FrameBgHovered,
                                      ImGuiCol_FrameBgActive, ImGuiCol_ResizeGrip});
    paint(IM_COL32(72, 79, 92, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(IM_COL32(52, 100, 170, 255),
          {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram});
    paint(ACCENT, {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(0, 0, 0, 80), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

void apply_theme(float scale) {
    load_font(scale);
    choose_colors();
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {8, 6};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.TabRounding = 3;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {8, 8};
    style.ScaleAllSizes(scale);
    ImGui::GetIO().ConfigInputTextCursorBlink = false; // A blinking caret would need frames while idle.
    ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
}

} // namespace ui
