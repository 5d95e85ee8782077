// Dear ImGui without a window: a display of 1000 by 800, input by hand, and frames that are never shown.
#ifndef TEST_HEADLESS_H
#define TEST_HEADLESS_H

#include <imgui.h>

#include <functional>
#include <initializer_list>

class Headless {
  public:
    std::function<void()> ui;

    Headless() {
        ImGui::CreateContext();
        ImGuiIO &io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = ImVec2(1000, 800);
        io.MouseDoubleClickTime = 0;
#if IMGUI_VERSION_NUM < 18700
        for (int key = 0; key < ImGuiKey_COUNT; key++) {
            io.KeyMap[key] = key < ImGuiKey_A ? key : 100 + "acvxyz"[key - ImGuiKey_A];
        }
#else
        io.ConfigInputTrickleEventQueue = false;
#endif
#if IMGUI_VERSION_NUM < 19200
        io.Fonts->Build();
#else
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
    }
    Headless(const Headless &) = delete;
    Headless &operator=(const Headless &) = delete;
    ~Headless() {
        ImGui::DestroyContext();
    }

    void Frame() const {
        ImGui::NewFrame();
        ui();
        ImGui::Render();
    }

    // Two frames, as ImGui settles what is hovered one frame late.
    void MoveTo(float x, float y) const {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().MousePos = ImVec2(x, y);
#else
        ImGui::GetIO().AddMousePosEvent(x, y);
#endif
        Frame();
        Frame();
    }

    void Button(int button, bool down) const {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().MouseDown[button] = down;
#else
        ImGui::GetIO().AddMouseButtonEvent(button, down);
#endif
        Frame();
    }

    void Hold(bool shift, bool ctrl, bool alt) const {
        ImGuiIO &io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
        io.KeyShift = shift;
        io.KeyCtrl = ctrl;
        io.KeyAlt = alt;
#else
        io.AddKeyEvent(ImGuiMod_Shift, shift);
        io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
        io.AddKeyEvent(ImGuiMod_Alt, alt);
#endif
        Frame();
    }

    // A named key or, with `further`, a letter counted from A.
    void Press(ImGuiKey key, int further = 0) const {
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
            ImGui::GetIO().KeysDown[ImGui::GetKeyIndex(key) + further] = down;
#else
            ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key + further), down);
#endif
            Frame();
        }
    }

    void Type(const char *text) const {
        ImGui::GetIO().AddInputCharactersUTF8(text);
        Frame();
    }
};

// Looking down -Z, 100 pixels to a unit, with the origin at (500, 400).
const float front_view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -10, 1};
const float front_projection[16] = {0.2F, 0, 0, 0, 0, 0.25F, 0, 0, 0, 0, -0.01F, 0, 0, 0, -1, 1};

#endif
