add_test(NAME cli COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:detent-cli>)
