#include "io/files.hpp"

#include "io/system.hpp"

namespace ripkit {

Source file_source(const std::string& path, std::uint64_t size) {
  return {path, size, [path](std::uint64_t offset, std::size_t count) {
            const std::shared_ptr<std::uint8_t[]> memory = std::make_unique_for_overwrite<std::uint8_t[]>(count);
            read_file_range(path, offset, {memory.get(), count});
            return Blob(memory, {memory.get(), count});
          }};
}

}  // namespace ripkit
