file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ripkit_sources(ripkit ${sources})
target_include_directories(ripkit PRIVATE .)
