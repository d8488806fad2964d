#include "io/content.hpp"

#include <algorithm>

#include "base/total_size.hpp"
#include "io/system.hpp"
#include "ripkit/diagnostics.hpp"

namespace ripkit {

std::uint64_t Content::size() const {
  const Source* source = std::get_if<Source>(&data_);
  return source != nullptr ? source->size() : total_size(std::get<std::vector<Blob>>(data_));
}

std::generator<std::span<const Blob>> Content::chunks() const {
  constexpr std::uint64_t chunk_size = 8U << 20U;
  const Source* source = std::get_if<Source>(&data_);
  if (source == nullptr) {
    co_yield std::get<std::vector<Blob>>(data_);
    co_return;
  }
  for (std::uint64_t offset = 0; offset < source->size(); offset += chunk_size) {
    const Blob chunk = source->read(offset, std::min(chunk_size, source->size() - offset));
    co_yield std::span(&chunk, 1);
  }
}

bool Content::equals_file(const std::string& path) const try {
  const std::uint64_t total = size();
  if (type_of_name(path) != FileType::file || info_of(path).size != total) {
    return false;
  }
  Buffer window(std::min<std::uint64_t>(total, 1U << 18U));
  Bytes unread;
  std::uint64_t offset = 0;
  for (const std::span<const Blob> chunk : chunks()) {
    for (const Blob& piece : chunk) {
      for (Bytes wanted = piece.bytes(); !wanted.empty();) {
        if (unread.empty()) {
          window.resize(std::min<std::uint64_t>(window.size(), total - offset));
          read_file_range(path, offset, window);
          offset += window.size();
          unread = window;
        }
        const std::size_t count = std::min(wanted.size(), unread.size());
        if (chars_of(wanted.first(count)) != chars_of(unread.first(count))) {
          return false;
        }
        wanted = wanted.subspan(count);
        unread = unread.subspan(count);
      }
    }
  }
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace ripkit
