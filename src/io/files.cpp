#include "io/files.hpp"

#include "base/fail.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {

Source file_source(const std::string& path, std::uint64_t size) {
  return {path, size, [path](std::uint64_t offset, std::size_t count) {
            const std::shared_ptr<std::uint8_t[]> memory = std::make_unique_for_overwrite<std::uint8_t[]>(count);
            read_file_range(path, offset, {memory.get(), count});
            return Blob(memory, {memory.get(), count});
          }};
}

std::uint64_t size_of_file(const std::string& path) {
  std::error_code fault;
  const std::uint64_t size = fs::file_size(native(path), fault);
  if (fault == std::errc::not_supported) {
    fail(Code::io, "cannot read: not a regular file");
  }
  if (fault) {
    fail_io("read", fault);
  }
  return size;
}

}  // namespace ripkit
