cmake_minimum_required(VERSION 4.4)
project(ripkit VERSION 0.2.0 DESCRIPTION "Turns game assets into glTF, OBJ and PNG" LANGUAGES CXX)

include(cmake/Compiler.cmake)

option(RIPKIT_TESTS "Build the tests and the sample maker" OFF)
option(RIPKIT_FUZZ "With the tests, build the libFuzzer target (needs Clang)" OFF)
option(RIPKIT_UNITY "Compile each folder as one unit, so that its headers are parsed once" ON)
option(RIPKIT_WERROR "Make warnings errors" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/Dependencies.cmake)
include(cmake/Settings.cmake)

add_subdirectory(src)
add_subdirectory(formats)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
  include(cmake/Packages.cmake)
endif()

if(RIPKIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
