add_library(ripkit-fuzzing STATIC)
ripkit_sources(ripkit-fuzzing case.cpp checks.cpp exercise.cpp)
ripkit_test_settings(ripkit-fuzzing)
target_link_libraries(ripkit-fuzzing PUBLIC ripkit-test-support)
target_link_libraries(test-core PRIVATE ripkit-fuzzing)
target_link_libraries(test-memory PRIVATE ripkit-fuzzing)

add_executable(fuzz-cases cases_main.cpp)
ripkit_test_settings(fuzz-cases)
target_link_libraries(fuzz-cases PRIVATE ripkit-fuzzing)

if(RIPKIT_FUZZ)
  add_executable(fuzz-format target.cpp)
  ripkit_test_settings(fuzz-format)
  target_link_libraries(fuzz-format PRIVATE ripkit-fuzzing)
  target_link_options(fuzz-format PRIVATE -fsanitize=fuzzer)
  # The checks run on every input, and what they cover is of no use to the fuzzer.
  target_compile_options(ripkit-fuzzing PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
endif()
