// The properties of the selection. What is typed here goes to every selected object.
#include "base/euler.h"
#include "document/pieces.h"
#include "ui/arrange.h"

#include <array>
#include <cmath>

namespace ui {
namespace {

// Position, rotation and scale as the whole selection has them; NaN where its objects differ.
using Pose = std::array<detent_vec3, 3>;

Pose pose_of(const document *doc, document_node node) {
    const detent_transform transform = document_transform(doc, node);
    return {transform.translation, euler_from_quat(transform.rotation), transform.scale};
}

void keep_if_same(double &common, double other) {
    if (std::fabs(common - other) > 1e-9 * std::fmax(1, std::fabs(other)))
        common = NAN;
}

// It is worked out again only when the scene or the selection has changed.
const Pose &common_pose(const editor &e) {
    static Pose common;
    static uint64_t revision;
    static std::vector<document_node> known;
    const document *doc = editor_document(&e);
    size_t count = 0;
    const document_node *nodes = session_selection(e.session, &count);
    if (revision == document_revision(doc) && std::equal(nodes, nodes + count, known.begin(), known.end()))
        return common;
    revision = document_revision(doc);
    known.assign(nodes, nodes + count);
    common = pose_of(doc, nodes[0]);
    for (size_t i = 1; i < count; i++) {
        const Pose own = pose_of(doc, nodes[i]);
        for (size_t row = 0; row < own.size(); row++) {
            keep_if_same(common[row].x, own[row].x);
            keep_if_same(common[row].y, own[row].y);
            keep_if_same(common[row].z, own[row].z);
        }
    }
    return common;
}

void edit_selection(editor &e, const command_properties &properties) {
    session_command command{};
    command.kind = COMMAND_EDIT;
    command.properties = properties;
    editor_check(&e, session_run(e.session, &command));
}

void heading(const char *text) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::TextUnformatted(text);
}

bool rotation_fields(editor &e, const std::string &name, detent_quat &rotation) {
    detent_vec3 degrees = euler_from_quat(rotation);
    if (!vector_row(e, "Rotation", name, degrees))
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
    if (!text_field("name", name))
        return;
    command_properties given{};
    given.name = name.c_str();
    edit_selection(e, given);
}

// Gives NaN for the parts that were not typed in, so that each object keeps its own.
bool changed_part(editor &e, const char *label, const char *name, const detent_vec3 &shown,
                  detent_vec3 &typed) {
    typed = shown;
    if (!vector_row(e, label, name, typed))
        return false;
    typed = {typed.x == shown.x ? NAN : typed.x, typed.y == shown.y ? NAN : typed.y,
             typed.z == shown.z ? NAN : typed.z};
    return true;
}

void transform_fields(editor &e) {
    const Pose shown = common_pose(e);
    Pose typed;
    command_properties given{};
    if (changed_part(e, "Position", "position", shown[0], typed[0]))
        given.translation = typed.data();
    if (changed_part(e, "Rotation", "rotation", shown[1], typed[1]))
        given.degrees = &typed[1];
    if (changed_part(e, "Scale", "scale", shown[2], typed[2]))
        given.scale = &typed[2];
    if (given.translation || given.degrees || given.scale)
        edit_selection(e, given);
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

// A number that was typed goes to the other widgets too, unless it would be a ratio there and pixels here.
void follow_number(double &own, double before, double after, bool same_unit) {
    if (before != after && same_unit)
        own = after;
}

void set_widgets(editor &e, const document_widget &before, const document_widget &after) {
    size_t count = 0;
    const document_node *selected = session_selection(e.session, &count);
    const std::vector<document_node> nodes(selected, selected + count);
    const size_t entries = session_undo_count(e.session);
    bool done = session_set_widget(e.session, nodes[0], &after);
    if (before.stretch_x != after.stretch_x || before.stretch_y != after.stretch_y)
        count = 1; // The numbers then differ because they were converted, not typed.
    for (size_t i = 1; done && i < count; i++) {
        document_widget w = document_widget_of(editor_document(&e), nodes[i]);
        follow_number(w.offset.x, before.offset.x, after.offset.x, w.stretch_x == after.stretch_x);
        follow_number(w.size.x, before.size.x, after.size.x, w.stretch_x == after.stretch_x);
        follow_number(w.offset.y, before.offset.y, after.offset.y, w.stretch_y == after.stretch_y);
        follow_number(w.size.y, before.size.y, after.size.y, w.stretch_y == after.stretch_y);
        follow_number(w.rotation, before.rotation, after.rotation, true);
        done = session_set_widget(e.session, nodes[i], &w) &&
               (session_undo_count(e.session) <= entries + 1 || session_merge_edit(e.session));
    }
    editor_check(&e, done);
}

void widget_fields(editor &e, document_node node) {
    document_widget w = document_widget_of(editor_document(&e), node);
    const detent_vec2 parent = extent_of(e, document_parent(editor_document(&e), node));
    bool changed = number_row(e, "Offset", "offset", {&w.offset.x, &w.offset.y});
    changed |= number_row(e, "Size", "size", {&w.size.x, &w.size.y});
    changed |= number_row(e, "Rotation", "rotation", {&w.rotation});
    caption("Stretch");
    changed |= stretch_box("X", "stretch_x", w.stretch_x, parent.x, w.offset.x, w.size.x);
    ImGui::SameLine();
    changed |= stretch_box("Y", "stretch_y", w.stretch_y, parent.y, w.offset.y, w.size.y);
    tooltip("A stretched axis holds ratios of the parent's size, and never snaps.");
    if (changed)
        set_widgets(e, document_widget_of(editor_document(&e), node), w);
}

void grid_fields(editor &e, document_node node) {
    detent_vec3 spacing = document_grid_spacing(editor_document(&e), node);
    if (vector_row(e, "Spacing", "spacing", spacing))
        editor_check(&e, session_set_grid_spacing(e.session, node, spacing));
    bool active = document_active_grid(editor_document(&e)) == node;
    if (checkbox("The active grid", "active_grid", active))
        editor_check(&e, session_activate_grid(e.session, active ? node : 0));
}

void alignment_field(editor &e, document_node node) {
    document_alignment alignment = document_alignment_of(editor_document(&e), node);
    caption("Align");
    command_properties given{};
    given.alignment = &alignment;
    if (alignment_combo("alignment", alignment))
        edit_selection(e, given);
}

// The node itself, or the one mesh of a model; 0 if it has none or several.
document_node proxy_holder(const document *doc, document_node node) {
    if (document_kind_of(doc, node) != DOCUMENT_EMPTY)
        return node;
    document_node holder = 0;
    for (document_node part = node; part; part = document_next_part(doc, part, node)) {
        if (holder && document_mesh_of(doc, part))
            return 0;
        if (document_mesh_of(doc, part))
            holder = part;
    }
    return holder;
}

void set_proxy(editor &e, document_node holder, document_node source) {
    command_properties given{};
    given.proxy = &source;
    if (holder == session_active(e.session))
        edit_selection(e, given);
    else
        editor_check(&e, session_set_proxy(e.session, holder, source));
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
                set_proxy(e, node, source);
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
    changed |= vector_row(e, "Position", name + "/position", socket.position);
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

void sharing_field(editor &e) {
    session_rules rules = session_rules_of(e.session);
    if (checkbox("Set the following on every copy", "share_properties", rules.share_properties))
        editor_check(&e, session_set_rules(e.session, rules));
    tooltip("Alignment, proxy and sockets go to all copies of the same piece, and to new ones");
}

void snapping_fields(editor &e, document_node node) {
    heading("Snapping");
    bool target = document_snap_target(editor_document(&e), node);
    command_properties given{};
    given.snap_target = &target;
    if (checkbox("Others snap to it", "snap_target", target))
        edit_selection(e, given);
    sharing_field(e);
    alignment_field(e, node);
    if (const document_node shown = proxy_holder(editor_document(&e), node))
        proxy_field(e, shown);
    socket_list(e, node);
}

void node_fields(editor &e, document_node node) {
    const document_kind kind = document_kind_of(editor_document(&e), node);
    name_field(e, node);
    if (kind == DOCUMENT_WIDGET) {
        widget_fields(e, node);
        return;
    }
    transform_fields(e);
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
        ImGui::TextDisabled("%zu selected: changes go to all", count);
    const document_node node = session_active(e.session);
    push_node_id(e, node);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(em(0.36F), ImGui::GetStyle().FramePadding.y));
    node_fields(e, node);
    ImGui::PopStyleVar();
    ImGui::PopID();
    e.renaming = false;
}

} // namespace ui
