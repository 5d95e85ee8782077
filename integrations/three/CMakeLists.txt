# The WebAssembly module: the library, and a bridge for the calls that take structs. A native build only
# compiles the bridge, so that the warnings and clang-tidy see it.

set(bridge bridge/scene.c bridge/settings.c bridge/gesture.c bridge/report.c)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_executable(detent_wasm ${bridge})
  set_target_properties(detent_wasm PROPERTIES OUTPUT_NAME detent SUFFIX .wasm)
  set(direct
    action_name context_hold drag_cancel drag_ignore element_at element_name mesh_deform mesh_remove
    object_instance object_remove object_set_flags object_set_matrix object_set_mesh object_set_parent
    result_message setting_count settings_get_bool settings_get_choice settings_get_elements
    settings_get_number settings_get_vec3 settings_reset settings_set_bool settings_set_choice
    settings_set_elements settings_set_number stroke_begin verdict_name action_perform drag_commit)
  list(TRANSFORM direct PREPEND LINKER:--export=detent_)
  # With the stack first, an overflow traps instead of running into data. Linking at any other level than -O0
  # makes clang run wasm-opt itself, without the features that the module uses.
  target_link_options(detent_wasm PRIVATE -O0 -mexec-model=reactor ${direct}
    LINKER:--export=malloc,--export=free,--export-dynamic,--strip-all,--compress-relocations
    LINKER:--stack-first,-z,stack-size=1048576,-mllvm,-disable-lsr,-mllvm,-inline-threshold=0)
  add_custom_command(TARGET detent_wasm POST_BUILD
    COMMAND wasm-opt --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
      --low-memory-unused --zero-filled-memory -Oz -Oz $<TARGET_FILE:detent_wasm> -o $<TARGET_FILE:detent_wasm>)
else()
  add_library(detent_wasm OBJECT ${bridge})
endif()
target_link_libraries(detent_wasm PRIVATE detent::static)
set_target_properties(detent_wasm PROPERTIES C_VISIBILITY_PRESET hidden)
detent_strict(detent_wasm)
