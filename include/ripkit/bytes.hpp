#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ripkit {

using Bytes = std::span<const std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;

template <typename Range>
Bytes bytes_of(const Range& items) {
  return {reinterpret_cast<const std::uint8_t*>(std::data(items)), std::size(items) * sizeof(*std::data(items))};
}

inline std::string_view chars_of(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Immutable bytes that keep their storage alive. Copies and slices share it.
class Blob {
 public:
  Blob() = default;
  Blob(std::shared_ptr<const void> owner, Bytes bytes) : owner_(std::move(owner)), bytes_(bytes) {}

  /// Takes over a vector or a string.
  template <typename Container>
  static Blob own(Container items) {
    const auto owner = std::make_shared<const Container>(std::move(items));
    return {owner, bytes_of(*owner)};
  }

  Bytes bytes() const { return bytes_; }
  std::size_t size() const { return bytes_.size(); }

  /// `part` must lie within bytes(), as what a Reader returns does.
  Blob share(Bytes part) const { return {owner_, part}; }

 private:
  std::shared_ptr<const void> owner_;
  Bytes bytes_;
};

}  // namespace ripkit
