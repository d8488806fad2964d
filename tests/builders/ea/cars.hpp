#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "builders/ea/files.hpp"
#include "ripkit/scene.hpp"

// The models of Need for Speed III, High Stakes and Porsche Unleashed. All numbers are written as they are given, so
// they are in the files' own axes.
namespace ripkit::build::ea {

struct FcePartPlan {
  std::string name;
  glm::vec3 pivot{0};
  Primitive shape;
  /// By triangle; 0 for any that have none.
  std::vector<std::uint32_t> flags;
  /// What damage adds to each position.
  glm::vec3 dent{0};
  std::uint32_t page = 0;
};

struct FcePlan {
  int version = 3;
  std::vector<FcePartPlan> parts;
  std::vector<std::pair<std::string, glm::vec3>> dummies;
  /// Hue, saturation, brightness and gain.
  std::vector<glm::u8vec4> primary;
  std::vector<glm::u8vec4> secondary;
  std::vector<glm::u8vec4> interior;
};

Buffer fce_of(const FcePlan& plan);
/// Uncompressed, with the bottom row first.
Buffer tga_of(const Pixels& pixels);

struct CrpPrimitivePlan {
  /// Its indices are the corners. At most 256 vertices.
  Primitive shape;
  unsigned material = 0;
  unsigned level = 1;
  unsigned type = 3;
  /// Otherwise corner k takes vertex k.
  bool has_list = true;
};

struct CrpArticlePlan {
  std::string name;
  std::vector<CrpPrimitivePlan> primitives;
  std::optional<glm::mat4> transform;
  /// What damage adds to each position.
  std::optional<glm::vec3> dent;
  unsigned option = 0;
  unsigned option_value = 0;
  std::optional<unsigned> wheel;
  bool is_driver = false;
  bool is_template = false;
};

struct CrpMaterialPlan {
  std::string method = "CarExt";
  unsigned page = 0;
  int depth_bias = 0;
  bool two_sided = false;
  /// In a track, in place of the page.
  std::string picture;
};

struct CrpTilePlan {
  std::string name;
  Pixels pixels;
  glm::ivec2 position{0};
};

struct CrpPlan {
  std::vector<CrpArticlePlan> articles;
  std::vector<CrpMaterialPlan> materials;
  /// By file number.
  std::map<unsigned, Buffer> archives;
  /// Makes it a track, whose pictures are in this file.
  std::string track_archive;
};

Buffer crp_model_of(const CrpPlan& plan);
Buffer tiles_of(const std::vector<CrpTilePlan>& tiles);

}  // namespace ripkit::build::ea
