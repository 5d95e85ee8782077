// Every setting and key. Changes apply and are saved at once.
#include "ui/common.h"

#include <algorithm>
#include <cstring>

namespace ui {
namespace {

bool same(detent_chord a, detent_chord b) {
    return a.key == b.key && a.modifiers == b.modifiers;
}

void bind(editor &e, const char *action, detent_chord chord) {
    editor_check(&e, session_bind(e.session, action, chord));
}

// Some keys are shared by default, between actions that never apply together.
void note_clash(const editor &e, const session_action &action) {
    for (size_t i = 0; action.chord.key != DETENT_KEY_NONE && i < session_action_count(e.session); i++) {
        const session_action other = session_action_at(e.session, i);
        if (same(other.chord, action.chord) && !same(other.default_chord, action.default_chord)) {
            ImGui::SameLine();
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(WARNING), "also: %s", other.label);
            return;
        }
    }
}

void key_row(editor &e, const session_action &action) {
    const bool waiting = e.rebinding && std::strcmp(e.rebinding, action.name) == 0;
    const std::string name = action.name;
    const std::string key = keyboard_shortcut(&e, action.name).text;
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(action.label);
    ImGui::TableNextColumn();
    if (button(waiting ? "Press a key..." : key.empty() ? "None" : key.c_str(), "bind/" + name, waiting))
        e.rebinding = action.name;
    note_clash(e, action);
    ImGui::TableNextColumn();
    if (!key.empty() && button("Clear", "unbind/" + name))
        bind(e, action.name, {DETENT_KEY_NONE, 0});
    ImGui::TableNextColumn();
    if (!same(action.chord, action.default_chord) && button("Reset", "rebind/" + name))
        bind(e, action.name, action.default_chord);
}

void keys_page(editor &e) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled(
        "Click a key, then press the new one. In a drag, Shift flips the magnet and Ctrl slows the pointer.");
    ImGui::PopTextWrapPos();
    if (!ImGui::BeginTable("keys", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY))
        return;
    ImGui::TableSetupColumn("Action", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Key", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Clear", ImGuiTableColumnFlags_WidthFixed, em(4));
    ImGui::TableSetupColumn("Reset", ImGuiTableColumnFlags_WidthFixed, em(4));
    for (size_t i = 0; i < session_action_count(e.session); i++)
        key_row(e, session_action_at(e.session, i));
    ImGui::EndTable();
}

void preset_button(editor &e, const char *label, const char *name, detent_preset preset) {
    if (!button(label, name))
        return;
    detent_settings *settings = detent_context_settings(session_context(e.session));
    detent_settings_reset(settings, preset);
    editor_set_own_settings(&e);
    detent_settings_set_bool(settings, "align_to_grid",
                             preset != DETENT_PRESET_DEFAULT); // As for a new user.
    editor_check(&e, session_refresh(e.session));
}

void snapping_page(editor &e) {
    preset_button(e, "Reset to fit", "preset/fit", DETENT_PRESET_FIT);
    ImGui::SameLine();
    preset_button(e, "Reset to the grid", "preset/layout", DETENT_PRESET_LAYOUT);
    ImGui::SameLine();
    preset_button(e, "Reset to the library's defaults", "preset/default", DETENT_PRESET_DEFAULT);
    ImGui::BeginChild("settings");
    if (DetentImGui::SettingsPanel(session_context(e.session), marking_hook()))
        editor_check(&e, session_refresh(e.session));
    ImGui::EndChild();
}

void flag_box(editor &e, const char *label, const char *flag) {
    bool on = editor_flag(&e, flag);
    if (ImGui::Checkbox(label, &on))
        editor_set_flag(&e, flag, on);
    mark(flag);
}

void display_page(editor &e) {
    flag_box(e, "Plain shading: no shadows or smoothed edges, for slow drivers", "plain_shading");
    flag_box(e, "Hide the asset shelf", "hide_shelf");
}

void page(editor &e, const char *title, void (*show)(editor &)) {
    const bool open = ImGui::BeginTabItem(title);
    mark(std::string("page/") + title);
    if (open) {
        show(e);
        ImGui::EndTabItem();
    }
}

} // namespace

void preferences_window(editor &e) {
    if (!e.show_preferences)
        return;
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Appearing, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(52), room.x * 0.95F), std::min(em(47), room.y * 0.85F)},
                             ImGuiCond_Appearing);
    if (ImGui::Begin("Preferences", &e.show_preferences, ImGuiWindowFlags_NoCollapse) &&
        ImGui::BeginTabBar("pages")) {
        page(e, "Keys", keys_page);
        page(e, "Snapping", snapping_page);
        page(e, "Display", display_page);
        ImGui::EndTabBar();
    }
    ImGui::End();
}

} // namespace ui
