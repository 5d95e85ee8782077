# What `cmake --install` lays down, and the Debian package made of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/detent)

foreach(library detent_static detent_shared)
  if(TARGET ${library})
    set_target_properties(${library} PROPERTIES EXCLUDE_FROM_ALL OFF)
    install(TARGETS ${library} EXPORT detent INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY include/detent TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

install(EXPORT detent NAMESPACE detent:: FILE detent-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(detent-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/detent-config.cmake ${PROJECT_BINARY_DIR}/detent-config-version.cmake
  DESTINATION ${package_dir})

# The pkg-config file names folders relative to itself, so it is right under any prefix.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/detent.pc.in detent.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/detent.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The adapter is compiled by the host, against the host's own ImGui.
install(DIRECTORY integrations/imgui DESTINATION ${CMAKE_INSTALL_DATADIR}/detent
  FILES_MATCHING PATTERN *.h PATTERN *.cpp)

if(TARGET detent-cli)
  install(TARGETS detent-cli)
  install(FILES man/detent.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
if(TARGET detent-editor)
  install(TARGETS detent-editor)
  install(FILES man/detent-editor.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES cmake/detent-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
endif()

if(PROJECT_IS_TOP_LEVEL)
  install(DIRECTORY docs/ TYPE DOC)

  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Detent authors")
  set(CPACK_PACKAGE_DESCRIPTION "The libdetent library with its headers, the detent command, which plays gesture
scripts on model files, and detent-editor, a level layout editor for glTF.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  # libepoxy opens OpenGL at run time, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
  include(CPack)
endif()
