pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(detent_document STATIC ${sources})
target_include_directories(detent_document PUBLIC ..)
target_compile_definitions(detent_document PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(detent_document
  PUBLIC detent::detent PkgConfig::JANSSON
  PRIVATE PkgConfig::ASSIMP PkgConfig::STB Threads::Threads)
detent_strict(detent_document)
