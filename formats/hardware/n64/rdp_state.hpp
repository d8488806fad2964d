#pragma once

#include "hardware/n64/combiner.hpp"
#include "hardware/n64/texture_unit.hpp"

namespace ripkit::n64 {

/// All the state that decides how a triangle looks, its vertices aside.
struct Surface {
  enum class Alpha { ignored, coverage, threshold, blend };

  Formula formula;
  /// Only those that the formula depends on.
  std::array<std::optional<Sampling>, 2> tiles;
  Alpha alpha = Alpha::ignored;
  std::uint32_t alpha_threshold = 0;
  bool nearest = false;
  bool decal = false;
  bool double_sided = false;
  bool lit = false;
  bool reflects = false;
  /// A bit for each watched segment that was called since a tile was last placed.
  std::uint32_t calls = 0;

  auto operator<=>(const Surface&) const = default;
};

/// The state of the RDP, the half of the graphics chip that colours pixels.
class RdpState {
 public:
  RdpState(Segments& segments, DrawResources& resources) : textures_(segments, resources), traits_(resources.traits) {}

  /// Ignores commands that do not change the look of triangles.
  void execute(Command command);
  /// The fields that depend on the geometry mode are left to the caller. Fog takes the place of the shade's alpha.
  Surface surface(std::optional<unsigned> first_tile, bool fogged);

 private:
  bool two_cycles() const { return bits(mode_high_, 20, 2) == 1; }
  Surface::Alpha alpha() const;

  TextureUnit textures_;
  TraitsCache& traits_;
  Command combine_{};
  Command primitive_{};
  std::uint32_t environment_ = 0;
  std::uint32_t blend_color_ = 0;
  std::uint32_t mode_high_ = 0;
  std::uint32_t mode_low_ = 0;
};

}  // namespace ripkit::n64
