#include "zelda/zelda.hpp"

#include "base/content.hpp"
#include "zelda/files/commands.hpp"
#include "zelda/files/rom_files.hpp"
#include "zelda/files/yaz0.hpp"
#include "zelda/scene/documents.hpp"
#include "zelda/scene/level_folder.hpp"
#include "zelda/scene/object_archive.hpp"
#include "zelda/scene/rom.hpp"

namespace ripkit::zelda {
namespace {

Match probe_for(FileKind kind, const Probe& file) {
  if (kind_of(file.head) == kind || (is_cut_header(file.head) && parse_file_name(file.source.name()).suggests(kind))) {
    return Match::certain;
  }
  // Other engines give these extensions to text.
  return looks_like_text(file.head) && !is_yaz0(file.head) ? Match::namesake : Match::no;
}

Match probe_scene(const Probe& file) { return probe_for(FileKind::scene, file); }
Match probe_room(const Probe& file) { return probe_for(FileKind::room, file); }
Match probe_rom(const Probe& file) { return is_zelda_rom(file) ? Match::certain : Match::no; }
Match probe_yaz0(const Probe& file) { return is_yaz0(file.head) ? Match::certain : Match::no; }

Blob unpack_input(const ReadContext& context) {
  context.outline.set("codec", "Yaz0");
  Blob plain = read_whole([&] { return unpack_yaz0(context.source.read().bytes()); });
  context.outline.set("unpacked size", plain.size());
  return plain;
}

}  // namespace

std::span<const Format> formats() {
  static const std::array all{
      Format{
          .name = "oot-rom",
          .description = "Ocarina of Time or Majora's Mask ROM",
          .versions = {{"z64, v64, n64; plain or Yaz0", false, "tried only on ROMs that the tests build"}},
          .shared_names = {"*.z64", "*.v64", "*.n64"},
          .probe = probe_rom,
          .reader = ArchiveReader{.read = read_rom, .reads_whole = true},
      },
      Format{
          .name = "yaz0",
          .description = "Nintendo Yaz0 compression",
          .versions = {{"Yaz0", true, ""}},
          .own_names = {"*.yaz0", "*.yaz"},
          .probe = probe_yaz0,
          .reader = Decompressor{.unpack = unpack_input, .unpacked_size = unpacked_size_of_yaz0, .has_parts = true},
      },
      Format{
          .name = "oot-scene",
          .description = "Ocarina of Time or Majora's Mask scene, with its rooms",
          .versions = {{"Ocarina of Time", true, "on mods and edited retail scenes"},
                       {"Majora's Mask", true, "on mods"},
                       {"draw configs; colour and texture animations", false, "shown at rest"},
                       {"cube skies", true, "on one sky from a mod"},
                       {"panoramas", false, ""},
                       {"models of actors", false, "10 of 474 have met a real object"}},
          .own_names = {"*.zscene"},
          .probe = probe_scene,
          .reader = DocumentReader{.read = read_scene, .has_parts = true},
      },
      Format{
          .name = "oot-room",
          .description = "Ocarina of Time or Majora's Mask room",
          .versions = {{"mesh types 0 and 2; type 1 with one JPEG", true, ""},
                       {"type 1 with several or raw backgrounds; type 3", false, ""}},
          .own_names = {"*.zmap", "*.zroom"},
          .probe = probe_room,
          .reader = DocumentReader{read_room},
      },
  };
  return all;
}

std::span<const Format> object_formats() {
  static const std::array all{
      Format{
          .name = "oot-object",
          .description = "Ocarina of Time or Majora's Mask object: characters, players, props",
          .versions = {{"lists; standard, flex and LOD skeletons; animations", true, "on mods and retail objects"},
                       {"skin skeletons", true, "on one file"},
                       {"player models: alias table, manifest, raw animations", true, ""},
                       {"far lists of LOD skeletons", false, ""}},
          .own_names = {"*.zobj", "*.zobj.yaz0", "*.zobj.yaz"},
          .probe = probe_object,
          .reader = ArchiveReader{.read = read_object_archive, .reads_whole = true, .holds_files = false},
      },
  };
  return all;
}

}  // namespace ripkit::zelda
