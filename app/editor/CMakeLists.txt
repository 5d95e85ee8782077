pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.22)
add_subdirectory(render)
include(imgui_backends.cmake)

# What needs no window, so that it can be tested without one.
add_library(detent_editor_parts STATIC
  backdrop.c camera.c dialog.c folder.c panes.c recovery.c shelf/kit.c shelf/shelf.c view/cuts.c)
target_include_directories(detent_editor_parts PUBLIC .)
target_compile_definitions(detent_editor_parts PUBLIC _GNU_SOURCE)
target_link_libraries(detent_editor_parts PUBLIC detent_script m)
detent_strict(detent_editor_parts)

add_executable(detent-editor
  autosave.c clipboard.c commands.c cycle.c editor.c files.c frame.c hints.c keyboard.c loop.c main.c navigate.c options.c pointer.c
  progress.c state_dump.c window.c workspace.c
  shelf/kits.c shelf/pictures.c shelf/studio.c view/fly.c
  ui/arrange.cpp ui/array_window.cpp ui/check_window.cpp ui/piece_window.cpp
  ui/backend.cpp ui/canvas_widgets.cpp ui/controls.cpp ui/dialog_window.cpp ui/explanation.cpp ui/grid_toolbar.cpp ui/inspector.cpp
  ui/menu_bar.cpp ui/outliner.cpp ui/pane_badges.cpp ui/pane_overlays.cpp ui/preferences_window.cpp ui/shelf_panel.cpp
  ui/ruler.cpp ui/shelf_tiles.cpp ui/status_line.cpp ui/theme.cpp ui/toolbar.cpp ui/ui.cpp)
# This puts the standard on the command line even where it is the compiler's default, for clang-tidy.
set_target_properties(detent-editor PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_link_libraries(detent-editor PRIVATE
  detent_editor_parts detent_script detent_sample detent_render detent_imgui_backends PkgConfig::SDL2)
detent_strict(detent-editor)
