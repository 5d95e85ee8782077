#include "shared.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace DetentImGui {
namespace {

void DrawShape(ImDrawList *list, const detent_shape &shape, ImU32 color, ImVec2 origin,
               float pixels_per_unit) {
    ImVec2 points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = ImVec2(origin.x + shape.points[i][0] / pixels_per_unit,
                           origin.y + shape.points[i][1] / pixels_per_unit);
    }
    const float width = shape.width / pixels_per_unit;
    if (shape.kind == DETENT_SHAPE_LINE) {
        // Not AddLine(), which shifts its ends by half a pixel.
        list->AddPolyline(points, 2, color, ImDrawFlags_None, width);
    } else if (shape.kind == DETENT_SHAPE_TRIANGLE) {
        list->AddTriangleFilled(points[0], points[1], points[2], color);
    } else if (shape.kind == DETENT_SHAPE_TEXT) {
        // ImGui's own size is the sharp one, so it is used wherever it is near enough.
        const float size =
            std::fabs(ImGui::GetFontSize() - width) < 0.15F * width ? ImGui::GetFontSize() : width;
        const ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, shape.text);
        const ImVec2 at(std::max(points[0].x, (points[0].x + points[1].x - extent.x) / 2),
                        points[0].y + (width - extent.y) / 2);
        list->AddText(ImGui::GetFont(), size, at, color, shape.text);
    }
}

} // namespace

ImU32 OwnColor(const detent_shape &shape) {
    return IM_COL32(shape.color[0], shape.color[1], shape.color[2], shape.color[3]);
}

void DrawOverlay(ImDrawList *list, const detent_overlay *overlay, ImVec2 origin, float pixels_per_unit) {
    DrawThemed(list, overlay, origin, pixels_per_unit, OwnColor);
}

void DrawThemed(ImDrawList *list, const detent_overlay *overlay, ImVec2 origin, float pixels_per_unit,
                Theme theme) {
    const ImDrawListFlags flags = list->Flags;
    // Smoothed fills would show seams between triangles, and textured lines have only whole widths.
    list->Flags &= ~(ImDrawListFlags_AntiAliasedFill | ImDrawListFlags_AntiAliasedLinesUseTex);
    const detent_shape *shapes = detent_overlay_shapes(overlay);
    for (size_t i = 0; i < detent_overlay_count(overlay); i++) {
        DrawShape(list, shapes[i], theme(shapes[i]), origin, pixels_per_unit);
    }
    list->Flags = flags;
}

} // namespace DetentImGui
