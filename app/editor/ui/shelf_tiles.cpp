// The shelf's pieces: click a tile to take it up, or drag it into a pane.
#include "ui/backend.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ui {
namespace {

constexpr float LABEL_SCALE = 0.87F;

bool dragged_out = false; // The tile that is held down has already begun a drop.

float label_width(const std::string &text) {
    return ImGui::GetFont()->CalcTextSizeA(em(LABEL_SCALE), FLT_MAX, 0, text.c_str()).x;
}

// How much of `name` goes on a line: what fits, and if possible up to the end of a word.
size_t line_length(const std::string &name, float width) {
    const char *end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(em(LABEL_SCALE), width, 0, name.c_str(), nullptr, &end);
    const size_t fitting = static_cast<size_t>(end - name.c_str());
    const size_t gap = name.find_last_of("_- ", fitting);
    return fitting < name.size() && gap != std::string::npos && gap > 0 ? gap : fitting;
}

// Kits tell their pieces apart by the end of the name, so it is the start of a line that gives way.
std::string tail_that_fits(std::string text, float width) {
    const std::string ellipsis = "\xE2\x80\xA6";
    if (label_width(text) <= width)
        return text;
    while (!text.empty() && (label_width(ellipsis + text) > width || (text[0] & 0xC0) == 0x80))
        text.erase(0, 1);
    return ellipsis + text;
}

void draw_line(const std::string &text, float middle, float y, ImU32 color) {
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), em(LABEL_SCALE),
                                        {std::floor(middle - label_width(text) / 2), std::floor(y)}, color,
                                        text.c_str());
}

void draw_label(const std::string &name, ImVec2 min, ImVec2 max, ImU32 color) {
    const float width = max.x - min.x - em(0.3F);
    const float middle = (min.x + max.x) / 2;
    const size_t first = line_length(name, width);
    if (first == name.size()) {
        draw_line(name, middle, max.y - em(1.5F), color);
        return;
    }
    draw_line(name.substr(0, first), middle, max.y - em(1.95F), color);
    draw_line(tail_that_fits(name.substr(first), width), middle, max.y - em(1.05F), color);
}

void draw_tile(const shelf_piece &piece, const tile_picture *shown, bool held) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImGuiCol fill = ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button;
    if (held)
        fill = ImGuiCol_ButtonActive;
    list->AddRectFilled(min, max, ImGui::GetColorU32(fill), ImGui::GetStyle().FrameRounding);
    const float side = max.y - min.y - em(1.9F);
    const float middle = (min.x + max.x) / 2;
    const bool broken = shown && shown->fault;
    if (shown && shown->texture)
        list->AddImage(texture_id(shown->texture), {middle - side / 2, min.y},
                       {middle + side / 2, min.y + side});
    if (broken)
        draw_line("cannot be read", middle, min.y + side / 2, WARNING);
    draw_label(piece.name, min, max, ImGui::GetColorU32(ImGuiCol_Text));
    tooltip(broken ? shown->fault : piece.key);
}

void work_tile(editor &e, const shelf_piece &piece, bool clicked, bool held) {
    if (ImGui::IsItemActivated())
        dragged_out = false;
    if (ImGui::IsItemActive() && !dragged_out && pane_at(&e.panes, e.pointer.at) != PANE_NONE) {
        dragged_out = true;
        shelf_hold(&e.shelf, piece.key);
        e.request.tool = SESSION_TOOL_DROP;
    } else if (clicked && !dragged_out && held) {
        session_cancel(e.session);
    } else if (clicked && !dragged_out) {
        shelf_hold(&e.shelf, piece.key);
        take_up_held(e);
    }
}

void tile(editor &e, const shelf_piece &piece, ImVec2 size) {
    const bool held = piece_in_hand(e) && std::strcmp(e.shelf.held, piece.key) == 0;
    ImGui::PushID(piece.key);
    const bool clicked = ImGui::InvisibleButton("tile", size);
    ImGui::PopID();
    work_tile(e, piece, clicked, held);
    if (ImGui::IsItemVisible()) {
        mark(std::string("shelf/") + piece.name);
        draw_tile(piece, pictures_want(&e.pictures, piece.key), held);
    }
}

const char *why_empty(const shelf &s) {
    if (s.search[0])
        return "No piece matches.";
    if (s.page == SHELF_RECENT)
        return "The pieces that you take up will be listed here.";
    return "There are no models in this folder, or in the folders below it.";
}

} // namespace

bool piece_in_hand(const editor &e) {
    const session_tool_info &tool = session_tools[session_tool_of(e.session)];
    return tool.needs_asset && tool.stays_in_hand;
}

session_tool shelf_tool(const editor &e) {
    return e.shelf.tool == SESSION_TOOL_SELECT ? SESSION_TOOL_PLACE : e.shelf.tool;
}

void take_up_held(editor &e) {
    e.request.tool = shelf_tool(e);
}

// Only the rows on screen are laid out, so a frame costs the same for any number of pieces.
void shelf_tiles(editor &e) {
    const float gap = std::floor(em(0.27F));
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const size_t columns = static_cast<size_t>(std::max(1.0F, room / em(6.6F)));
    const ImVec2 size(std::max(1.0F, std::floor(room / static_cast<float>(columns)) - gap),
                      std::floor(std::clamp(ImGui::GetWindowHeight(), em(3), em(6.2F))));
    const auto &shown = e.shelf.shown;
    if (shown.count == 0)
        ImGui::TextDisabled("%s", why_empty(e.shelf));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>((shown.count + columns - 1) / columns), size.y + gap);
    while (clipper.Step()) {
        const size_t end = std::min(static_cast<size_t>(clipper.DisplayEnd) * columns, shown.count);
        for (size_t i = static_cast<size_t>(clipper.DisplayStart) * columns; i < end; i++) {
            if (i % columns)
                ImGui::SameLine();
            tile(e, shown.items[i], size);
        }
    }
    ImGui::PopStyleVar();
}

} // namespace ui
