#pragma once

#include "builders/writer.hpp"
#include "ripkit/scene.hpp"

namespace ripkit::build::vdrift {

/// As stored: in the game's axes, with nine indices a triangle.
struct Joe {
  std::vector<std::array<int, 9>> triangles;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::string magic = "IDP2";
  int frames = 1;

  Buffer bytes() const;
};

/// `shape` is in glTF's axes.
Buffer joe_of(const Primitive& shape);
Buffer pack_of(const Files& entries);

}  // namespace ripkit::build::vdrift
