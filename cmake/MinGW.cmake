# Toolchain file: 64-bit Windows, with the compiler and libraries of scripts/prepare-windows.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
cmake_path(SET RIPKIT_MINGW NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/mingw)
set(CMAKE_CXX_COMPILER ${RIPKIT_MINGW}/compiler/bin/x86_64-w64-mingw32-g++)

# Nothing that was built for Linux is found.
set(CMAKE_FIND_ROOT_PATH ${RIPKIT_MINGW}/libraries)
set(CMAKE_SYSTEM_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# GCC 15 takes the memcmp in a comparison of two byte vectors to be of negative length.
add_compile_options(-Wno-stringop-overread)
