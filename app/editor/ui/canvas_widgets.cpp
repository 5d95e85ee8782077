// The 2D pane's picture: the canvas, its steps and the widgets. Outlines and grips come with the overlay.
#include "ui/common.h"

#include <cmath>
#include <vector>

namespace ui {
namespace {

// Lines at multiples of the widget step, thinned out until they are far enough apart to tell.
void step_lines(const editor &e, ImDrawList *list, ImVec2 min, ImVec2 max, double zoom) {
    double step = 0;
    detent_settings_get_number(detent_context_settings(session_context(e.session)), "widget_step", &step);
    float gap = static_cast<float>(step * zoom);
    if (gap <= 0)
        return;
    while (gap < em(0.8F))
        gap *= 2;
    const ImU32 color = IM_COL32(255, 255, 255, 12);
    for (int i = 1; min.x + static_cast<float>(i) * gap < max.x; i++) {
        const float x = std::floor(min.x + static_cast<float>(i) * gap);
        list->AddRectFilled({x, min.y}, {x + 1, max.y}, color);
    }
    for (int i = 1; min.y + static_cast<float>(i) * gap < max.y; i++) {
        const float y = std::floor(min.y + static_cast<float>(i) * gap);
        list->AddRectFilled({min.x, y}, {max.x, y + 1}, color);
    }
}

struct Painter {
    const editor &e;
    ImDrawList *list;
    ImVec2 origin;
};

void paint_widget(void *user, document_node node, const detent_vec2 corners[4]) {
    const Painter &p = *static_cast<const Painter *>(user);
    const document_widget widget = document_widget_of(editor_document(&p.e), node);
    const bool stretched = widget.stretch_x || widget.stretch_y;
    ImVec2 at[4];
    for (int i = 0; i < 4; i++)
        at[i] = on_screen(p.origin, corners[i]);
    p.list->AddConvexPolyFilled(at, 4, stretched ? IM_COL32(70, 150, 130, 110) : IM_COL32(80, 120, 190, 110));
    p.list->AddPolyline(at, 4, stretched ? IM_COL32(120, 210, 185, 255) : IM_COL32(140, 175, 235, 255),
                        ImDrawFlags_Closed, em(0.07F));
    const char *label = editor_node_label(&p.e, node);
    const ImVec2 size = ImGui::CalcTextSize(label);
    const ImVec2 center((at[0].x + at[2].x) / 2, (at[0].y + at[2].y) / 2);
    const bool in_corner = document_first_child(editor_document(&p.e), node) && at[0].y == at[1].y;
    const ImVec2 place = in_corner ? ImVec2(at[0].x, at[0].y - em(1.15F))
                                   : ImVec2(center.x - size.x / 2, center.y - size.y / 2);
    p.list->AddText({std::floor(place.x), std::floor(place.y)},
                    ImGui::GetColorU32(in_corner ? ImGuiCol_TextDisabled : ImGuiCol_Text), label);
}

} // namespace

void canvas_widgets(editor &e, ImDrawList *list, ImVec2 origin) {
    const session_canvas canvas = pane_canvas(&e.panes);
    const ImVec2 min = on_screen(origin, canvas.origin);
    const ImVec2 max = on_screen(min, {canvas.size.x * canvas.zoom, canvas.size.y * canvas.zoom});
    list->AddRectFilled(min, max, IM_COL32(32, 35, 42, 255));
    step_lines(e, list, min, max, canvas.zoom);
    list->AddRect(min, max, IM_COL32(110, 118, 134, 255));
    Painter painter{e, list, origin};
    session_each_widget(e.session, &canvas, paint_widget, &painter);
}

} // namespace ui
