// The parts of a scene that the player never sees: collision, water boxes, cameras, exits and paths.
#pragma once

#include "zelda/files/header.hpp"

namespace ripkit::zelda {

struct SurfaceType {
  std::uint32_t behavior;
  std::uint32_t feel;

  std::uint32_t camera() const { return bits(behavior, 0, 8); }
  /// Counted from 1; 0 is none.
  std::uint32_t exit() const { return bits(behavior, 8, 5); }
  std::uint32_t wall() const { return bits(behavior, 21, 5); }
  std::uint32_t floor_property() const { return bits(behavior, 26, 4); }
  std::uint32_t material() const { return bits(feel, 0, 4); }
};

struct Polygon {
  std::uint16_t type;
  /// Ignored by the camera, by actors, by projectiles; and a conveyor. From bit 0 up.
  std::uint32_t flags;
  /// In either winding.
  std::array<glm::vec3, 3> corners;
  glm::vec3 normal;
};

struct WaterBox {
  glm::ivec3 corner;
  /// Along X and Z.
  glm::ivec2 size;
  std::uint32_t properties;

  std::uint32_t camera() const { return bits(properties, 0, 8); }
};

struct Collision {
  std::vector<Polygon> polygons;
  std::vector<SurfaceType> types;
  std::vector<WaterBox> water_boxes;
  Address cameras = 0;
  /// Where its arrays start. The list of paths has no length, and may run up to one of them.
  std::vector<Address> starts;
};

struct FixedCamera {
  std::size_t index;
  std::uint32_t setting;
  glm::ivec3 position;
  glm::ivec3 angles;
  float vertical_degrees;
  /// The background to show in the place of the one with this camera's index, or -1.
  int background;
};

using Path = std::vector<glm::i16vec3>;

/// Each list that cannot be read is left out with a warning. Polygons without their surface types get a plain one.
Collision read_collision(const File& scene, Address address, Diagnostics& diagnostics, Outline outline);
/// Entrance numbers, as far as surfaces use them.
std::vector<std::uint16_t> read_exits(const File& scene, Address address, const Collision& collision);
/// The cameras that have a fixed position, up to the last that the scene refers to or `also_used`.
std::vector<FixedCamera> read_cameras(const File& scene, const Header& header, const Collision& collision,
                                      std::size_t also_used);
/// The list has no length. It cannot go past `end`.
std::vector<Path> read_paths(const File& scene, Address address, Address end, const Collision& collision,
                             Diagnostics& diagnostics);

}  // namespace ripkit::zelda
