#pragma once

#include "xbg/model.hpp"
#include "xbg/moeg_records.hpp"
#include "xbg/vertex.hpp"

// Everything in a MOEG model up to its buffers. The file has no offsets, so each section has to be walked.
namespace ripkit::xbg::moeg {

struct Header {
  Game game = Game::watch_dogs;
  Scales scales;
  std::size_t lod_count = 0;
  std::vector<MaterialEntry> materials;
  std::vector<std::string_view> skins;
};

/// Only for the first game: how the later ones bind vertices to bones is unknown.
struct Rig {
  std::vector<Bone> bones;
  std::vector<Palette> palettes;
  /// For meshes without a palette, whose slots are matrix indices.
  Palette bones_by_matrix;
};

struct Tables {
  Header header;
  Rig rig;
  Records records;
};

/// Moves `file` from behind the version to behind the names of the skins.
Header read_header(Stream& file, Game game, Outline outline);
Tables read_tables(Stream file, Game game, Outline outline);

}  // namespace ripkit::xbg::moeg
