#pragma once

#include "oot/header.hpp"
#include "oot/level.hpp"
#include "oot/n64/interpreter.hpp"
#include "oot/room_shape.hpp"
#include "oot/staging.hpp"

namespace ripkit::oot {

/// Binds the segments as the game does, and runs the display lists of a scene's rooms. All must outlive it.
class Painter {
 public:
  /// `scene` is null for a room alone.
  Painter(const Level& level, const File* scene, const Header& scene_header, Game game, const Staging& staging,
          Diagnostics& diagnostics);

  /// The batches of the opaque pass, then those of the translucent one.
  std::vector<n64::Batch> draw(const File& room, const RoomShape& shape, Diagnostics& diagnostics, Outline outline);
  n64::Resources& resources() { return job_.resources; }
  /// Warns of what the lists asked for in vain, where that shows.
  void report_gaps() const;

 private:
  n64::Location supply(unsigned segment);
  std::string shared_name(unsigned segment) const;
  std::string explain(unsigned segment) const;

  const Level& level_;
  const File* scene_;
  const Header& scene_header_;
  Game game_;
  const Staging& staging_;
  Diagnostics& diagnostics_;
  n64::Job job_;
  /// What has been looked for so far. Those that were not found are empty.
  std::map<unsigned, File> supplied_;
};

/// Picks from Staging::timed_textures, given what the rooms loaded and missed without them.
void bind_timed_textures(Staging& staging, const n64::Resources& trial, const File& scene, Bytes code, bool night);

}  // namespace ripkit::oot
