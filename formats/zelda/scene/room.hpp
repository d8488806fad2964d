#pragma once

#include "hardware/n64/interpreter.hpp"
#include "zelda/files/header.hpp"
#include "zelda/files/room_shape.hpp"
#include "zelda/scene/segment_bindings.hpp"

namespace ripkit::zelda {

/// A room while one layer of it is built. The work on a room writes nowhere else, so rooms can be drawn in parallel.
struct Room {
  const LevelRoom& linked;
  Outline outline;
  /// What ended the work on it.
  std::optional<Error> fault;
  Diagnostics diagnostics;
  Header header;
  Object settings;
  RoomShape shape;
  /// Those of the opaque pass, then those of the translucent one.
  std::vector<n64::Batch> batches;
  /// Those that a picture covers in the game, if they are wanted all the same.
  std::vector<n64::Batch> masks;
  /// Its node in the model, once it has one.
  Index node = 0;

  /// Only for a room without a fault.
  const File& file() const { return linked.content->value().file; }

  /// Does nothing after a fault. A fault costs this room, and no other.
  void try_step(const auto& work) {
    if (fault) {
      return;
    }
    if (const auto outcome = attempt([&] { read_whole(work); }); !outcome) {
      fault = outcome.error();
      batches.clear();
    }
  }
};

/// What one room has drawn with, or all rooms of a scene.
struct Drawing {
  n64::DrawResources resources;
  SegmentUse segments;
  /// Set if the scene ends before something that a room draws.
  std::optional<Error> scene_fault;
};

/// Runs the display lists of each room, and fills its batches. A verbose outline of a room gets the commands.
Drawing draw_rooms(std::span<Room> rooms, const SegmentBindings& bindings, const Staging& staging);

}  // namespace ripkit::zelda
