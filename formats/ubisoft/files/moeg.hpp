#pragma once

#include "ubisoft/files/model.hpp"
#include "ubisoft/files/moeg_buffers.hpp"
#include "ubisoft/files/vertex_layout.hpp"

// The models of the Disrupt engine: Watch Dogs, Watch Dogs 2 and Legion.
namespace ripkit::ubisoft::moeg {

struct File : ModelFile {
  Game game = Game::watch_dogs;
  /// That of the file's name, which its companions share.
  std::string stem;
  Scales scales;
  std::vector<std::string_view> skins;
  /// Only the first game has bones and palettes here: how the later ones bind vertices to bones is unknown.
  std::vector<Palette> palettes;
  /// For meshes without a palette, whose slots are matrix indices.
  Palette bones_by_matrix;
  MeshTable records;
  /// Legion has none, because where it keeps its buffers has to be guessed.
  std::optional<Placement> placement;
};

/// The file has no offsets, so each section has to be walked.
File read(const Blob& bytes, const ReadContext& context);

}  // namespace ripkit::ubisoft::moeg
