#include "hardware/n64/commands.hpp"

#include <utility>

#include "hardware/n64/combiner.hpp"
#include "hardware/n64/texels.hpp"

namespace ripkit::n64 {
namespace {

constexpr std::array<std::string_view, 9> low_mnemonics{"G_NOOP", "G_VTX",  "G_MODIFYVTX", "G_CULLDL", "G_BRANCH_Z",
                                                        "G_TRI1", "G_TRI2", "G_QUAD",      "G_LINE3D"};
constexpr std::array<std::string_view, 45> high_mnemonics{
    "G_SPECIAL_3",    "G_SPECIAL_2",   "G_SPECIAL_1",     "G_DMA_IO",         "G_TEXTURE",         "G_POPMTX",
    "G_GEOMETRYMODE", "G_MTX",         "G_MOVEWORD",      "G_MOVEMEM",        "G_LOAD_UCODE",      "G_DL",
    "G_ENDDL",        "G_SPNOOP",      "G_RDPHALF_1",     "G_SETOTHERMODE_L", "G_SETOTHERMODE_H",  "G_TEXRECT",
    "G_TEXRECTFLIP",  "G_RDPLOADSYNC", "G_RDPPIPESYNC",   "G_RDPTILESYNC",    "G_RDPFULLSYNC",     "G_SETKEYGB",
    "G_SETKEYR",      "G_SETCONVERT",  "G_SETSCISSOR",    "G_SETPRIMDEPTH",   "G_RDPSETOTHERMODE", "G_LOADTLUT",
    "G_RDPHALF_2",    "G_SETTILESIZE", "G_LOADBLOCK",     "G_LOADTILE",       "G_SETTILE",         "G_FILLRECT",
    "G_SETFILLCOLOR", "G_SETFOGCOLOR", "G_SETBLENDCOLOR", "G_SETPRIMCOLOR",   "G_SETENVCOLOR",     "G_SETCOMBINE",
    "G_SETTIMG",      "G_SETZIMG",     "G_SETCIMG"};

std::string corners(std::uint32_t word) {
  return fmt::format("({}, {}, {})", bits(word, 17, 7), bits(word, 9, 7), bits(word, 1, 7));
}

std::string addressing(std::uint32_t field) {
  return fmt::format("{}{} mask {} shift {}", bits(field, 9, 1) != 0 ? "clamp" : "wrap",
                     bits(field, 8, 1) != 0 ? " mirror" : "", bits(field, 4, 4), bits(field, 0, 4));
}

}  // namespace

bool is_well_formed(Command command) {
  constexpr std::uint32_t no_slots = 0xFFC1C1C1;
  const std::uint32_t low = bits(command.w0, 0, 24);
  const std::uint32_t w1 = command.w1;
  switch (command.op()) {
    case Op::vertices:
      return (low & 0xF00F01U) == 0 && bits(low, 12, 8) >= 1 && bits(low, 12, 8) <= bits(low, 1, 7) &&
             bits(low, 1, 7) <= 32;
    case Op::modify_vertex:
      return (low & 0xF3FFC1U) == 0x100000;
    case Op::cull_list:
      return ((low | w1) & ~0x3EU) == 0;
    case Op::branch_z:
      return (low & 0xFC1U) == 0 && bits(low, 12, 12) == 5 * bits(low, 1, 11);
    case Op::triangle:
      return (low & no_slots) == 0 && w1 == 0;
    case Op::two_triangles:
    case Op::quad:
      return ((low | w1) & no_slots) == 0;
    case Op::texture:
      return bits(low, 14, 10) == 0;
    case Op::pop_matrix:
      return low == 0x380002 && w1 % matrix_size == 0;
    case Op::geometry_mode:
      return bits(w1, 24, 8) == 0;
    case Op::matrix:
      return (low & ~7U) == 0x380000;
    case Op::move_word:
      return (low & 0xF10000U) == 0;
    case Op::move_memory:
      return (low & 0xF1U) == 0;
    case Op::list:
      return (low & ~0x10000U) == 0;
    case Op::other_mode_low:
    case Op::other_mode_high:
      return bits(low, 16, 8) == 0 && bits(low, 8, 8) + bits(low, 0, 8) < 32;
    case Op::other_mode:
    case Op::combine:
      return true;
    case Op::load_palette:
    case Op::tile_size:
    case Op::load_block:
    case Op::load_tile:
    case Op::tile:
      return bits(w1, 27, 5) == 0;
    case Op::half_1:
    case Op::fog_color:
    case Op::blend_color:
    case Op::environment_color:
      return low == 0;
    case Op::primitive_color:
      return bits(low, 16, 8) == 0;
    case Op::texture_image:
      return bits(low, 21, 3) <= 4 && bits(low, 12, 7) == 0;
    default:
      return low == 0 && w1 == 0 &&
             (command.w0 == 0 || command.op() == Op::end_list ||
              (command.op() >= Op::load_sync && command.op() <= Op::full_sync));
  }
}

Blob assemble(std::vector<Command> commands) {
  commands.push_back(command(Op::end_list));
  Buffer bytes;
  for (const Command& next : commands) {
    for (unsigned shift = 64; shift > 0; shift -= 8) {
      bytes.push_back(static_cast<std::uint8_t>((std::uint64_t{next.w0} << 32U | next.w1) >> (shift - 8)));
    }
  }
  return Blob::own(std::move(bytes));
}

std::string_view mnemonic_of(Command command) {
  const auto code = static_cast<std::size_t>(command.op());
  if (!command.exists()) {
    return "unknown";
  }
  return command.op() <= Op::line ? low_mnemonics[code] : high_mnemonics[code - std::to_underlying(Op::first_special)];
}

std::string operands_of(Command command) {
  const auto [w0, w1] = command;
  switch (command.op()) {
    case Op::vertices:
      return fmt::format("{} from {:#x} to slot {}", bits(w0, 12, 8), w1,
                         static_cast<int>(bits(w0, 1, 7) - bits(w0, 12, 8)));
    case Op::modify_vertex:
      return fmt::format("slot {}, field {:#x}, value {:#x}", bits(w0, 1, 15), bits(w0, 16, 8), w1);
    case Op::cull_list:
      return fmt::format("slots {} to {}", bits(w0, 1, 15), bits(w1, 1, 15));
    case Op::branch_z:
      return fmt::format("slot {}, depth {}", bits(w0, 1, 11), w1);
    case Op::triangle:
      return corners(w0);
    case Op::two_triangles:
    case Op::quad:
      return corners(w0) + " " + corners(w1);
    case Op::texture:
      return fmt::format("{}, tile {}, {} levels, scale {:#x} {:#x}", bits(w0, 1, 7) != 0 ? "on" : "off",
                         bits(w0, 8, 3), bits(w0, 11, 3) + 1, bits(w1, 16, 16), bits(w1, 0, 16));
    case Op::geometry_mode:
      return fmt::format("clear {:#x}, set {:#x}", bits(~w0, 0, 24), w1);
    case Op::matrix:
      return fmt::format("{}{} {:#x}{}", bits(w0, 0, 1) == 0 ? "push, " : "", bits(w0, 1, 1) != 0 ? "load" : "multiply",
                         w1, bits(w0, 2, 1) != 0 ? ", projection" : "");
    case Op::list:
      return fmt::format("{} {:#x}", bits(w0, 16, 8) == 0 ? "call" : "jump", w1);
    case Op::load_palette:
      return fmt::format("tile {}, {} colours", bits(w1, 24, 3), bits(w1, 14, 10) + 1);
    case Op::load_block:
      return fmt::format("tile {}, {} texels, dxt {}", bits(w1, 24, 3), bits(w1, 12, 12) + 1, bits(w1, 0, 12));
    case Op::tile_size:
    case Op::load_tile:
      return fmt::format("tile {}, ({}, {}) to ({}, {})", bits(w1, 24, 3), bits(w0, 12, 12) / 4.0,
                         bits(w0, 0, 12) / 4.0, bits(w1, 12, 12) / 4.0, bits(w1, 0, 12) / 4.0);
    case Op::tile:
      return fmt::format("tile {}, {}, line {}, tmem {}, palette {}, s {}, t {}", bits(w1, 24, 3),
                         texel_format_in(w0).name(), bits(w0, 9, 9), bits(w0, 0, 9), bits(w1, 20, 4), addressing(w1),
                         addressing(w1 >> 10U));
    case Op::fog_color:
    case Op::blend_color:
    case Op::primitive_color:
    case Op::environment_color:
      return fmt::format("rgba({}, {}, {}, {})", bits(w1, 24, 8), bits(w1, 16, 8), bits(w1, 8, 8), bits(w1, 0, 8));
    case Op::combine:
      return describe_combine_mode(w0, w1);
    case Op::texture_image:
      return fmt::format("{:#x}, {}, width {}", w1, texel_format_in(w0).name(), bits(w0, 0, 12) + 1);
    default:
      return fmt::format("{:#x} {:#x}", w0, w1);
  }
}

}  // namespace ripkit::n64
