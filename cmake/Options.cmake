# The build's options. Inside a host's build everything but the library is off.

option(DETENT_SHARED "Build the shared library beside the static one" ${PROJECT_IS_TOP_LEVEL})
option(DETENT_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(DETENT_WINDOW_TESTS "Among the tests, build those that work the editor in a real window" ON)
option(DETENT_WERROR "Treat compiler warnings as errors" OFF)
set(DETENT_SANITIZE "" CACHE STRING "Sanitizers for everything built, as for -fsanitize=")

# detent_part(NAME HELP [HEADER...] [NEEDS VARIABLE]) declares DETENT_<NAME> (AUTO, ON or OFF) and sets
# detent_<name>. AUTO builds the part if its dependencies' headers are there. Nothing found is cached, so a
# package installed later is seen by the next configure.
function(detent_part name help)
  cmake_parse_arguments(PARSE_ARGV 2 part "" NEEDS "")
  string(TOUPPER DETENT_${name} option)
  if(PROJECT_IS_TOP_LEVEL)
    set(${option} AUTO CACHE STRING "${help}: AUTO, ON or OFF")
  else()
    set(${option} OFF CACHE STRING "${help}: AUTO, ON or OFF")
  endif()
  set_property(CACHE ${option} PROPERTY STRINGS AUTO ON OFF)
  set(wanted ${${option}})

  if(part_NEEDS AND NOT detent_${part_NEEDS})
    if(wanted AND NOT wanted STREQUAL AUTO)
      string(TOUPPER DETENT_${part_NEEDS} needed)
      message(FATAL_ERROR "${option} needs ${needed}")
    endif()
    set(wanted OFF)
  elseif(wanted STREQUAL AUTO)
    set(wanted ON)
    foreach(header ${part_UNPARSED_ARGUMENTS})
      string(REPLACE "|" ";" names ${header})
      unset(found)
      find_file(found NAMES ${names} NO_CACHE)
      if(NOT found)
        message(STATUS "Leaving out the ${name}: no ${header}")
        set(wanted OFF)
        break()
      endif()
    endforeach()
  endif()
  set(detent_${name} ${wanted} PARENT_SCOPE)
endfunction()

detent_part(programs "Build the detent command" jansson.h assimp/cimport.h draco/compression/decode.h meshoptimizer.h
  tsl/robin_map.h)
detent_part(editor "Build detent-editor" SDL2/SDL.h epoxy/gl.h "imgui/imgui.h|imgui.h" NEEDS programs)
detent_part(tests "Build the tests, examples and fuzzers" cmocka.h)
detent_part(bench "Build detent-bench" "embree4/rtcore.h|embree3/rtcore.h" NEEDS programs)
