# libdetent: detent::static, detent::shared, and detent::detent for the one that BUILD_SHARED_LIBS picks.

file(GLOB detent_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)

function(detent_library target type)
  add_library(${target} ${type} ${ARGN})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-math-errno)
    target_link_libraries(${target} PUBLIC m)
  endif()
  # Given a processor with fused multiply-add, gcc 12's vectoriser uses it despite -ffp-contract=off.
  get_target_property(inherited ${target} COMPILE_OPTIONS)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION MATCHES "^12[.]"
      AND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_RELEASE} ${inherited}" MATCHES "-march=|-mfma")
    target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
  endif()
  detent_strict(${target})
endfunction()

if(BUILD_SHARED_LIBS AND NOT PROJECT_IS_TOP_LEVEL)
  set(unless_used EXCLUDE_FROM_ALL)
else()
  set(unless_used "")
endif()
detent_library(detent_static STATIC ${unless_used} ${detent_sources})
add_library(detent::static ALIAS detent_static)
set_target_properties(detent_static PROPERTIES EXPORT_NAME static)
if(NOT MSVC) # There detent.lib is the shared library's import library.
  set_target_properties(detent_static PROPERTIES OUTPUT_NAME detent)
endif()

if(DETENT_SHARED OR BUILD_SHARED_LIBS)
  # One set of objects serves both, except in a host's build, where the static library must stay hidden, and on
  # Windows, where a program linked with it would export the API too.
  if(PROJECT_IS_TOP_LEVEL AND NOT WIN32 AND NOT XCODE)
    target_compile_definitions(detent_static PRIVATE DETENT_BUILD_SHARED)
    detent_library(detent_shared SHARED $<TARGET_OBJECTS:detent_static>)
  else()
    detent_library(detent_shared SHARED ${detent_sources})
  endif()
  add_library(detent::shared ALIAS detent_shared)
  # The ABI only ever grows, so the soname never changes.
  set_target_properties(detent_shared PROPERTIES
    OUTPUT_NAME detent EXPORT_NAME shared DEFINE_SYMBOL DETENT_BUILD_SHARED VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()

if(BUILD_SHARED_LIBS AND NOT PROJECT_IS_TOP_LEVEL)
  add_library(detent::detent ALIAS detent_shared)
else()
  add_library(detent::detent ALIAS detent_static)
endif()
