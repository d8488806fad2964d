#include "import/gltf_meshes.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <numeric>

namespace ripkit {
namespace {

std::optional<int> attribute_of(const tinygltf::Primitive& primitive, const std::string& name) {
  const auto found = primitive.attributes.find(name);
  return found != primitive.attributes.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::uint32_t> triangle_list(std::vector<std::uint32_t> corners, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
    } else {
      list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
  }
  return list;
}

glm::vec2 pair_in(const tinygltf::Value& transform, const std::string& key, glm::vec2 fallback) {
  if (!transform.Has(key)) {
    return fallback;
  }
  const tinygltf::Value& pair = transform.Get(key);
  if (pair.ArrayLen() != 2) {
    fail(Code::malformed, "expected 2 numbers as the {} of a texture", key);
  }
  return {pair.Get(0).GetNumberAsDouble(), pair.Get(1).GetNumberAsDouble()};
}

void transform_uvs(std::vector<glm::vec2>& uvs, const tinygltf::Value& transform) {
  const glm::vec2 offset = pair_in(transform, "offset", glm::vec2(0));
  const glm::vec2 scale = pair_in(transform, "scale", glm::vec2(1));
  const double angle = transform.Has("rotation") ? transform.Get("rotation").GetNumberAsDouble() : 0;
  const glm::mat2 turn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
  for (glm::vec2& uv : uvs) {
    uv = offset + turn * (scale * uv);
  }
}

void add_sampled_uvs(const tinygltf::Primitive& stored, const tinygltf::Model& model, AccessorReader& accessors,
                     Primitive& primitive) {
  int set = 0;
  const tinygltf::Value* transform = nullptr;
  if (stored.material >= 0) {
    const tinygltf::TextureInfo& texture =
        item_of(model.materials, stored.material, "material").pbrMetallicRoughness.baseColorTexture;
    set = texture.texCoord;
    if (const auto found = texture.extensions.find("KHR_texture_transform"); found != texture.extensions.end()) {
      transform = &found->second;
      set = transform->Has("texCoord") ? transform->Get("texCoord").GetNumberAsInt() : set;
    }
  }
  if (const std::optional<int> uvs = attribute_of(stored, fmt::format("TEXCOORD_{}", set))) {
    primitive.uv_sets.push_back(accessors.floats<glm::vec2>(*uvs));
    if (transform != nullptr) {
      transform_uvs(primitive.uv_sets.back(), *transform);
    }
  }
}

void add_influences(const tinygltf::Primitive& stored, AccessorReader& accessors, Primitive& primitive) {
  constexpr int most_sets = 16;
  for (int set = 0; set < most_sets; ++set) {
    const std::optional<int> joints_at = attribute_of(stored, fmt::format("JOINTS_{}", set));
    const std::optional<int> weights_at = attribute_of(stored, fmt::format("WEIGHTS_{}", set));
    if (!joints_at || !weights_at) {
      return;
    }
    const std::vector<glm::vec4> joints = accessors.floats<glm::vec4>(*joints_at);
    const std::vector<glm::vec4> weights = accessors.floats<glm::vec4>(*weights_at);
    if (joints.size() != weights.size()) {
      fail(Code::malformed, "its joints and weights differ in length");
    }
    std::vector<Influences>& influences = primitive.influence_sets.emplace_back();
    for (std::size_t i = 0; i < joints.size(); ++i) {
      if (glm::clamp(joints[i], 0.F, 65535.F) != joints[i]) {
        fail(Code::malformed, "a joint's number is out of range");
      }
      influences.emplace_back(glm::u16vec4(joints[i]), weights[i]);
    }
  }
}

}  // namespace

Mesh import_mesh(const tinygltf::Mesh& mesh, const tinygltf::Model& model, AccessorReader& accessors) {
  Mesh imported{mesh.name};
  for (const tinygltf::Primitive& stored : mesh.primitives) {
    if (stored.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      fail(Code::malformed, "a primitive has the unknown mode {}", stored.mode);
    }
    const std::optional<int> positions = attribute_of(stored, "POSITION");
    if (!positions || stored.mode < TINYGLTF_MODE_TRIANGLES) {
      continue;
    }
    Primitive& primitive = imported.primitives.emplace_back();
    primitive.positions = accessors.floats<glm::vec3>(*positions);
    if (const std::optional<int> normals = attribute_of(stored, "NORMAL")) {
      primitive.normals = accessors.floats<glm::vec3>(*normals);
    }
    add_sampled_uvs(stored, model, accessors, primitive);
    add_influences(stored, accessors, primitive);
    if (stored.indices >= 0) {
      primitive.indices = accessors.indices(stored.indices);
    } else {
      primitive.indices.resize(primitive.positions.size());
      std::ranges::iota(primitive.indices, 0U);
    }
    primitive.indices = triangle_list(std::move(primitive.indices), stored.mode);
  }
  return imported;
}

}  // namespace ripkit
