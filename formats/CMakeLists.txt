file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

list(FILTER sources EXCLUDE REGEX /formats/fsh/)


list(FILTER sources EXCLUDE REGEX /formats/xbg/)

list(FILTER sources EXCLUDE REGEX /formats/juiced/)

list(FILTER sources EXCLUDE REGEX /formats/vdrift/)

ripkit_sources(ripkit ${sources})
target_include_directories(ripkit PRIVATE .)
