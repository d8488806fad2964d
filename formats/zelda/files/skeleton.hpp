#pragma once

#include <glm/ext/vector_int3_sized.hpp>

#include "zelda/files/extents.hpp"
#include "zelda/files/file.hpp"

namespace ripkit::zelda {

struct Limb {
  /// Where its record lies.
  std::size_t offset = 0;
  glm::i16vec3 position{0};
  std::optional<std::uint8_t> parent;
  /// For close by and for far off. Either may be null.
  std::array<Address, 2> lists{};
  /// In the place of a list: a mesh whose vertices follow several limbs.
  Address skin = 0;
};

struct Skeleton {
  /// Of its header.
  static constexpr std::size_t size = 8;

  enum class Kind { standard, lod, skin };

  /// Where its headers lie. Several may share one table of limbs.
  std::vector<std::size_t> headers;
  std::size_t table = 0;
  Kind kind = Kind::standard;
  std::vector<Limb> limbs;
  /// The limbs as the game draws them, each after its parent.
  std::vector<std::uint8_t> order;

  std::size_t offset() const { return headers.front(); }
  bool has_geometry() const;
};

/// The mesh of a skin limb.
struct SkinMesh {
  struct Vertex {
    std::uint16_t index;
    glm::i16vec2 st;
    glm::i8vec3 normal;
    std::uint8_t alpha;
  };

  struct Influence {
    std::uint8_t limb;
    /// In the limb's frame.
    glm::i16vec3 position;
    float weight;
  };

  /// Vertices that share one position.
  struct Group {
    std::vector<Vertex> vertices;
    std::vector<Influence> influences;
    /// The limb that the normals turn with.
    std::uint8_t main_limb;
  };

  std::size_t vertex_count = 0;
  std::vector<Group> groups;
  Address list = 0;
  /// Where its records lie.
  std::vector<Extent> extents;
};

/// Every sound one, in the order of the file.
std::vector<Skeleton> find_skeletons(const File& file);
/// The header, the table and the limbs.
std::vector<Extent> extents_of(const Skeleton& skeleton);
void describe(const Skeleton& skeleton, Outline outline);

Address skin_list_of(const File& file, Address skin);
SkinMesh read_skin_mesh(const File& file, Address address, std::size_t limb_count);

}  // namespace ripkit::zelda
