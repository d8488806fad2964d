# What `cmake --install` and the packages hold, in two components: the programs and the library.
if(WIN32)
  # A folder that runs where it is unpacked.
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(programs ripkit-program rip2gltf-program rip2obj-program rip2png-program)
if(WIN32)
  install(TARGETS ${programs})
else()
  # Debian has ISA-L only as a shared library. A copy goes with the programs, so that they need nothing but glibc.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/ripkit)
  install(TARGETS ${programs} RUNTIME_DEPENDENCIES PRE_INCLUDE_REGEXES ^libisal PRE_EXCLUDE_REGEXES .
          LIBRARY DESTINATION lib/ripkit)
endif()
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs samples TYPE DOC)

# The notices of what is compiled in, as Debian's packages give them. Elsewhere they are the packager's to add.
set(compiled_in libcli11-dev libdeflate-dev libfmt-dev libglm-dev libisal-dev libminizip-dev libstb-dev
                libtinygltf-dev libutfcpp-dev nlohmann-json3-dev libstdc++6 zlib1g-dev)
if(MINGW)
  list(APPEND compiled_in mingw-w64-common)
else()
  list(APPEND compiled_in libjemalloc-dev)
endif()
foreach(package ${compiled_in})
  string(REGEX REPLACE "-(dev|common)$" "" name ${package})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${name}.txt
          OPTIONAL)
endforeach()

if(WIN32)
  return()
endif()

# Made while installing, so that building needs no Python.
set(help ${PROJECT_BINARY_DIR}/help)
install(CODE "execute_process(COMMAND python3 [[${PROJECT_SOURCE_DIR}/packaging/make-help]]
                              [[$<TARGET_FILE_DIR:ripkit-program>]] [[${help}]] COMMAND_ERROR_IS_FATAL ANY)")
install(DIRECTORY ${help}/man1 TYPE MAN)
install(DIRECTORY ${help}/bash/ DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in site-functions only below /usr/local.
install(CODE "set(zsh site-functions)
              if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
                set(zsh vendor-completions)
              endif()")
install(DIRECTORY ${help}/zsh/ DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ripkit)
include(CMakePackageConfigHelpers)
configure_file(cmake/ripkit-config.cmake.in ripkit-config.cmake @ONLY)
write_basic_package_version_file(ripkit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS ripkit EXPORT ripkit-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT ripkit-targets NAMESPACE ripkit:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/ripkit-config.cmake ${PROJECT_BINARY_DIR}/ripkit-config-version.cmake
        DESTINATION ${package_folder})
