// Goes after the code of docs/imgui.md and drives it: drags one triangle's origin onto another's corner.
#include "headless.h"

#include <cstdio>

int main() {
    Headless imgui;
#ifdef IMGUIZMO_NAMESPACE
    DetentImGui::Gizmo &gizmo = ImGuizmo::Detent();
#else
    DetentImGui::Gizmo gizmo;
#endif
    const float triangle[] = {0, 0, 0, 2, 0, 0, 0, 2, 0};
    const uint32_t corners[] = {0, 1, 2};
    const detent_mesh mesh = gizmo.AddMesh(triangle, 3, 3 * sizeof(float), corners, 3);
    std::vector<Entity> entities = {{1, mesh, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
                                    {2, mesh, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1.25F, -2, 0, 1}}};
#ifdef IMGUIZMO_NAMESPACE
    imgui.ui = [&] { EditScene(front_view, front_projection, entities, entities[0]); };
    TurnSnappingOn();
#else
    imgui.ui = [&] { EditScene(gizmo, front_view, front_projection, entities, entities[0]); };
    detent_settings_set_bool(detent_context_settings(gizmo.Context()), "snap_to_vertex", true);
#endif
    imgui.MoveTo(500, 400);
    imgui.Button(0, true);
    imgui.Hold(true, false, false);
    imgui.MoveTo(830, 604);
    imgui.Button(0, false);
    std::printf("%g %g\n", entities[0].matrix[12], entities[0].matrix[13]);
}
