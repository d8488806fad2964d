#include "zelda/files/overlay.hpp"

namespace ripkit::zelda {

bool mentions_address(Bytes overlay, Address address) {
  enum Opcode : std::uint8_t { addiu = 0x09, ori = 0x0D, lui = 0x0F };
  const std::uint32_t low = bits(address, 0, 16);
  const std::uint32_t high = bits(address, 16, 16);
  // addiu takes its operand as signed, which the upper half makes up for.
  const std::uint32_t carried_high = high + bits(low, 15, 1);
  bool has_high = false;
  bool has_carried_high = false;
  for (Reader words(overlay, std::endian::big); words.remaining() >= 4;) {
    const std::uint32_t word = words.u32();
    const auto is = [&](Opcode opcode, std::uint32_t operand) {
      return bits(word, 26, 6) == opcode && bits(word, 0, 16) == operand;
    };
    has_high |= is(lui, high);
    has_carried_high |= is(lui, carried_high);
    if (word == address || (has_high && is(ori, low)) || (has_carried_high && is(addiu, low))) {
      return true;
    }
  }
  return false;
}

}  // namespace ripkit::zelda
