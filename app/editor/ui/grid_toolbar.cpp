// The toolbar's part for the active grid: which one it is, its kind and its spacing.
#include "ui/common.h"

extern "C" {
#include "cycle.h"
}

#include <cctype>
#include <cmath>

namespace ui {
namespace {

void grid_choice(editor &e, document_node node, const char *name) {
    push_node_id(e, node);
    if (text_row(name, node == document_active_grid(editor_document(&e))))
        editor_check(&e, session_activate_grid(e.session, node));
    mark(std::string("grid/") + name);
    ImGui::PopID();
}

void grid_chooser(editor &e) {
    const document *doc = editor_document(&e);
    const document_node active = document_active_grid(doc);
    ImGui::SetNextItemWidth(em(7));
    if (ImGui::BeginCombo("##grid", active ? editor_node_label(&e, active) : "Ground")) {
        grid_choice(e, 0, "Ground");
        for (document_node node = document_next(doc, 0, 0); node; node = document_next(doc, node, 0))
            if (document_kind_of(doc, node) == DOCUMENT_GRID && node != session_preview(e.session))
                grid_choice(e, node, editor_node_label(&e, node));
        ImGui::EndCombo();
    }
    mark("grid_menu");
    tooltip("The active grid: the one that is drawn and snapped to");
}

std::string kind_label(detent_grid_kind kind) {
    std::string label = detent_grid_kind_name(kind);
    label[0] = static_cast<char>(std::toupper(label[0]));
    return label;
}

void kind_chooser(editor &e, const detent_grid_desc &grid) {
    if (button(kind_label(grid.kind).c_str(), "grid_kind"))
        ImGui::OpenPopup("grid_kinds");
    tooltip("The active grid's pattern");
    if (ImGui::BeginPopup("grid_kinds")) {
        grid_kind_items(e);
        ImGui::EndPopup();
    }
}

void sectors_field(editor &e, const detent_grid_desc &grid) {
    double sectors = grid.sectors ? grid.sectors : DETENT_DEFAULT_SECTORS;
    ImGui::SetNextItemWidth(em(2.8F));
    if (number_field(e, "grid_sectors", sectors)) {
        if (sectors >= 1 && sectors <= DETENT_MAX_SECTORS && sectors == std::floor(sectors))
            editor_check(&e,
                         session_set_grid_pattern(e.session, {grid.kind, static_cast<uint32_t>(sectors)}));
        else
            editor_warn(&e, "A polar grid has from 1 to %d sectors", DETENT_MAX_SECTORS);
    }
    tooltip("How many sectors");
}

void set_spacing(editor &e, detent_vec3 spacing) {
    const document_node grid = document_active_grid(editor_document(&e));
    if (grid) {
        editor_check(&e, session_set_grid_spacing(e.session, grid, spacing));
        return;
    }
    detent_settings *settings = detent_context_settings(session_context(e.session));
    const detent_result result = detent_settings_set_vec3(settings, "move_step", spacing);
    if (result == DETENT_OK)
        editor_check(&e, session_refresh(e.session));
    else
        editor_warn(&e, "Spacing: %s", detent_result_message(result));
}

} // namespace

void grid_kind_items(editor &e) {
    const document *doc = editor_document(&e);
    const document_grid_pattern now = document_grid_pattern_of(doc, document_active_grid(doc));
    for (int i = 0; detent_grid_kind_name(static_cast<detent_grid_kind>(i)); i++) {
        const auto kind = static_cast<detent_grid_kind>(i);
        if (ImGui::MenuItem(kind_label(kind).c_str(), nullptr, kind == now.kind, !session_busy(e.session)) &&
            editor_check(&e, session_set_grid_pattern(e.session, {kind, now.sectors})) &&
            kind != DETENT_GRID_SQUARE)
            cycle_snap_to_grid(&e);
        mark(std::string("grid_kind/") + detent_grid_kind_name(kind));
    }
}

void grid_toolbar(editor &e) {
    const detent_context *context = session_context(e.session);
    detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
    detent_grid_get(context, detent_grid_active(context), &grid);
    grid_chooser(e);
    ImGui::SameLine();
    kind_chooser(e, grid);
    if (grid.kind == DETENT_GRID_POLAR) {
        joined();
        sectors_field(e, grid);
    }
    ImGui::SameLine();
    action_button(e, "\u00BD", "halve_grid");
    joined();
    if (triple_field(e, "grid_spacing", grid.spacing))
        set_spacing(e, grid.spacing);
    tooltip("The active grid's spacing: one number, or three for X, the height of a storey, and Z");
    joined();
    action_button(e, "\u00D72", "double_grid");
}

} // namespace ui
