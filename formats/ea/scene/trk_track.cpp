// A track of Need for Speed II. Its COL says which picture each texture entry shows, and holds more objects.
#include "base/text.hpp"
#include "ea/files/trk.hpp"
#include "ea/scene/track_assembly.hpp"
#include "ea/scene/track_documents.hpp"

namespace ripkit::ea {
namespace {

constexpr std::array<glm::vec2, 4> trk_uvs{glm::vec2(1, 0), glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 1)};

class TrkBuilder {
 public:
  /// `col` and `pictures` may be null.
  TrkBuilder(const Col* col, const TextureArchive* pictures, const BuildContext& context)
      : col_(col), pictures_(pictures), context_(context), track_(context) {}

  Asset build(const std::vector<TrkBlock>& blocks) {
    const std::size_t lod = context_.selection.lod.value_or(0);
    for (const TrkBlock& block : blocks) {
      gather(block.terrain.at(lod), block.vertices);
    }
    track_.add_world_mesh("terrain");
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      add_scenery(blocks[i].scenery, fmt::format("block.{}", i));
    }
    if (col_ != nullptr) {
      add_scenery(col_->scenery, "col");
      if (!col_->centre_line.empty() && context_.wants(Layer::paths, "the centre line")) {
        track_.add_centre_line(col_->centre_line, true);
      }
    }
    if (lacks_textures_) {
      context_.diagnostics.warn(Code::bad_companion,
                                "its COL has too few texture entries, so some polygons are untextured");
    }
    return track_.finish();
  }

 private:
  void add_scenery(const TrkScenery& scenery, const std::string& owner) {
    std::map<std::uint8_t, std::optional<Index>> meshes;
    for (const TrkObject& object : scenery.objects) {
      const auto [mesh, is_new] = meshes.try_emplace(object.model);
      if (is_new) {
        const TrkModel& model = scenery.models[object.model];
        gather(model.polygons, model.vertices);
        mesh->second = track_.polygons().finish_mesh(fmt::format("{}.model.{}", owner, object.model));
      }
      track_.add_object(mesh->second, object.placement);
    }
  }

  void gather(const std::vector<TrkPolygon>& polygons, const std::vector<glm::vec3>& vertices) {
    for (const TrkPolygon& polygon : polygons) {
      const bool is_listed = col_ != nullptr && polygon.texture < col_->textures.size();
      lacks_textures_ |= col_ != nullptr && !is_listed;
      const ColTexture texture = is_listed ? col_->textures[polygon.texture] : ColTexture{};
      GameQuad quad{};
      for (int k = 0; k < 4; ++k) {
        quad.positions[k] = vertices[polygon.vertices[k]];
        quad.uvs[k] = trk_uvs[(k + texture.quarter_turns) % 4];
      }
      const SurfaceStyle style{
          .double_sided = texture.two_sided, .unlit = true, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
      track_.polygons().add(quad, track_.materials().at(is_listed ? pictures_ : nullptr, texture.picture, style));
    }
  }

  const Col* col_;
  const TextureArchive* pictures_;
  const BuildContext& context_;
  TrackAssembly track_;
  bool lacks_textures_ = false;
};

class TrkTrack final : public Document {
 public:
  explicit TrkTrack(const ReadContext& context) : stem_(file_stem(context.source.name())), blocks_(read_trk(context)) {}

  void link(const LinkContext& context) override {
    const Link col = link_track_file(context, "col", stem_ + ".COL");
    pictures_ = TextureArchive::linked(link_track_file(context, "textures", stem_ + "0.QFS"));
    if (const std::optional<Source>& file = col.file_or_warn(context.diagnostics)) {
      const auto read = [&](Diagnostics& own) { return read_col({*file, own, context.outline.child(file->name())}); };
      col_ = read_companion(*file, context.diagnostics, read);
    }
  }

  std::size_t lod_count(std::size_t /*variant*/) const override { return TrkBlock::lod_count; }

  Asset build(const BuildContext& context) const override {
    note_texture_archive(pictures_.value().file(), context.diagnostics);
    // Without the COL nothing says which picture goes where.
    const TextureArchive* pictures = col_ ? pictures_.value().get(context.diagnostics) : nullptr;
    return TrkBuilder(col_ ? &*col_ : nullptr, pictures, context).build(blocks_);
  }

 private:
  std::string stem_;
  std::vector<TrkBlock> blocks_;
  std::optional<Col> col_;
  std::optional<Linked<TextureArchive>> pictures_;
};

}  // namespace

std::unique_ptr<Document> open_trk(const ReadContext& context) { return read_as<TrkTrack>(context); }

}  // namespace ripkit::ea
