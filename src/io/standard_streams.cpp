#include "io/standard_streams.hpp"

#include <cerrno>
#include <cstdio>

#include "base/fail.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

Blob read_standard_input() {
  use_binary_mode(stdin);
  Buffer bytes;
  Buffer chunk(limits::mebibyte);
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stdin)) {
    check_limit(bytes.size() + count, limits::file_bytes, "bytes on standard input");
    bytes.append_range(Bytes(chunk).first(count));
  }
  if (std::ferror(stdin) != 0) {
    fail_io("read standard input", {errno, std::generic_category()});
  }
  return Blob::own(std::move(bytes));
}

void write_standard_output(const Content& content) {
  const auto require = [](bool is_written) {
    if (!is_written) {
      fail_io("write to standard output", {errno, std::generic_category()});
    }
  };
  use_binary_mode(stdout);
  for (const std::span<const Blob> chunk : content.chunks()) {
    for (const Blob& piece : chunk) {
      require(piece.size() == 0 || std::fwrite(piece.bytes().data(), piece.size(), 1, stdout) == 1);
    }
  }
  require(std::fflush(stdout) == 0);
}

}  // namespace ripkit
