#pragma once

#include <optional>

#include "ripkit/image.hpp"
#include "zelda/files/file.hpp"

namespace ripkit::zelda {

/// A pre-rendered view, which the game shows in the place of a room's geometry.
struct Background {
  Image image;
  /// Which camera it goes with, in a room that has several.
  std::optional<std::size_t> camera;
};

/// What the mesh header of a room says to draw.
struct RoomShape {
  /// The display lists of the opaque pass, then those of the translucent one.
  std::array<std::vector<Address>, 2> passes;
  std::vector<Background> backgrounds;
};

RoomShape read_room_shape(const File& room, Address address, Diagnostics& diagnostics, Outline outline);

}  // namespace ripkit::zelda
