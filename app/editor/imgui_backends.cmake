# Defines detent_imgui_backends: Dear ImGui's own SDL and OpenGL 3 back ends, wherever the installed
# package keeps them. conda-forge compiles them into the library. Debian ships them as source among
# the package's documentation, which slim images leave out; there the package is unpacked again.

include(CheckCXXSourceCompiles)

function(detent_imgui_has_backends result)
  set(CMAKE_REQUIRED_INCLUDES ${IMGUI_INCLUDE_DIR} ${IMGUI_INCLUDE_DIR}/backends)
  set(CMAKE_REQUIRED_LIBRARIES ${IMGUI_LIBRARY})
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles("#include <imgui.h>
    #include <imgui_impl_opengl3.h>
    int main() { return ImGui_ImplOpenGL3_Init(); }" DETENT_IMGUI_HAS_BACKENDS)
  set(${result} ${DETENT_IMGUI_HAS_BACKENDS} PARENT_SCOPE)
endfunction()

function(detent_unpack_imgui_package folder)
  message(STATUS "Dear ImGui's back ends are not installed; unpacking them from libimgui-dev")
  file(MAKE_DIRECTORY ${folder})
  execute_process(COMMAND dpkg-query -W "-f=\${Version}" libimgui-dev OUTPUT_VARIABLE version ERROR_QUIET)
  execute_process(COMMAND apt-get download libimgui-dev=${version} WORKING_DIRECTORY ${folder}
                  OUTPUT_QUIET ERROR_QUIET)
  file(GLOB package ${folder}/libimgui-dev_*.deb)
  if(package)
    execute_process(COMMAND dpkg-deb -x ${package} ${folder})
  endif()
endfunction()

function(detent_find_imgui_backend_sources result)
  set(in_package usr/share/doc/libimgui-dev/examples/backends)
  set(DETENT_IMGUI_BACKENDS /${in_package} CACHE PATH "Folder with Dear ImGui's imgui_impl_*.cpp")
  set(folder ${DETENT_IMGUI_BACKENDS})
  if(NOT EXISTS ${folder}/imgui_impl_opengl3.cpp)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/libimgui-dev/${in_package})
  endif()
  if(NOT EXISTS ${folder}/imgui_impl_opengl3.cpp)
    detent_unpack_imgui_package(${CMAKE_CURRENT_BINARY_DIR}/libimgui-dev)
  endif()
  if(NOT EXISTS ${folder}/imgui_impl_opengl3.cpp)
    message(FATAL_ERROR "The editor needs Dear ImGui's SDL and OpenGL back ends. Run 'apt-get update' and "
                        "try again, or set DETENT_IMGUI_BACKENDS to the folder with imgui_impl_opengl3.cpp.")
  endif()
  # The SDL 2 back end was renamed in 1.89.3.
  set(sdl ${folder}/imgui_impl_sdl2.cpp)
  if(NOT EXISTS ${sdl})
    set(sdl ${folder}/imgui_impl_sdl.cpp)
  endif()
  set(${result} ${sdl} ${folder}/imgui_impl_opengl3.cpp PARENT_SCOPE)
endfunction()

detent_imgui_has_backends(in_library)
if(in_library)
  add_library(detent_imgui_backends INTERFACE)
  set(scope INTERFACE)
else()
  detent_find_imgui_backend_sources(sources)
  add_library(detent_imgui_backends STATIC ${sources})
  set_target_properties(detent_imgui_backends PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  if(DETENT_SANITIZE)
    # 1.86's loader fills a union of 54 pointers through an array member declared with 53.
    target_compile_options(detent_imgui_backends PRIVATE -fno-sanitize=bounds)
  endif()
  set(scope PUBLIC)
endif()
target_include_directories(detent_imgui_backends SYSTEM ${scope} ${IMGUI_INCLUDE_DIR}/backends)
target_link_libraries(detent_imgui_backends ${scope} detent_imgui PkgConfig::SDL2 ${CMAKE_DL_LIBS})
