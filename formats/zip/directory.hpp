#pragma once

#include <expected>
#include <generator>

#include "ripkit/source.hpp"

namespace ripkit::zip {

/// A file in a zip's central directory.
struct Entry {
  std::string name;
  std::uint64_t size = 0;
  std::uint64_t stored_size = 0;
  std::uint32_t checksum = 0;
  bool deflated = false;
  /// Where its stored bytes start, or why they cannot be read.
  std::expected<std::uint64_t, Error> offset;
};

/// Without folders. Throws if the directory is missing or damaged.
std::generator<Entry> entries_of(Source zip);

}  // namespace ripkit::zip
