add_library(detent_test_display STATIC display.c process.c)
target_link_libraries(detent_test_display PUBLIC detent_test_support)
target_compile_definitions(detent_test_display PUBLIC _GNU_SOURCE)
detent_strict(detent_test_display)

add_library(detent_test_driver STATIC aim.c driver.c scenes.c)
target_link_libraries(detent_test_driver PUBLIC detent_test_display detent_document m)
target_compile_definitions(detent_test_driver PUBLIC
  DETENT_EDITOR="$<TARGET_FILE:detent-editor>" DETENT_CLI="$<TARGET_FILE:detent-cli>"
  FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
detent_strict(detent_test_driver)

foreach(topic commands editing fit geometry layouts magnet panels tools transforms undo widgets workspace)
  add_executable(window_${topic} test_${topic}.c)
  target_link_libraries(window_${topic} PRIVATE detent_test_driver)
  set_target_properties(window_${topic} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(window_${topic} detent-editor detent-cli)
  detent_strict(window_${topic})
  add_test(NAME window_${topic} COMMAND window_${topic})
  set_tests_properties(window_${topic} PROPERTIES LABELS window)
endforeach()

add_library(detent_keep_loaded OBJECT keep_loaded.c)
if(DETENT_SANITIZE)
  target_sources(detent-editor PRIVATE $<TARGET_OBJECTS:detent_keep_loaded>)
endif()
