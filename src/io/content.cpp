#include "io/content.hpp"

#include <algorithm>

#include "base/total_size.hpp"
#include "io/system.hpp"
#include "ripkit/diagnostics.hpp"

namespace ripkit {

std::optional<std::uint64_t> Content::size() const {
  if (const auto* pieces = std::get_if<std::vector<Blob>>(&data_)) {
    return total_size(*pieces);
  }
  const Source* source = std::get_if<Source>(&data_);
  return source != nullptr ? std::optional(source->size()) : std::nullopt;
}

std::generator<std::span<const Blob>> Content::chunks() const {
  constexpr std::uint64_t chunk_size = 8U << 20U;
  constexpr std::size_t chunk_pieces = 32;
  if (const Source* source = std::get_if<Source>(&data_)) {
    for (std::uint64_t offset = 0; offset < source->size(); offset += chunk_size) {
      const Blob chunk = source->read(offset, std::min(chunk_size, source->size() - offset));
      co_yield std::span(&chunk, 1);
    }
  } else if (const auto* deferred = std::get_if<DeferredPieces>(&data_)) {
    for (std::size_t first = 0; first < deferred->count; first += chunk_pieces) {
      const std::vector<Blob> chunk = deferred->take(first, chunk_pieces);
      co_yield chunk;
    }
  } else {
    co_yield std::get<std::vector<Blob>>(data_);
  }
}

bool Content::equals_file(const std::string& path) const try {
  if (type_of_name(path) != FileType::file) {
    return false;
  }
  const std::uint64_t total = info_of(path).size;
  if (size().value_or(total) != total) {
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
        if (count == 0 || chars_of(wanted.first(count)) != chars_of(unread.first(count))) {
          return false;
        }
        wanted = wanted.subspan(count);
        unread = unread.subspan(count);
      }
    }
  }
  return unread.empty() && offset == total;
} catch (const Error&) {
  return false;
}

}  // namespace ripkit
