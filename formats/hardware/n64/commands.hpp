// The display list commands of the F3DEX2 family of microcodes, which F3DZEX2 belongs to.
#pragma once

#include "base/reader.hpp"

namespace ripkit::n64 {

/// The top byte names a segment, and the rest is an offset in it. 0 is null.
using Address = std::uint32_t;

constexpr unsigned segment_of(Address address) { return address >> 24U; }
constexpr std::uint32_t offset_of(Address address) { return bits(address, 0, 24); }

inline constexpr std::size_t vertex_size = 16;
inline constexpr std::size_t matrix_size = 64;

enum class Op : std::uint8_t {
  vertices = 0x01,
  modify_vertex = 0x02,
  cull_list = 0x03,
  branch_z = 0x04,
  triangle = 0x05,
  two_triangles = 0x06,
  quad = 0x07,
  line = 0x08,
  first_special = 0xD3,
  texture = 0xD7,
  pop_matrix = 0xD8,
  geometry_mode = 0xD9,
  matrix = 0xDA,
  move_word = 0xDB,
  move_memory = 0xDC,
  list = 0xDE,
  end_list = 0xDF,
  half_1 = 0xE1,
  other_mode_low = 0xE2,
  other_mode_high = 0xE3,
  load_sync = 0xE6,
  full_sync = 0xE9,
  other_mode = 0xEF,
  load_palette = 0xF0,
  tile_size = 0xF2,
  load_block = 0xF3,
  load_tile = 0xF4,
  tile = 0xF5,
  fog_color = 0xF8,
  blend_color = 0xF9,
  primitive_color = 0xFA,
  environment_color = 0xFB,
  combine = 0xFC,
  texture_image = 0xFD,
};

struct Command {
  static constexpr std::size_t size = 8;

  std::uint32_t w0;
  std::uint32_t w1;

  constexpr Op op() const { return static_cast<Op>(w0 >> 24U); }
  constexpr bool exists() const { return op() <= Op::line || op() >= Op::first_special; }
};

constexpr Command command(Op op, std::uint32_t w1 = 0, std::uint32_t low_bits = 0) {
  return {static_cast<std::uint32_t>(op) << 24U | low_bits, w1};
}

/// Whether a compiler would write this for a model: a usual opcode, operands in range, and no bit set that is unused.
bool is_well_formed(Command command);

/// The bytes of a list that runs `commands` and returns.
Blob assemble(std::vector<Command> commands);

std::string_view mnemonic_of(Command command);
std::string operands_of(Command command);

}  // namespace ripkit::n64
