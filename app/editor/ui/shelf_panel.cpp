// The asset shelf: click an item to take it up, or drag it into a pane.
#include "ui/backend.h"

#include <algorithm>
#include <cmath>

namespace ui {
namespace {

char filter[128] = "";
bool dragged_out = false; // The item that is held down has already begun a drop.

bool in_hand(const editor &e) {
    const session_tool tool = session_tool_of(e.session);
    return tool == SESSION_TOOL_PLACE || tool == SESSION_TOOL_DRAW;
}

void take_up(editor &e, size_t index) {
    e.shelf.held = index;
    e.request.tool = e.shelf.free_draw ? SESSION_TOOL_DRAW : SESSION_TOOL_PLACE;
}

void mode_button(editor &e, const char *label, const char *name, bool free_draw, const char *help) {
    if (button(label, name, e.shelf.free_draw == free_draw)) {
        e.shelf.free_draw = free_draw;
        if (in_hand(e))
            take_up(e, e.shelf.held);
    }
    tooltip(help);
}

void spacing_field(editor &e) {
    double spacing = session_stroke_spacing(e.session);
    ImGui::SameLine();
    ImGui::TextDisabled("every");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(3.5F));
    if (number_field(e, "stroke_spacing", spacing, "auto"))
        editor_check(&e, session_set_stroke_spacing(e.session, spacing));
    tooltip("The distance between pieces. \"auto\" or 0 chooses it from the asset and the grid.");
}

void alignment_field(editor &e) {
    const shelf_item *item = &e.shelf.items[e.shelf.held];
    json_t *memory = preferences_of_host(e.preferences);
    document_alignment alignment = shelf_alignment(item, memory);
    ImGui::SameLine(0, em(1.3F));
    ImGui::TextDisabled("Align");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(em(11), std::max(em(3), ImGui::GetContentRegionAvail().x)));
    if (alignment_combo("shelf_alignment", alignment)) {
        shelf_set_alignment(item, memory, alignment);
        take_up(e, e.shelf.held);
    }
}

void browse_fields(editor &e) {
    ImGui::SameLine(0, em(1.3F));
    action_button(e, "Folder...", "shelf_folder");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(9));
    ImGui::InputTextWithHint("##filter", "Find by name", filter, sizeof filter);
    mark("shelf_filter");
}

// In a narrow shelf, the fields for the piece in hand take the place of those for finding one.
void heading(editor &e) {
    mode_button(e, "Place", "place_mode", false, "Each click puts down one piece");
    ImGui::SameLine(0, 1);
    mode_button(e, "Free Draw", "free_draw", true, "Each stroke lays a row of pieces");
    if (e.shelf.free_draw)
        spacing_field(e);
    if (!in_hand(e) || ImGui::GetWindowWidth() - ImGui::GetItemRectMax().x > em(28))
        browse_fields(e);
    if (in_hand(e)) {
        alignment_field(e);
        return;
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%s",
                        e.shelf.folder[0] ? e.shelf.folder : "Choose a folder of models to add your own kit");
}

void draw_tile(const shelf_item &item, bool held) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImGuiCol fill = held                     ? ImGuiCol_ButtonActive
                          : ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered
                                                   : ImGuiCol_Button;
    list->AddRectFilled(min, max, ImGui::GetColorU32(fill), ImGui::GetStyle().FrameRounding);
    const float side = max.y - min.y - em(1.2F);
    const float middle = (min.x + max.x) / 2;
    if (item.thumbnail)
        list->AddImage(texture_id(item.thumbnail), {middle - side / 2, min.y},
                       {middle + side / 2, min.y + side});
    list->AddText({std::floor(middle - ImGui::CalcTextSize(item.label).x / 2), max.y - em(1.2F)},
                  ImGui::GetColorU32(ImGuiCol_Text), item.label);
}

void work_tile(editor &e, size_t index, bool clicked, bool held) {
    if (ImGui::IsItemActivated())
        dragged_out = false;
    if (ImGui::IsItemActive() && !dragged_out && pane_at(&e.panes, e.pointer.at) != PANE_NONE) {
        dragged_out = true;
        e.shelf.held = index;
        e.request.tool = SESSION_TOOL_DROP;
    } else if (clicked && !dragged_out && held) {
        session_cancel(e.session);
    } else if (clicked && !dragged_out) {
        take_up(e, index);
    }
}

void tile(editor &e, size_t index, float height) {
    shelf_item &item = e.shelf.items[index];
    const bool held = in_hand(e) && e.shelf.held == index;
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton(
        "tile", {std::max(height, ImGui::CalcTextSize(item.label).x + em(0.6F)), height});
    ImGui::PopID();
    work_tile(e, index, clicked, held);
    if (ImGui::IsItemVisible()) {
        item.seen = true;
        mark(std::string("shelf/") + item.label);
        draw_tile(item, held);
    }
    ImGui::SameLine();
}

} // namespace

void shelf_panel(editor &e) {
    heading(e);
    const float height = ImGui::GetContentRegionAvail().y - ImGui::GetStyle().ScrollbarSize;
    ImGui::BeginChild("items", {0, 0}, 0, ImGuiWindowFlags_HorizontalScrollbar);
    if (ImGui::IsWindowHovered() && ImGui::GetIO().MouseWheel != 0)
        ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * em(12));
    for (size_t i = 0; i < e.shelf.count; i++)
        if (strcasestr(e.shelf.items[i].label, filter))
            tile(e, i, std::max(height, em(2)));
    ImGui::EndChild();
}

} // namespace ui
