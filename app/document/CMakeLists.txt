find_package(tsl-robin-map CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(detent_document STATIC ${sources})
target_compile_definitions(detent_document PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(detent_document PUBLIC detent_modeling PRIVATE detent_import tsl::robin_map)
detent_strict(detent_document)
