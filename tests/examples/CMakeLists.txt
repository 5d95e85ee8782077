# Each example must succeed, print what NAME.txt holds, and stay within the lines that the guide promises.
foreach(example rounding:40 probe:40 drag:80 tutorial:0 vertex_editor:0 line_tool:0 occlusion:0)
  string(REPLACE : ";" example ${example})
  list(GET example 0 name)
  list(GET example 1 limit)
  add_test(NAME example_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:example_${name}> ${name} ${limit})
endforeach()
add_test(NAME tutorial_page COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/follow-the-tutorial)

add_executable(test_baker test_baker.c)
target_link_libraries(test_baker PRIVATE detent_test_support occlusion_baker)
set_target_properties(test_baker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
detent_strict(test_baker)
add_test(NAME test_baker COMMAND test_baker)
