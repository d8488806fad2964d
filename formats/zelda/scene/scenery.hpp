#pragma once

#include "model/geometry.hpp"
#include "zelda/files/collision.hpp"
#include "zelda/scene/room.hpp"

namespace ripkit::zelda {

/// The painted parts of a level: its sky or panorama, the backgrounds of pre-rendered rooms, and their cameras.
class Scenery {
 public:
  /// `header` and `collision` are the scene's. All arguments must outlive it.
  Scenery(const Level& level, const Header& header, const Collision& collision, const BuildContext& context)
      : level_(level), header_(header), collision_(collision), context_(context) {}

  /// For rooms that have been drawn. Reads the sky if it is wanted, and takes from the rooms' batches the masks that
  /// a picture covers. They are kept in Room::masks if they are wanted.
  void prepare(std::span<Room> rooms, bool night);
  /// Gives the backgrounds, which also belong beside the model. Faults of the scene file go to `scene_diagnostics`.
  std::vector<Image> add_to(Scene& model, Index level_root, std::span<const Room> rooms,
                            Diagnostics& scene_diagnostics);

 private:
  void read_sky(std::span<const Room> rooms, bool night);
  void take_masks(std::span<Room> rooms);
  std::vector<FixedCamera> cameras_for(std::span<const Room> rooms, Diagnostics& scene_diagnostics) const;
  void add_camera(Scene& model, Node camera);
  void add_background(Scene& model, const Room& room, const Background& background,
                      const std::vector<FixedCamera>& cameras);
  void add_sky(Scene& model, Index level_root, const std::vector<FixedCamera>& cameras);
  bool has_panorama() const { return sky_ && sky_->is_panorama(); }

  const Level& level_;
  const Header& header_;
  const Collision& collision_;
  const BuildContext& context_;
  /// Set only if the sky is to be shown.
  std::optional<SkySlot> sky_;
  std::vector<Image> sky_faces_;
  /// Around the rooms' geometry, masks included.
  Box geometry_;
  /// Around all that a background must stay behind.
  Box foreground_;
  /// Whether there is little but the pictures to see, so that only their camera shows the level.
  bool needs_camera_ = false;
  bool has_camera_ = false;
};

}  // namespace ripkit::zelda
