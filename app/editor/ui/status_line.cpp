#include "ui/common.h"

extern "C" {
#include "hints.h"
}

namespace ui {

void status_line(editor &e) {
    const hints now = hints_now(&e);
    for (size_t i = 0; i < now.count; i++) {
        const hint &next = now.list[i];
        const float width =
            ImGui::CalcTextSize(next.keys).x + em(0.35F) + ImGui::CalcTextSize(next.meaning).x;
        if (width > ImGui::GetContentRegionAvail().x)
            break;
        ImGui::TextUnformatted(next.keys);
        ImGui::SameLine(0, em(0.35F));
        ImGui::TextDisabled("%s", next.meaning);
        ImGui::SameLine(0, em(1.1F));
    }
}

} // namespace ui
