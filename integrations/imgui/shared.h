// What the adapter's files share. None of it is for hosts.
#ifndef DETENT_IMGUI_SHARED_H
#define DETENT_IMGUI_SHARED_H

#include "detent_imgui.h"

#include <algorithm>
#include <array>

namespace DetentImGui {

using Floats = std::array<float, 16>;

inline Floats Copy(const float *matrix) {
    Floats floats;
    std::copy(matrix, matrix + floats.size(), floats.begin());
    return floats;
}

// Gives each shape of an overlay its colour.
using Theme = ImU32 (*)(const detent_shape &shape);

ImU32 OwnColor(const detent_shape &shape);
void DrawThemed(ImDrawList *list, const detent_overlay *overlay, ImVec2 origin, float pixels_per_unit,
                Theme theme);

// As detent_modifier bits.
uint32_t HeldModifiers();

// Returns the last action that a chord meant.
detent_action FeedChords(detent_context *context, const std::vector<detent_chord> &chords);

} // namespace DetentImGui

#endif
