#pragma once

#include "ea/files/placement.hpp"
#include "ripkit/format.hpp"

// A road of the first Need for Speed: rows of points across it, in chunks of four, and the props beside it.
namespace ripkit::ea {

struct TriRow {
  static constexpr std::size_t point_count = 11;
  static constexpr std::uint8_t lane_begins = 0;
  static constexpr std::uint8_t lane_ends = 2;

  std::uint8_t mode;
  glm::vec3 position;
  /// In turns.
  float heading;
  /// In world space. 0 is the middle, 1 to 5 run to the right, and 6 to 10 to the left.
  std::array<glm::vec3, point_count> points;
};

struct TriChunk {
  static constexpr std::size_t row_count = 4;
  static constexpr std::size_t strip_count = 10;

  bool has_fence;
  std::array<std::uint8_t, strip_count> textures;
};

struct TriPropKind {
  static constexpr std::uint8_t model = 1;
  static constexpr std::uint8_t board = 4;
  static constexpr std::uint8_t two_boards = 6;

  std::uint8_t type;
  /// The model, or four times the picture of each board.
  std::array<std::uint8_t, 2> ids;
  std::array<float, 2> widths;
  float height;
};

struct TriProp {
  std::uint32_t row;
  std::uint8_t kind;
  /// In turns, from the row's heading.
  float angle;
  glm::vec3 offset;
};

struct Tri {
  bool is_circuit = false;
  std::vector<TriChunk> chunks;
  /// Four for each chunk.
  std::vector<TriRow> rows;
  std::vector<TriPropKind> kinds;
  std::vector<TriProp> props;
};

Match probe_tri(const Probe& file);
Tri read_tri(const ReadContext& context);

}  // namespace ripkit::ea
