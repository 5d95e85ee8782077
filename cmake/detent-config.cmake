# find_package(detent) gives detent::static, detent::shared (where it was built) and detent::detent, which
# is the shared library if BUILD_SHARED_LIBS is on and the static one otherwise.
include("${CMAKE_CURRENT_LIST_DIR}/detent-targets.cmake")

if(NOT TARGET detent::detent)
  add_library(detent::detent INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET detent::shared)
    set_target_properties(detent::detent PROPERTIES INTERFACE_LINK_LIBRARIES detent::shared)
  else()
    set_target_properties(detent::detent PROPERTIES INTERFACE_LINK_LIBRARIES detent::static)
  endif()
endif()
