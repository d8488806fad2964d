if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()

file(GLOB sources CONFIGURE_DEPENDS base/*.cpp batch/*/*.cpp codec/*.cpp export/*.cpp files/*.cpp import/*.cpp
     io/*.cpp model/*.cpp render/*.cpp)
list(FILTER sources EXCLUDE REGEX "/system_[a-z]+\\.cpp$")
add_library(ripkit STATIC io/system_${system}.cpp)
ripkit_sources(ripkit ${sources})
add_library(ripkit::ripkit ALIAS ripkit)
ripkit_strict(ripkit)
target_include_directories(ripkit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# The public headers use GLM. Once installed, the other libraries go by name, so that no path of this build is kept.
target_include_directories(ripkit SYSTEM INTERFACE $<BUILD_INTERFACE:${RIPKIT_INCLUDE_glm_glm_hpp}>)
target_link_libraries(ripkit INTERFACE $<INSTALL_INTERFACE:glm::glm>)
target_link_libraries(ripkit PRIVATE Threads::Threads
  "$<BUILD_INTERFACE:${RIPKIT_DEFLATE};${RIPKIT_MINIZIP};${RIPKIT_ZLIB}>" "$<INSTALL_INTERFACE:deflate;minizip;z>")
if(RIPKIT_ISAL)
  target_link_libraries(ripkit PRIVATE $<BUILD_INTERFACE:${RIPKIT_ISAL}> $<INSTALL_INTERFACE:isal>)
  target_compile_definitions(ripkit PRIVATE RIPKIT_HAS_ISAL)
endif()
set_property(SOURCE codec/stb_image.cpp PROPERTY COMPILE_OPTIONS
  # The coefficients of a damaged JPEG overflow, which only gives wrong pixels.
  -fwrapv -fno-sanitize=shift-base)
target_precompile_headers(ripkit PRIVATE ${RIPKIT_COMMON_HEADERS})
# These compile a library from its header, or include windows.h, whose macros must not reach their neighbours.
set_source_files_properties(base/fmt.cpp base/text.cpp codec/stb_dxt.cpp codec/stb_image.cpp codec/png_writer.cpp
                            codec/jpeg_writer.cpp codec/tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(codec/stb_image.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# The gallery's page becomes one string, in which @gallery_css@ stands for gallery.css and so on. #embed is not in C++23.
block()
  file(GLOB parts CONFIGURE_DEPENDS render/page/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  foreach(part ${parts})
    cmake_path(GET part FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} variable)
    file(READ ${part} ${variable})
  endforeach()
  string(CONFIGURE "${index_html}" page @ONLY)
  file(CONFIGURE OUTPUT generated/page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY NEWLINE_STYLE LF)
  set_source_files_properties(render/page.cpp PROPERTIES
                              INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated SKIP_UNITY_BUILD_INCLUSION ON)
endblock()

# A project that includes this one gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(allocator|process_[a-z]+|ripkit|rip2[a-z]+)\\.cpp$")
add_library(ripkit-cli STATIC cli/process_${system}.cpp)
ripkit_sources(ripkit-cli ${sources})
ripkit_strict(ripkit-cli)
target_link_libraries(ripkit-cli PUBLIC ripkit)
target_compile_definitions(ripkit-cli PRIVATE RIPKIT_VERSION="${PROJECT_VERSION}")
# Nobody waits for the parsing of arguments, and CLI11 takes twice as long to optimise fully.
target_compile_options(ripkit-cli PRIVATE $<$<CONFIG:Release>:-O1>)

# The system's C++ runtime may be older than the compiler's, so releases bring their own.
if(MINGW)
  set(linking -static LINKER:--stack,8388608) # as much stack as on Linux
else()
  set(linking "$<$<CONFIG:Release>:-static-libstdc++;-static-libgcc>")
endif()

add_custom_target(programs)
foreach(program ripkit rip2gltf rip2obj rip2png)
  add_executable(${program}-program cli/${program}.cpp)
  add_dependencies(programs ${program}-program)
  ripkit_strict(${program}-program)
  set_target_properties(${program}-program PROPERTIES OUTPUT_NAME ${program})
  target_link_libraries(${program}-program PRIVATE ripkit-cli)
  if(RIPKIT_JEMALLOC AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_sources(${program}-program PRIVATE cli/allocator.cpp)
    target_link_libraries(${program}-program PRIVATE ${RIPKIT_JEMALLOC})
  endif()
  target_link_options(${program}-program PRIVATE ${linking} $<$<CONFIG:Release>:LINKER:--gc-sections>)
endforeach()
