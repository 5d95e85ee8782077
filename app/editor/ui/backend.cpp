#include "ui/backend.h"

#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM >= 18930
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <cfloat>
#include <cstdint>

namespace ui {
namespace {

// The input as of the last event handed on. The back ends ask SDL for the present state instead,
// which after a slow frame is ahead of the events and would put a click in the wrong place.
struct Input {
    float x = -FLT_MAX, y = -FLT_MAX;
    Uint32 buttons = 0;
    Uint16 modifiers = 0;
    SDL_Event stroke = {}; // The key that is down for this frame, if its type is set.
} input;

void track(const SDL_Event &event) {
    if (event.type == SDL_MOUSEMOTION) {
        input.x = static_cast<float>(event.motion.x);
        input.y = static_cast<float>(event.motion.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        input.buttons |= SDL_BUTTON(event.button.button);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        input.buttons &= ~SDL_BUTTON(event.button.button);
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        input.modifiers = event.key.keysym.mod;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               !input.buttons) {
        input.x = input.y = -FLT_MAX;
    }
}

void give_input(ImGuiIO &io, bool blind) {
    const ImVec2 mouse = blind ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(input.x, input.y);
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(mouse.x, mouse.y);
#else
    io.MousePos = mouse;
    io.MouseDown[0] = (input.buttons & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[1] = (input.buttons & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[2] = (input.buttons & SDL_BUTTON_MMASK) != 0;
    io.KeyShift = (input.modifiers & KMOD_SHIFT) != 0;
    io.KeyCtrl = (input.modifiers & KMOD_CTRL) != 0;
    io.KeyAlt = (input.modifiers & KMOD_ALT) != 0;
#endif
}

// A key is down for one frame, and repeats only when the system says so. ImGui's own repeat goes by the
// clock, and would make two strokes of one whenever frames are slow.
void lift_key() {
    if (input.stroke.type != SDL_KEYDOWN)
        return;
    input.stroke.type = SDL_KEYUP;
    ImGui_ImplSDL2_ProcessEvent(&input.stroke);
}

} // namespace

bool backend_start(const editor_window &window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    return ImGui_ImplSDL2_InitForOpenGL(window.handle, window.gl) &&
           ImGui_ImplOpenGL3_Init("#version 330 core");
}

void backend_stop() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void backend_event(const SDL_Event &event) {
    track(event);
    if (event.type == SDL_KEYDOWN && !keyboard_is_modifier(&event.key))
        input.stroke = event;
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void backend_begin_frame(const editor_window &window, bool blind) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(static_cast<float>(window.width), static_cast<float>(window.height));
    io.DisplayFramebufferScale = ImVec2(1, 1);
    give_input(io, blind);
    ImGui::NewFrame();
}

void backend_end_frame() {
    ImGui::Render();
    lift_key();
}

void backend_draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImTextureID texture_id(unsigned gl_texture) {
    // A pointer in 1.86 and an integer in 1.92: only this cast suits both.
    return (ImTextureID) static_cast<std::uintptr_t>(gl_texture);
}

} // namespace ui
