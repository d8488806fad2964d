# All come from the system's packages, which scripts/install-packages lists.
find_package(Threads REQUIRED)

# Of these only the headers are used: each shared library would add to the start-up time.
foreach(header CLI/CLI.hpp fmt/core.h glm/glm.hpp nlohmann/json.hpp rapidjson/document.h stb/stb_image_write.h
               tiny_gltf.h utf8.h libdeflate.h)
  string(MAKE_C_IDENTIFIER "RIPKIT_INCLUDE_${header}" folder)
  find_path(${folder} ${header} PATH_SUFFIXES utf8cpp REQUIRED)
  list(APPEND RIPKIT_HEADER_FOLDERS ${${folder}})
endforeach()
list(REMOVE_DUPLICATES RIPKIT_HEADER_FOLDERS)

find_library(RIPKIT_DEFLATE NAMES libdeflate.a deflate REQUIRED)
# Deflates 2 to 3 times as fast as libdeflate. Not packaged for Windows.
find_library(RIPKIT_ISAL isal)
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  find_library(RIPKIT_FMT fmt REQUIRED)
endif()
