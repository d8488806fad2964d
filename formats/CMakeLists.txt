file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(ripkit PRIVATE ${sources})
target_include_directories(ripkit PRIVATE .)
