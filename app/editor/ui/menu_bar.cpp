#include "ui/arrange.h"

#include <cstring>
#include <initializer_list>

namespace ui {
namespace {

bool begin_menu(const char *name) {
    const bool open = ImGui::BeginMenu(name);
    if (!open)
        mark(std::string("menu/") + name);
    return open;
}

// A null is a separator.
void items(editor &e, std::initializer_list<const char *> actions) {
    for (const char *action : actions) {
        if (action)
            action_menu_item(e, action);
        else
            ImGui::Separator();
    }
}

// The tools that name this menu come first.
bool begin_action_menu(editor &e, const char *name, std::initializer_list<const char *> actions) {
    if (!begin_menu(name))
        return false;
    for (const session_tool_info &tool : session_tools)
        if (tool.menu && std::strcmp(tool.menu, name) == 0)
            action_menu_item(e, tool.action);
    items(e, actions);
    return true;
}

void action_menu(editor &e, const char *name, std::initializer_list<const char *> actions) {
    if (begin_action_menu(e, name, actions))
        ImGui::EndMenu();
}

void setting_item(editor &e, const char *name) {
    detent_settings *settings = detent_context_settings(session_context(e.session));
    detent_setting_info info = DETENT_INIT(detent_setting_info);
    bool on = false;
    detent_setting_find(name, &info);
    detent_settings_get_bool(settings, name, &on);
    if (ImGui::MenuItem(info.label, nullptr, on) &&
        detent_settings_set_bool(settings, name, !on) == DETENT_OK)
        editor_check(&e, session_refresh(e.session));
    mark(std::string("menu/") + name);
    tooltip(info.help);
}

void snap_menu(editor &e) {
    if (!begin_action_menu(e, "Snap",
                           {"clear_pivot", nullptr, "toggle_magnet", "toggle_fit", "cycle_elements",
                            "restore_elements", nullptr, "toggle_space"}))
        return;
    action_menu_item(e, "grid_space", session_gizmo_of(e.session).space == DETENT_GRID_SPACE);
    setting_item(e, "absolute_angles");
    ImGui::EndMenu();
}

void grid_menu(editor &e) {
    if (!begin_action_menu(
            e, "Grid",
            {"clear_grid", nullptr, "halve_grid", "double_grid", "raise_grid", "lower_grid", nullptr}))
        return;
    grid_kind_items(e);
    ImGui::Separator();
    setting_item(e, "align_to_grid");
    setting_item(e, "grid_plane_only");
    ImGui::EndMenu();
}

void view_menu(editor &e) {
    if (!begin_menu("View"))
        return;
    items(e, {"frame_selection", "frame_all", "fly", nullptr});
    action_menu_item(e, "isolate", document_isolated(editor_document(&e)));
    action_menu_item(e, "cut_away", e.panes.cuts.storey);
    items(e, {"section", "flip_section", "clear_section", nullptr});
    action_menu_item(e, "four_panes", e.panes.four);
    action_menu_item(e, "widget_pane", pane_shown(&e.panes, PANE_CANVAS));
    ImGui::Separator();
    const bool shelf_shown = !editor_flag(&e, "hide_shelf");
    if (ImGui::MenuItem("Asset shelf", nullptr, shelf_shown))
        editor_set_flag(&e, "hide_shelf", shelf_shown);
    mark("menu/shelf");
    if (ImGui::MenuItem("All proxies", nullptr, editor_flag(&e, "show_proxies")))
        editor_set_flag(&e, "show_proxies", !editor_flag(&e, "show_proxies"));
    mark("menu/proxies");
    action_menu_item(e, "explain", e.show_explanation);
    ImGui::EndMenu();
}

} // namespace

void menu_bar(editor &e) {
    if (!ImGui::BeginMainMenuBar())
        return;
    action_menu(e, "File", {"new", "open", "open_sample", nullptr, "save", "save_as", nullptr, "quit"});
    action_menu(e, "Edit", {"undo",   "redo",       nullptr,       "cut",   "copy",       "paste",
                            nullptr,  "select_all", "select_none", nullptr, "duplicate",  "delete",
                            "rename", "hide",       "show_all",    "lock",  "unlock_all", nullptr,
                            "move",   "rotate",     "scale",       "drop",  nullptr,      "preferences"});
    if (begin_menu("Arrange")) {
        arrange_items(e);
        ImGui::EndMenu();
    }
    action_menu(e, "Add",
                {nullptr, "add_model", "add_widget", nullptr, "find_piece", "shelf_folder", "rescan_kits",
                 nullptr, "pick_up", "turn_asset", "turn_asset_back", "step_asset", "step_asset_back"});
    snap_menu(e);
    grid_menu(e);
    view_menu(e);
    ImGui::EndMainMenuBar();
}

} // namespace ui
