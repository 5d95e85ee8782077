#include "gizmo_state.h"

#include <cmath>

namespace DetentImGui {
namespace {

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

// The toolbar's magnet follows the host's `snap`.
void ShowStepping(detent_settings *settings, bool stepping) {
    detent_settings_set_bool(settings, "enabled", stepping);
    if (stepping) {
        detent_settings_set_bool(settings, "snap_position", true);
    }
}

} // namespace

detent_mat4 WithVolume(const float *matrix) {
    detent_mat4 solid = detent_mat4_from_floats(matrix);
    detent_transform turn = detent_transform_from_mat4(solid);
    const double scales[] = {turn.scale.x, turn.scale.y, turn.scale.z};
    turn.scale = {1, 1, 1};
    const detent_mat4 axes = detent_mat4_from_transform(turn);
    for (int i = 0; i < 12; i++) {
        solid.m[i] = scales[i / 4] == 0 ? axes.m[i] : solid.m[i];
    }
    return solid;
}

void WriteDelta(const Floats &before, const float *after, float *delta) {
    detent_mat4 change = detent_mat4_from_floats(nullptr);
    detent_mat4 inverse;
    if (before != Copy(after) && detent_mat4_invert(WithVolume(before.data()), &inverse) == DETENT_OK) {
        change = detent_mat4_multiply(WithVolume(after), inverse);
    }
    detent_mat4_to_floats(change, delta);
}

Gizmo::State &StateOf(Gizmo &gizmo) {
    return *gizmo.state;
}

Gizmo::State::~State() {
    detent_overlay_destroy(overlay);
    detent_context_destroy(context);
    detent_scene_destroy(scene);
}

ImGuiID Gizmo::State::ControlId() const {
    const State *self = this;
    return ImHashData(&self, sizeof(void *));
}

Pane Gizmo::State::CurrentPane() const {
    const ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    const ImGuiViewport *viewport = ImGui::GetMainViewport();
    Pane pane;
    pane.rect = has_rect ? rect
                         : ImRect(viewport->Pos.x, viewport->Pos.y, viewport->Pos.x + viewport->Size.x,
                                  viewport->Pos.y + viewport->Size.y);
    pane.window = Shows(*window, pane.rect) ? window : nullptr;
    pane.list = list ? list : pane.window ? window->DrawList : ImGui::GetBackgroundDrawList();
    pane.pixels_per_unit =
        ImGui::GetIO().DisplayFramebufferScale.x > 0 ? ImGui::GetIO().DisplayFramebufferScale.x : 1;
    return pane;
}

// Panes of one window are told apart by their order, and not by their rectangles, which may move in mid-drag.
ImGuiID Gizmo::State::NextCallId(uint64_t scope) {
    if (counted_frame != ImGui::GetFrameCount()) {
        counted_frame = ImGui::GetFrameCount();
        call_counts.Data.resize(0);
    }
    const ImGuiID key = ImHashData(&scope, sizeof scope, ImGui::GetCurrentWindowRead()->ID);
    const int earlier = (*call_counts.GetIntRef(key))++;
    return ImHashData(&earlier, sizeof earlier, key);
}

bool Gizmo::State::Reaches(const Pane &pane) const {
    const ImGuiContext &g = *ImGui::GetCurrentContext();
    const ImGuiWindow *window = g.HoveredWindow;
    const bool covered =
        window && window != pane.window && window != other_window && window->DrawList != pane.list;
    return pane.rect.Contains(g.IO.MousePos) && !covered;
}

bool Gizmo::State::MouseIsFree(const Pane &pane, ImGuiID own) const {
    const ImGuiContext &g = *ImGui::GetCurrentContext();
    const bool on_control = (g.HoveredId != 0 && g.HoveredId != own) ||
                            (g.HoveredIdPreviousFrame != 0 && g.HoveredIdPreviousFrame != own);
    const bool dragging = ImGui::IsAnyMouseDown() && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    return Reaches(pane) && !on_control && !dragging;
}

// A host that writes the matrix back only during a drag must also see the last change.
bool Gizmo::State::Using() const {
    const ImGuiContext &g = *ImGui::GetCurrentContext();
    if (detent_context_busy(context)) {
        return grab.frame == g.FrameCount || grab.frame == g.FrameCount - 1;
    }
    return grab.last_change && grab.frame == g.FrameCount && g.WithinFrameScope;
}

// A drag whose object is no longer shown has nobody left to end it.
void Gizmo::State::DropAbandonedDrag() {
    if (detent_context_busy(context) && !Using()) {
        detent_drag_cancel(context);
    }
}

bool Gizmo::State::Open(const float *view, const float *projection, uint32_t handles, Mode mode,
                        const float *matrix, uint64_t scope) {
    error = view && projection && matrix && context ? DETENT_OK : DETENT_ERROR_NULL;
    committed = false;
    if (error != DETENT_OK) {
        return false;
    }
    DropAbandonedDrag();
    call.frame = ImGui::GetFrameCount();
    call.id = NextCallId(scope);
    call.pane = CurrentPane();
    call.before = Copy(matrix);
    call.free = !detent_context_busy(context) && MouseIsFree(call.pane, ControlId());

    call.sight = conventions;
    call.sight.view = detent_mat4_from_floats(view);
    call.sight.projection = detent_mat4_from_floats(projection);
    call.sight.width = call.pane.rect.GetWidth() * call.pane.pixels_per_unit;
    call.sight.height = call.pane.rect.GetHeight() * call.pane.pixels_per_unit;
    call.sight.ui_scale = ui_scale * call.pane.pixels_per_unit;

    Check(targets.Place(scene, id, matrix));
    call.world = detent_mat4_from_floats(matrix);
    call.item = DETENT_INIT(detent_drag_item);
    call.item.object = targets.ObjectOf(id);
    call.item.matrix = &call.world;

    call.drag = DETENT_INIT(detent_drag_desc);
    call.drag.space = mode == LOCAL ? DETENT_LOCAL : DETENT_WORLD;
    call.drag.view = &call.sight;
    call.drag.pane = call.id;
    call.drag.pointer =
        call.free ? Pointer(call.pane.rect.Min, call.pane.pixels_per_unit) : detent_vec2{-1, -1};
    call.drag.items = &call.item;
    call.drag.item_count = handles != 0 ? 1 : 0;

    call.gizmo = DETENT_INIT(detent_gizmo);
    call.gizmo.handles = handles;
    call.gizmo.drag = &call.drag;
    call.gizmo.length = length;
    return true;
}

bool Gizmo::State::Owns() const {
    return detent_context_busy(context) && grab.call == call.id;
}

// With `snap = io.KeyCtrl ? steps : nullptr`, Ctrl is the host's key and must not also slow the pointer.
void Gizmo::State::NoteStep(const float *snap) {
    const float step = snap ? std::fabs(snap[0]) : -1;
    const uint32_t held = HeldModifiers();
    if (step != last_step) {
        hosts_keys = held;
    }
    hosts_keys &= held;
    last_step = step;
}

detent_action Gizmo::State::Keys() {
    if (keys_frame == ImGui::GetFrameCount()) {
        return DETENT_ACTION_NONE;
    }
    keys_frame = ImGui::GetFrameCount();
    const uint32_t held = reads_keys && !hosts_keys ? HeldModifiers() : 0;
    detent_context_hold(context, (held & invert_keys) != 0, (held & precise_keys) != 0);
    std::vector<detent_chord> chords = PressedChords();
    const auto unread = [this](detent_chord chord) { return !reads_keys && chord.key != DETENT_KEY_ESCAPE; };
    chords.erase(std::remove_if(chords.begin(), chords.end(), unread), chords.end());
    return FeedChords(context, chords);
}

detent_button_event Gizmo::State::FeedButton(bool down) {
    detent_button_event event = DETENT_BUTTON_NOTHING;
    button.threshold = threshold * grab.sight.ui_scale;
    Check(detent_button_feed(&button, context, down, grab.pointer, &event));
    return event;
}

bool Gizmo::State::Claim() {
    // As a hovered control, it keeps a press from moving the window or reaching the host's camera.
    ImGui::SetHoveredID(ControlId());
    ImGui::GetCurrentContext()->WantCaptureMouseNextFrame = 1;
    over_frame = ImGui::GetFrameCount();
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        return false;
    }
    descendants = targets.Descendants(id);
    call.drag.attached = descendants.data();
    call.drag.attached_count = descendants.size();
    grab = Grab();
    grab.sight = call.sight;
    grab.pointer = call.drag.pointer;
    button.state = DETENT_BUTTON_UP; // It is not followed between drags.
    return FeedButton(true) == DETENT_BUTTON_PRESS;
}

void Gizmo::State::Hold(uint64_t scope, detent_vec2 shift) {
    if (reads_keys) {
        TakeInput(ControlId());
    } else if (ImGuiWindow *window = ImGui::GetCurrentContext()->HoveredWindow) {
        ImGui::FocusWindow(window); // As the click would have, had it not been on a control.
    }
    grab.frame = call.frame;
    grab.call = call.id;
    grab.scope = scope;
    grab.start = call.before;
    grab.shift = shift;
}

// The library ignores this unless the setting "follow_view" is on.
void Gizmo::State::FollowCamera() {
    grab.sight.view = call.sight.view;
    if (call.sight.width == grab.sight.width && call.sight.height == grab.sight.height) {
        grab.sight.projection = call.sight.projection;
    }
    Check(detent_drag_set_view(context, &grab.sight));
}

// A drag keeps the viewport that it began with, so the mouse in a resized pane is taken back to that.
void Gizmo::State::FollowMouse() {
    if (!ImGui::IsMousePosValid()) {
        return;
    }
    grab.pointer = Pointer(call.pane.rect.Min, call.pane.pixels_per_unit);
    const detent_view &resized = call.sight;
    detent_ray ray;
    if ((resized.width != grab.sight.width || resized.height != grab.sight.height) &&
        detent_view_ray(&resized, grab.pointer, &ray) == DETENT_OK) {
        Check(detent_view_project(&grab.sight, ray.origin, &grab.pointer, nullptr));
    }
}

void Gizmo::State::Update(const float *snap) {
    // The mouse may have moved and been released within one frame, so the motion comes first.
    if (button.state == DETENT_BUTTON_PRESSED) {
        FeedButton(true);
    }
    const detent_vec2 mouse = button.state == DETENT_BUTTON_PRESSED ? button.pressed_at : grab.pointer;
    const detent_vec2 pointer = {mouse.x + grab.shift.x, mouse.y + grab.shift.y};
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    if (!snap || !Check(detent_drag_get_status(context, &status))) {
        Check(detent_drag_update(context, pointer));
        return;
    }
    detent_settings *settings = detent_context_settings(context);
    if (status.operation == DETENT_ROTATE || status.operation == DETENT_SCALE) {
        const char *name = status.operation == DETENT_ROTATE ? "rotate_step" : "scale_step";
        Check(detent_settings_set_number(settings, name, snap[0]));
    } else {
        Check(detent_settings_set_vec3(settings, "move_step", {snap[0], snap[1], snap[2]}));
    }
    const ElementOn steps(settings, DETENT_ELEMENT_INCREMENT);
    Check(detent_drag_update(context, pointer));
}

void Gizmo::State::End(bool commit) {
    Check(commit ? detent_drag_commit(context, &committed) : detent_drag_cancel(context));
    if (ImGui::GetCurrentContext()->ActiveId == ControlId()) {
        ImGui::ClearActiveID();
    }
}

void Gizmo::State::Drag(float *matrix, const float *snap) {
    ImGuiContext &g = *ImGui::GetCurrentContext();
    g.WantCaptureMouseNextFrame = 1;
    if (reads_keys) {
        g.WantCaptureKeyboardNextFrame = 1;
    }
    ImGui::KeepAliveID(ControlId());
    ImGui::SetHoveredID(ControlId()); // So that a click which commits does not also grab the window.
    grab.frame = call.frame;

    const detent_action action = Keys();
    FollowCamera();
    FollowMouse();
    Check(detent_track_rest(context, nullptr, ImGui::GetTime(), nullptr));
    Update(snap);
    const detent_button_event event = FeedButton(ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (action == DETENT_ACTION_CANCEL || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        End(false);
    } else if (action == DETENT_ACTION_COMMIT || event == DETENT_BUTTON_COMMIT) {
        End(true);
    } else if (event == DETENT_BUTTON_PICK_BASE) {
        Check(detent_action_perform(context, DETENT_ACTION_PICK_BASE));
    }

    detent_pose pose = DETENT_INIT(detent_pose);
    if (Check(detent_drag_pose(context, 0, &pose)) && pose.changed) {
        detent_mat4_to_floats(pose.world, matrix);
    } else {
        std::copy(grab.start.begin(), grab.start.end(), matrix);
    }
    grab.last_change = Changed(matrix);
    call.world = detent_mat4_from_floats(matrix);
    Check(targets.Place(scene, id, matrix));
}

void Gizmo::State::Draw(bool handles, Theme theme) {
    detent_drag_desc drag = call.drag;
    detent_gizmo gizmo = call.gizmo;
    drag.item_count = handles ? drag.item_count : 0;
    gizmo.drag = &drag;
    if (Check(detent_overlay_gizmo(overlay, context, &gizmo))) {
        const Pane &pane = call.pane;
        pane.list->PushClipRect(pane.rect.Min, pane.rect.Max, true);
        DrawThemed(pane.list, overlay, pane.rect.Min, pane.pixels_per_unit, theme);
        pane.list->PopClipRect();
    }
}

bool Gizmo::State::Changed(const float *matrix) const {
    return error != DETENT_ERROR_NOT_FINITE && call.before != Copy(matrix);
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
    detent_mat4_to_floats(detent_mat4_from_floats(nullptr), delta);
    if (!s.Open(view, projection, operation, mode, matrix, s.id)) {
        return false;
    }
    if (s.call.free || s.Owns()) {
        if ((s.last_step >= 0) != (snap != nullptr)) {
            ShowStepping(detent_context_settings(s.context), snap != nullptr);
        }
        s.NoteStep(snap);
    }
    detent_handle handle = DETENT_HANDLE_NONE;
    if (s.Owns()) {
        s.Drag(matrix, snap);
    } else if (s.call.free) {
        s.Keys();
        if (s.Check(detent_gizmo_hover(s.context, &s.call.gizmo, &handle)) && handle != DETENT_HANDLE_NONE &&
            s.Claim() && s.Check(detent_gizmo_press(s.context, &s.call.gizmo, nullptr))) {
            s.Hold(s.id);
        }
    }
    s.Draw(true, OwnColor);
    WriteDelta(s.call.before, matrix, delta);
    return s.Changed(matrix);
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
    state->has_conventions = true;
}

void Gizmo::SetSize(float length, float ui_scale) {
    state->length = length;
    state->ui_scale = ui_scale;
}

void Gizmo::SetHoldKeys(uint32_t invert, uint32_t precise) {
    state->invert_keys = invert;
    state->precise_keys = precise;
}

void Gizmo::EnableKeys(bool enable) {
    state->reads_keys = enable;
}

// A host often asks before this frame's Manipulate(); until then the last frame's answer stands.
bool Gizmo::IsOver() const {
    const ImGuiContext &g = *ImGui::GetCurrentContext();
    const bool asked_now = state->keys_frame == g.FrameCount;
    return IsUsingAny() || state->over_frame >= g.FrameCount - (asked_now ? 0 : 1);
}

bool Gizmo::IsUsing() const {
    return state->Using() && state->grab.scope == state->id;
}

bool Gizmo::IsUsingAny() const {
    return state->Using();
}

bool Gizmo::Committed(float *before) const {
    if (state->committed && before) {
        std::copy(state->grab.start.begin(), state->grab.start.end(), before);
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
    return SetObject(id, mesh, matrix, id);
}

bool Gizmo::SetObject(uint64_t id, detent_mesh mesh, const float *matrix, uint64_t parent) {
    state->error = matrix ? state->targets.Set(state->scene, id, mesh, matrix, parent) : DETENT_ERROR_NULL;
    return state->error == DETENT_OK;
}

void Gizmo::RemoveObject(uint64_t id) {
    state->targets.Remove(state->scene, id);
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
