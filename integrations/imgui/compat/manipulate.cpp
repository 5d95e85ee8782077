// Manipulate(), what sets it up, and what a host asks about it.
#include "state.h"

#include <cstring>

namespace DetentImGui {
namespace Compat {

// ImGuizmo reads no keys and moves from the first pixel.
Globals::Globals() : core(StateOf(gizmo)), idle(nullptr, detent_context_destroy), ids(1, 0) {
    detent_context *made = nullptr;
    core.Check(detent_context_create(nullptr, &made));
    idle.reset(made);
    core.reads_keys = false;
    core.threshold = 0.01F;
}

Globals &Shared() {
    static Globals shared;
    return shared;
}

namespace {

// What is under the mouse right now, of a gizmo that was shown in this frame or the last.
Pick PickUnderMouse(const Globals &shared) {
    const Gizmo::State &core = shared.core;
    const int age = ImGui::GetFrameCount() - core.call.frame;
    if (age < 0 || age > 1 || detent_context_busy(core.context) || !core.Reaches(core.call.pane)) {
        return {};
    }
    const detent_vec2 pointer = Pointer(core.call.pane.rect.Min, core.call.pane.pixels_per_unit);
    Pick pick = {HandleAt(shared, pointer), {0, 0, 0}};
    if (pick.handle == DETENT_HANDLE_NONE) {
        pick.sides = GripAt(shared, pointer);
        pick.handle = Dot(pick.sides, pick.sides) > 0 ? DETENT_HANDLE_RESIZE : DETENT_HANDLE_NONE;
    }
    return pick;
}

// In perspective, depth that falls with distance shows in the projection. Else it cannot be told from a
// left-handed one, and does not matter to the handles.
void ReadConventions(Globals &shared, const float *projection) {
    shared.left_handed = projection[11] > 0;
    if (!shared.core.has_conventions && projection[11] != 0 && projection[14] > 0) {
        shared.core.call.sight.depth = DETENT_DEPTH_REVERSED;
    }
}

// A scale from the centre has no lever. Begun on the pivot's very pixel, it follows the mouse sideways.
void BeginScaleByCenter(Globals &shared) {
    Gizmo::State &core = shared.core;
    detent_drag_desc drag = core.call.drag;
    drag.operation = DETENT_SCALE;
    drag.pointer = PivotPixel(shared);
    const detent_vec2 mouse = core.call.drag.pointer;
    if (core.Check(detent_drag_begin(core.context, &drag))) {
        core.Hold(shared.ids.back(), {drag.pointer.x - mouse.x, drag.pointer.y - mouse.y});
    }
}

void Begin(Globals &shared, Pick pick) {
    Gizmo::State &core = shared.core;
    shared.held = pick;
    // ImGuizmo keeps the object under the mouse while the camera moves, whatever preset the host has chosen.
    detent_settings_set_bool(detent_context_settings(core.context), "follow_view", true);
    if (pick.handle == DETENT_HANDLE_RESIZE) {
        BeginResize(shared, pick.sides);
    } else if (pick.handle == DETENT_HANDLE_SCALE_ALL && shared.scales_by_center) {
        BeginScaleByCenter(shared);
    } else if (core.Check(detent_gizmo_press(core.context, &core.call.gizmo, nullptr))) {
        core.Hold(shared.ids.back());
    }
}

// Returns what to light up.
Pick FollowMouse(Globals &shared, float *matrix, const float *snap, const float *bounds_snap) {
    Gizmo::State &core = shared.core;
    if (core.Owns() && !shared.enabled) {
        core.End(true);
    } else if (core.Owns() && shared.held.handle == DETENT_HANDLE_RESIZE) {
        core.NoteStep(bounds_snap);
        DragResize(shared, matrix, bounds_snap);
        return shared.held;
    } else if (core.Owns()) {
        core.NoteStep(snap);
        core.Drag(matrix, snap);
        return shared.held;
    } else if (core.call.free && shared.enabled) {
        core.NoteStep(snap);
        core.Keys();
        const Pick pick = PickUnderMouse(shared);
        if (pick.handle != DETENT_HANDLE_NONE && core.Claim()) {
            Begin(shared, pick);
        }
        return pick;
    }
    return {};
}

// The factors along the object's own axes: the old matrix times these is the new one.
void WriteFactors(const Floats &before, const float *after, float *delta) {
    const detent_mat4 from = detent_mat4_from_floats(before.data());
    const detent_mat4 to = detent_mat4_from_floats(after);
    for (int axis = 0; axis < 3; axis++) {
        const double square = Dot(Column(from, axis), Column(from, axis));
        if (square > 0) {
            delta[5 * axis] = static_cast<float>(Dot(Column(to, axis), Column(from, axis)) / square);
        }
    }
}

Api::MOVETYPE TypeOf(detent_handle handle) {
    // The two lists agree, but for the triangles that scale in a plane, which are never shown here.
    for (int bit = 0; bit < Api::MT_SCALE_Z; bit++) {
        if (handle == 1 << bit) {
            return static_cast<Api::MOVETYPE>(bit + 1);
        }
    }
    return handle == DETENT_HANDLE_SCALE_ALL ? Api::MT_SCALE_XYZ : Api::MT_NONE;
}

// The operations that a handle serves.
int OperationsOf(Pick pick) {
    static const int operations[] = {0,
                                     Api::TRANSLATE_X,
                                     Api::TRANSLATE_Y,
                                     Api::TRANSLATE_Z,
                                     Api::TRANSLATE_Y | Api::TRANSLATE_Z,
                                     Api::TRANSLATE_Z | Api::TRANSLATE_X,
                                     Api::TRANSLATE_X | Api::TRANSLATE_Y,
                                     Api::TRANSLATE,
                                     Api::ROTATE_X,
                                     Api::ROTATE_Y,
                                     Api::ROTATE_Z,
                                     Api::ROTATE_SCREEN,
                                     Api::SCALE_X | Api::SCALE_XU,
                                     Api::SCALE_Y | Api::SCALE_YU,
                                     Api::SCALE_Z | Api::SCALE_ZU,
                                     Api::SCALE | Api::SCALEU};
    return pick.handle == DETENT_HANDLE_RESIZE ? int{Api::BOUNDS} : operations[TypeOf(pick.handle)];
}

ImGuiID Hash(const void *bytes, size_t count) {
    return ImHashData(bytes, count, Shared().ids.back());
}

} // namespace
} // namespace Compat
} // namespace DetentImGui

namespace IMGUIZMO_NAMESPACE {
inline namespace OnDetent {

using namespace DetentImGui::Compat;

bool Manipulate(const float *view, const float *projection, OPERATION operation, MODE mode, float *matrix,
                float *deltaMatrix, const float *snap, const float *localBounds, const float *boundsSnap) {
    Globals &shared = Shared();
    DetentImGui::Gizmo::State &core = shared.core;
    const bool local = mode == LOCAL || (operation & SCALE) != 0;
    detent_mat4_to_floats(detent_mat4_from_floats(nullptr), deltaMatrix);
    if (!core.Open(view, projection, DETENT_HANDLES_MOVE, local ? DetentImGui::LOCAL : DetentImGui::WORLD,
                   matrix, shared.ids.back())) {
        return false;
    }
    ReadConventions(shared, projection);
    ChooseHandles(shared, operation);
    shared.has_bounds = localBounds != nullptr;
    if (localBounds) {
        shared.bounds = {{localBounds[0], localBounds[1], localBounds[2]},
                         {localBounds[3], localBounds[4], localBounds[5]}};
    }

    const Pick hot = FollowMouse(shared, matrix, snap, boundsSnap);
    if (core.Owns()) {
        core.Draw(false, StyledColor);
    } else if (localBounds) {
        DrawBounds(shared, hot.sides);
    }
    DrawHandles(shared, hot.handle);
    if (deltaMatrix && (hot.handle & DETENT_HANDLES_SCALE)) {
        WriteFactors(core.call.before, matrix, deltaMatrix);
    } else {
        DetentImGui::WriteDelta(core.call.before, matrix, deltaMatrix);
    }
    return core.Changed(matrix);
}

DetentImGui::Gizmo &Detent() {
    return Shared().gizmo;
}

void BeginFrame() {
    Shared().core.list = nullptr;
    Shared().core.DropAbandonedDrag();
}

void SetImGuiContext(ImGuiContext *ctx) {
    ImGui::SetCurrentContext(ctx);
}

void SetDrawlist(ImDrawList *drawlist) {
    const ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    Shared().core.list = drawlist || window->IsFallbackWindow ? drawlist : window->DrawList;
}

void SetAlternativeWindow(ImGuiWindow *window) {
    Shared().core.other_window = window;
}

void SetRect(float x, float y, float width, float height) {
    Shared().gizmo.SetRect(x, y, width, height);
}

void SetOrthographic(bool) {
}

void Enable(bool enable) {
    Shared().enabled = enable;
}

void SetGizmoSizeClipSpace(float value) {
    Shared().size = value;
}

void AllowAxisFlip(bool value) {
    Shared().flips = value;
}

void SetAxisMask(bool x, bool y, bool z) {
    Shared().hidden_axes = unsigned{x} | unsigned{y} << 1 | unsigned{z} << 2;
}

void SetAxisLimit(float value) {
    Shared().axis_limit = value;
}

void SetPlaneLimit(float value) {
    Shared().plane_limit = value;
}

Style &GetStyle() {
    return Shared().style;
}

ImGuiID GetID(const char *str_id) {
    return GetID(str_id, nullptr);
}

ImGuiID GetID(const char *str_id_begin, const char *str_id_end) {
    const char *end = str_id_end ? str_id_end : str_id_begin + std::strlen(str_id_begin);
    return Hash(str_id_begin, static_cast<size_t>(end - str_id_begin));
}

ImGuiID GetID(const void *ptr_id) {
    return Hash(&ptr_id, sizeof ptr_id);
}

void PushID(const char *str_id) {
    Shared().ids.push_back(GetID(str_id));
}

void PushID(const char *str_id_begin, const char *str_id_end) {
    Shared().ids.push_back(GetID(str_id_begin, str_id_end));
}

void PushID(const void *ptr_id) {
    Shared().ids.push_back(GetID(ptr_id));
}

void PushID(int int_id) {
    Shared().ids.push_back(Hash(&int_id, sizeof int_id));
}

void PopID() {
    IM_ASSERT(Shared().ids.size() > 1 && "ImGuizmo::PopID() without a PushID()");
    if (Shared().ids.size() > 1) {
        Shared().ids.pop_back();
    }
}

void SetID(int id) {
    Shared().ids.back() = static_cast<ImGuiID>(id);
}

bool IsUsingAny() {
    return Shared().core.Using();
}

bool IsUsing() {
    return IsUsingAny() && Shared().core.grab.scope == Shared().ids.back();
}

bool IsOver() {
    return IsOver(UNIVERSAL | BOUNDS);
}

bool IsOver(OPERATION op) {
    return IsUsing() || (OperationsOf(PickUnderMouse(Shared())) & op) != 0;
}

bool IsOver(float *position, float pixelRadius) {
    const DetentImGui::Call &call = Shared().core.call;
    const detent_vec2 mouse = DetentImGui::Pointer(call.pane.rect.Min, call.pane.pixels_per_unit);
    detent_vec2 pixel;
    bool in_front = false;
    detent_view_project(&call.sight, {position[0], position[1], position[2]}, &pixel, &in_front);
    return in_front && ImGui::IsMousePosValid() &&
           Distance(pixel, mouse) < double{pixelRadius * call.pane.pixels_per_unit};
}

MOVETYPE GetActiveHandleType() {
    return IsUsingAny() ? TypeOf(Shared().held.handle) : MT_NONE;
}

MOVETYPE GetActiveMoveType() {
    return GetActiveHandleType();
}

MOVETYPE GetHoveredHandleType() {
    return TypeOf(PickUnderMouse(Shared()).handle);
}

MOVETYPE GetHoveredMoveType() {
    return GetHoveredHandleType();
}

} // namespace OnDetent
} // namespace IMGUIZMO_NAMESPACE
