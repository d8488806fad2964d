// No file has a magic number or a version, so each layout is tried. One fits if it ends on the last byte.
#pragma once

#include <functional>

#include "base/reader.hpp"

namespace ripkit::juiced {

struct BestFit {
  /// The first way of reading that did not throw, or else the one that read furthest.
  std::size_t index = 0;
  /// Empty if one fits; otherwise the error of each.
  std::vector<Error> errors;
};

/// Calls `read` with a copy of `start` and the numbers from 0 up, until a call does not throw.
BestFit best_fit(const Reader& start, std::size_t count, const std::function<void(Reader&, std::size_t)>& read);

struct Layout {
  std::string_view name;
  std::function<void(Reader&, Outline)> read;
};

/// Reads `bytes` with the first layout that ends on their last byte; no `read` is called after that one's.
/// If none does, the error says where each broke, and a verbose outline gets a scan for vertex blocks.
void read_first_fit(Bytes bytes, std::span<const Layout> layouts, Outline outline);

}  // namespace ripkit::juiced
