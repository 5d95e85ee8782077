// The asset shelf: its heading, and the kits and folders beside the tiles.
#include "ui/common.h"

#include "base/file.h"

#include <algorithm>
#include <cstring>
#include <set>

extern "C" {
#include "shelf/kits.h"
}

namespace ui {
namespace {

std::set<std::string> toggled; // Kits start unfolded and their folders folded; these are the other way.
bool turned_page = false;      // The tiles go back to their top.

void mode_buttons(editor &e) {
    int shown = 0;
    for (int tool = 0; tool < SESSION_TOOL_COUNT; tool++) {
        const session_tool_info &info = session_tools[tool];
        // A narrow shelf leaves out the tools that a menu has too.
        const bool spared = info.menu && shelf_tool(e) != tool && ImGui::GetWindowWidth() < em(40);
        if (!info.button || !info.needs_asset || spared)
            continue;
        if (shown++ > 0)
            ImGui::SameLine(0, 1);
        if (button(info.button, info.control, shelf_tool(e) == tool)) {
            e.shelf.tool = static_cast<session_tool>(tool);
            if (piece_in_hand(e))
                take_up_held(e);
        }
        tool_tooltip(e, info);
    }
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
    document_alignment alignment = shelf_alignment(&e.shelf);
    ImGui::SameLine(0, em(1.3F));
    ImGui::TextDisabled("Align");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(em(11), std::max(em(3), ImGui::GetContentRegionAvail().x)));
    if (alignment_combo("shelf_alignment", alignment)) {
        shelf_set_alignment(&e.shelf, alignment);
        take_up_held(e);
    }
}

// Enter takes up the first piece found, so that a piece can be fetched without the mouse.
void search_field(editor &e) {
    ImGui::SetNextItemWidth(em(11));
    if (e.finding_piece)
        ImGui::SetKeyboardFocusHere();
    e.finding_piece = false;
    if (ImGui::InputTextWithHint("##search", "Find a piece", e.shelf.search, sizeof e.shelf.search,
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        shelf_refresh(&e.shelf);
        turned_page = true;
    }
    mark("shelf_filter");
    tooltip(std::string("Searches the names and folders of all kits (") +
            keyboard_shortcut(&e, "find_piece").text + "). Enter takes up the first piece.");
    if (ImGui::IsItemDeactivated() && (key_pressed(ImGuiKey_Enter) || key_pressed(KEYPAD_ENTER)) &&
        e.shelf.search[0] && e.shelf.shown.count > 0) {
        shelf_hold(&e.shelf, e.shelf.shown.items[0].key);
        take_up_held(e);
    }
}

// In a narrow shelf, the fields for the piece in hand take the place of those for finding one.
void heading(editor &e) {
    mode_buttons(e);
    if (e.shelf.tool == SESSION_TOOL_DRAW || e.shelf.tool == SESSION_TOOL_FILL)
        spacing_field(e);
    const bool aligns = piece_in_hand(e) && e.shelf.held[0];
    if (!aligns || e.finding_piece || ImGui::GetWindowWidth() - ImGui::GetItemRectMax().x > em(32)) {
        ImGui::SameLine(0, em(1.3F));
        action_button(e, "Add a kit...", "shelf_folder");
        ImGui::SameLine();
        search_field(e);
    }
    if (aligns)
        alignment_field(e);
    if (piece_in_hand(e)) {
        ImGui::SameLine();
        ImGui::TextDisabled("%g\u00B0", session_heading(e.session));
        return;
    }
    ImGui::SameLine();
    if (e.shelf.kits.count == 0)
        ImGui::TextDisabled("A kit is a folder of models");
    else
        ImGui::TextDisabled("%zu %s", e.shelf.shown.count, e.shelf.shown.count == 1 ? "piece" : "pieces");
}

void page_row(editor &e, const char *label, shelf_page page, const char *folder = "") {
    const bool open = !e.shelf.search[0] && e.shelf.page == page && std::strcmp(e.shelf.folder, folder) == 0;
    ImGui::PushID(folder[0] ? folder : label);
    if (text_row(label, open)) {
        shelf_open(&e.shelf, page, folder);
        turned_page = true;
    }
    ImGui::PopID();
    mark(std::string("shelf_page/") + label);
}

// Returns whether its subfolders are to be listed.
bool folder_row(editor &e, const kit &k, size_t index) {
    const kit_folder &folder = k.folders.items[index];
    const char *name = path_name(folder.path);
    const bool unfolded = (folder.depth == 0) != (toggled.count(folder.path) != 0);
    const float indent = em(0.8F * static_cast<float>(folder.depth));
    ImGui::SetCursorPosX(indent);
    if (index + 1 < k.folders.count && k.folders.items[index + 1].depth > folder.depth) {
        ImGui::PushID(folder.path);
        if (twisty(std::string("unfold/") + name, unfolded) && !toggled.insert(folder.path).second)
            toggled.erase(folder.path);
        ImGui::PopID();
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(indent + em(1.3F));
    page_row(e, name, SHELF_FOLDER, folder.path);
    tooltip(std::string(folder.path) + (folder.depth ? "" : "\nRight click to take it off the shelf"));
    return unfolded;
}

// Returns whether the kit is to be removed.
bool kit_menu(editor &e) {
    if (!ImGui::BeginPopupContextItem("kit_menu"))
        return false;
    action_menu_item(e, "rescan_kits");
    const bool remove = ImGui::MenuItem("Take this kit off the shelf");
    mark("menu/remove_kit");
    ImGui::EndPopup();
    return remove;
}

void kit_rows(editor &e, size_t index) {
    const kit &k = e.shelf.kits.items[index];
    int deepest = folder_row(e, k, 0) ? 1 : 0;
    if (kit_menu(e)) {
        kits_remove(&e, index);
        return;
    }
    for (size_t i = 1; i < k.folders.count; i++)
        if (k.folders.items[i].depth <= deepest)
            deepest = k.folders.items[i].depth + (folder_row(e, k, i) ? 1 : 0);
}

void pages(editor &e) {
    ImGui::Indent(em(1.3F));
    page_row(e, "All", SHELF_ALL);
    page_row(e, "Recent", SHELF_RECENT);
    page_row(e, "Shapes", SHELF_SHAPES);
    ImGui::Unindent(em(1.3F));
    for (size_t i = 0; i < e.shelf.kits.count; i++) {
        ImGui::PushID(static_cast<int>(i));
        kit_rows(e, i);
        ImGui::PopID();
    }
}

} // namespace

void shelf_panel(editor &e) {
    heading(e);
    if (ImGui::GetWindowWidth() > em(30)) {
        ImGui::BeginChild("pages", {em(10.5F), 0});
        pages(e);
        ImGui::EndChild();
        ImGui::SameLine();
    }
    ImGui::BeginChild("tiles", {0, 0}, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (turned_page)
        ImGui::SetScrollY(0);
    turned_page = false;
    shelf_tiles(e);
    ImGui::EndChild();
}

} // namespace ui
