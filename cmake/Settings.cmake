# What every target of this project is compiled with.
function(ripkit_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${RIPKIT_HEADER_FOLDERS})
  target_compile_definitions(${target} PRIVATE $<$<NOT:$<BOOL:${RIPKIT_FMT_IS_9}>>:FMT_HEADER_ONLY>)
  target_compile_definitions(${target} PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_FS
                                               TINYGLTF_NO_EXTERNAL_IMAGE)
  # No fused multiply-add, so that every machine gives the same bytes.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
endfunction()

function(ripkit_strict target)
  ripkit_settings(${target})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor -Wimplicit-fallthrough
    -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${RIPKIT_WERROR}>:-Werror>)
  # The optimiser of GCC 12 sees overlaps in std::string that are not there (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wno-restrict>)
endfunction()
