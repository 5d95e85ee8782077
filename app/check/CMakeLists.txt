file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(detent_check STATIC ${sources})
target_link_libraries(detent_check PUBLIC detent_document)
detent_strict(detent_check)
