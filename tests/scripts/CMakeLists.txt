# Each script here states its own expectations.
file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.json)
foreach(script ${scripts})
  string(REPLACE .json "" name ${script})
  add_test(NAME script/${name} COMMAND detent-cli run --check ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endforeach()
