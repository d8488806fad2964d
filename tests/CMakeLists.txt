find_package(GTest CONFIG REQUIRED)
find_library(RIPKIT_RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

function(ripkit_test_settings target)
  ripkit_settings(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/formats)
  target_compile_definitions(${target} PRIVATE RIPKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests take far longer to optimise than to run, and UBSan would double the time to compile them.
  target_compile_options(${target} PRIVATE -O0 -fno-sanitize=undefined)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS builders/*.cpp)
add_library(ripkit-builders STATIC)
ripkit_sources(ripkit-builders ${sources})
ripkit_test_settings(ripkit-builders)
target_link_libraries(ripkit-builders PUBLIC ripkit)

add_executable(make-files make_files.cpp)
ripkit_test_settings(make-files)
target_link_libraries(make-files PRIVATE ripkit-builders)

add_executable(library-call bench/library_call.cpp)
ripkit_settings(library-call)
target_link_libraries(library-call PRIVATE ripkit)

add_executable(rewrite-unchanged corpus/rewrite_unchanged.cpp)
ripkit_test_settings(rewrite-unchanged)
target_link_libraries(rewrite-unchanged PRIVATE ripkit)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(ripkit-test-support STATIC)
ripkit_sources(ripkit-test-support ${sources})
ripkit_test_settings(ripkit-test-support)
target_link_libraries(ripkit-test-support PUBLIC ripkit-builders GTest::gmock_main ${RIPKIT_RAPIDCHECK})

# One program for the core, one for failing allocations, and one for each family of formats.
file(GLOB folders CONFIGURE_DEPENDS core memory formats/*)
if(CMAKE_CXX_FLAGS MATCHES sanitize=thread)
  list(FILTER folders EXCLUDE REGEX /memory$) # runs on one thread, and replaces `new` as ThreadSanitizer does
endif()
foreach(folder ${folders})
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test-${name})
    ripkit_sources(test-${name} ${sources})
    ripkit_test_settings(test-${name})
    target_link_libraries(test-${name} PRIVATE ripkit-test-support)
    gtest_discover_tests(test-${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                         PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 300)
  endif()
endforeach()

add_subdirectory(fuzz)

# These run the programs as users do.
find_package(Python3 REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  string(REPLACE test_ cli. name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RIPKIT_PROGRAMS=$<TARGET_FILE_DIR:ripkit-program> TIMEOUT 600)
endforeach()
