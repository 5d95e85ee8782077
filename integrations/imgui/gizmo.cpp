#include "detent_imgui.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace DetentImGui {
namespace {

using Floats = std::array<float, 16>;

Floats Copy(const float *matrix) {
    Floats floats;
    std::copy(matrix, matrix + floats.size(), floats.begin());
    return floats;
}

struct Target {
    detent_object object;
    detent_mesh mesh;
    Floats matrix;
};

// One call's viewport.
struct Pane {
    ImRect rect;
    const ImGuiWindow *window; // That shows it; null if it lies behind all windows.
    ImDrawList *list;
    ImGuiID id; // Tells one object in one viewport from all others.
    float pixels_per_unit;
};

// A tool window that happens to be current covers little of the viewport.
bool Shows(const ImGuiWindow &window, const ImRect &viewport) {
    ImRect shared = viewport;
    shared.ClipWithFull(window.Rect());
    return !window.IsFallbackWindow &&
           2 * shared.GetWidth() * shared.GetHeight() > viewport.GetWidth() * viewport.GetHeight();
}

// As the active control, it keeps Tab and the arrows from moving ImGui's focus in the middle of a drag.
void TakeInput(ImGuiID control) {
    ImGui::SetActiveID(control, ImGui::GetCurrentWindowRead());
#if IMGUI_VERSION_NUM < 18900
    ImGui::SetActiveIdUsingNavAndKeys();
#else
    ImGui::SetActiveIdUsingAllKeyboardKeys();
#endif
}

// Over the viewport, with no window or control of the host's in the way, and not in the middle of a drag.
bool MouseIsFree(const Pane &pane, ImGuiID own) {
    const ImGuiContext &g = *ImGui::GetCurrentContext();
    const ImGuiWindow *window = g.HoveredWindow;
    const bool covered = window && window != pane.window && window->DrawList != pane.list;
    const bool on_control = (g.HoveredId != 0 && g.HoveredId != own) ||
                            (g.HoveredIdPreviousFrame != 0 && g.HoveredIdPreviousFrame != own);
    const bool dragging = ImGui::IsAnyMouseDown() && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    return pane.rect.Contains(g.IO.MousePos) && !covered && !on_control && !dragging;
}

void WriteDelta(const Floats &before, const float *after, float *delta) {
    detent_mat4 change = detent_mat4_from_floats(nullptr);
    detent_mat4 inverse;
    if (before != Copy(after) &&
        detent_mat4_invert(detent_mat4_from_floats(before.data()), &inverse) == DETENT_OK) {
        change = detent_mat4_multiply(detent_mat4_from_floats(after), inverse);
    }
    detent_mat4_to_floats(change, delta);
}

} // namespace

struct Gizmo::State {
    detent_scene *scene = nullptr;
    detent_context *context = nullptr;
    detent_overlay *overlay = nullptr;
    detent_result error = DETENT_OK;
    std::unordered_map<uint64_t, Target> targets;

    ImRect rect;
    bool has_rect = false;
    ImDrawList *list = nullptr;
    uint64_t id = 0;
    detent_view conventions = DETENT_INIT(detent_view);
    float length = 0;
    float ui_scale = 1;

    // ImGui's frame numbers: when the mouse was last on a handle, keys were fed, and the drag's owner called.
    int over_frame = -2;
    int keys_frame = -2;
    int owner_frame = -2;
    ImGuiID owner = 0;
    detent_button button = DETENT_INIT(detent_button);
    Floats start = {};
    bool committed = false;
    bool stepping = false;

    State() = default;
    State(const State &) = delete;
    State &operator=(const State &) = delete;
    ~State() {
        detent_overlay_destroy(overlay);
        detent_context_destroy(context);
        detent_scene_destroy(scene);
    }

    bool Check(detent_result result) {
        error = error == DETENT_OK ? result : error;
        return result == DETENT_OK;
    }

    ImGuiID ControlId() const {
        const State *self = this;
        return ImHashData(&self, sizeof(void *));
    }

    // A drag whose object is no longer shown has nobody left to end it.
    bool Using() const {
        return detent_context_busy(context) && owner_frame >= ImGui::GetFrameCount() - 1;
    }

    Pane CurrentPane() const;
    detent_view ViewOf(const Pane &pane, const float *view, const float *projection) const;
    void Place(Target &target, const float *matrix);
    detent_object Self(const float *matrix);
    detent_action Keys();
    void Step(const float *snap);
    detent_button_event FeedButton(const Pane &pane, bool down);
    void Hover(const Pane &pane, const detent_gizmo &gizmo, const float *matrix);
    void Drag(const Pane &pane, float *matrix);
};

Pane Gizmo::State::CurrentPane() const {
    const ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    const ImGuiViewport *viewport = ImGui::GetMainViewport();
    Pane pane;
    pane.rect = has_rect ? rect
                         : ImRect(viewport->Pos.x, viewport->Pos.y, viewport->Pos.x + viewport->Size.x,
                                  viewport->Pos.y + viewport->Size.y);
    pane.window = Shows(*window, pane.rect) ? window : nullptr;
    pane.list = list ? list : pane.window ? window->DrawList : ImGui::GetBackgroundDrawList();
    pane.id = ImHashData(&pane.rect.Min, sizeof pane.rect.Min, ImHashData(&id, sizeof id, window->ID));
    pane.pixels_per_unit =
        ImGui::GetIO().DisplayFramebufferScale.x > 0 ? ImGui::GetIO().DisplayFramebufferScale.x : 1;
    return pane;
}

detent_view Gizmo::State::ViewOf(const Pane &pane, const float *view, const float *projection) const {
    detent_view made = conventions;
    made.view = detent_mat4_from_floats(view);
    made.projection = detent_mat4_from_floats(projection);
    made.width = pane.rect.GetWidth() * pane.pixels_per_unit;
    made.height = pane.rect.GetHeight() * pane.pixels_per_unit;
    made.ui_scale = ui_scale * pane.pixels_per_unit;
    return made;
}

void Gizmo::State::Place(Target &target, const float *matrix) {
    const detent_mat4 world = detent_mat4_from_floats(matrix);
    if (target.matrix != Copy(matrix) && Check(detent_object_set_matrix(scene, target.object, &world))) {
        target.matrix = Copy(matrix);
    }
}

// The manipulated object, if it is registered, brought to where its matrix says.
detent_object Gizmo::State::Self(const float *matrix) {
    const auto found = targets.find(id);
    if (found == targets.end()) {
        return {0};
    }
    Place(found->second, matrix);
    return found->second.object;
}

detent_action Gizmo::State::Keys() {
    const bool fed = keys_frame == ImGui::GetFrameCount();
    keys_frame = ImGui::GetFrameCount();
    return fed ? DETENT_ACTION_NONE : FeedKeys(context);
}

void Gizmo::State::Step(const float *snap) {
    detent_settings *settings = detent_context_settings(context);
    if (stepping != (snap != nullptr)) {
        stepping = snap != nullptr;
        detent_settings_set_bool(settings, "enabled", stepping);
        if (stepping) {
            detent_settings_set_bool(settings, "snap_position", true);
        }
    }
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    if (!snap || detent_drag_get_status(context, &status) != DETENT_OK || !status.busy) {
        return;
    }
    const char *name = status.operation == DETENT_ROTATE ? "rotate_step" : "scale_step";
    Check(status.operation == DETENT_MOVE
              ? detent_settings_set_vec3(settings, "move_step", {snap[0], snap[1], snap[2]})
              : detent_settings_set_number(settings, name, snap[0]));
}

detent_button_event Gizmo::State::FeedButton(const Pane &pane, bool down) {
    const float threshold = 3; // In ImGui's units.
    const detent_vec2 pointer =
        ImGui::IsMousePosValid() ? Pointer(pane.rect.Min, pane.pixels_per_unit) : button.pressed_at;
    detent_button_event event = DETENT_BUTTON_NOTHING;
    button.threshold = threshold * ui_scale * pane.pixels_per_unit;
    Check(detent_button_feed(&button, context, down, pointer, &event));
    return event;
}

void Gizmo::State::Hover(const Pane &pane, const detent_gizmo &gizmo, const float *matrix) {
    detent_handle handle = DETENT_HANDLE_NONE;
    Keys();
    if (!Check(detent_gizmo_hover(context, &gizmo, &handle)) || handle == DETENT_HANDLE_NONE) {
        return;
    }
    // As a hovered control, it keeps a press from moving the window or reaching the host's camera.
    ImGui::SetHoveredID(ControlId());
    ImGui::GetCurrentContext()->WantCaptureMouseNextFrame = 1;
    over_frame = ImGui::GetFrameCount();
    button.state = DETENT_BUTTON_UP; // It is not followed between drags.
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && FeedButton(pane, true) == DETENT_BUTTON_PRESS &&
        Check(detent_gizmo_press(context, &gizmo, nullptr))) {
        TakeInput(ControlId());
        owner = pane.id;
        owner_frame = ImGui::GetFrameCount();
        start = Copy(matrix);
    }
}

void Gizmo::State::Drag(const Pane &pane, float *matrix) {
    ImGuiContext &g = *ImGui::GetCurrentContext();
    g.WantCaptureMouseNextFrame = g.WantCaptureKeyboardNextFrame = 1;
    ImGui::KeepAliveID(ControlId());
    ImGui::SetHoveredID(ControlId()); // So that a click which commits does not also grab the window.
    owner_frame = ImGui::GetFrameCount();
    const detent_action action = Keys();
    if (button.state == DETENT_BUTTON_PRESSED) {
        FeedButton(pane, true); // The mouse may have moved and been released within one frame.
    }
    const bool still = button.state == DETENT_BUTTON_PRESSED;
    const detent_button_event event = FeedButton(pane, ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (still) {
        Check(detent_drag_update(context, button.pressed_at));
    } else if (ImGui::IsMousePosValid()) {
        Check(detent_drag_update(context, Pointer(pane.rect.Min, pane.pixels_per_unit)));
    }
    if (action == DETENT_ACTION_CANCEL || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        Check(detent_drag_cancel(context));
    } else if (action == DETENT_ACTION_COMMIT || event == DETENT_BUTTON_COMMIT) {
        Check(detent_drag_commit(context, &committed));
    } else if (event == DETENT_BUTTON_PICK_BASE) {
        Check(detent_action_perform(context, DETENT_ACTION_PICK_BASE));
    }
    if (!detent_context_busy(context) && g.ActiveId == ControlId()) {
        ImGui::ClearActiveID();
    }
    detent_pose pose = DETENT_INIT(detent_pose);
    if (Check(detent_drag_pose(context, 0, &pose)) && pose.changed) {
        detent_mat4_to_floats(pose.world, matrix);
    } else {
        std::copy(start.begin(), start.end(), matrix);
    }
    Self(matrix);
}

Gizmo::Gizmo(detent_preset preset) : state(new State) {
    if (state->Check(detent_scene_create(nullptr, &state->scene)) &&
        state->Check(detent_overlay_create(nullptr, &state->overlay))) {
        detent_context_desc desc = DETENT_INIT(detent_context_desc);
        desc.preset = preset;
        desc.scene = state->scene;
        state->Check(detent_context_create(&desc, &state->context));
    }
}

Gizmo::~Gizmo() = default;

bool Gizmo::Manipulate(const float *view, const float *projection, uint32_t operation, Mode mode,
                       float *matrix, float *delta, const float *snap) {
    State &s = *state;
    s.error = view && projection && matrix && s.context ? DETENT_OK : DETENT_ERROR_NULL;
    s.committed = false;
    detent_mat4_to_floats(detent_mat4_from_floats(nullptr), delta);
    if (s.error != DETENT_OK) {
        return false;
    }
    if (detent_context_busy(s.context) && !s.Using()) {
        detent_drag_cancel(s.context);
    }
    const Pane pane = s.CurrentPane();
    const Floats before = Copy(matrix);
    const bool busy = detent_context_busy(s.context);
    const bool free = !busy && MouseIsFree(pane, s.ControlId());

    const detent_view sight = s.ViewOf(pane, view, projection);
    const detent_mat4 world = detent_mat4_from_floats(matrix);
    detent_drag_item item = DETENT_INIT(detent_drag_item);
    item.object = s.Self(matrix);
    item.matrix = &world;
    detent_drag_desc drag = DETENT_INIT(detent_drag_desc);
    drag.space = mode == LOCAL ? DETENT_LOCAL : DETENT_WORLD;
    drag.view = &sight;
    drag.pane = pane.id;
    drag.pointer = free ? Pointer(pane.rect.Min, pane.pixels_per_unit) : detent_vec2{-1, -1};
    drag.items = &item;
    drag.item_count = operation != 0 ? 1 : 0;
    detent_gizmo gizmo = DETENT_INIT(detent_gizmo);
    gizmo.handles = operation;
    gizmo.drag = &drag;
    gizmo.length = s.length;

    if (free) {
        s.Step(snap);
        s.Hover(pane, gizmo, matrix);
    } else if (busy && s.owner == pane.id) {
        s.Step(snap);
        s.Drag(pane, matrix);
    }
    const detent_mat4 moved = detent_mat4_from_floats(matrix);
    item.matrix = &moved;
    if (s.Check(detent_overlay_gizmo(s.overlay, s.context, &gizmo))) {
        pane.list->PushClipRect(pane.rect.Min, pane.rect.Max, true);
        DrawOverlay(pane.list, s.overlay, pane.rect.Min, pane.pixels_per_unit);
        pane.list->PopClipRect();
    }
    WriteDelta(before, matrix, delta);
    return s.error != DETENT_ERROR_NOT_FINITE && before != Copy(matrix);
}

void Gizmo::SetRect(float x, float y, float width, float height) {
    state->rect = ImRect(x, y, x + width, y + height);
    state->has_rect = true;
}

void Gizmo::SetDrawlist(ImDrawList *list) {
    state->list = list;
}

void Gizmo::SetID(uint64_t id) {
    state->id = id;
}

void Gizmo::SetClipSpace(detent_depth depth, bool y_down) {
    state->conventions.depth = depth;
    state->conventions.clip_y_down = y_down;
}

void Gizmo::SetSize(float length, float ui_scale) {
    state->length = length;
    state->ui_scale = ui_scale;
}

// A host often asks before this frame's Manipulate(); until then the last frame's answer stands.
bool Gizmo::IsOver() const {
    const ImGuiContext &g = *ImGui::GetCurrentContext();
    const bool asked_now = state->keys_frame == g.FrameCount;
    return IsUsing() || state->over_frame >= g.FrameCount - (asked_now ? 0 : 1);
}

bool Gizmo::IsUsing() const {
    return state->Using();
}

bool Gizmo::Committed(float *before) const {
    if (state->committed && before) {
        std::copy(state->start.begin(), state->start.end(), before);
    }
    return state->committed;
}

detent_mesh Gizmo::AddMesh(const void *positions, size_t vertex_count, size_t vertex_stride,
                           const void *indices, size_t index_count, size_t index_size) {
    detent_mesh_desc desc = DETENT_INIT(detent_mesh_desc);
    desc.positions = positions;
    desc.vertex_count = vertex_count;
    desc.vertex_stride = vertex_stride;
    desc.indices = indices;
    desc.index_count = index_count;
    desc.index_size = index_size;
    detent_mesh mesh = {0};
    state->error = detent_mesh_add(state->scene, &desc, &mesh);
    return mesh;
}

bool Gizmo::SetObject(uint64_t id, detent_mesh mesh, const float *matrix) {
    State &s = *state;
    s.error = matrix ? DETENT_OK : DETENT_ERROR_NULL;
    if (!matrix) {
        return false;
    }
    const auto found = s.targets.find(id);
    if (found == s.targets.end()) {
        const detent_mat4 world = detent_mat4_from_floats(matrix);
        detent_object_desc desc = DETENT_INIT(detent_object_desc);
        desc.host_id = id;
        desc.mesh = mesh;
        desc.matrix = &world;
        Target &target = s.targets[id] = Target{{0}, mesh, Copy(matrix)};
        if (!s.Check(detent_object_add(s.scene, &desc, &target.object))) {
            s.targets.erase(id);
        }
        return s.error == DETENT_OK;
    }
    Target &target = found->second;
    if (target.mesh.id != mesh.id && s.Check(detent_object_set_mesh(s.scene, target.object, mesh, {0}))) {
        target.mesh = mesh;
    }
    s.Place(target, matrix);
    return s.error == DETENT_OK;
}

void Gizmo::RemoveObject(uint64_t id) {
    const auto found = state->targets.find(id);
    if (found != state->targets.end()) {
        detent_object_remove(state->scene, found->second.object);
        state->targets.erase(found);
    }
}

detent_context *Gizmo::Context() const {
    return state->context;
}

detent_scene *Gizmo::Scene() const {
    return state->scene;
}

detent_result Gizmo::Error() const {
    return state->error;
}

} // namespace DetentImGui
