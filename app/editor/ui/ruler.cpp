// What the measuring and pivot tools show in a pane: the point that a click would take, and the ruler.
#include "ui/common.h"

#include "base/vector.h"
#include "session/spots.h"

#include <memory>

namespace ui {
namespace {

void marker(ImDrawList *list, ImVec2 origin, const detent_view &view, const detent_hit &spot) {
    detent_overlay *made = nullptr;
    detent_overlay_create(nullptr, &made);
    const std::unique_ptr<detent_overlay, void (*)(detent_overlay *)> overlay(made, detent_overlay_destroy);
    if (detent_overlay_hit(made, &view, &spot) == DETENT_OK)
        DetentImGui::DrawOverlay(list, made, origin);
}

// Meshes are stored in floats, so the last digits of a length are noise.
double tidy(double value, double length) {
    return std::fabs(value) < 1e-6 * length ? 0 : value;
}

void plate(ImDrawList *list, ImVec2 at, detent_vec3 way) {
    char text[160];
    const double length = vec_length(way);
    (void)snprintf(text, sizeof text, "%.6g\nX %.6g   Y %.6g   Z %.6g", length, tidy(way.x, length),
                   tidy(way.y, length), tidy(way.z, length));
    const ImVec2 size = ImGui::CalcTextSize(text);
    at = {std::floor(at.x - size.x / 2), std::floor(at.y - size.y - em(1.4F))};
    list->AddRectFilled({at.x - em(0.4F), at.y - em(0.25F)},
                        {at.x + size.x + em(0.4F), at.y + size.y + em(0.25F)}, IM_COL32(20, 22, 26, 225),
                        em(0.3F));
    list->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), text);
}

// The legs along X, Z and Y show where the line lies in depth.
void legs(ImDrawList *list, ImVec2 origin, const detent_view &view, detent_vec3 from, detent_vec3 to) {
    world_line(list, origin, view, from, {to.x, from.y, from.z}, AXIS_COLORS[0]);
    world_line(list, origin, view, {to.x, from.y, from.z}, {to.x, from.y, to.z}, AXIS_COLORS[2]);
    world_line(list, origin, view, {to.x, from.y, to.z}, to, AXIS_COLORS[1]);
}

} // namespace

void ruler(editor &e, ImDrawList *list, ImVec2 origin, const detent_view &view) {
    const session_ruler shown = session_ruler_of(e.session);
    detent_hit spot;
    if (session_spot(e.session, &spot))
        marker(list, origin, view, spot);
    if (shown.end_count == 0)
        return;
    legs(list, origin, view, shown.ends[0], shown.ends[1]);
    world_line(list, origin, view, shown.ends[0], shown.ends[1], ACCENT);
    ImVec2 at;
    for (const detent_vec3 end : shown.ends)
        if (world_pixel(origin, view, end, at))
            list->AddCircleFilled(at, em(0.24F), ACCENT);
    if (world_pixel(origin, view, vec_scale(vec_add(shown.ends[0], shown.ends[1]), 0.5), at))
        plate(list, at, vec_sub(shown.ends[1], shown.ends[0]));
}

} // namespace ui
