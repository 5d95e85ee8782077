// What is drawn over each pane's picture: the library's overlay, the selection box, the pane's name, and the
// latest message.
#include "ui/common.h"

#include "base/vector.h"

namespace ui {
namespace {

constexpr ImU32 HELPER = IM_COL32(120, 230, 220, 210);

void face_outline(const editor &e, ImDrawList *list, ImVec2 origin, const detent_view &view) {
    const document_face *face = session_face(e.session);
    if (!face)
        return;
    const detent_drag_status drag = editor_drag(&e);
    const detent_vec3 moved = drag.busy ? drag.translation : vec_make(0, 0, 0);
    for (size_t i = 0; i < face->edge_count; i++)
        world_line(list, origin, view, vec_add(face->outline[2 * i], moved),
                   vec_add(face->outline[2 * i + 1], moved), ACCENT);
}

// A node's sockets, each as a dot with a line the way it faces.
void sockets_of(const document *doc, document_node node, ImDrawList *list, ImVec2 origin,
                const detent_view &view, double length) {
    for (size_t i = 0; i < document_socket_count(doc, node); i++) {
        const document_socket socket = document_socket_at(doc, node, i);
        const detent_mat4 world =
            detent_mat4_multiply(document_world(doc, node),
                                 detent_mat4_from_transform({socket.position, socket.rotation, {1, 1, 1}}));
        const detent_vec3 point = detent_mat4_point(world, {0, 0, 0});
        const detent_vec3 facing = vec_normalize({world.m[8], world.m[9], world.m[10]});
        world_line(list, origin, view, point, vec_add(point, vec_scale(facing, length)), HELPER);
        ImVec2 at;
        if (world_pixel(origin, view, point, at))
            list->AddCircleFilled(at, em(0.26F), HELPER);
    }
}

bool offers_sockets(const document *doc, document_node node) {
    if (document_socket_count(doc, node) == 0 || document_veiled(doc, node) ||
        !document_snap_target(doc, node))
        return false;
    while (node && !document_hidden(doc, node))
        node = document_parent(doc, node);
    return !node;
}

// The active node's, and while the Socket element is on, those that there are to aim at.
void sockets(const editor &e, ImDrawList *list, ImVec2 origin, const detent_view &view, double length) {
    const document *doc = editor_document(&e);
    const document_node active = session_active(e.session);
    sockets_of(doc, active, list, origin, view, length);
    if (!(detent_settings_get_elements(detent_context_settings(session_context(e.session))) &
          DETENT_ELEMENT_SOCKET))
        return;
    for (document_node node = document_next(doc, 0, 0); node; node = document_next(doc, node, 0))
        if (node != active && offers_sockets(doc, node))
            sockets_of(doc, node, list, origin, view, length);
}

// A few cells of a grid that is selected or about to be laid, which would otherwise show nothing.
// Of a grid that is not square, only the axes.
void grid_patch(const editor &e, ImDrawList *list, ImVec2 origin, const detent_view &view,
                document_node node) {
    constexpr int CELLS = 2;
    const document *doc = editor_document(&e);
    if (document_kind_of(doc, node) != DOCUMENT_GRID)
        return;
    const detent_mat4 world = document_world(doc, node);
    const detent_vec3 spacing = document_grid_spacing(doc, node);
    const auto at = [&](int x, int z) { return detent_mat4_point(world, {x * spacing.x, 0, z * spacing.z}); };
    const int lines = document_grid_pattern_of(doc, node).kind == DETENT_GRID_SQUARE ? CELLS : 0;
    for (int i = -lines; i <= lines; i++) {
        world_line(list, origin, view, at(i, -CELLS), at(i, CELLS), HELPER);
        world_line(list, origin, view, at(-CELLS, i), at(CELLS, i), HELPER);
    }
}

// The world's axes as this pane sees them, in its lower right corner.
void compass(ImDrawList *list, pixel_rect rect, const detent_view &view) {
    const ImVec2 center(static_cast<float>(rect.x + rect.width) - em(2.6F),
                        static_cast<float>(rect.y + rect.height) - em(2.6F));
    list->AddCircleFilled(center, em(2.2F), IM_COL32(20, 22, 26, 140));
    for (size_t axis = 0; axis < 3; axis++) {
        const float x = static_cast<float>(view.view.m[4 * axis]);
        const float y = -static_cast<float>(view.view.m[4 * axis + 1]);
        const char name[] = {"XYZ"[axis], '\0'};
        if (x * x + y * y < 0.05F)
            continue;
        list->AddLine(center, {center.x + em(1.1F * x), center.y + em(1.1F * y)}, AXIS_COLORS[axis],
                      em(0.12F));
        list->AddText({center.x + em(1.6F * x - 0.3F), center.y + em(1.6F * y - 0.5F)}, AXIS_COLORS[axis],
                      name);
    }
}

void selection_box(const editor &e, ImDrawList *list, ImVec2 origin) {
    detent_vec2 min;
    detent_vec2 max;
    if (!session_box(e.session, &min, &max))
        return;
    list->AddRectFilled(on_screen(origin, min), on_screen(origin, max), IM_COL32(110, 160, 255, 40));
    list->AddRect(on_screen(origin, min), on_screen(origin, max), IM_COL32(170, 200, 255, 230));
}

void overlay(editor &e, int pane) {
    const pixel_rect rect = pane_rect(&e.panes, pane);
    const ImVec2 origin = corner_of(rect);
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->PushClipRect(
        origin, {origin.x + static_cast<float>(rect.width), origin.y + static_cast<float>(rect.height)});
    if (pane == PANE_CANVAS) {
        canvas_widgets(e, list, origin);
    } else {
        const detent_view view = pane_view(&e.panes, pane);
        const document_node preview = session_preview(e.session);
        if (static_cast<float>(rect.height) > em(17))
            compass(list, rect, view);
        grid_patch(e, list, origin, view, preview ? preview : session_active(e.session));
        face_outline(e, list, origin, view);
        sockets(e, list, origin, view, e.panes.cameras[pane].distance / 30);
        ruler(e, list, origin, view);
    }
    DetentImGui::DrawOverlay(list, editor_overlay(&e, pane), origin);
    if (session_pane(e.session) == static_cast<uint64_t>(pane))
        selection_box(e, list, origin);
    list->PopClipRect();
}

void choose_pane(editor &e) {
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        if (ImGui::MenuItem(pane_name(pane), nullptr, !e.panes.four && e.panes.single == pane) &&
            !editor_dragging(&e))
            panes_show(&e.panes, pane);
        mark(std::string("show/") + pane_name(pane));
    }
}

void name_button(editor &e, int pane) {
    const std::string name = std::string("pane/") + pane_name(pane);
    const ImVec2 origin = corner_of(pane_rect(&e.panes, pane));
    ImGui::SetNextWindowPos({origin.x + em(0.4F), origin.y + em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::Begin(name.c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(20, 22, 26, 170));
    if (button(pane_name(pane), name))
        ImGui::OpenPopup("panes");
    ImGui::PopStyleColor();
    if (pane == PANE_CANVAS) {
        ImGui::SameLine();
        action_button(e, "Add a widget", "add_widget");
    }
    if (pane != PANE_CANVAS && pane == e.panes.single)
        pane_badges(e);
    if (ImGui::BeginPopup("panes")) {
        choose_pane(e);
        ImGui::EndPopup();
    }
    ImGui::End();
}

void message(const editor &e) {
    const pixel_rect area = e.panes.area;
    const float wrap = static_cast<float>(area.width) - em(8);
    const ImVec2 size = ImGui::CalcTextSize(e.message, nullptr, false, wrap);
    const ImVec2 at(static_cast<float>(area.x) + em(1),
                    static_cast<float>(area.y + area.height) - em(0.9F) - size.y);
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({at.x - em(0.6F), at.y - em(0.4F)},
                        {at.x + size.x + em(0.6F), at.y + size.y + em(0.4F)}, IM_COL32(20, 22, 26, 235),
                        em(0.3F));
    list->AddText(ImGui::GetFont(), em(1), at,
                  e.message_is_error ? WARNING : ImGui::GetColorU32(ImGuiCol_Text), e.message, nullptr, wrap);
}

} // namespace

bool world_pixel(ImVec2 origin, const detent_view &view, detent_vec3 point, ImVec2 &at) {
    detent_vec2 pixel = {};
    bool in_front = false;
    detent_view_project(&view, point, &pixel, &in_front);
    at = on_screen(origin, pixel);
    return in_front;
}

void world_line(ImDrawList *list, ImVec2 origin, const detent_view &view, detent_vec3 a, detent_vec3 b,
                ImU32 color) {
    ImVec2 from;
    ImVec2 to;
    if (world_pixel(origin, view, a, from) && world_pixel(origin, view, b, to))
        list->AddLine(from, to, color, em(0.11F));
}

void pane_overlays(editor &e) {
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        if (pane_shown(&e.panes, pane)) {
            overlay(e, pane);
            name_button(e, pane);
        }
    }
    if (e.message[0])
        message(e);
}

} // namespace ui
