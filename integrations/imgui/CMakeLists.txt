# Links the host's own Dear ImGui target if DETENT_IMGUI_TARGET names one, and else an installed copy.
set(DETENT_IMGUI_TARGET "" CACHE STRING "The CMake target that provides Dear ImGui")

add_library(detent_imgui STATIC draw.cpp gizmo.cpp input.cpp panels.cpp
  compat/bounds.cpp compat/euler.cpp compat/handles.cpp compat/manipulate.cpp compat/shapes.cpp compat/view_cube.cpp)
add_library(detent::imgui ALIAS detent_imgui)
target_include_directories(detent_imgui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(detent_imgui PUBLIC cxx_std_11)
target_link_libraries(detent_imgui PUBLIC detent::detent)
detent_strict(detent_imgui)

# The same library, with ImGuizmo.h on the include path.
add_library(detent_imguizmo INTERFACE)
add_library(detent::imguizmo ALIAS detent_imguizmo)
target_include_directories(detent_imguizmo INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/compat)
target_link_libraries(detent_imguizmo INTERFACE detent_imgui)

if(DETENT_IMGUI_TARGET)
  target_link_libraries(detent_imgui PUBLIC ${DETENT_IMGUI_TARGET})
  return()
endif()

find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
target_include_directories(detent_imgui SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR})
target_link_libraries(detent_imgui PUBLIC ${IMGUI_LIBRARY})

# Debian's static library leaves the stb functions to libstb.
if(IMGUI_LIBRARY MATCHES "\\.a$")
  find_library(STB_LIBRARY stb)
  if(STB_LIBRARY)
    target_link_libraries(detent_imgui PUBLIC ${STB_LIBRARY})
  endif()
endif()
