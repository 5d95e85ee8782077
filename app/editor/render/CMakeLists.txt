pkg_check_modules(RENDER_LIBS REQUIRED IMPORTED_TARGET GLOBAL epoxy stb)

add_library(detent_render STATIC
  assets.c camera.c contour.c gl.c lines.c outline.c proxies.c render.c shadow.c stage.c surface.c)
target_include_directories(detent_render PUBLIC ..)
target_link_libraries(detent_render PUBLIC detent_document PkgConfig::RENDER_LIBS m)
detent_strict(detent_render)
