// The Arrange menu, and the parts that its windows and the inspector are made of.
#include "ui/arrange.h"

#include <cmath>

namespace ui {
namespace {

// A stripe of the axis's colour on the last field.
void stripe(size_t axis) {
    static const ImU32 COLORS[] = {IM_COL32(226, 78, 78, 255), IM_COL32(110, 190, 70, 255),
                                   IM_COL32(76, 136, 240, 255)};
    const ImVec2 min = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + em(0.16F), ImGui::GetItemRectMax().y},
                                              COLORS[axis % 3]);
}

bool mixed_field(editor &e, const std::string &name, double &value) {
    const bool mixed = std::isnan(value);
    double shown = mixed ? 0 : value;
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(mixed ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    const bool changed = number_field(e, name, shown, mixed ? "mixed" : nullptr);
    ImGui::PopStyleColor();
    if (changed)
        value = shown;
    return changed;
}

// Lists the actions whose names begin with `prefix`.
void submenu(editor &e, const char *label, const std::string &prefix) {
    if (!ImGui::BeginMenu(label)) {
        mark(std::string("menu/") + label);
        return;
    }
    for (size_t i = 0; i < session_action_count(e.session); i++) {
        const char *name = session_action_at(e.session, i).name;
        if (std::string(name).rfind(prefix, 0) == 0)
            action_menu_item(e, name);
    }
    ImGui::EndMenu();
}

} // namespace

void arrange_items(editor &e) {
    for (const char *action : {"group", "ungroup", "enter_group", "leave_group", "save_piece"})
        action_menu_item(e, action);
    ImGui::Separator();
    for (const char *action : {"replace", "repeat", "array"})
        action_menu_item(e, action);
    ImGui::Separator();
    for (const char *action : {"turn", "turn_back"})
        action_menu_item(e, action);
    submenu(e, "Nudge", "nudge_");
    submenu(e, "Mirror", "mirror_");
    submenu(e, "Align", "align_");
    submenu(e, "Distribute", "distribute_");
    ImGui::Separator();
    action_menu_item(e, "check_level", e.show_check);
}

bool begin_command_window(const editor &e, const char *title, bool &open, float width) {
    const ImVec2 corner = corner_of(e.panes.area);
    ImGui::SetNextWindowPos({corner.x + em(0.6F), corner.y + em(2.6F)}, ImGuiCond_Appearing);
    ImGui::SetNextWindowSize({width, 0});
    return ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize);
}

void caption(const char *text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(em(4.9F));
    ImGui::SetNextItemWidth(-1);
}

bool number_row(editor &e, const char *label, const std::string &name, const std::vector<double *> &parts) {
    caption(label);
    const float gap = em(0.2F);
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(parts.size()) - gap;
    bool changed = false;
    for (size_t i = 0; i < parts.size(); i++) {
        if (i > 0)
            ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(width);
        changed |= mixed_field(e, parts.size() == 1 ? name : name + "." + "xyz"[i], *parts[i]);
        if (parts.size() > 1)
            stripe(i);
    }
    return changed;
}

bool vector_row(editor &e, const char *label, const std::string &name, detent_vec3 &value) {
    return number_row(e, label, name, {&value.x, &value.y, &value.z});
}

} // namespace ui
