#pragma once

#include <glm/ext/vector_int4_sized.hpp>

#include "builders/ea/files.hpp"

// The tracks of the first three Need for Speed games, and the models of the first. Axes are the games'.
namespace ripkit::build::ea {

/// An entry with 32-bit pixels.
Entry picture_entry(std::string name, const Pixels& pixels);

struct TrackKey {
  glm::vec3 position{0};
  /// x, y, z and w, in which 16,384 is 1.
  glm::i16vec4 rotation{0, 0, 0, 16384};
};

struct TrackFace {
  glm::uvec4 vertices{0, 1, 2, 3};
  unsigned texture = 0;
  /// Only an FRD has them.
  unsigned flags = 0;
};

using TrackFaces = std::vector<TrackFace>;

struct FrdFile {
  struct Vertex {
    glm::vec3 position;
    Rgba color{255, 255, 255, 255};
  };

  struct Block {
    std::vector<Vertex> vertices;
    std::array<TrackFaces, 7> lists;
    std::array<TrackFaces, 4> layers;
    std::vector<glm::vec3> lights;
  };

  struct Object {
    std::vector<Vertex> vertices;
    TrackFaces faces;
    /// With several, it moves.
    std::vector<TrackKey> keys;
    unsigned delay = 16;
  };

  struct Texture {
    unsigned picture = 0;
    unsigned flags = 0;
    bool is_lane = false;
    std::array<glm::vec2, 4> uvs{glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)};
  };

  std::vector<Block> blocks;
  std::vector<Object> objects;
  std::vector<Texture> textures;

  Buffer bytes() const;
};

/// The models and objects of a TRK's block or of a COL.
struct TrkObjects {
  struct Model {
    std::vector<glm::vec3> vertices;
    TrackFaces faces;
  };

  struct Object {
    unsigned model = 0;
    /// With several, it moves.
    std::vector<TrackKey> keys;
    unsigned delay = 16;
  };

  std::vector<Model> models;
  std::vector<Object> objects;
};

struct TrkFile {
  struct Block {
    glm::vec3 centre{0};
    /// The first `shared` are relative to the centre of the next block.
    std::vector<glm::vec3> vertices;
    unsigned shared = 0;
    std::array<TrackFaces, 6> lists;
    TrkObjects scenery;
  };

  std::vector<Block> blocks;

  Buffer bytes() const;
};

struct ColFile {
  /// The picture and the flags of each.
  std::vector<glm::uvec2> textures;
  TrkObjects scenery;
  std::vector<glm::vec3> centre_line;
  /// 8 in Need for Speed III.
  std::size_t texture_size = 10;

  Buffer bytes() const;
};

struct OripFace {
  std::string picture;
  std::vector<glm::ivec3> positions;
  unsigned flags = 0;
  std::vector<glm::ivec2> texels;
};

Buffer orip_of(const std::vector<OripFace>& faces);

/// A level road along +Z, with a row every 6 m and strips 1 m wide.
struct TriFile {
  struct Chunk {
    /// Of all its strips.
    unsigned texture = 0;
    unsigned mode = 3;
    bool has_fence = false;
  };

  struct Kind {
    unsigned type = 4;
    glm::uvec2 ids{0};
    /// The two widths and the height.
    glm::vec3 size{2, 1, 3};
  };

  struct Prop {
    int row = 0;
    unsigned kind = 0;
    unsigned angle = 0;
    glm::vec3 offset{0};
  };

  std::vector<Chunk> chunks;
  std::vector<Kind> kinds;
  std::vector<Prop> props;
  unsigned heading = 0;
  bool is_circuit = false;

  Buffer bytes() const;
};

}  // namespace ripkit::build::ea
