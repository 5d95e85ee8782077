# The commands are part of a session, in a folder of their own.
file(GLOB sources CONFIGURE_DEPENDS *.c ../commands/*.c)
add_library(detent_session STATIC ${sources})
target_link_libraries(detent_session PUBLIC detent_check)
target_compile_definitions(detent_session PRIVATE _XOPEN_SOURCE=700)
detent_strict(detent_session)
