#include "io/file_source.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

/// Most of a large read is the kernel clearing and filling memory, which threads can share.
void read_in_parallel(const std::string& path, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  constexpr std::size_t share = 4U << 20U;
  parallel_for(bytes.size() / share + 1, [&](std::size_t i) {
    const std::span rest = bytes.subspan(i * share);
    read_file_range(path, offset + i * share, rest.first(std::min(share, rest.size())));
  });
}

}  // namespace

Source file_source(const std::string& path, std::uint64_t size) {
  return {path, size, [path](std::uint64_t offset, std::size_t count) {
            const std::shared_ptr<std::uint8_t[]> memory = std::make_unique_for_overwrite<std::uint8_t[]>(count);
            read_in_parallel(path, offset, {memory.get(), count});
            return Blob(memory, {memory.get(), count});
          }};
}

}  // namespace ripkit
