# What `cpack` makes of cmake/Install.cmake.
string(TOLOWER ripkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The ripkit authors")
set(CPACK_STRIP_FILES ON)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME ripkit)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "The programs ripkit, rip2gltf, rip2obj and rip2png, with samples to try.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libripkit-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++23 library, its headers and its CMake package.")
# The manual and the licence notices are in ripkit.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "ripkit (= ${PROJECT_VERSION}), libglm-dev, libdeflate-dev, libisal-dev, libminizip-dev, zlib1g-dev")

include(CPack)
