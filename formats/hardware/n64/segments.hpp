#pragma once

#include <functional>

#include "hardware/n64/commands.hpp"
#include "ripkit/source.hpp"

namespace ripkit::n64 {

inline constexpr unsigned segment_count = 16;

/// The bytes from some place in a file to its end. They are empty if an address leads nowhere or past the end.
struct Location {
  Bytes bytes;
  /// What to call the file. Like the bytes, it must outlive this.
  std::string_view file;
  std::size_t offset = 0;
  /// Whether the file was made together with the lists. If it then lacks what they ask for, it is cut short.
  bool must_be_whole = false;
  /// The file that an edit would go to. Null for bytes that ripkit has made. It must outlive this too.
  const std::shared_ptr<const Source>* source = nullptr;

  Location after(std::size_t distance) const {
    return {bytes.subspan(std::min(distance, bytes.size())), file, offset + distance, must_be_whole, source};
  }

  Reader reader() const { return Reader(bytes, std::endian::big, {}, offset); }
};

/// The table that turns segmented addresses into bytes.
class Segments {
 public:
  /// Asked for a segment that nothing is bound to, when an address needs it.
  using Supplier = std::function<Location(unsigned segment)>;

  explicit Segments(Supplier supplier) : supplier_(std::move(supplier)) {}

  void bind(unsigned segment, const Location& start) {
    if (segment < segment_count) {
      starts_[segment] = start;
    }
  }

  Location find(Address address) {
    const unsigned segment = segment_of(address);
    if (segment >= segment_count) {
      return {};
    }
    if (starts_[segment].bytes.empty()) {
      starts_[segment] = supplier_(segment);
    }
    return starts_[segment].after(offset_of(address));
  }

 private:
  std::array<Location, segment_count> starts_;
  Supplier supplier_;
};

}  // namespace ripkit::n64
