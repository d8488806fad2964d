// Scenes, rooms and display lists, written from the format's description and not from the parser's tables.
#pragma once

#include <functional>

#include "builders/writer.hpp"
#include "ripkit/scene.hpp"

namespace ripkit::build::zelda {

using Address = std::uint32_t;

inline Writer big_endian() { return Writer(std::endian::big); }

Writer halves(std::initializer_list<int> values);
Writer words(std::initializer_list<std::uint32_t> values);

/// A scene or a room: a header, and data that it points to.
class LevelFile {
 public:
  explicit LevelFile(unsigned segment);

  /// Where the next data will go.
  Address next() const;
  Address add(Bytes data);
  Address add(const Writer& data) { return add(data.data()); }
  /// Takes the place of an earlier command with this tag.
  LevelFile& command(unsigned tag, unsigned count, std::uint32_t word);
  LevelFile& list(unsigned tag, unsigned count, const Writer& data) { return command(tag, count, add(data)); }
  Writer header() const;
  Buffer bytes() const;

 private:
  unsigned segment_;
  std::map<unsigned, std::pair<unsigned, std::uint32_t>> commands_;
  Writer data_;
};

struct Vertex {
  glm::ivec3 position{0};
  /// In 32nds of a texel.
  glm::ivec2 st{0};
  /// Or a normal and alpha.
  Rgba color{255, 255, 255, 255};
};

Writer vertex_records(const std::vector<Vertex>& vertices);

/// A texel format, as its five bits in a command.
enum Texels : unsigned { rgba16 = 2, rgba32 = 3, ci4 = 8, ci8 = 9, ia4 = 12, ia8 = 13, ia16 = 14, i4 = 16, i8 = 17 };

Writer rgba16_of(const Pixels& pixels);
/// The red channel.
Writer i8_of(const Pixels& pixels);

struct Tile {
  static constexpr unsigned mirror = 0x100;
  static constexpr unsigned clamp = 0x200;

  Texels texels = rgba16;
  unsigned width = 4;
  unsigned height = 4;
  /// For both axes: the flags above, plus a shift. The masks follow from the size.
  unsigned mode = 0;
  unsigned number = 0;
  unsigned tmem = 0;
  unsigned palette = 0;
};

/// (a - b) * c + d
struct Equation {
  enum Selector : unsigned { combined, texel0, texel1, primitive, shade, environment, one, env_alpha = 12, zero = 31 };

  Selector a, b, c, d;

  static constexpr Equation just(Selector input) { return {zero, zero, zero, input}; }
  static constexpr Equation product(Selector first, Selector second) { return {first, zero, second, zero}; }
};

namespace render_mode {
inline constexpr std::uint32_t opaque = 0xC8112078;
inline constexpr std::uint32_t cut_out = 0xC8113078;
inline constexpr std::uint32_t translucent = 0xC81049D8;
inline constexpr std::uint32_t decal = 0xC8104DD8;
}  // namespace render_mode

namespace geometry {
inline constexpr std::uint32_t cull_front = 0x200;
inline constexpr std::uint32_t cull_back = 0x400;
inline constexpr std::uint32_t fog = 0x10000;
inline constexpr std::uint32_t lighting = 0x20000;
inline constexpr std::uint32_t texgen = 0x40000;
inline constexpr std::uint32_t smooth = 0x200000;
}  // namespace geometry

/// A display list, whose vertices go into `file`.
class List {
 public:
  explicit List(LevelFile& file) : file_(file) {}

  List& op(std::uint32_t w0, std::uint32_t w1 = 0);
  List& call(Address list) { return op(0xDE000000, list); }
  List& set(std::uint32_t geometry_bits) { return op(0xD9FFFFFF, geometry_bits); }
  List& clear(std::uint32_t geometry_bits) { return op(0xD9FFFFFF & ~geometry_bits); }
  List& render(std::uint32_t mode) { return op(0xE200001C, mode); }
  List& combine(Equation color, Equation alpha, Equation second_color = Equation::just(Equation::combined),
                Equation second_alpha = Equation::just(Equation::combined));
  /// Describes the tile, without loading anything.
  List& tile(const Tile& tile);
  List& texture(Address texels, const Tile& tile, bool interleaved = false);
  List& palette(Address colors, unsigned count, unsigned bank = 0);
  List& vertices(const std::vector<Vertex>& vertices, unsigned first_slot = 0);
  List& triangle(unsigned a, unsigned b, unsigned c);
  /// Loads and draws (0, 0, 0), (40, 0, 0), (0, 40, 0), where a texel is 10 units.
  List& one_triangle(Rgba color = {255, 255, 255, 255});
  /// Positions are in game units, and a UV of 1 is `texels`. Without `paint`, vertices carry their normals.
  List& shape(const Primitive& shape, glm::vec2 texels, const std::function<Rgba(glm::vec3)>& paint = {});
  /// Ends the list and adds it to the file.
  Address end();

 private:
  LevelFile& file_;
  Writer commands_ = big_endian();
};

/// Gives a room a mesh of type 0 with one entry.
void set_lists(LevelFile& room, Address opaque, Address translucent = 0);

Writer actor_record(unsigned id, glm::ivec3 position, glm::ivec3 angles = glm::ivec3(0), unsigned parameters = 0xFF);
/// The second light is black.
Writer light_record(Rgba ambient, glm::ivec3 direction, Rgba color);

struct CollisionParts {
  /// One shape for each surface type.
  std::vector<std::pair<std::array<std::uint32_t, 2>, Primitive>> surfaces;
  Writer water_boxes = big_endian();
  Address cameras = 0;
};

void set_collision(LevelFile& scene, const CollisionParts& parts);
/// With empty collision, and a list of rooms that a ROM builder can fill in.
LevelFile scene_with_rooms(unsigned count);

/// A grey picture, with a comment that looks like its end.
Buffer jpeg_of(int width, int height);
Buffer yaz0_of(Bytes plain);

}  // namespace ripkit::build::zelda
