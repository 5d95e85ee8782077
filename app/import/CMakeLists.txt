pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(detent_import STATIC ${sources})
target_compile_definitions(detent_import PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(detent_import PUBLIC detent_gltf PRIVATE PkgConfig::ASSIMP PkgConfig::STB)
detent_strict(detent_import)
