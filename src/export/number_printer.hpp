#pragma once

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace ripkit {

/// Prints a blank and the shortest exact form of `Change(number)`, and remembers the text.
/// Games store vertices as small integers, so the same numbers keep coming back.
template <float (*Change)(float)>
class NumberPrinter {
 public:
  /// How much print() overwrites, however little of it counts.
  static constexpr std::size_t reach = 19;

  char* print(char* out, float number) {
    const auto key = std::bit_cast<std::uint32_t>(number);
    Entry& entry = entries_[key * golden_ratio >> (32 - slot_bits)];
    if (entry.key != key || entry.size == 0) {
      entry.key = key;
      entry.size = static_cast<std::uint8_t>(fmt::format_to(entry.text.data(), FMT_COMPILE(" {}"), Change(number)) -
                                             entry.text.data());
    }
    std::ranges::copy(entry.text, out);
    return out + entry.size;
  }

 private:
  static constexpr unsigned slot_bits = 10;
  static constexpr std::uint32_t golden_ratio = 0x9E3779B1;

  struct Entry {
    std::uint32_t key;
    std::uint8_t size;
    /// The longest is a blank, a sign and 16 digits.
    std::array<char, reach> text;
  };

  std::array<Entry, 1U << slot_bits> entries_{};
};

}  // namespace ripkit
