# The editor's parts that need no window.
if(NOT TARGET detent_editor_parts)
  return()
endif()

foreach(part files shelf views)
  add_executable(test_editor_${part} test_${part}.c)
  target_link_libraries(test_editor_${part} PRIVATE detent_editor_parts detent_test_support)
  set_target_properties(test_editor_${part} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  detent_strict(test_editor_${part})
  add_test(NAME test_editor_${part} COMMAND test_editor_${part})
endforeach()
