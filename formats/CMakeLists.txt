file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)


list(FILTER sources EXCLUDE REGEX /formats/oot/)




ripkit_sources(ripkit ${sources})
target_include_directories(ripkit PRIVATE .)
