#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "ripkit/format.hpp"

// The models of Need for Speed III (FCE3) and High Stakes (FCE4), in their own left-handed axes.
namespace ripkit::ea {

enum class FceVersion { fce3, fce4 };

struct FceTriangle {
  static constexpr std::uint32_t two_sided = 0x4;
  static constexpr std::uint32_t translucent = 0x8;
  /// These two only in FCE4.
  static constexpr std::uint32_t window = 0x20;
  static constexpr std::uint32_t broken_window = 0x400;

  std::uint32_t page = 0;
  /// Positions in FceFile::shape.
  std::array<std::uint32_t, 3> vertices{};
  std::uint32_t flags = 0;
  std::array<glm::vec2, 3> uvs{};
};

struct FcePart {
  std::string name;
  glm::vec3 pivot{0};
  std::vector<FceTriangle> triangles;
};

/// The place of a lamp, the smoke or another effect.
struct FceDummy {
  std::string name;
  glm::vec3 position{0};
};

struct FceColor {
  std::uint8_t hue = 0;
  std::uint8_t saturation = 0;
  std::uint8_t brightness = 0;
  /// The higher it is, the darker the texel that already gets the full brightness.
  std::uint8_t gain = 0;
};

/// The colours that go together on one car. FCE3 has only the first two.
struct FceColorScheme {
  FceColor primary;
  FceColor secondary;
  FceColor interior;
  FceColor hair;
  bool has_secondary = true;
};

/// The vertices of all parts, each relative to its part's pivot.
struct FceShape {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
};

struct FceFile {
  FceVersion version = FceVersion::fce3;
  FceShape shape;
  /// Empty in FCE3.
  FceShape damaged_shape;
  std::vector<FcePart> parts;
  std::vector<FceDummy> dummies;
  std::vector<FceColorScheme> colors;
};

Match probe_fce(const Probe& file);
FceFile read_fce(const Source& source, Outline outline);

}  // namespace ripkit::ea
