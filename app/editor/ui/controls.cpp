#include "ui/common.h"

extern "C" {
#include "base/encoding.h"
}

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <vector>

namespace ui {
namespace {

struct Control {
    std::string name;
    pixel_rect rect;
};
std::vector<Control> controls, earlier_controls;

bool same_place(const Control &a, const Control &b) {
    return a.rect.x == b.rect.x && a.rect.y == b.rect.y && a.rect.width == b.rect.width;
}

// The text of the field being typed in, kept until that field lets go of the keyboard.
struct Typing {
    ImGuiID field = 0;
    std::string text;
};
Typing typing;

std::string number_text(double value) {
    char text[32];
    number_for_field(value, text, sizeof text);
    return text;
}

bool parse_number(std::string text, double &value) {
    std::replace(text.begin(), text.end(), ',', '.');
    char *end = nullptr;
    value = std::strtod(text.c_str(), &end);
    return end != text.c_str() && std::isfinite(value) &&
           text.find_first_not_of(' ', static_cast<size_t>(end - text.c_str())) == std::string::npos;
}

} // namespace

void push_node_id(const editor &e, document_node node) {
    ImGui::PushID(std::to_string(document_identity_of(editor_document(&e), node)).c_str());
}

void mark(const std::string &name) {
    if (!ImGui::IsItemVisible())
        return;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    controls.push_back({name,
                        {static_cast<int>(min.x), static_cast<int>(min.y), static_cast<int>(size.x),
                         static_cast<int>(size.y)}});
}

void forget_marks() {
    earlier_controls.swap(controls);
    controls.clear();
}

DetentImGui::ItemHook marking_hook() {
    return {[](void *, const char *name) { mark(name); }, nullptr};
}

void tooltip(const std::string &text) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(key, false);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#endif
}

bool button(const char *label, const std::string &name, bool on) {
    ImGui::PushID(name.c_str());
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    mark(name);
    return pressed;
}

bool action_button(editor &e, const char *label, const char *action, bool on) {
    const bool pressed = button(label, action, on);
    const std::string key = keyboard_shortcut(&e, action).text;
    const std::string help =
        session_find_action(e.session, action).label + (key.empty() ? "" : " (" + key + ")");
    if (help != label)
        tooltip(help);
    if (pressed)
        e.request.action = action;
    return pressed;
}

bool action_menu_item(editor &e, const char *action, bool checked) {
    const session_action found = session_find_action(e.session, action);
    const bool chosen =
        ImGui::MenuItem(found.label, keyboard_shortcut(&e, action).text, checked, found.applies);
    mark(std::string("menu/") + action);
    if (chosen)
        e.request.action = action;
    return chosen;
}

bool text_row(const char *text, bool selected, ImGuiSelectableFlags flags, ImU32 color, float width) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const bool chosen = ImGui::Selectable("##row", selected, flags, {width, 0});
    ImGui::GetWindowDrawList()->AddText(at, color ? color : ImGui::GetColorU32(ImGuiCol_Text), text);
    return chosen;
}

bool icon_button(const std::string &name, ImVec2 &center) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    center = {at.x + em(0.6F), at.y + em(0.5F)};
    const bool pressed = ImGui::InvisibleButton(name.substr(0, name.find('/')).c_str(), {em(1.2F), em(1)});
    mark(name);
    return pressed;
}

ImU32 icon_color(bool bright) {
    return ImGui::GetColorU32(bright || ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled);
}

bool twisty(const std::string &name, bool open) {
    ImVec2 c;
    const bool pressed = icon_button(name, c);
    const float r = em(0.26F);
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (open)
        list->AddTriangleFilled({c.x - r, c.y - r / 2}, {c.x + r, c.y - r / 2}, {c.x, c.y + r},
                                icon_color(false));
    else
        list->AddTriangleFilled({c.x - r / 2, c.y - r}, {c.x + r, c.y}, {c.x - r / 2, c.y + r},
                                icon_color(false));
    return pressed;
}

bool text_field(const std::string &name, std::string &value) {
    const std::string label = "##" + name;
    const ImGuiID field = ImGui::GetID(label.c_str());
    std::string buffer = typing.field == field ? typing.text : value;
    buffer.resize(std::max<size_t>(1024, value.size() + 1));
    if (ImGui::InputText(label.c_str(), &buffer[0], buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
        typing = {field, buffer.substr(0, buffer.find('\0'))};
    mark(name);
    if (typing.field != field || ImGui::IsItemActive())
        return false;
    typing.field = 0;
    const bool changed = typing.text != value;
    value = typing.text;
    return changed;
}

bool number_field(editor &e, const std::string &name, double &value, const char *zero) {
    std::string text = zero && value == 0 ? zero : number_text(value);
    if (!text_field(name, text))
        return false;
    double typed = 0;
    const bool means_zero = zero && (text.empty() || text == zero);
    if (!means_zero && !parse_number(text, typed)) {
        editor_warn(&e, "\"%s\" is not a number", text.c_str());
        return false;
    }
    value = typed;
    return true;
}

bool triple_field(editor &e, const std::string &name, detent_vec3 &value) {
    std::string text = number_text(value.x);
    if (value.y != value.x || value.z != value.x)
        text += ", " + number_text(value.y) + ", " + number_text(value.z);
    ImGui::SetNextItemWidth(std::clamp(ImGui::CalcTextSize(text.c_str()).x + em(1.2F), em(4), em(12)));
    if (!text_field(name, text))
        return false;
    // Spaces part the numbers, so a comma within one is still a decimal comma.
    std::istringstream words(text);
    std::vector<double> numbers;
    bool valid = true;
    for (std::string word; valid && words >> word;) {
        if (word.back() == ',')
            word.pop_back();
        valid = parse_number(word, numbers.emplace_back());
    }
    if (!valid || (numbers.size() != 1 && numbers.size() != 3)) {
        editor_warn(&e, "\"%s\": give one number, or three with spaces between them", text.c_str());
        return false;
    }
    numbers.resize(3, numbers.front());
    value = {numbers[0], numbers[1], numbers[2]};
    return true;
}

bool alignment_combo(const std::string &name, document_alignment &alignment) {
    static const char *const LABELS[] = {"As the settings say", "Stand on the face", "Stay upright",
                                         "Mount on a wall"};
    const document_alignment before = alignment;
    if (ImGui::BeginCombo(("##" + name).c_str(), LABELS[before])) {
        for (const document_alignment choice :
             {DOCUMENT_ALIGN_DEFAULT, DOCUMENT_ALIGN_STAND, DOCUMENT_ALIGN_UPRIGHT, DOCUMENT_ALIGN_WALL}) {
            if (ImGui::Selectable(LABELS[choice], choice == before))
                alignment = choice;
            mark(name + "/" + LABELS[choice]);
        }
        ImGui::EndCombo();
    }
    mark(name);
    tooltip("How it turns when it lands on a face");
    return alignment != before;
}

} // namespace ui

bool ui_is_shifting(void) {
    return !std::equal(ui::controls.begin(), ui::controls.end(), ui::earlier_controls.begin(),
                       ui::earlier_controls.end(), ui::same_place);
}

void ui_each_control(void (*visit)(void *user, const char *name, pixel_rect rect), void *user) {
    for (const ui::Control &control : ui::controls)
        visit(user, control.name.c_str(), control.rect);
}
