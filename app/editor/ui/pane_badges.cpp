// Beside a pane's name: a button for each mode that changes what the pane shows or what a drag does, so that
// none is ever on unnoticed. A click ends it.
#include "ui/common.h"

namespace ui {
namespace {

void badge(editor &e, const char *label, const char *action) {
    ImGui::SameLine();
    action_button(e, label, action, true);
}

void storey_controls(editor &e, cuts &cut) {
    badge(e, "Cut-away", "cut_away");
    joined();
    ImGui::SetNextItemWidth(em(3.5F));
    number_field(e, "cut_height", cut.height, "auto");
    tooltip("How far above the active grid. \"auto\" is just below the next storey.");
}

void section_controls(editor &e, cuts &cut) {
    badge(e, "Section", "clear_section");
    joined();
    ImGui::SetNextItemWidth(em(4.5F));
    const double speed = e.panes.cameras[CAMERA_PERSPECTIVE].distance / 400;
    double depth = cut.depth;
    if (ImGui::DragScalar("##depth", ImGuiDataType_Double, &depth, static_cast<float>(speed), nullptr,
                          nullptr, "%.4g") &&
        std::isfinite(depth))
        cut.depth = depth;
    mark("section_depth");
    tooltip("Drag to push the plane in or out, or double click and type");
    joined();
    action_button(e, "Flip", "flip_section");
}

} // namespace

void pane_badges(editor &e) {
    if (document_isolated(editor_document(&e)))
        badge(e, "Isolated", "isolate");
    if (detent_context_placed_pivot(session_context(e.session), nullptr))
        badge(e, "Pivot placed", "clear_pivot");
    if (e.panes.cuts.storey)
        storey_controls(e, e.panes.cuts);
    if (e.panes.cuts.section)
        section_controls(e, e.panes.cuts);
}

} // namespace ui
