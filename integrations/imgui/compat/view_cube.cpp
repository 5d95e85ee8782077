// The cube that shows where the camera looks from, and turns it.
#include "state.h"

namespace DetentImGui {
namespace Compat {
namespace {

const double half_turn = 3.14159265358979323846;
const double radians_per_unit = 0.01; // Of a drag.
const float turn_seconds = 0.3F;      // After a click.
const double cell_edges[] = {-1, -0.5, 0.5, 1};

// A camera with Y up, in radians: about Y, and then about its own X.
struct Heading {
    double yaw, pitch;
};

// The cube that is pressed or turning. Only one can be.
struct Orbit {
    ImGuiID id = 0;
    int frame = -2;
    ImGuiID hovered = 0; // The cube under the mouse, which may be another.
    int hover_frame = -2;
    detent_button button = DETENT_INIT(detent_button);
    detent_vec3 target = {};
    Heading from = {}, to = {};
    float progress = 1; // Of the turn after a click.
};

Orbit &TheOrbit() {
    static Orbit orbit;
    return orbit;
}

bool IsRecent(int frame) {
    return frame == ImGui::GetFrameCount() || frame == ImGui::GetFrameCount() - 1;
}

bool IsActive(const Orbit &orbit) {
    return IsRecent(orbit.frame) && (orbit.button.state != DETENT_BUTTON_UP || orbit.progress < 1);
}

// One call's cube, of side 2, seen without perspective.
struct Cube {
    detent_vec3 right, up, z, eye;
    double toward; // 1 if the camera's Z points at the viewer, and -1 if it is left-handed.
    ImVec2 center;
    double scale;

    ImVec2 Project(detent_vec3 point) const {
        return ImVec2(center.x + static_cast<float>(Dot(point, right) * scale),
                      center.y - static_cast<float>(Dot(point, up) * scale));
    }
};

bool ReadCamera(const float *view, Cube *cube) {
    detent_mat4 camera;
    if (detent_mat4_invert(detent_mat4_from_floats(view), &camera) != DETENT_OK) {
        return false;
    }
    detent_vec3 *const axes[] = {&cube->right, &cube->up, &cube->z};
    for (int i = 0; i < 3; i++) {
        const detent_vec3 axis = Column(camera, i);
        *axes[i] = Add({0, 0, 0}, axis, 1 / std::sqrt(Dot(axis, axis)));
    }
    cube->eye = Column(camera, 3);
    return true;
}

// The yaw is read from the camera's right, which still tells it when the camera looks straight down.
Heading HeadingOf(const Cube &cube) {
    return {std::atan2(-cube.right.z, cube.right.x), std::atan2(cube.z.y, std::fabs(cube.up.y))};
}

// The nearest heading that looks from `direction`. From above or below it is square to the cube.
Heading HeadingFrom(const Cube &cube, detent_vec3 direction, Heading now) {
    const detent_vec3 z = Add({0, 0, 0}, direction, cube.toward);
    const double level = std::hypot(z.x, z.z);
    const double yaw = level > 0 ? std::atan2(z.x, z.z) : detent_round(now.yaw, half_turn / 2);
    return {now.yaw + std::remainder(yaw - now.yaw, 2 * half_turn), std::atan2(z.y, level)};
}

void WriteView(Heading heading, detent_vec3 target, double offset, float *view) {
    const double sin_yaw = std::sin(heading.yaw), cos_yaw = std::cos(heading.yaw);
    const double sin_pitch = std::sin(heading.pitch), cos_pitch = std::cos(heading.pitch);
    const detent_vec3 axes[] = {{cos_yaw, 0, -sin_yaw},
                                {-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch},
                                {sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch}};
    const detent_vec3 eye = Add(target, axes[2], offset);
    detent_mat4 matrix = detent_mat4_from_floats(nullptr);
    for (int i = 0; i < 3; i++) {
        matrix.m[i] = axes[i].x;
        matrix.m[4 + i] = axes[i].y;
        matrix.m[8 + i] = axes[i].z;
        matrix.m[12 + i] = -Dot(axes[i], eye);
    }
    detent_mat4_to_floats(matrix, view);
}

// Each side is cut into nine cells, which stand for it, its edges and its corners.
struct Cell {
    detent_vec3 direction;
    ImVec2 corners[4];
    int axis;
    bool negative;
};

Cell CellOf(const Cube &cube, int axis, double sign, int column, int row) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    Cell cell = {Add(Add(Along(axis, sign), Along(u, column - 1)), Along(v, row - 1)), {}, axis, sign < 0};
    for (int i = 0; i < 4; i++) {
        const detent_vec3 across = Along(u, cell_edges[column + (i == 1 || i == 2)]);
        cell.corners[i] =
            cube.Project(Add(Add(Along(axis, sign), across), Along(v, cell_edges[row + (i >= 2)])));
    }
    return cell;
}

std::vector<Cell> VisibleCells(const Cube &cube) {
    std::vector<Cell> cells;
    for (int axis = 0; axis < 3; axis++) {
        const double facing = Dot(Along(axis), cube.z) * cube.toward;
        for (int i = 0; i < 9 && std::fabs(facing) > 1e-3; i++) {
            cells.push_back(CellOf(cube, axis, facing > 0 ? 1 : -1, i % 3, i / 3));
        }
    }
    return cells;
}

// Zero if the cube is not there.
detent_vec3 DirectionAt(const Cube &cube, ImVec2 point) {
    for (const Cell &cell : VisibleCells(cube)) {
        const ImVec2 *c = cell.corners;
        int left = 0;
        int right = 0;
        for (int i = 0; i < 4; i++) {
            const ImVec2 next = c[(i + 1) % 4];
            const float turn =
                (next.x - c[i].x) * (point.y - c[i].y) - (next.y - c[i].y) * (point.x - c[i].x);
            left += turn > 0;
            right += turn < 0;
        }
        if (left == 0 || right == 0) {
            return cell.direction;
        }
    }
    return {0, 0, 0};
}

void DrawCube(ImDrawList *list, const Cube &cube, detent_vec3 hot) {
    const ImDrawListFlags flags = list->Flags;
    list->Flags &= ~ImDrawListFlags_AntiAliasedFill; // Smoothed cells would show seams.
    for (const Cell &cell : VisibleCells(cube)) {
        const detent_vec3 apart = Add(cell.direction, hot, -1);
        const bool middle = Dot(cell.direction, cell.direction) == 1;
        const ImVec4 pale = ImLerp(Shared().style.Colors[Api::DIRECTION_X + cell.axis], ImVec4(1, 1, 1, 1),
                                   middle ? 0.5F : 0.3F);
        list->AddConvexPolyFilled(cell.corners, 4, ImGui::ColorConvertFloat4ToU32(pale));
        if (Dot(apart, apart) == 0) {
            list->AddConvexPolyFilled(cell.corners, 4, ColorOf(Api::SELECTION));
        }
        if (middle && std::fabs(Dot(cell.direction, cube.z)) > 0.35) {
            const char label[] = {'-', static_cast<char>('X' + cell.axis), '\0'};
            const char *text = cell.negative ? label : label + 1;
            const ImVec2 extent = ImGui::CalcTextSize(text);
            const ImVec2 at = cube.Project(cell.direction);
            list->AddText(ImVec2(at.x - extent.x / 2, at.y - extent.y / 2), IM_COL32(30, 30, 30, 255), text);
        }
    }
    list->Flags = flags;
}

// Feeds the button, and turns the view while the cube is dragged or has been clicked.
void Steer(Orbit &orbit, const Cube &cube, double length, float *view) {
    const ImGuiIO &io = ImGui::GetIO();
    const detent_vec2 mouse = ImGui::IsMousePosValid() ? Pointer(ImVec2(0, 0)) : orbit.button.pressed_at;
    detent_button_event event = DETENT_BUTTON_NOTHING;
    if (orbit.progress >= 1) {
        detent_button_feed(&orbit.button, Shared().core.context, io.MouseDown[0], mouse, &event);
    }
    const detent_vec3 direction = DirectionAt(cube, io.MousePos);
    if (event == DETENT_BUTTON_PRESS) {
        orbit.from = HeadingOf(cube);
        orbit.target = Add(cube.eye, cube.z, -cube.toward * length);
    } else if (event == DETENT_BUTTON_CLICK && Dot(direction, direction) > 0) {
        orbit.to = HeadingFrom(cube, direction, orbit.from);
        orbit.progress = 0;
    }

    Heading heading = orbit.from;
    if (orbit.button.state == DETENT_BUTTON_DRAGGING) {
        const double speed = radians_per_unit * cube.toward;
        heading.yaw -= (mouse.x - orbit.button.pressed_at.x) * speed;
        heading.pitch = ImClamp(heading.pitch + (mouse.y - orbit.button.pressed_at.y) * speed, -half_turn / 2,
                                half_turn / 2);
    } else if (orbit.progress < 1) {
        orbit.progress = std::min(orbit.progress + io.DeltaTime / turn_seconds, 1.0F);
        const double eased = 1 - std::pow(1 - double{orbit.progress}, 3);
        heading.yaw += (orbit.to.yaw - heading.yaw) * eased;
        heading.pitch += (orbit.to.pitch - heading.pitch) * eased;
    } else {
        return;
    }
    WriteView(heading, orbit.target, cube.toward * length, view);
}

} // namespace
} // namespace Compat
} // namespace DetentImGui

namespace IMGUIZMO_NAMESPACE {
inline namespace OnDetent {

using namespace DetentImGui::Compat;

void ViewManipulate(float *view, float length, ImVec2 position, ImVec2 size, ImU32 backgroundColor) {
    DetentImGui::Gizmo::State &core = Shared().core;
    Orbit &orbit = TheOrbit();
    DetentImGui::Pane pane = core.CurrentPane();
    pane.rect = ImRect(position.x, position.y, position.x + size.x, position.y + size.y);
    const ImGuiID id = core.NextCallId(GetID("view cube"));
    Cube cube;
    cube.toward = Shared().left_handed ? -1 : 1;
    cube.center = pane.rect.GetCenter();
    cube.scale = 0.27 * double{std::min(size.x, size.y)}; // Its long diagonal just fits.
    if (!view || !ReadCamera(view, &cube)) {
        return;
    }

    const bool held = IsActive(orbit) && orbit.button.state != DETENT_BUTTON_UP;
    const bool over = !held && !IsUsingAny() && core.MouseIsFree(pane, id);
    if (over && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        orbit = Orbit();
        orbit.id = id;
        orbit.frame = ImGui::GetFrameCount();
        Steer(orbit, cube, length, view);
    } else if (orbit.id == id && IsActive(orbit)) {
        orbit.frame = ImGui::GetFrameCount();
        Steer(orbit, cube, length, view);
    }
    if (over || (held && orbit.id == id)) {
        ImGui::SetHoveredID(id);
        ImGui::GetCurrentContext()->WantCaptureMouseNextFrame = 1;
    }
    if (core.Reaches(pane)) {
        orbit.hovered = id;
        orbit.hover_frame = ImGui::GetFrameCount();
    } else if (orbit.hovered == id) {
        orbit.hover_frame = -2;
    }

    ReadCamera(view, &cube);
    const bool lit = over || (orbit.id == id && orbit.button.state == DETENT_BUTTON_PRESSED);
    pane.list->AddRectFilled(pane.rect.Min, pane.rect.Max, backgroundColor);
    DrawCube(pane.list, cube, lit ? DirectionAt(cube, ImGui::GetIO().MousePos) : detent_vec3{0, 0, 0});
}

void ViewManipulate(float *view, const float *projection, OPERATION, MODE, float *, float length,
                    ImVec2 position, ImVec2 size, ImU32 backgroundColor) {
    Shared().left_handed = projection && projection[11] > 0;
    ViewManipulate(view, length, position, size, backgroundColor);
}

bool IsUsingViewManipulate() {
    return IsActive(TheOrbit());
}

bool IsViewManipulateHovered() {
    return IsRecent(TheOrbit().hover_frame);
}

} // namespace OnDetent
} // namespace IMGUIZMO_NAMESPACE
