// The skies of Ocarina of Time. Each is a file of texels and a file of palettes, and scenes name them only by an id.
#pragma once

#include "ripkit/image.hpp"
#include "zelda/files/rom_files.hpp"

namespace ripkit::zelda {

/// One of the game's 32 skies.
struct SkySlot {
  /// Its position among them, in the file table and in a z64rom project.
  std::size_t number;

  static constexpr std::size_t cube_count = 10;

  /// A painting of the place itself, which the game draws over the rooms. The others are cubes of clouds.
  bool is_panorama() const { return number >= cube_count; }
  /// The game's names for its two files.
  std::string texel_file() const;
  std::string palette_file() const;
};

/// Nothing if the game draws no sky for this command.
std::optional<SkySlot> sky_slot_of(const Skybox& skybox, bool night);

/// Either may be Yaz0.
struct SkyFiles {
  Source texels;
  Source palette;
};

std::optional<SkyFiles> find_sky_in_rom(const RomFiles& files, SkySlot slot);

/// In the order of the file, and cropped to the texels that the game shows. Throws if a file has the wrong size.
std::vector<Image> read_sky_faces(const SkyFiles& files, SkySlot slot);

}  // namespace ripkit::zelda
