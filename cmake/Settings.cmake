# What nearly every source includes, and so is worth precompiling.
set(RIPKIT_COMMON_HEADERS <algorithm> <expected> <functional> <map> <memory> <mutex> <ranges> <set> <string>
    <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

# What every target of this project is compiled with.
function(ripkit_settings target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${RIPKIT_HEADER_FOLDERS})
  target_compile_definitions(${target} PRIVATE $<$<NOT:$<BOOL:${RIPKIT_FMT_IS_9}>>:FMT_HEADER_ONLY>)
  # No fused multiply-add, so that every machine gives the same bytes.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RIPKIT_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

function(ripkit_strict target)
  ripkit_settings(${target})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor -Wimplicit-fallthrough
    -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${RIPKIT_WERROR}>:-Werror>)
endfunction()

# Adds sources to a target. With RIPKIT_UNITY, those of one layer, family or folder of tests are compiled together.
function(ripkit_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  foreach(source ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX REPLACE "^((src|formats)/[^/]+)/.*" \\1 folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()
