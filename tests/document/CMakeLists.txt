add_library(detent_test_files STATIC files.c scenes.c)
target_compile_definitions(detent_test_files PUBLIC _XOPEN_SOURCE=700 PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(detent_test_files PUBLIC detent_document detent_test_support)
detent_strict(detent_test_files)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
set(tests)
foreach(source ${programs} write_scenes.c measure_files.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE detent_test_files)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  detent_strict(${name})
  if(source IN_LIST programs)
    add_test(NAME ${name} COMMAND ${name})
    list(APPEND tests ${name})
  endif()
endforeach()
add_dependencies(write_scenes ${tests}) # tests/validator/run runs them all.
target_link_libraries(test_import_looks PRIVATE PkgConfig::STB)

# A locale with a decimal comma, compiled here because few machines have one installed.
add_test(NAME make_comma_locale COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
set_tests_properties(make_comma_locale PROPERTIES FIXTURES_SETUP comma_locale)
set_tests_properties(test_comma_locale PROPERTIES
  FIXTURES_REQUIRED comma_locale ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
