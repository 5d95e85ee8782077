// Shows the open dialog: a question, or a file browser.
#include "ui/common.h"

#include <algorithm>

namespace ui {
namespace {

constexpr char POPUP[] = "##dialog";

bool refocus = false; // The name field takes the keyboard in the next frame.

void set_name(dialog &d, const std::string &name) {
    (void)snprintf(d.name, sizeof d.name, "%s", name.c_str());
    refocus = true;
}

void enter(dialog &d, const std::string &folder) {
    dialog_enter(&d, folder.c_str());
    set_name(d, d.kind == DIALOG_SAVE_AS ? d.name : "");
}

void place_buttons(dialog &d) {
    if (button("Up", "dialog/up"))
        enter(d, "..");
    ImGui::SameLine();
    if (button("Home", "dialog/home"))
        enter(d, "~");
    ImGui::SameLine();
    ImGui::TextUnformatted(d.folder);
}

// Returns whether it was clicked, and sets `twice` for a double click.
bool entry_row(const dialog &d, int index, bool &twice) {
    const folder_entry &entry = d.listing.entries[index];
    const bool dim = !entry.is_folder && d.kind == DIALOG_SHELF_FOLDER;
    const std::string label = std::string(entry.name) + (entry.is_folder ? "/" : "");
    const ImU32 color = entry.is_folder ? IM_COL32(150, 190, 255, 255)
                        : dim           ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                                        : 0;
    ImGui::PushID(index);
    const bool clicked =
        text_row(label.c_str(), label == d.name, ImGuiSelectableFlags_AllowDoubleClick, color);
    ImGui::PopID();
    mark("file/" + label);
    twice |= clicked && ImGui::IsMouseDoubleClicked(0);
    return clicked && !dim;
}

void click_entry(dialog &d, const folder_entry &entry, bool twice) {
    const std::string name = entry.name;
    if (entry.is_folder && twice) {
        enter(d, name);
        ImGui::SetScrollY(0);
    } else if (entry.is_folder && d.kind != DIALOG_SAVE_AS) {
        set_name(d, name + "/");
    } else if (!entry.is_folder) {
        set_name(d, name);
        if (twice)
            dialog_choose(&d);
    }
}

void entries(dialog &d) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_FrameBg));
    ImGui::BeginChild("entries", {0, std::min(em(22), ImGui::GetIO().DisplaySize.y - em(13))}, 1);
    int clicked = -1;
    bool twice = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(d.listing.count));
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            clicked = entry_row(d, i, twice) ? i : clicked;
    if (d.listing.count == 0)
        ImGui::TextDisabled("No folders or models here.");
    if (clicked >= 0)
        click_entry(d, d.listing.entries[clicked], twice);
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

void browser(dialog &d) {
    const bool focus = (refocus || d.fresh) && !ImGui::IsMouseDown(0);
    refocus &= !focus;
    place_buttons(d);
    entries(d);
    if (focus)
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##name", "A name or a path", d.name, sizeof d.name,
                             ImGuiInputTextFlags_AutoSelectAll);
    mark("dialog/name");
    ImGui::PushStyleColor(ImGuiCol_Text, WARNING);
    ImGui::TextWrapped("%s", d.text);
    ImGui::PopStyleColor();
}

void accept(dialog &d) {
    if (dialog_is_browser(d.kind)) {
        dialog_choose(&d);
        refocus = true;
    } else {
        d.answer = ANSWER_ACCEPT;
    }
}

void answers(dialog &d, const dialog_words &words) {
    const bool enter_key = key_pressed(ImGuiKey_Enter) || key_pressed(KEYPAD_ENTER);
    if (button(words.accept, "dialog/accept", true) || (enter_key && !d.fresh))
        accept(d);
    ImGui::SameLine();
    if (words.other && button(words.other, "dialog/other"))
        d.answer = ANSWER_OTHER;
    ImGui::SameLine();
    if ((words.cancel && button(words.cancel, "dialog/cancel")) || (key_pressed(ImGuiKey_Escape) && !d.fresh))
        d.answer = ANSWER_CANCEL;
}

void contents(dialog &d) {
    const dialog_words words = dialog_words_of(d.kind);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ACCENT), "%s", d.title);
    ImGui::Spacing();
    if (dialog_is_browser(d.kind))
        browser(d);
    else
        ImGui::TextWrapped("%s", d.text);
    ImGui::Spacing();
    answers(d, words);
    d.fresh = false;
}

} // namespace

void dialog_window(editor &e) {
    dialog &d = e.dialog;
    if (d.kind != DIALOG_NONE && !ImGui::IsPopupOpen(POPUP))
        ImGui::OpenPopup(POPUP);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(dialog_is_browser(d.kind) ? 42 : 30), room.x * 0.95F), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(0.9F), em(0.7F)));
    if (ImGui::BeginPopupModal(POPUP, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
        if (d.kind != DIALOG_NONE)
            contents(d);
        if (d.kind == DIALOG_NONE || d.answer != ANSWER_PENDING)
            ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

} // namespace ui
