# Toolchain file: Clang 22, with the standard library of the default GCC. Left alone it would take Debian's older one.
set(CMAKE_CXX_COMPILER clang++-22)
execute_process(COMMAND c++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_folder)
add_compile_options(--gcc-install-dir=${gcc_folder})
add_link_options(--gcc-install-dir=${gcc_folder})
# GNU ld takes half a minute for each sanitized program.
set(CMAKE_LINKER_TYPE LLD)
