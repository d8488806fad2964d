#pragma once

#include "zelda/files/header.hpp"
#include "zelda/scene/level.hpp"
#include "hardware/n64/interpreter.hpp"
#include "zelda/files/room_shape.hpp"

namespace ripkit::zelda {

/// A scene or a room, read as far as it could be.
/// Name `File` when making one: GCC 16 destroys a member in bare braces twice if a later member throws.
struct Part {
  File file;
  Layers layers{file};
  Header header;
};

/// All that the work on one room writes to, so that rooms can be worked on side by side.
struct Room {
  const RoomFile& found;
  Outline outline;
  Diagnostics diagnostics;
  std::optional<Part> part;
  RoomShape shape;
  /// Those of the opaque pass, then those of the translucent one.
  std::vector<n64::Batch> batches;

  /// What ended the work on it.
  std::optional<Error> fault;

  /// A fault costs this room, and no other.
  void attempt(const auto& work) {
    try {
      read_whole(work);
    } catch (const Error& error) {
      fault = error;
      shape = {};
      batches.clear();
    }
  }
};

}  // namespace ripkit::zelda
