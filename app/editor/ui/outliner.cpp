// The scene's tree: select, hide, and drag onto another row to reparent.
#include "ui/common.h"

#include "document/draw.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>
#include <vector>

extern "C" {
#include "navigate.h"
}

namespace ui {
namespace {

constexpr char NODE_PAYLOAD[] = "nodes";
constexpr int DEEPEST_INDENT = 10;

struct Row {
    document_node node;
    int depth;
};

struct Tree {
    uint64_t document = 0, revision = 0; // What `rows` was made from; a revision of 0 makes them again.
    std::unordered_set<document_identity> open;
    std::vector<Row> rows;
    document_identity revealed = 0; // The active node when the tree last scrolled to it.
    char filter[128] = "";
} tree;

void list_open_rows(const document *doc, document_node skipped) {
    std::vector<Row> pending{{document_first_child(doc, 0), 0}};
    while (!pending.empty()) {
        const Row row = pending.back();
        pending.pop_back();
        if (!row.node)
            continue;
        pending.push_back({document_next_sibling(doc, row.node), row.depth});
        if (row.node == skipped)
            continue;
        tree.rows.push_back(row);
        if (tree.open.count(document_identity_of(doc, row.node)))
            pending.push_back({document_first_child(doc, row.node), row.depth + 1});
    }
}

void list_matching_rows(const editor &e) {
    const document *doc = editor_document(&e);
    for (document_node node = document_next(doc, 0, 0); node; node = document_next(doc, node, 0))
        if (strcasestr(editor_node_label(&e, node), tree.filter))
            tree.rows.push_back({node, 0});
}

void refresh_rows(const editor &e) {
    const document *doc = editor_document(&e);
    if (tree.document != document_serial(doc))
        tree = Tree();
    if (tree.revision == document_revision(doc) + 1)
        return;
    tree.document = document_serial(doc);
    tree.revision = document_revision(doc) + 1;
    tree.rows.clear();
    if (tree.filter[0])
        list_matching_rows(e);
    else
        list_open_rows(doc, session_preview(e.session));
}

size_t row_of(document_node node) {
    const auto found =
        std::find_if(tree.rows.begin(), tree.rows.end(), [&](Row row) { return row.node == node; });
    return static_cast<size_t>(found - tree.rows.begin());
}

void reveal_active(const editor &e) {
    const document *doc = editor_document(&e);
    const document_node active = session_active(e.session);
    if (document_identity_of(doc, active) == tree.revealed)
        return;
    for (document_node above = document_parent(doc, active); above; above = document_parent(doc, above))
        if (tree.open.insert(document_identity_of(doc, above)).second)
            tree.revision = 0;
    refresh_rows(e);
    tree.revealed = document_identity_of(doc, active);
    const size_t index = row_of(active);
    const float height = ImGui::GetTextLineHeightWithSpacing();
    const float y = static_cast<float>(index) * height;
    if (index < tree.rows.size() &&
        (y < ImGui::GetScrollY() || y + height > ImGui::GetScrollY() + ImGui::GetWindowHeight()))
        ImGui::SetScrollFromPosY(y - ImGui::GetScrollY());
}

void select_range(editor &e, size_t from, size_t to) {
    std::vector<document_node> nodes{tree.rows[from].node};
    for (size_t i = std::min(from, to); i <= std::max(from, to); i++)
        if (i != from)
            nodes.push_back(tree.rows[i].node);
    editor_check(&e, session_select(e.session, nodes.data(), nodes.size()));
}

void click_row(editor &e, size_t index) {
    const document_node node = tree.rows[index].node;
    if (session_is_locked(e.session, node))
        editor_say(&e, "%s is locked. Click its padlock to unlock it.", editor_node_label(&e, node));
    const size_t anchor = row_of(session_active(e.session));
    if (ImGui::GetIO().KeyCtrl)
        editor_check(&e, session_toggle_selected(e.session, node));
    else if (ImGui::GetIO().KeyShift && anchor < tree.rows.size())
        select_range(e, anchor, index);
    else
        editor_check(&e, session_select(e.session, &node, 1));
}

void show_in_pane(editor &e, document_node node) {
    const bool widget = document_kind_of(editor_document(&e), node) == DOCUMENT_WIDGET;
    if (widget != pane_shown(&e.panes, PANE_CANVAS))
        e.request.action = "widget_pane";
    navigate_frame_selection(&e);
}

void select_unless_selected(editor &e, document_node node) {
    if (!session_is_selected(e.session, node))
        editor_check(&e, session_select(e.session, &node, 1));
}

// The dragged row's node may have been undone or deleted on the way.
void drop_row(editor &e, document_identity dragged, document_node parent) {
    const document *doc = editor_document(&e);
    const document_node node = document_identified(doc, dragged);
    if (!node)
        return;
    select_unless_selected(e, node);
    if (editor_check(&e, session_reparent(e.session, parent)))
        tree.open.insert(document_identity_of(doc, parent));
}

void accept_children(editor &e, document_node parent) {
    if (!ImGui::BeginDragDropTarget())
        return;
    if (const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(NODE_PAYLOAD)) {
        document_identity dragged = 0;
        std::memcpy(&dragged, payload->Data, sizeof dragged); // ImGui does not align it.
        drop_row(e, dragged, parent);
    }
    ImGui::EndDragDropTarget();
}

void offer_as_child(editor &e, document_node node) {
    if (!ImGui::BeginDragDropSource())
        return;
    const document_identity dragged = document_identity_of(editor_document(&e), node);
    ImGui::SetDragDropPayload(NODE_PAYLOAD, &dragged, sizeof dragged);
    ImGui::TextUnformatted(editor_node_label(&e, node));
    ImGui::TextDisabled("Drop on its new parent, or on Scene");
    ImGui::EndDragDropSource();
}

void sides_menu(editor &e, document_node node) {
    static const char *const LABELS[] = {"Both", "Front only", "Back only"};
    if (!ImGui::BeginMenu("Sides shown", document_mesh_of(editor_document(&e), node) != 0))
        return;
    for (const document_sides sides : {DOCUMENT_BOTH_SIDES, DOCUMENT_FRONT_SIDE, DOCUMENT_BACK_SIDE})
        if (ImGui::MenuItem(LABELS[sides], nullptr, sides == document_sides_of(editor_document(&e), node)))
            editor_check(&e, session_set_sides(e.session, node, sides));
    ImGui::EndMenu();
}

void context_menu(editor &e, document_node node) {
    if (!ImGui::BeginPopupContextItem("row_menu"))
        return;
    if (ImGui::IsWindowAppearing())
        select_unless_selected(e, node);
    for (const char *action : {"frame_selection", "isolate", "lock", "rename", "duplicate", "delete"})
        action_menu_item(e, action);
    sides_menu(e, node);
    if (ImGui::MenuItem("Move to the top level", nullptr, false,
                        document_parent(editor_document(&e), node) != 0))
        editor_check(&e, session_reparent(e.session, 0));
    mark("menu/unparent");
    ImGui::EndPopup();
}

void eye(editor &e, document_node node, const std::string &label) {
    const bool hidden = document_hidden(editor_document(&e), node);
    ImVec2 c;
    if (icon_button("hide/" + label, c))
        editor_check(&e, session_set_hidden(e.session, node, !hidden));
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 left(c.x - em(0.45F), c.y);
    const ImVec2 right(c.x + em(0.45F), c.y);
    list->AddBezierQuadratic(left, {c.x, c.y + em(0.52F)}, right, icon_color(false), em(0.08F));
    if (hidden)
        return;
    list->AddBezierQuadratic(left, {c.x, c.y - em(0.52F)}, right, icon_color(false), em(0.08F));
    list->AddCircleFilled(c, em(0.14F), icon_color(false), 8);
}

// A padlock at the row's end: shut on what is locked, and open on the row under the pointer.
void padlock(editor &e, document_node node, const std::string &label, bool hovered) {
    const bool locked = document_locked(editor_document(&e), node);
    ImVec2 c;
    if (icon_button("lock/" + label, c))
        editor_check(&e, session_set_locked(e.session, node, !locked));
    if (!locked && !hovered && !ImGui::IsItemHovered())
        return;
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImU32 color = icon_color(locked);
    list->AddRectFilled({c.x - em(0.3F), c.y - em(0.05F)}, {c.x + em(0.3F), c.y + em(0.4F)}, color,
                        em(0.06F));
    const float x = c.x + (locked ? 0 : em(0.3F));
    list->AddBezierCubic({x - em(0.18F), c.y}, {x - em(0.22F), c.y - em(0.55F)},
                         {x + em(0.22F), c.y - em(0.55F)}, {x + em(0.18F), c.y}, color, em(0.09F));
}

void fold_button(document_identity node, const std::string &label) {
    if (!twisty("expand/" + label, tree.open.count(node) != 0))
        return;
    if (!tree.open.insert(node).second)
        tree.open.erase(node);
    tree.revision = 0;
}

void kind_note(const editor &e, document_node node) {
    const document_kind kind = document_kind_of(editor_document(&e), node);
    const char *name = editor_kind_name(kind);
    if (kind == DOCUMENT_MESH || kind == DOCUMENT_EMPTY || strcasestr(editor_node_label(&e, node), name))
        return;
    const float x = ImGui::GetItemRectMin().x + ImGui::CalcTextSize(editor_node_label(&e, node)).x + em(0.8F);
    ImGui::GetWindowDrawList()->AddText(
        {x, ImGui::GetCursorScreenPos().y - ImGui::GetTextLineHeightWithSpacing()},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), name);
}

void name_row(editor &e, size_t index, const std::string &label, float width) {
    const document_node node = tree.rows[index].node;
    const document *doc = editor_document(&e);
    ImU32 color = document_hidden(doc, node) || document_veiled(doc, node)
                      ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                      : 0;
    if (node == session_active(e.session))
        color = IM_COL32(255, 226, 150, 255);
    if (text_row(label.c_str(), session_is_selected(e.session, node), 0, color, width))
        click_row(e, index);
    mark("outliner/" + label);
    kind_note(e, node);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && session_is_selected(e.session, node))
        show_in_pane(e, node);
    offer_as_child(e, node);
    accept_children(e, node);
    context_menu(e, node);
}

void show_row(editor &e, size_t index) {
    const Row row = tree.rows[index];
    const document *doc = editor_document(&e);
    const std::string label = editor_node_label(&e, row.node);
    const float indent = em(1.3F + 0.9F * static_cast<float>(std::min(row.depth, DEEPEST_INDENT)));
    push_node_id(e, row.node);
    if (document_kind_of(doc, row.node) == DOCUMENT_INSTANCE)
        ImGui::Dummy({1, em(1)});
    else
        eye(e, row.node, label);
    if (!tree.filter[0] && document_first_child(doc, row.node)) {
        ImGui::SameLine(indent);
        fold_button(document_identity_of(doc, row.node), label);
    }
    ImGui::SameLine(indent + em(1.4F));
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - em(1.2F);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool hovered =
        ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(corner, {corner.x + end, corner.y + em(1)});
    name_row(e, index, label, std::max(em(1), end - ImGui::GetCursorPosX() - em(0.4F)));
    if (document_kind_of(doc, row.node) != DOCUMENT_INSTANCE) {
        ImGui::SameLine(end);
        padlock(e, row.node, label, hovered);
    }
    ImGui::PopID();
}

void heading(editor &e) {
    ImGui::AlignTextToFramePadding();
    ImGui::Selectable("Scene", false, 0, {em(4), 0});
    mark("outliner_root");
    accept_children(e, 0);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##filter", "Find by name", tree.filter, sizeof tree.filter))
        tree.revision = 0;
    mark("outliner_filter");
}

} // namespace

void outliner(editor &e) {
    heading(e);
    ImGui::BeginChild("rows");
    refresh_rows(e);
    reveal_active(e);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(tree.rows.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            show_row(e, static_cast<size_t>(i));
    if (tree.rows.empty())
        ImGui::TextDisabled("%s",
                            tree.filter[0] ? "No name matches." : "Empty. Take something from the shelf.");
    ImGui::EndChild();
}

} // namespace ui
