# All come from the system's packages, which scripts/install-packages lists.
find_package(Threads REQUIRED)

# Of these only the headers are used. Debian's builds of fmt and tinygltf would bring in its older libstdc++.
foreach(header CLI/CLI.hpp fmt/core.h glm/glm.hpp nlohmann/json.hpp stb/stb_image_write.h tiny_gltf.h utf8.h
               libdeflate.h minizip/unzip.h zlib.h)
  string(MAKE_C_IDENTIFIER "RIPKIT_INCLUDE_${header}" folder)
  find_path(${folder} ${header} PATH_SUFFIXES utf8cpp REQUIRED)
  list(APPEND RIPKIT_HEADER_FOLDERS ${${folder}})
endforeach()
list(REMOVE_DUPLICATES RIPKIT_HEADER_FOLDERS)
file(STRINGS ${RIPKIT_INCLUDE_fmt_core_h}/fmt/core.h RIPKIT_FMT_IS_9 REGEX "define FMT_VERSION 9") # see src/base/fmt.cpp

find_library(RIPKIT_DEFLATE NAMES libdeflate.a deflate REQUIRED)
find_library(RIPKIT_MINIZIP NAMES libminizip.a minizip REQUIRED)
find_library(RIPKIT_ZLIB NAMES libz.a z REQUIRED)
# Deflates 2 to 3 times as fast as libdeflate.
find_library(RIPKIT_ISAL isal)
# For the programs. docs/performance.md says what it gains.
find_library(RIPKIT_JEMALLOC libjemalloc_pic.a)
