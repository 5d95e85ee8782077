find_package(Threads REQUIRED)
add_executable(determinism main.c actions.c digest.c world.c)
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(determinism PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(determinism PRIVATE detent::static Threads::Threads)
detent_strict(determinism)
add_test(NAME determinism COMMAND determinism)

# Two files of src/ with the same static name break the amalgamation, and nothing else would say so this early.
add_test(NAME amalgamation WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  COMMAND sh -c "\"$0\" . && \"$1\" -std=c11 -fsyntax-only -Werror detent.c" ${PROJECT_SOURCE_DIR}/tools/amalgamate
    ${CMAKE_C_COMPILER})
