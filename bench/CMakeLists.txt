# `make bench` installs Embree 4 into the build folder. Any other Embree serves too.
set(embree_prefix ${PROJECT_BINARY_DIR}/embree)
find_path(embree4_headers embree4/rtcore.h HINTS ${embree_prefix}/include NO_CACHE)
if(embree4_headers)
  set(embree_major 4)
else()
  set(embree_major 3)
endif()
find_package(embree ${embree_major} REQUIRED HINTS ${embree_prefix})

set(support ${PROJECT_SOURCE_DIR}/tests/support)
add_executable(detent-bench changes.c contact.c drags.c edits.c fits.c main.c model.c peer.c report.c snaps.c stage.c tails.c timing.c
  ${support}/kit.c ${support}/meshes.c ${support}/oracle.c ${support}/oracle_mesh.c ${support}/ration.c ${support}/sets.c)
target_include_directories(detent-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(detent-bench PRIVATE _POSIX_C_SOURCE=200809L BENCH_EMBREE=${embree_major})
find_package(Threads REQUIRED)
target_link_libraries(detent-bench PRIVATE detent::detent detent_document embree Threads::Threads)
if(EXISTS ${embree_prefix}/lib) # That Embree needs the newer C++ library that came with it.
  target_link_directories(detent-bench PRIVATE ${embree_prefix}/lib)
endif()
detent_strict(detent-bench)

add_executable(detent-scaling scaling.c)
target_compile_definitions(detent-scaling PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(detent-scaling PRIVATE detent_script)
detent_strict(detent-scaling)
