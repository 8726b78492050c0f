include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The installed library is shared, so that a program which uses it needs no other library's
# development files. The command stays linked statically, since it starts sooner that way.
get_target_property(folders bakis INTERFACE_LINK_LIBRARIES)
list(TRANSFORM folders REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
add_library(bakis_shared SHARED ${objects})
target_link_libraries(bakis_shared PRIVATE ${folders})
target_compile_features(bakis_shared PUBLIC cxx_std_20)
set_target_properties(bakis_shared PROPERTIES OUTPUT_NAME bakis EXPORT_NAME bakis
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
install(TARGETS bakis_shared EXPORT bakis INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

install(CODE "set(sources [[${PROJECT_SOURCE_DIR}/src]])
              set(include_dir [[${CMAKE_INSTALL_INCLUDEDIR}]])
              include([[${PROJECT_SOURCE_DIR}/cmake/install_headers.cmake]])")

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/bakis)
install(EXPORT bakis NAMESPACE bakis:: FILE bakis-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(bakis-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/bakis-config-version.cmake DESTINATION ${package_dir})

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The cards hold the terms and credits of the models inside the programs.
install(DIRECTORY models DESTINATION ${CMAKE_INSTALL_DOCDIR} FILES_MATCHING PATTERN *.md)

if(BAKIS_BUILD_APPS)
  install(TARGETS bakis_command)
endif()
if(BAKIS_BUILD_APPS AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_custom_command(OUTPUT bakis.1 bakis.bash DEPENDS bakis_command
                     COMMAND bakis_command generate man > bakis.1
                     COMMAND bakis_command generate bash > bakis.bash)
  add_custom_target(bakis_manual ALL DEPENDS bakis.1 bakis.bash)
  install(FILES ${PROJECT_BINARY_DIR}/bakis.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/bakis.bash RENAME bakis
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Bakis authors" CACHE STRING "The maintainer of the .deb")
  set(CPACK_PACKAGE_DESCRIPTION "The bakis command, the C++ library and the built-in models.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION sound)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libportaudio2) # loaded at run time, so it is not detected
  # ALSA reaches PulseAudio and PipeWire through a plug-in.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libasound2-plugins | pipewire-alsa")
  include(CPack)
endif()
