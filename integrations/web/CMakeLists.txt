# The WebAssembly modules: `core` exports every public function, and `adapter` those that the packages' own code
# calls. tools/api has written both lists, and the C file that they share.
set(DETENT_API_FOLDER ${PROJECT_SOURCE_DIR}/build/api CACHE PATH "Where tools/api/generate.py has written")
set(flags ${PROJECT_SOURCE_DIR}/cmake/toolchains/wasm32.flags)

# As one file, the library has one copy of each inline function.
file(GLOB library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/* ${PROJECT_SOURCE_DIR}/include/detent/*)
add_custom_command(OUTPUT detent.c detent.h DEPENDS ${library}
  COMMAND ${PROJECT_SOURCE_DIR}/tools/amalgamate ${CMAKE_CURRENT_BINARY_DIR})
add_library(detent_wasm OBJECT ${DETENT_API_FOLDER}/wasm.c ${CMAKE_CURRENT_BINARY_DIR}/detent.h)
set_source_files_properties(${DETENT_API_FOLDER}/wasm.c PROPERTIES OBJECT_DEPENDS ${flags})
target_include_directories(detent_wasm PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(detent_wasm PRIVATE @${flags})

set_target_properties(detent_static PROPERTIES EXCLUDE_FROM_ALL ON)

foreach(module core adapter)
  set(exports ${DETENT_API_FOLDER}/${module}.exports)
  add_executable(${module} $<TARGET_OBJECTS:detent_wasm>)
  set_target_properties(${module} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
  # With the stack first, an overflow traps instead of running into data. Linking at any other level than -O0
  # makes clang run wasm-opt itself, without the features that the module uses.
  target_link_options(${module} PRIVATE -O0 -mexec-model=reactor -Wl,@${exports}
    LINKER:--export=malloc,--export=free,--export-table,--growable-table,--strip-all,--compress-relocations
    LINKER:--stack-first,-z,stack-size=1048576)
  add_custom_command(TARGET ${module} POST_BUILD
    COMMAND wasm-opt --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
      --low-memory-unused --zero-filled-memory -Oz -Oz $<TARGET_FILE:${module}> -o $<TARGET_FILE:${module}>)
endforeach()
