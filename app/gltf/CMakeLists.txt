pkg_check_modules(DRACO REQUIRED IMPORTED_TARGET GLOBAL draco)
find_package(meshoptimizer CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(detent_gltf STATIC ${sources})
target_compile_definitions(detent_gltf PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(detent_gltf PUBLIC detent_base PRIVATE PkgConfig::DRACO meshoptimizer::meshoptimizer)
detent_strict(detent_gltf)
