// A track of Need for Speed III. Its COL holds only copies of objects that the FRD has too.
#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "ea/files/frd.hpp"
#include "ea/scene/track_assembly.hpp"
#include "ea/scene/track_documents.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

class FrdBuilder {
 public:
  FrdBuilder(const Frd& frd, const Linked<TextureArchive>& pictures, const Linked<TextureArchive>& lane_pictures,
             const BuildContext& context)
      : frd_(frd),
        pictures_(pictures.get(context.diagnostics)),
        lane_pictures_(lane_pictures),
        context_(context),
        track_(context),
        materials_(frd.textures.size()) {}

  Asset build() {
    const std::size_t lod = context_.selection.lod.value_or(0);
    add_from_blocks("terrain", [&](const FrdBlock& block) -> auto& { return block.terrain.at(lod); });
    add_from_blocks("scenery", &FrdBlock::scenery);
    if (any_block_has(&FrdBlock::lanes) && context_.wants(Layer::roads, "lane markings")) {
      add_from_blocks("lanes", &FrdBlock::lanes);
    }
    for (std::size_t i = 0; i < frd_.objects.size(); ++i) {
      const FrdObject& object = frd_.objects[i];
      within(fmt::format("object {}", i), [&] { gather(object.polygons, object.vertices, {1, 0, 3, 2}); });
      track_.add_object(track_.polygons().finish_mesh(fmt::format("model.{}", i)), object.placement);
    }
    if (any_block_has(&FrdBlock::lights) && context_.wants(Layer::lights, "lights")) {
      for (const FrdBlock& block : frd_.blocks) {
        for (const FrdLight& light : block.lights) {
          track_.add_light(light.position, light.type);
        }
      }
    }
    if (has_animated_textures_) {
      context_.diagnostics.note(Code::left_out, "left out: the later frames of animated textures");
    }
    return track_.finish();
  }

 private:
  bool any_block_has(const auto& list) const {
    return !std::ranges::all_of(frd_.blocks, [](const auto& items) { return items.empty(); }, list);
  }

  void add_from_blocks(const std::string& name, const auto& polygons_of) {
    for (std::size_t i = 0; i < frd_.blocks.size(); ++i) {
      const FrdBlock& block = frd_.blocks[i];
      within(fmt::format("block {}", i),
             [&] { gather(std::invoke(polygons_of, block), block.vertices, {0, 1, 2, 3}); });
    }
    track_.add_world_mesh(name);
  }

  /// `order` says which of a polygon's vertices takes each of its texture's UVs.
  void gather(const std::vector<FrdPolygon>& polygons, const std::vector<FrdVertex>& vertices,
              const std::array<int, 4>& order) {
    for (const FrdPolygon& polygon : polygons) {
      const FrdTexture& texture = item_at(frd_.textures, polygon.texture, "texture");
      GameQuad quad{.uvs = texture.uvs, .colors = std::array<Rgba, 4>{}, .reversed = true};
      for (std::size_t k = 0; k < order.size(); ++k) {
        const FrdVertex& vertex = item_at(vertices, polygon.vertices[order[k]], "vertex");
        quad.positions[k] = vertex.position;
        (*quad.colors)[k] = vertex.color;
      }
      std::optional<Index>& material = materials_[polygon.texture][polygon.two_sided ? 1 : 0];
      if (!material) {
        material = material_for(texture, polygon.two_sided);
      }
      track_.polygons().add(quad, *material);
      has_animated_textures_ |= polygon.animated;
    }
  }

  Index material_for(const FrdTexture& texture, bool two_sided) {
    const SurfaceStyle style{.double_sided = two_sided, .unlit = true, .additive = texture.additive};
    if (!texture.is_lane) {
      return track_.materials().at(pictures_, texture.picture, style);
    }
    if (!has_lane_textures_) {
      has_lane_textures_ = true;
      if (lane_pictures_.get(context_.diagnostics) != nullptr) {
        warn_unconfirmed(context_.diagnostics, "the pictures of lane markings");
      }
    }
    return track_.materials().named(lane_pictures_.peek(), fmt::format("lin{}", texture.picture), style);
  }

  const Frd& frd_;
  const TextureArchive* pictures_;
  const Linked<TextureArchive>& lane_pictures_;
  const BuildContext& context_;
  TrackAssembly track_;
  /// For each texture: one-sided and two-sided.
  std::vector<std::array<std::optional<Index>, 2>> materials_;
  bool has_animated_textures_ = false;
  bool has_lane_textures_ = false;
};

class FrdTrack final : public Document {
 public:
  explicit FrdTrack(const ReadContext& context) : stem_(file_stem(context.source.name())), frd_(read_frd(context)) {}

  void link(const LinkContext& context) override {
    pictures_ = TextureArchive::linked(link_track_file(context, "textures", stem_ + "0.QFS"));
    lane_pictures_ =
        TextureArchive::linked(link_track_file(context, "lane textures", "sfx.fsh", {"", "../../Render/pc"}));
  }

  std::size_t lod_count(std::size_t /*variant*/) const override { return FrdBlock::lod_count; }

  Asset build(const BuildContext& context) const override {
    note_texture_archive(pictures_.value().file(), context.diagnostics);
    return FrdBuilder(frd_, pictures_.value(), lane_pictures_.value(), context).build();
  }

 private:
  std::string stem_;
  Frd frd_;
  std::optional<Linked<TextureArchive>> pictures_;
  std::optional<Linked<TextureArchive>> lane_pictures_;
};

}  // namespace

std::unique_ptr<Document> open_frd(const ReadContext& context) { return read_as<FrdTrack>(context); }

}  // namespace ripkit::ea
