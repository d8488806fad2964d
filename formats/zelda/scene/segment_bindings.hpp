#pragma once

#include "zelda/scene/room.hpp"
#include "zelda/scene/staging.hpp"

namespace ripkit::zelda {

/// Binds the segments as the game does, and runs the display lists of a scene's rooms. All must outlive it.
class Painter {
 public:
  /// `scene` is null for a room alone.
  Painter(const Level& level, const File* scene, const Header& scene_header, Game game, const Staging& staging)
      : level_(level), scene_(scene), scene_header_(scene_header), game_(game), staging_(staging) {}

  /// Fills the batches of each room, as if they were drawn in turn. If `listed`, the commands go into a verbose
  /// outline.
  void draw(std::span<Room> rooms, bool listed);

  n64::TextureStore& textures() { return textures_; }
  n64::TraitsCache& traits() { return traits_; }
  const n64::Accesses& accesses() const { return accesses_; }
  /// Whether a colour, list or texture of the staging went into what was drawn.
  bool used_staging() const { return used_staging_; }
  /// Set if the scene ends before something that a room draws.
  std::optional<Error> scene_fault() const {
    return scene_faults_.empty() ? std::nullopt : std::optional(scene_faults_.begin()->second);
  }
  /// Warns of what the lists asked for in vain, where that shows.
  void report_gaps(Diagnostics& diagnostics) const;

 private:
  struct Supplied {
    /// Empty if it was not found.
    File file;
    /// What the staging has for the segment.
    Blob list;
    Diagnostics diagnostics;
  };

  enum class Manner { side_by_side, in_turn, listed_in_turn };

  void draw_all(std::span<Room> rooms, Manner manner);
  void draw(Room& room, const n64::Job& job, Outline outline);
  n64::Location supply(unsigned segment, std::size_t pass);
  std::string shared_name(unsigned segment) const;
  std::string explain(unsigned segment) const;

  const Level& level_;
  const File* scene_;
  const Header& scene_header_;
  Game game_;
  const Staging& staging_;
  n64::TextureStore textures_;
  n64::TraitsCache traits_;
  /// Guards all below.
  std::mutex mutex_;
  n64::Accesses accesses_;
  /// What has been looked for so far.
  std::map<unsigned, Supplied> supplied_;
  /// By room.
  std::map<std::size_t, Error> scene_faults_;
  bool used_staging_ = false;
};

/// Picks from Staging::timed_textures, given what the rooms loaded and missed without them.
void bind_timed_textures(Staging& staging, const n64::Accesses& trial, const File& scene, Bytes code);

}  // namespace ripkit::zelda
