#pragma once

#include "ripkit/format.hpp"

namespace ripkit {

/// What lies under any compression.
struct Unpacked {
  Source source;
  /// Null if it is foreign.
  const Format* format;
};

/// Unpacks `file` for as long as its format is a compression. What is left is taken as `forced`, if that is given.
Unpacked unpack(Unpacked file, Diagnostics& diagnostics, Outline outline = {}, const Format* forced = nullptr);

/// The size of `source`, or of what it unpacks to if `format` is a compression.
std::uint64_t size_in_memory(const Source& source, const Format* format);

}  // namespace ripkit
