#include <algorithm>
#include <bit>
#include <ranges>

#include "base/text.hpp"
#include "ea/scene/car_documents.hpp"
#include "ea/scene/car_variants.hpp"
#include "ea/scene/fce_materials.hpp"
#include "ea/scene/fce_parts.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

/// The file's cars face +Z with their left at -X. Subtracts, because negating would give -0.
glm::vec3 from_fce_axes(glm::vec3 vector) { return {0 - vector.x, vector.y, vector.z}; }

/// Collects triangles into a primitive. The file has a UV for each corner, where glTF has one for each vertex.
class FcePrimitiveBuilder {
 public:
  void add(const FceTriangle& triangle, const FceShape& shape, FceVersion version) {
    for (const auto& [vertex, uv] : std::views::zip(triangle.vertices, triangle.uvs)) {
      const auto [known, is_new] = vertices_.try_emplace({vertex, std::bit_cast<std::uint64_t>(uv)},
                                                         static_cast<std::uint32_t>(vertices_.size()));
      if (is_new) {
        primitive_.positions.push_back(from_fce_axes(shape.positions[vertex]));
        primitive_.normals.push_back(from_fce_axes(shape.normals[vertex]));
        primitive_.uv_sets.resize(1);
        primitive_.uv_sets.front().emplace_back(uv.x, version == FceVersion::fce3 ? 1 - uv.y : uv.y);
      }
      primitive_.indices.push_back(known->second);
    }
  }

  Primitive take() { return std::move(primitive_); }

 private:
  Primitive primitive_;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint32_t> vertices_;
};

bool is_broken_window(const FceTriangle& triangle) { return (triangle.flags & FceTriangle::broken_window) != 0; }

class FceDocument final : public Document {
 public:
  explicit FceDocument(const ReadContext& context)
      : path_(context.source.path()),
        model_(read_fce(context.source, context.outline)),
        roles_(roles_of_parts(model_)) {
    std::vector<std::string> colors;
    for (std::size_t i = 1; i <= model_.colors.size(); ++i) {
      colors.push_back(fmt::format("color{}", i));
    }
    variants_ = CarVariants({}, std::move(colors), has_damage());
  }

  void link(const LinkContext& context) override {
    textures_ = link_fce_textures(model_, file_stem(path_), context.companions);
  }

  std::vector<std::string> variants() const override { return variants_.names(); }
  std::size_t lod_count(std::size_t /*variant*/) const override {
    return std::ranges::max(roles_ | std::views::transform(&FcePartRole::lod)) + 1;
  }

  Asset build(const BuildContext& context) const override {
    const CarVariants::Choice choice = variants_.choose(context);
    const std::size_t lod = context.selection.lod.value_or(0);
    const bool with_hidden = lod == 0 && std::ranges::any_of(roles_, &FcePartRole::is_hidden) &&
                             context.wants(Layer::hidden, "parts that seldom show, such as raised headlamps");
    const bool shows_own_colors = !context.options.paint && !model_.colors.empty() && has_paint_mask();
    Scene scene;
    if (shows_own_colors && !context.selection.variant && model_.colors.size() > 1) {
      scene.material_variants = variants_.colors();
    }
    FceMaterials materials(model_, path_, textures_, context, scene);
    const Index root = scene.add(Node{.name = std::string(file_stem(path_))});
    for (const auto& [part, role] : std::views::zip(model_.parts, roles_)) {
      if (role.lod != lod || (role.is_hidden && !with_hidden)) {
        continue;
      }
      Node node{.name = role.wheel.empty() ? part.name : role.wheel,
                .parent = root,
                .transform = Trs{.translation = from_fce_axes(part.pivot)}};
      node.mesh =
          scene.add(Mesh{node.name, primitives_of(part, role, choice, materials, scene.material_variants.size())});
      scene.add(std::move(node));
    }
    for (const FceDummy& dummy : model_.dummies) {
      scene.add(
          Node{.name = dummy.name, .parent = root, .transform = Trs{.translation = from_fce_axes(dummy.position)}});
    }
    if (context.options.paint) {
      materials.report_on_paint();
    }
    if (shows_own_colors && model_.version == FceVersion::fce4) {
      warn_unconfirmed(context.diagnostics, "how FCE4 colours tint a texture");
    }
    if (choice.damaged) {
      warn_unconfirmed(context.diagnostics, "the damage of FCE4 models");
    }
    return {.scene = std::move(scene)};
  }

 private:
  bool has_paint_mask() const {
    return std::ranges::any_of(textures_, [](const auto& page) {
      const Pixels* texture = page.second.peek();
      return texture != nullptr && has_fce_paint_mask(*texture);
    });
  }

  /// Files hold stale values in place of damaged wheels.
  const FceShape& shape_of(const FcePartRole& role, bool damaged) const {
    return damaged && role.wheel.empty() ? model_.damaged_shape : model_.shape;
  }

  bool has_damage() const {
    if (model_.version == FceVersion::fce3) {
      return false;
    }
    for (const auto& [part, role] : std::views::zip(model_.parts, roles_)) {
      const FceShape& damaged = shape_of(role, true);
      const auto moves = [&](std::uint32_t vertex) {
        return damaged.positions[vertex] != model_.shape.positions[vertex];
      };
      const auto changes = [&](const FceTriangle& triangle) {
        return is_broken_window(triangle) || std::ranges::any_of(triangle.vertices, moves);
      };
      if (std::ranges::any_of(part.triangles, changes)) {
        return true;
      }
    }
    return false;
  }

  /// `color_variants` is the number of the scene's material variants.
  std::vector<Primitive> primitives_of(const FcePart& part, const FcePartRole& role, const CarVariants::Choice& choice,
                                       FceMaterials& materials, std::size_t color_variants) const {
    const bool can_break = model_.version == FceVersion::fce4 && std::ranges::any_of(part.triangles, is_broken_window);
    std::map<FceSurface, FcePrimitiveBuilder> builders;
    for (const FceTriangle& triangle : part.triangles) {
      const bool is_window = (triangle.flags & (FceTriangle::window | FceTriangle::broken_window)) != 0;
      if (!can_break || !is_window || is_broken_window(triangle) == choice.damaged) {
        builders[FceSurface(triangle)].add(triangle, shape_of(role, choice.damaged), model_.version);
      }
    }
    std::vector<Primitive> primitives;
    for (auto& [surface, builder] : builders) {
      Primitive& primitive = primitives.emplace_back(builder.take());
      primitive.material = materials.add(surface, choice.color);
      for (std::size_t color = 0; color < color_variants; ++color) {
        primitive.variant_materials.push_back(materials.add(surface, color));
      }
    }
    return primitives;
  }

  std::string path_;
  FceFile model_;
  std::vector<FcePartRole> roles_;
  CarVariants variants_;
  FceTextures textures_;
};

}  // namespace

std::unique_ptr<Document> open_fce(const ReadContext& context) { return std::make_unique<FceDocument>(context); }

}  // namespace ripkit::ea
