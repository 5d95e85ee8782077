// "Why did it snap there?": the candidates in reach of the running drag, or of the last one.
#include "ui/common.h"

#include <algorithm>
#include <vector>

namespace ui {
namespace {

struct Candidate {
    detent_element element;
    detent_verdict verdict;
    detent_vec3 point;
    double distance;
    std::string object;
};

struct Explanation {
    const editor *e = nullptr; // Null until a drag has been seen.
    std::vector<Candidate> candidates;
    detent_element element = DETENT_ELEMENT_NONE;
    bool active = false, typed = false, touching = false, picking_base = false;
} last;

std::string words_for(detent_element element) {
    std::string words = detent_element_name(element);
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

void collect(void *, const detent_hit *hit, detent_verdict verdict) {
    const document *doc = editor_document(last.e);
    const document_node node = document_owner(doc, document_node_of(doc, hit->object));
    last.candidates.push_back(
        {hit->element, verdict, hit->point, hit->distance, editor_node_label(last.e, node)});
}

int rank(detent_verdict verdict) {
    return verdict == DETENT_VERDICT_WON ? 0 : verdict == DETENT_VERDICT_IGNORED ? 2 : 1;
}

void follow_drag(const editor &e, const detent_drag_status &drag) {
    detent_context *context = session_context(e.session);
    last = {&e,
            {},
            drag.element,
            detent_context_active(context),
            drag.typed && drag.typed[0],
            drag.touching,
            drag.picking_base};
    detent_drag_explain(context, collect, nullptr);
    detent_drag_explain_guides(context, collect, nullptr);
    // The winner first and the ignored last, as the list cannot be scrolled in mid-drag.
    std::stable_sort(
        last.candidates.begin(), last.candidates.end(),
        [](const Candidate &a, const Candidate &b) { return rank(a.verdict) < rank(b.verdict); });
}

ImU32 color_of(detent_verdict verdict) {
    if (verdict == DETENT_VERDICT_WON)
        return ACCENT;
    return verdict >= DETENT_VERDICT_HIDDEN ? WARNING : IM_COL32(150, 200, 255, 255);
}

void dot_candidates(const editor &e, int pane) {
    const detent_view view = pane_view(&e.panes, pane);
    const ImVec2 origin = corner_of(pane_rect(&e.panes, pane));
    for (const Candidate &candidate : last.candidates) {
        detent_vec2 pixel;
        if (candidate.verdict == DETENT_VERDICT_WON ||
            detent_view_project(&view, candidate.point, &pixel, nullptr) != DETENT_OK)
            continue;
        ImGui::GetBackgroundDrawList()->AddCircleFilled(on_screen(origin, pixel), em(0.22F),
                                                        IM_COL32(0, 0, 0, 200));
        ImGui::GetBackgroundDrawList()->AddCircleFilled(on_screen(origin, pixel), em(0.15F),
                                                        color_of(candidate.verdict));
    }
}

std::string summary() {
    if (!last.e)
        return "Drag something. The targets in reach are listed here, each with why it won or lost.";
    if (last.picking_base)
        return "Point at the selection to pick its new base.";
    if (last.touching)
        return "Stopped where its mesh touches something: slide to touch, or the drop to the floor.";
    if (last.typed)
        return "Not snapped: a typed value beats every snap.";
    if (!last.active)
        return "Snapping is off: the magnet is off, or Shift flips it.";
    if (last.element == DETENT_ELEMENT_NONE)
        return "Not snapped: none of the chosen elements answers.";
    if (last.element == DETENT_ELEMENT_GUIDE)
        return "Snapped to: guide. Its bounds line up with a neighbour's, or repeat a gap, as the pink lines "
               "show.";
    const std::string result = "Snapped to: " + words_for(last.element) + ".";
    return last.candidates.empty() ? result + " No geometry of the chosen kinds is in reach." : result;
}

void candidate_row(const Candidate &candidate) {
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(words_for(candidate.element).c_str());
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(candidate.object.c_str());
    ImGui::TableNextColumn();
    ImGui::Text("%.2f", candidate.distance);
    ImGui::TableNextColumn();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color_of(candidate.verdict)), "%s",
                       detent_verdict_name(candidate.verdict));
}

void candidate_table() {
    if (last.candidates.empty() || !ImGui::BeginTable("candidates", 4, ImGuiTableFlags_RowBg))
        return;
    ImGui::TableSetupColumn("Element", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("Object", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Distance", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("Verdict", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableHeadersRow();
    for (const Candidate &candidate : last.candidates)
        candidate_row(candidate);
    ImGui::EndTable();
}

} // namespace

void explanation(editor &e) {
    if (!e.show_explanation)
        return;
    const detent_drag_status drag = editor_drag(&e);
    if (drag.busy)
        follow_drag(e, drag);
    if (drag.busy && drag.pane < PANE_CANVAS)
        dot_candidates(e, static_cast<int>(drag.pane));
    const pixel_rect area = e.panes.area; // The window starts below the drag's readout.
    ImGui::SetNextWindowPos(
        {static_cast<float>(area.x + area.width) - em(24.5F), static_cast<float>(area.y) + em(2.6F)},
        ImGuiCond_Appearing);
    ImGui::SetNextWindowSize({em(24), em(16)}, ImGuiCond_Appearing);
    if (ImGui::Begin("Why did it snap there?", &e.show_explanation, ImGuiWindowFlags_NoCollapse)) {
        ImGui::TextWrapped("%s", summary().c_str());
        mark("explanation");
        candidate_table();
    }
    ImGui::End();
}

} // namespace ui
