#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>

#include "ripkit/bytes.hpp"

namespace ripkit::build {

/// A folder tree in memory, by paths with forward slashes.
using Files = std::map<std::string, Buffer>;

inline Buffer buffer_of(std::string_view text) { return {text.begin(), text.end()}; }

/// Puts binary files together, field by field.
class Writer {
 public:
  explicit Writer(std::endian order = std::endian::little) : order_(order) {}

  template <typename T>
  Writer& put(T value) {
    auto parts = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value);
    if (order_ != std::endian::native) {
      std::ranges::reverse(parts);
    }
    return bytes(parts);
  }

  template <int Length, typename T>
  Writer& put(glm::vec<Length, T> vector) {
    for (int i = 0; i < Length; ++i) {
      put(vector[i]);
    }
    return *this;
  }

  Writer& u8(std::uint64_t value) { return put(static_cast<std::uint8_t>(value)); }
  Writer& u16(std::uint64_t value) { return put(static_cast<std::uint16_t>(value)); }
  Writer& u24(std::uint64_t value) {
    return order_ == std::endian::big ? u8(value >> 16U).u16(value) : u16(value).u8(value >> 16U);
  }
  Writer& u32(std::uint64_t value) { return put(static_cast<std::uint32_t>(value)); }
  Writer& u64(std::uint64_t value) { return put(value); }
  Writer& f32(float value) { return put(value); }

  Writer& bytes(Bytes more) {
    data_.insert(data_.end(), more.begin(), more.end());
    return *this;
  }

  Writer& text(std::string_view text) { return bytes(bytes_of(text)); }
  /// Padded with NULs.
  Writer& text(std::string_view text, std::size_t width) { return this->text(text).zeros(width - text.size()); }
  Writer& zeros(std::size_t count) { return bytes(Buffer(count)); }
  Writer& align(std::size_t alignment) { return zeros((alignment - size() % alignment) % alignment); }

  /// Fills in a field that was written before its value was known.
  template <typename T>
  Writer& patch(std::size_t offset, T value) {
    std::ranges::copy(Writer(order_).put(value).data_, &data_.at(offset + sizeof(T) - 1) + 1 - sizeof(T));
    return *this;
  }

  Writer& patch_u32(std::size_t offset, std::uint64_t value) {
    return patch(offset, static_cast<std::uint32_t>(value));
  }

  std::size_t size() const { return data_.size(); }
  const Buffer& data() const { return data_; }

 private:
  std::endian order_;
  Buffer data_;
};

}  // namespace ripkit::build
