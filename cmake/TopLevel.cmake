# Settings for a build of Detent on its own. None of them reaches a host that embeds the library.

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(NOT CMAKE_BUILD_TYPE AND NOT multi_config)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(DETENT_SANITIZE)
  add_compile_options(-fsanitize=${DETENT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${DETENT_SANITIZE})
endif()

# The library checks its own invariants in every build that is made to find faults.
if(DETENT_SANITIZE)
  add_compile_definitions(DETENT_ASSERTIONS)
else()
  add_compile_definitions($<$<CONFIG:Debug>:DETENT_ASSERTIONS>)
endif()

if(detent_programs OR detent_tests)
  find_package(PkgConfig REQUIRED)
endif()
enable_testing()
