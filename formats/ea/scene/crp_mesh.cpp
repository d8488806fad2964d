#include "ea/scene/crp_mesh.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <ranges>

#include "base/color.hpp"
#include "ea/files/crp_geometry.hpp"
#include "model/geometry.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

/// A decal lies exactly in the body's surface, and glTF has no depth bias. `metres` count after `transform`.
void lift_crp_decal(Primitive& decal, const glm::mat4& transform, float metres) {
  const glm::mat3 normal_to_world = normal_matrix(transform);
  const glm::mat3 to_local = glm::inverse(glm::mat3(transform));
  for (auto&& [position, normal] : std::views::zip(decal.positions, decal.normals)) {
    const glm::vec3 lift = to_local * (metres * unit_or(normal_to_world * normal, glm::vec3(0)));
    position += is_finite(lift) ? lift : glm::vec3(0);
  }
}

/// The corners keep their order. Adding 0 turns -0 into 0.
void to_gltf_conventions(Primitive& primitive, glm::vec3 mirror) {
  for (std::vector<glm::vec3>* vectors : {&primitive.positions, &primitive.normals}) {
    for (glm::vec3& vector : *vectors) {
      vector = vector * mirror + 0.F;
    }
  }
  for (glm::vec4& color : primitive.colors) {
    color = to_linear(color);
  }
}

/// Both must have the same attributes.
void append_crp_primitive(Primitive& whole, const Primitive& piece) {
  const auto first = static_cast<std::uint32_t>(whole.positions.size());
  whole.indices.append_range(piece.indices | std::views::transform([first](std::uint32_t i) { return first + i; }));
  whole.positions.append_range(piece.positions);
  whole.normals.append_range(piece.normals);
  whole.colors.append_range(piece.colors);
  for (auto&& [all, more] : std::views::zip(whole.uv_sets, piece.uv_sets)) {
    all.append_range(more);
  }
}

}  // namespace

CrpMeshes::CrpMeshes(const CrpTree& tree, std::string_view name, AddMaterial add_material, const BuildContext& context,
                     Scene& scene)
    : tree_(tree),
      add_material_(std::move(add_material)),
      context_(context),
      scene_(scene),
      level_(tree.levels.at(context.selection.lod.value_or(0))),
      // A stored car faces -Z, so this mirror also makes it face the front.
      mirror_(tree.is_track ? glm::vec3(-1, 1, 1) : glm::vec3(1, 1, -1)),
      root_(scene.add(Node{.name = std::string(name)})) {}

void CrpMeshes::add(const CrpArticle& article, std::string name, bool damaged) {
  within(article.name, [&] {
    const glm::mat4 transform = read_crp_transform(tree_, article, level_);
    std::vector<Primitive> primitives = primitives_of(article, transform, damaged);
    if (!primitives.empty()) {
      const glm::mat4 mirror = glm::scale(glm::mat4(1), mirror_);
      const Index mesh = scene_.add(Mesh{name, std::move(primitives)});
      scene_.add(
          Node{.name = std::move(name), .parent = root_, .transform = mirror * transform * mirror, .mesh = mesh});
    }
  });
}

std::vector<Primitive> CrpMeshes::primitives_of(const CrpArticle& article, const glm::mat4& transform, bool damaged) {
  constexpr float metres_per_step_of_bias = 0.001F;
  std::map<std::tuple<Index, bool, bool, bool>, Primitive> merged;
  for (const CrpItem& item : article.primitives(level_)) {
    auto [number, is_unconfirmed, piece] =
        read_crp_primitive(tree_, article, item, damaged ? article.damage(level_) : nullptr);
    const CrpMaterial& stored = tree_.materials.at(number);
    piece.material = add_material_(stored);
    if (!piece.material || piece.indices.empty()) {
      triangles_left_out_ += piece.indices.size() / 3;
      continue;
    }
    if (is_unconfirmed && !tree_.is_track) {
      warn_unconfirmed(context_.diagnostics, "the strips and quads of CRP models");
    }
    if (stored.depth_bias < 0 && context_.options.lift_decals) {
      lift_crp_decal(piece, transform, -static_cast<float>(stored.depth_bias) * metres_per_step_of_bias);
    } else if (stored.depth_bias < 0) {
      context_.diagnostics.mark_applied("--no-decal-lift");
    }
    to_gltf_conventions(piece, mirror_);
    Primitive& whole = merged[{*piece.material, piece.normals.empty(), piece.uv_sets.empty(), piece.colors.empty()}];
    if (whole.indices.empty()) {
      whole = std::move(piece);
    } else {
      append_crp_primitive(whole, piece);
    }
  }
  return merged | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
}

}  // namespace ripkit::ea
