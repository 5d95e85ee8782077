// The active node's properties.
#include "ui/common.h"

#include <vector>

extern "C" {
#include "euler.h"
}

namespace ui {
namespace {

void caption(const char *text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(em(4.9F));
    ImGui::SetNextItemWidth(-1);
}

void heading(const char *text) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::TextUnformatted(text);
}

// A stripe of the axis's colour on the last field.
void stripe(size_t axis) {
    static const ImU32 COLORS[] = {IM_COL32(226, 78, 78, 255), IM_COL32(110, 190, 70, 255),
                                   IM_COL32(76, 136, 240, 255)};
    const ImVec2 min = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + em(0.16F), ImGui::GetItemRectMax().y},
                                              COLORS[axis % 3]);
}

bool numbers(editor &e, const char *label, const std::string &name, const std::vector<double *> &parts) {
    caption(label);
    const float gap = em(0.2F);
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(parts.size()) - gap;
    bool changed = false;
    for (size_t i = 0; i < parts.size(); i++) {
        if (i > 0)
            ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(width);
        changed |= number_field(e, parts.size() == 1 ? name : name + "." + "xyz"[i], *parts[i]);
        if (parts.size() > 1)
            stripe(i);
    }
    return changed;
}

bool vector_fields(editor &e, const char *label, const std::string &name, detent_vec3 &value) {
    return numbers(e, label, name, {&value.x, &value.y, &value.z});
}

bool rotation_fields(editor &e, const std::string &name, detent_quat &rotation) {
    detent_vec3 degrees = euler_from_quat(rotation);
    if (!vector_fields(e, "Rotation", name, degrees))
        return false;
    rotation = euler_to_quat(degrees);
    return true;
}

bool checkbox(const char *label, const char *name, bool &value) {
    const bool changed = ImGui::Checkbox(label, &value);
    mark(name);
    return changed;
}

void name_field(editor &e, document_node node) {
    const document *doc = editor_document(&e);
    if (document_kind_of(doc, node) == DOCUMENT_INSTANCE) {
        ImGui::Text("An instance of %s", editor_node_label(&e, document_parent(doc, node)));
        return;
    }
    std::string name = document_name(doc, node);
    caption("Name");
    if (e.renaming)
        ImGui::SetKeyboardFocusHere();
    if (text_field("name", name))
        editor_check(&e, session_set_name(e.session, node, name.c_str()));
}

void transform_fields(editor &e, document_node node) {
    detent_transform transform = document_transform(editor_document(&e), node);
    bool changed = vector_fields(e, "Position", "position", transform.translation);
    changed |= rotation_fields(e, "rotation", transform.rotation);
    changed |= vector_fields(e, "Scale", "scale", transform.scale);
    if (changed)
        editor_check(&e, session_set_transform(e.session, node, &transform));
}

detent_vec2 extent_of(const editor &e, document_node widget) {
    const document *doc = editor_document(&e);
    detent_vec2 extent{1, 1};
    bool relative_x = true;
    bool relative_y = true;
    for (; widget; widget = document_parent(doc, widget)) {
        const document_widget own = document_widget_of(doc, widget);
        extent = {extent.x * (relative_x ? own.size.x : 1), extent.y * (relative_y ? own.size.y : 1)};
        relative_x &= own.stretch_x;
        relative_y &= own.stretch_y;
    }
    const detent_vec2 canvas = pane_canvas(&e.panes).size;
    return {extent.x * (relative_x ? canvas.x : 1), extent.y * (relative_y ? canvas.y : 1)};
}

// Turns pixels into ratios or back, so that the widget stays where it is.
bool stretch_box(const char *label, const char *name, bool &stretched, double parent, double &offset,
                 double &size) {
    if (!checkbox(label, name, stretched))
        return false;
    if (parent > 0) {
        offset = stretched ? offset / parent : offset * parent;
        size = stretched ? size / parent : size * parent;
    }
    return true;
}

void widget_fields(editor &e, document_node node) {
    document_widget w = document_widget_of(editor_document(&e), node);
    const detent_vec2 parent = extent_of(e, document_parent(editor_document(&e), node));
    bool changed = numbers(e, "Offset", "offset", {&w.offset.x, &w.offset.y});
    changed |= numbers(e, "Size", "size", {&w.size.x, &w.size.y});
    changed |= numbers(e, "Rotation", "rotation", {&w.rotation});
    caption("Stretch");
    changed |= stretch_box("X", "stretch_x", w.stretch_x, parent.x, w.offset.x, w.size.x);
    ImGui::SameLine();
    changed |= stretch_box("Y", "stretch_y", w.stretch_y, parent.y, w.offset.y, w.size.y);
    tooltip("A stretched axis holds ratios of the parent's size, and never snaps.");
    if (changed)
        editor_check(&e, session_set_widget(e.session, node, &w));
}

void grid_fields(editor &e, document_node node) {
    detent_vec3 spacing = document_grid_spacing(editor_document(&e), node);
    if (vector_fields(e, "Spacing", "spacing", spacing))
        editor_check(&e, session_set_grid_spacing(e.session, node, spacing));
    bool active = document_active_grid(editor_document(&e)) == node;
    if (checkbox("The active grid", "active_grid", active))
        editor_check(&e, session_activate_grid(e.session, active ? node : 0));
}

void alignment_field(editor &e, document_node node) {
    document_alignment alignment = document_alignment_of(editor_document(&e), node);
    caption("Align");
    if (alignment_combo("alignment", alignment))
        editor_check(&e, session_set_alignment(e.session, node, alignment));
}

void proxy_choices(editor &e, document_node node) {
    const document *doc = editor_document(&e);
    std::vector<document_node> sources{0};
    for (document_node other = document_next(doc, 0, 0); other; other = document_next(doc, other, 0))
        if (document_kind_of(doc, other) == DOCUMENT_MESH && other != node)
            sources.push_back(other);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(sources.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const document_node source = sources[static_cast<size_t>(i)];
            const std::string label = source ? editor_node_label(&e, source) : "None";
            ImGui::PushID(i);
            if (text_row(label.c_str(), false))
                editor_check(&e, session_set_proxy(e.session, node, source));
            mark("proxy/" + label);
            ImGui::PopID();
        }
    }
}

void proxy_field(editor &e, document_node node) {
    caption("Proxy");
    if (ImGui::BeginCombo("##proxy", document_proxy(editor_document(&e), node) ? "Another mesh" : "None")) {
        proxy_choices(e, node);
        ImGui::EndCombo();
    }
    mark("proxy");
    tooltip("Snap to the mesh of another object, such as a plain box, in place of this one's own");
}

struct Socket {
    std::string name;
    detent_vec3 position;
    detent_quat rotation;
};

void store_sockets(editor &e, document_node node, const std::vector<Socket> &sockets) {
    std::vector<document_socket> stored;
    stored.reserve(sockets.size());
    for (const Socket &socket : sockets)
        stored.push_back({socket.name.c_str(), socket.position, socket.rotation});
    editor_check(&e, session_set_sockets(e.session, node, stored.data(), stored.size()));
}

bool socket_fields(editor &e, std::vector<Socket> &sockets, size_t index) {
    const std::string name = "socket" + std::to_string(index);
    Socket &socket = sockets[index];
    caption("Socket");
    ImGui::SetNextItemWidth(-em(5.4F));
    bool changed = text_field(name + "/name", socket.name);
    ImGui::SameLine();
    const bool removed = button("Remove", name + "/remove");
    changed |= vector_fields(e, "Position", name + "/position", socket.position);
    changed |= rotation_fields(e, name + "/rotation", socket.rotation);
    if (removed)
        sockets.erase(sockets.begin() + static_cast<std::ptrdiff_t>(index));
    return changed || removed;
}

void socket_list(editor &e, document_node node) {
    std::vector<Socket> sockets;
    for (size_t i = 0; i < document_socket_count(editor_document(&e), node); i++) {
        const document_socket socket = document_socket_at(editor_document(&e), node, i);
        sockets.push_back({socket.name ? socket.name : "", socket.position, socket.rotation});
    }
    bool changed = false;
    for (size_t i = 0; i < sockets.size(); i++)
        changed |= socket_fields(e, sockets, i);
    if (button("Add a socket", "add_socket")) {
        sockets.push_back({"socket", {0, 0, 0}, {0, 0, 0, 1}});
        changed = true;
    }
    tooltip("A named point with a direction. With the Socket element on, one lands on another, facing it.");
    if (changed)
        store_sockets(e, node, sockets);
}

void snapping_fields(editor &e, document_node node) {
    heading("Snapping");
    bool target = document_snap_target(editor_document(&e), node);
    if (checkbox("Others snap to it", "snap_target", target))
        editor_check(&e, session_set_snap_target(e.session, node, target));
    alignment_field(e, node);
    if (document_kind_of(editor_document(&e), node) != DOCUMENT_EMPTY)
        proxy_field(e, node);
    socket_list(e, node);
}

void node_fields(editor &e, document_node node) {
    const document_kind kind = document_kind_of(editor_document(&e), node);
    name_field(e, node);
    if (kind == DOCUMENT_WIDGET) {
        widget_fields(e, node);
        return;
    }
    transform_fields(e, node);
    if (kind == DOCUMENT_GRID)
        grid_fields(e, node);
    else if (kind != DOCUMENT_INSTANCE)
        snapping_fields(e, node);
}

} // namespace

void inspector(editor &e) {
    size_t count = 0;
    session_selection(e.session, &count);
    if (count == 0) {
        ImGui::TextDisabled("Nothing is selected.");
        return;
    }
    if (count > 1)
        ImGui::TextDisabled("The active one of %zu selected", count);
    const document_node node = session_active(e.session);
    ImGui::PushID(static_cast<int>(node));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(em(0.36F), ImGui::GetStyle().FramePadding.y));
    node_fields(e, node);
    ImGui::PopStyleVar();
    ImGui::PopID();
    e.renaming = false;
}

} // namespace ui
