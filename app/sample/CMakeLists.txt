pkg_check_modules(SAMPLE_STB REQUIRED IMPORTED_TARGET GLOBAL stb)

add_library(detent_sample STATIC buildings.c landscape.c model.c props.c sample.c textures.c)
target_link_libraries(detent_sample PUBLIC detent_document PRIVATE PkgConfig::SAMPLE_STB m)
detent_strict(detent_sample)
