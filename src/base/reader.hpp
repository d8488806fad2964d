#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/fail.hpp"
#include "ripkit/bytes.hpp"
#include "ripkit/outline.hpp"

namespace ripkit {

static_assert(std::endian::native == std::endian::little, "glTF buffers are written straight from memory");

/// The one way to read a binary file: a cheap, copyable cursor that throws instead of leaving its bytes.
///
/// A read that is given a name shows in `dump --verbose` and in errors. Name the fields of headers and records;
/// for bulk data, take a reader over all of it with records() and read from that without names.
class Reader {
 public:
  /// `origin` is where `bytes` lie in their file, so that messages give file offsets.
  explicit Reader(Bytes bytes, std::endian order = std::endian::little, Outline outline = {}, std::uint64_t origin = 0)
      : bytes_(bytes), order_(order), outline_(outline), origin_(origin) {}

  template <typename T>
    requires std::is_arithmetic_v<T>
  T read(std::string_view field = {}) {
    T value;
    std::memcpy(&value, advance(sizeof(T), field), sizeof(T));
    if (order_ != std::endian::native) {
      value = swapped(value);
    }
    log(field, value);
    return value;
  }

  std::uint8_t u8(std::string_view field = {}) { return read<std::uint8_t>(field); }
  std::uint16_t u16(std::string_view field = {}) { return read<std::uint16_t>(field); }
  std::uint32_t u24(std::string_view field = {});
  std::uint32_t u32(std::string_view field = {}) { return read<std::uint32_t>(field); }
  std::uint64_t u64(std::string_view field = {}) { return read<std::uint64_t>(field); }
  std::int8_t i8(std::string_view field = {}) { return read<std::int8_t>(field); }
  std::int16_t i16(std::string_view field = {}) { return read<std::int16_t>(field); }
  std::int32_t i32(std::string_view field = {}) { return read<std::int32_t>(field); }
  float f32(std::string_view field = {}) { return read<float>(field); }

  template <int Length, typename T>
  glm::vec<Length, T> vector(std::string_view field = {}) {
    Reader parts({advance(Length * sizeof(T), field), Length * sizeof(T)}, order_);
    glm::vec<Length, T> value{};
    for (int i = 0; i < Length; ++i) {
      value[i] = parts.read<T>();
    }
    log(field, value);
    return value;
  }

  glm::vec2 vec2(std::string_view field = {}) { return vector<2, float>(field); }
  glm::vec3 vec3(std::string_view field = {}) { return vector<3, float>(field); }
  glm::vec4 vec4(std::string_view field = {}) { return vector<4, float>(field); }

  /// A u32 that counts items of at least `item_size` bytes, refused unless that many can follow.
  std::uint32_t count(std::size_t item_size, std::string_view field);

  /// Numbers or GLM vectors. The size is checked before anything is allocated.
  template <typename T>
  std::vector<T> array(std::uint64_t count, std::string_view what) {
    Reader items = records(count, sizeof(T), what);
    std::vector<T> values(count);
    for (T& value : values) {
      if constexpr (std::is_arithmetic_v<T>) {
        value = items.read<T>();
      } else {
        value = items.vector<T::length(), typename T::value_type>();
      }
    }
    return values;
  }

  Bytes bytes(std::uint64_t size, std::string_view what = {}) {
    const Bytes taken{advance(size, what), static_cast<std::size_t>(size)};
    if (outline_.verbose() && !what.empty()) {
      log(what, fmt::format("{} bytes", size));
    }
    return taken;
  }

  void skip(std::uint64_t size, std::string_view what = {}) { bytes(size, what); }
  /// A field of `size` bytes, cut at its first NUL.
  std::string_view text(std::uint64_t size, std::string_view field = {});
  /// Up to a NUL, which is consumed too.
  std::string_view c_string(std::string_view field = {});
  /// Consumes `magic`, or throws.
  void expect(std::string_view magic, std::string_view field);

  /// Consumes the next bytes and gives a reader over just those.
  Reader take(std::uint64_t size, std::string_view what = {}) {
    const std::uint64_t start = offset();
    return Reader(bytes(size, what), order_, outline_, start);
  }

  Reader records(std::uint64_t count, std::uint64_t size, std::string_view what);

  /// A copy of this reader, moved to `position`.
  Reader at(std::uint64_t position, std::string_view what = {}) const {
    Reader moved = *this;
    moved.seek(position, what);
    return moved;
  }

  void seek(std::uint64_t position, std::string_view what = {}) {
    if (position > bytes_.size()) [[unlikely]] {
      throw_outside(position, what);
    }
    position_ = position;
  }

  /// Skips to a multiple of `alignment`, counted from the start of the file.
  void align(std::uint64_t alignment) { skip((alignment - offset() % alignment) % alignment); }

  /// From the start of this reader's bytes.
  std::size_t position() const { return position_; }
  /// From the start of the file.
  std::uint64_t offset() const { return origin_ + position_; }
  std::size_t size() const { return bytes_.size(); }
  std::size_t remaining() const { return bytes_.size() - position_; }
  bool at_end() const { return remaining() == 0; }
  Bytes rest() const { return bytes_.subspan(position_); }

  std::endian order() const { return order_; }
  void set_order(std::endian order) { order_ = order; }
  /// Named reads show under `outline` from here on.
  void describe_in(Outline outline) { outline_ = outline; }

  /// Throws an error about what was read last, with its offset.
  template <typename... Args>
  [[noreturn]] void reject(Code code, fmt::format_string<Args...> text, Args&&... args) const {
    fail(code, "offset {:#x}: {}", origin_ + last_, fmt::format(text, std::forward<Args>(args)...));
  }

 private:
  template <typename T>
  static T swapped(T value) {
    if constexpr (std::is_integral_v<T>) {
      return std::byteswap(value);
    } else {
      using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
      return std::bit_cast<T>(std::byteswap(std::bit_cast<Word>(value)));
    }
  }

  const std::uint8_t* advance(std::uint64_t size, std::string_view what) {
    if (size > remaining()) [[unlikely]] {
      throw_truncated(offset(), size, remaining(), what);
    }
    last_ = position_;
    position_ += size;
    return bytes_.data() + last_;
  }

  template <typename T>
  void log(std::string_view field, const T& value) const {
    if (!field.empty() && outline_.verbose()) [[unlikely]] {
      log_field(outline_, origin_ + last_, field, value);
    }
  }

  // Static and out of line, so that reads are inlined, and a reader in a hot loop can stay in registers.
  template <typename T>
  [[gnu::cold, gnu::noinline]] static void log_field(Outline outline, std::uint64_t offset, std::string_view field,
                                                     T value) {
    outline.field(offset, field, std::move(value));
  }
  [[noreturn]] static void throw_truncated(std::uint64_t offset, std::uint64_t size, std::uint64_t left,
                                           std::string_view what);
  [[noreturn]] void throw_outside(std::uint64_t position, std::string_view what) const;

  Bytes bytes_;
  std::endian order_;
  Outline outline_;
  std::uint64_t origin_;
  std::size_t position_ = 0;
  std::size_t last_ = 0;
};

inline bool starts_with(Bytes bytes, std::string_view magic) { return chars_of(bytes).starts_with(magic); }

/// `count` bits of `word`, from bit `low` up.
constexpr std::uint32_t bits(std::uint64_t word, unsigned low, unsigned count) {
  return static_cast<std::uint32_t>((word >> low) & ((std::uint64_t{1} << count) - 1));
}

}  // namespace ripkit
