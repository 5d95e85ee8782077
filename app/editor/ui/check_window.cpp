// Check level: the list of flaws. A click shows one, and its button mends it.
#include "check/check.h"
#include "document/draw.h"
#include "ui/arrange.h"

#include <algorithm>
#include <unordered_map>

extern "C" {
#include "navigate.h"
}

namespace ui {
namespace {

// A check that is quicker than this follows each edit by itself.
constexpr Uint64 QUICK_MS = 150;

struct Listing {
    level_report report{};
    bool checked = false, quick = false;
    uint64_t revision = 0;                                           // Of the document that was checked.
    std::unordered_map<document_node, document_identity> identities; // Of the pieces in the report, then.
} listing;

void note_identities(const document *doc) {
    const level_report &report = listing.report;
    listing.identities.clear();
    for (size_t i = 0; i < report.members.count; i++)
        listing.identities[report.members.items[i]] = document_identity_of(doc, report.members.items[i]);
    for (size_t i = 0; i < report.flaws.count; i++)
        listing.identities[report.flaws.items[i].other] =
            document_identity_of(doc, report.flaws.items[i].other);
}

// After an undo, new pieces may have taken the ids of those that were checked.
bool names_a_new_piece(const document *doc, const flaw &found) {
    const auto is_new = [doc](document_node node) {
        return document_exists(doc, node) && document_identity_of(doc, node) != listing.identities[node];
    };
    const document_node *members = listing.report.members.items + found.first_member;
    return is_new(found.other) || std::any_of(members, members + found.member_count, is_new);
}

void check(editor &e) {
    const Uint64 began = SDL_GetTicks64();
    level_report_free(&listing.report);
    listing.checked = true;
    listing.quick = editor_check(&e, session_check_level(e.session, &listing.report)) &&
                    SDL_GetTicks64() - began < QUICK_MS;
    listing.revision = document_revision(editor_document(&e));
    note_identities(editor_document(&e));
}

void mend(editor &e, document_node piece) {
    session_command command{};
    command.kind = COMMAND_MEND;
    command.piece = piece;
    if (editor_check(&e, session_run(e.session, &command)))
        listing.checked = false;
}

// Both pieces are framed, and then the one to blame stays selected.
void show(editor &e, const flaw &found) {
    const document_node both[] = {found.piece, found.other};
    const bool is_pair = found.other && found.kind != FLAW_FLOATING;
    if (!editor_check(&e, session_select(e.session, both, is_pair ? 2 : 1)))
        return;
    navigate_frame_selection(&e);
    editor_check(
        &e, session_select(e.session, listing.report.members.items + found.first_member, found.member_count));
}

void flaw_row(editor &e, const flaw &found, int index) {
    static const char *const LABELS[FLAW_KIND_COUNT] = {"Duplicate", "Gap", "Overlap", "Floating"};
    const std::string name = "flaw/" + std::to_string(index);
    if (names_a_new_piece(editor_document(&e), found)) {
        listing.checked = false;
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("Undone");
        return;
    }
    const flaw_sentence sentence = flaw_describe(editor_document(&e), &found);
    ImGui::PushID(index);
    if (button("Mend", name + "/mend"))
        mend(e, found.piece);
    tooltip(found.kind == FLAW_DUPLICATE ? "Delete the duplicate"
                                         : "Move it to the nearest place where it fits");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ACCENT), "%s", LABELS[found.kind]);
    ImGui::SameLine(em(8.6F));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##row", session_active(e.session) == found.piece))
        show(e, found);
    ImGui::GetWindowDrawList()->AddText({at.x, at.y + ImGui::GetStyle().FramePadding.y},
                                        ImGui::GetColorU32(ImGuiCol_Text), sentence.text);
    mark(name);
    if (ImGui::CalcTextSize(sentence.text).x > ImGui::GetItemRectSize().x)
        tooltip(sentence.text);
    ImGui::PopID();
}

void flaw_rows(editor &e) {
    const size_t count = listing.report.flaws.count;
    ImGui::BeginChild(
        "flaws", {0, ImGui::GetFrameHeightWithSpacing() * static_cast<float>(std::min<size_t>(count, 8))});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            flaw_row(e, listing.report.flaws.items[i], i);
    ImGui::EndChild();
}

void contents(editor &e, bool stale) {
    const size_t count = listing.report.flaws.count;
    if (button("Check again", "check_again"))
        listing.checked = false;
    ImGui::SameLine();
    if (count > 0) {
        if (button("Mend all", "mend_all")) {
            e.request.mend_all = true;
            listing.checked = false;
        }
        ImGui::SameLine();
    }
    if (count == 0)
        ImGui::Text("No flaws in %zu pieces", listing.report.piece_count);
    else
        ImGui::Text("%zu %s in %zu pieces", count, count == 1 ? "flaw" : "flaws", listing.report.piece_count);
    if (stale) {
        ImGui::SameLine();
        ImGui::TextDisabled("when last checked");
    }
    if (count > 0)
        flaw_rows(e);
}

} // namespace

void check_window(editor &e) {
    static uint64_t serial; // A list is of no use in another level.
    if (!e.show_check || serial != document_serial(editor_document(&e))) {
        level_report_free(&listing.report);
        listing.checked = false;
        serial = document_serial(editor_document(&e));
    }
    if (!e.show_check)
        return;
    // A piece in hand changes the document with every move of the pointer.
    const bool edited = listing.revision != document_revision(editor_document(&e));
    if (!editor_dragging(&e) &&
        (!listing.checked || (edited && listing.quick && !session_preview(e.session))))
        check(e);
    if (begin_command_window(e, "Check level", e.show_check,
                             std::min(em(36), static_cast<float>(e.panes.area.width) - em(1))))
        contents(e, listing.revision != document_revision(editor_document(&e)));
    ImGui::End();
}

} // namespace ui
