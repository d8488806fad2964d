// Writers for each of Juiced's files. Numbers are as the game stores them: left-handed, in centimetres.
#pragma once

#include "builders/writer.hpp"
#include "ripkit/scene.hpp"

namespace ripkit::build::juiced {

struct Element {
  unsigned offset;
  unsigned type;
  unsigned usage;
  unsigned usage_index = 0;
};

struct Geometry {
  std::vector<Element> elements;
  std::size_t stride = 0;
  Buffer vertices;
  std::vector<std::uint16_t> indices;
};

/// Bare positions.
Geometry points(const std::vector<glm::vec3>& positions, std::vector<std::uint16_t> indices);
/// A shape in glTF's axes and metres, as position, normal, colour and UV. The colour is that of an undamaged car.
Geometry geometry_of(const Primitive& shape);
/// The same triangles as one strip, joined by repeated indices.
Geometry as_strip(Geometry list);

using Matrix = std::array<float, 16>;

inline constexpr Matrix identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// From a place in glTF's axes and metres, and a turn about +Y in radians.
Matrix placed(glm::vec3 at, float turn = 0, glm::vec3 scale = glm::vec3(1));

enum class Declaration { counted, unterminated, zero_count, uncounted, xbox };

struct LayerMesh {
  Geometry geometry;
  std::uint32_t material = 0;
  std::vector<Matrix> instances;
  glm::vec2 range{0, 1e12F};
  bool six_ranges = true;
  Declaration declaration = Declaration::counted;
};

struct Group {
  enum Kind { list = 1, strip, line_strip };

  Kind kind;
  std::vector<LayerMesh> meshes;
};

Buffer d8g_of(const std::vector<Group>& groups);

struct ModelPart {
  /// In a DLH, the material's id.
  std::variant<std::string, std::uint32_t> material;
  Geometry geometry;
  glm::vec2 range{0, 1e12F};
  std::uint32_t flags = 0;
  bool strip = false;
};

Buffer d8m_of(const std::vector<ModelPart>& parts, Declaration declaration = Declaration::counted);
/// The geometry must be geometry_of()'s. Only a record of 96 bytes says whether it is a strip.
Buffer early_d8m_of(const std::vector<ModelPart>& parts, std::size_t record_size);

struct TreeNode {
  std::string name;
  std::string mesh = "NONE";
  Matrix matrix = identity;
  std::vector<TreeNode> children;
  std::optional<std::string> light;
};

Buffer boh_of(const TreeNode& root);

/// `lines` are further `key = value` lines.
Buffer pmd_of(std::string_view class_name, const std::vector<std::string>& lines = {});

enum class Encoding { argb, dxt1, dxt5 };

Buffer ddt_of(std::uint32_t format, glm::uvec2 size, Bytes pixels, glm::uvec2 address = {1, 1});
Buffer ddt_of(const Pixels& pixels, Encoding encoding);

struct RouteEntry {
  std::string name;
  std::uint32_t hidden = 0;
};

struct Route {
  std::string name;
  std::vector<RouteEntry> entries;
};

Buffer tdf_of(std::string_view track, const std::vector<Route>& routes);

struct RouteMaterial {
  std::uint32_t class_id;
  std::vector<std::uint32_t> textures;
  std::vector<std::variant<std::uint32_t, float, std::string>> parameters;
};

/// Without a remap, each id is its material's position.
Buffer route_table_of(const std::vector<RouteMaterial>& materials, std::vector<std::int32_t> remap = {});

struct TrackTextures {
  Buffer d8w;
  Buffer d8t;
};

/// From tables of DDT files, with a gap before each table.
TrackTextures track_textures_of(const std::vector<std::vector<Buffer>>& tables);

struct Prop {
  std::string name;
  std::uint32_t type;
  Buffer data;
  std::uint32_t hull_flags = 0;
  std::string properties;
};

struct PropNode {
  std::uint32_t prop;
  Matrix world;
  std::vector<PropNode> children;
};

Buffer dlh_of(const std::vector<Prop>& props, const std::vector<PropNode>& roots);

/// With a `chunk_size` of 0, the files are stored plainly.
Buffer dat_of(const Files& files, std::size_t chunk_size = 32768);
/// Turns one folder of a tree into the archive that stands for it.
Files with_folder_packed(Files files, const std::string& folder);

}  // namespace ripkit::build::juiced
