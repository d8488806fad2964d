# All come from the system's packages, which scripts/install-packages lists, or from scripts/build-libraries.
find_package(Threads REQUIRED)

# Of these only the headers are used: each shared library would add to the start-up time.
foreach(header CLI/CLI.hpp fmt/core.h glm/glm.hpp nlohmann/json.hpp rapidjson/document.h stb/stb_image_write.h
               tiny_gltf.h utf8.h libdeflate.h)
  string(MAKE_C_IDENTIFIER "RIPKIT_INCLUDE_${header}" folder)
  find_path(${folder} ${header} PATH_SUFFIXES utf8cpp REQUIRED)
  list(APPEND RIPKIT_HEADER_FOLDERS ${${folder}})
endforeach()
list(REMOVE_DUPLICATES RIPKIT_HEADER_FOLDERS)
file(STRINGS ${RIPKIT_INCLUDE_fmt_core_h}/fmt/core.h RIPKIT_FMT_IS_9 REGEX "define FMT_VERSION 9") # see src/base/fmt.cpp

find_library(RIPKIT_DEFLATE NAMES libdeflate.a deflate REQUIRED)
# Deflates 2 to 3 times as fast as libdeflate. Not cached, so that the static one is taken once it has been built.
find_library(RIPKIT_ISAL isal HINTS ${PROJECT_SOURCE_DIR}/build/libraries/linux/lib NO_CACHE)

# Loading shared libraries is a quarter of a small job, so a release has none if it can.
if(WIN32)
  set(RIPKIT_LINKING -static)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  set(RIPKIT_LINKING -static-libstdc++ -static-libgcc)
  if(RIPKIT_ISAL MATCHES "\\.a$" AND RIPKIT_DEFLATE MATCHES "\\.a$" AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static-pie RIPKIT_CAN_LINK_STATICALLY)
    if(RIPKIT_CAN_LINK_STATICALLY)
      set(RIPKIT_LINKING -static-pie)
    endif()
  endif()
endif()
