// The libFuzzer target for whichever format RIPKIT_FUZZ_FORMAT names.

#include <cstdlib>
#include <iostream>

#include "base/parallel.hpp"
#include "fuzz/edits.hpp"
#include "fuzz/exercise.hpp"
#include "ripkit/format.hpp"

namespace {

std::string_view chosen_format() {
  const char* name = std::getenv("RIPKIT_FUZZ_FORMAT");
  if (name == nullptr || (ripkit::find_format(name) == nullptr && !ripkit::fuzz::is_pack_target(name))) {
    std::cerr << "set RIPKIT_FUZZ_FORMAT to pack-gltf, pack-png or a name that `ripkit formats` lists\n";
    std::_Exit(2);
  }
  ripkit::limit_threads(1);
  return name;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string_view format = chosen_format();
  ripkit::fuzz::exercise(ripkit::fuzz::Case::unpack(ripkit::chars_of({data, size})), format);
  return 0;
}
