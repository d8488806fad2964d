// The Legend of Zelda: Ocarina of Time and Majora's Mask, on the Nintendo 64.
#include "oot/oot.hpp"

#include "oot/commands.hpp"
#include "oot/loose_files.hpp"
#include "oot/rom.hpp"
#include "oot/yaz0.hpp"

namespace ripkit::oot {
namespace {

Match probe_for(Kind kind, const Probe& file) {
  if (kind_of(file.head) == kind) {
    return Match::certain;
  }
  // Other engines give these extensions to text.
  const bool is_text = !file.head.empty() && std::ranges::all_of(file.head, [](std::uint8_t c) {
    return c >= ' ' || c == '\t' || c == '\n' || c == '\r';
  });
  return is_text && !is_yaz0(file.head) ? Match::namesake : Match::no;
}

Blob unpack(Context& context) {
  Blob plain = unpack_yaz0(context.source.read().bytes());
  context.outline.set("unpacked_size", plain.size());
  return plain;
}

}  // namespace

const Format& rom_format() {
  static const Format format{
      .name = "oot-rom",
      .description = "Ocarina of Time or Majora's Mask ROM",
      .versions = {{"z64, v64, n64; plain or Yaz0", false, "tried only on ROMs that the tests build"}},
      .shared_names = {"*.z64", "*.v64", "*.n64"},
      .probe = [](const Probe& file) { return is_zelda_rom(file) ? Match::certain : Match::no; },
      .parse = parse_rom,
      .list = list_rom,
  };
  return format;
}

const Format& yaz0_format() {
  static const Format format{
      .name = "yaz0",
      .description = "Nintendo Yaz0 compression",
      .versions = {{"Yaz0", true, ""}},
      .own_names = {"*.yaz0", "*.yaz"},
      .probe = [](const Probe& file) { return is_yaz0(file.head) ? Match::certain : Match::no; },
      .unpack = unpack,
      .parts = rooms_of,
  };
  return format;
}

const Format& scene_format() {
  static const Format format{
      .name = "oot-scene",
      .description = "Ocarina of Time or Majora's Mask scene, with its rooms",
      .versions = {{"Ocarina of Time", true, "on mods and edited retail scenes"},
                   {"Majora's Mask", true, "on mods"},
                   {"draw configs; colour and texture animations", false, "shown at rest"}},
      .own_names = {"*.zscene"},
      .probe = [](const Probe& file) { return probe_for(Kind::scene, file); },
      .parse = parse_scene,
      .parts = rooms_of,
  };
  return format;
}

const Format& room_format() {
  static const Format format{
      .name = "oot-room",
      .description = "Ocarina of Time or Majora's Mask room",
      .versions = {{"mesh types 0 and 2; type 1 with one JPEG", true, ""},
                   {"type 1 with several or raw backgrounds; type 3", false, ""}},
      .own_names = {"*.zmap", "*.zroom"},
      .probe = [](const Probe& file) { return probe_for(Kind::room, file); },
      .parse = parse_room,
  };
  return format;
}

}  // namespace ripkit::oot
