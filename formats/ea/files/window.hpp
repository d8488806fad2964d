#pragma once

#include "base/reader.hpp"
#include "ripkit/source.hpp"

namespace ripkit::ea {

/// Reads on through a source of any size, with only a little of it in memory.
class SourceWindow {
 public:
  /// The most that a header, or a directory entry with its name, may take.
  static constexpr std::size_t reach = 4096;

  SourceWindow(const Source& source, std::uint64_t offset, std::endian order, Outline outline = {})
      : source_(source), outline_(outline), reader_({}, order, outline, offset) {}

  /// Stands where the last read ended, and holds `reach` bytes unless the source ends first.
  /// Views into it last until the next call.
  Reader& next() {
    const std::uint64_t offset = reader_.offset();
    if (reader_.remaining() < reach && offset + reader_.remaining() < source_.size()) {
      bytes_ = source_.read(offset, std::min<std::uint64_t>(2 * reach, source_.size() - offset));
      reader_ = Reader(bytes_.bytes(), reader_.order(), outline_, offset);
    }
    return reader_;
  }

 private:
  const Source& source_;
  Outline outline_;
  Blob bytes_;
  Reader reader_;
};

}  // namespace ripkit::ea
