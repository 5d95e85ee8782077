pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(detent_base STATIC ${sources})
target_include_directories(detent_base PUBLIC ..)
target_compile_definitions(detent_base PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(detent_base PUBLIC detent::detent PkgConfig::JANSSON PRIVATE Threads::Threads)
detent_strict(detent_base)
