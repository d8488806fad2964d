// A road of the first Need for Speed, with the pictures and models of its FAM.
#include <algorithm>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <numbers>
#include <ranges>

#include "base/text.hpp"
#include "ea/files/tri.hpp"
#include "ea/scene/fam_art.hpp"
#include "ea/scene/track_assembly.hpp"
#include "ea/scene/track_documents.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

constexpr float prop_unit = 16;
constexpr std::size_t first_left_strip = 5;

using RowPoints = std::array<glm::vec3, TriRow::point_count>;

/// Where a lane begins or ends, the strips left of the middle move over by one, and the first to its right narrows
/// to nothing.
RowPoints points_of(const TriRow& row, bool is_shifted) {
  RowPoints points = row.points;
  if (is_shifted) {
    points[7] = row.points[6];
    points[6] = row.points[0];
    points[0] = row.points[1];
  }
  return points;
}

class TriBuilder {
 public:
  /// `art` may be null.
  TriBuilder(const Tri& tri, FamArt* art, const BuildContext& context)
      : tri_(tri), art_(art), context_(context), track_(context) {}

  Asset build() {
    // The last row of an open road starts no strips.
    for (std::size_t row = 0; row + (tri_.is_circuit ? 0 : 1) < tri_.rows.size(); ++row) {
      add_strips_from(row);
    }
    track_.add_world_mesh("terrain");
    add_props();
    if (std::ranges::any_of(tri_.chunks, &TriChunk::has_fence)) {
      context_.diagnostics.note(Code::left_out, "left out: fences, whose height the file does not give");
    }
    if (!tri_.rows.empty() && context_.wants(Layer::paths, "the centre line")) {
      const auto points = tri_.rows | std::views::transform(&TriRow::position) | std::ranges::to<std::vector>();
      track_.add_centre_line(points, tri_.is_circuit);
    }
    return track_.finish();
  }

 private:
  void add_strips_from(std::size_t row) {
    const std::size_t step = row % TriChunk::row_count;
    const std::uint8_t mode = tri_.rows[row - step].mode;
    const RowPoints here = points_of(tri_.rows[row], step == 0 && mode == TriRow::lane_begins);
    const RowPoints next = points_of(tri_.rows[(row + 1) % tri_.rows.size()],
                                     step + 1 == TriChunk::row_count && mode == TriRow::lane_ends);
    const float u = static_cast<float>(step) / 2;
    const TriChunk& chunk = tri_.chunks[row / TriChunk::row_count];
    for (std::size_t strip = 0; strip < TriChunk::strip_count; ++strip) {
      if (const std::optional<Index> material = strip_material(chunk.textures[strip])) {
        const std::size_t inner = strip == first_left_strip ? 0 : strip;
        const GameQuad quad{.positions = {here[inner], here[strip + 1], next[strip + 1], next[inner]},
                            .uvs = {glm::vec2(u, 1), glm::vec2(u, 0), glm::vec2(u + 0.5F, 0), glm::vec2(u + 0.5F, 1)},
                            .reversed = strip >= first_left_strip};
        track_.polygons().add(quad, *material);
      }
    }
  }

  std::optional<Index> strip_material(std::uint8_t texture) {
    const auto [known, is_new] = strip_materials_.try_emplace(texture);
    if (is_new) {
      const auto picture = art_ != nullptr ? art_->strip_picture(texture) : FamArt::NamedPicture{};
      if (picture) {
        known->second =
            track_.materials().named(picture->archive, picture->name, {.unlit = true, .wrap_v = Wrap::clamp});
      } else {
        context_.diagnostics.note(Code::left_out, "left out: strips of terrain that have no picture");
      }
    }
    return known->second;
  }

  void add_props() {
    std::map<std::uint8_t, std::optional<Index>> meshes;
    std::size_t strays = 0;
    for (const TriProp& prop : tri_.props) {
      if (prop.row >= tri_.rows.size() || prop.kind >= tri_.kinds.size()) {
        ++strays;
        continue;
      }
      const auto [mesh, is_new] = meshes.try_emplace(prop.kind);
      if (is_new) {
        gather_prop(tri_.kinds[prop.kind]);
        mesh->second = track_.polygons().finish_mesh(fmt::format("prop.{}", prop.kind));
      }
      const TriRow& row = tri_.rows[prop.row];
      const float angle = 2 * std::numbers::pi_v<float> * (row.heading + prop.angle);
      const PlacementKey key{row.position + prop.offset, glm::angleAxis(angle, glm::vec3(0, 1, 0))};
      track_.add_object(mesh->second, {.keys = {key}});
    }
    if (strays > 0) {
      context_.diagnostics.warn(Code::malformed,
                                fmt::format("left out: {} whose row or kind does not exist", counted(strays, "prop")));
    }
  }

  void gather_prop(const TriPropKind& kind) {
    const glm::vec3 right(kind.widths[0] / 2, 0, 0);
    switch (kind.type) {
      case TriPropKind::model:
        gather_model(kind.ids[0]);
        break;
      case TriPropKind::board:
        gather_board(kind.ids[0], -right, right, kind.height);
        break;
      case TriPropKind::two_boards:
        warn_unconfirmed(context_.diagnostics, "props of two boards");
        gather_board(kind.ids[0], -right, right, kind.height);
        gather_board(kind.ids[1], right, right + glm::vec3(0, 0, kind.widths[1]), kind.height);
        break;
      default:
        context_.diagnostics.warn(Code::unsupported, fmt::format("left out: props of the unknown type {}", kind.type));
    }
  }

  void gather_model(std::uint8_t id) {
    if (const std::optional<FamArt::Model> model = art_ != nullptr ? art_->model(id) : std::nullopt) {
      const OripSurface surface{model->pictures, prop_unit, track_.materials(), track_.polygons()};
      for (const OripPolygon& polygon : model->polygons) {
        surface.add(polygon);
      }
    }
  }

  /// `left` and `right` are the corners that stand on the ground.
  void gather_board(std::uint8_t id, glm::vec3 left, glm::vec3 right, float height) {
    const FamArt::NamedPicture picture = art_ != nullptr ? art_->board_picture(id) : FamArt::NamedPicture{};
    const SurfaceStyle style{.double_sided = true, .unlit = true, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
    const glm::vec3 up(0, height, 0);
    track_.polygons().add({.positions = {left + up, right + up, right, left}, .reversed = true},
                          track_.materials().named(picture.archive, picture.name, style));
  }

  const Tri& tri_;
  FamArt* art_;
  const BuildContext& context_;
  TrackAssembly track_;
  std::map<std::uint8_t, std::optional<Index>> strip_materials_;
};

class TriRoad final : public Document {
 public:
  explicit TriRoad(const ReadContext& context) : stem_(file_stem(context.source.name())), tri_(read_tri(context)) {
    if (tri_.is_circuit) {
      warn_unconfirmed(context.diagnostics, "TRI circuits");
    }
  }

  void link(const LinkContext& context) override {
    fam_ =
        link_track_file(context, "textures", stem_ + "_001.FAM", {"", "../ETRACKFM"}).file_or_warn(context.diagnostics);
  }

  Asset build(const BuildContext& context) const override {
    note_texture_archive(fam_, context.diagnostics);
    std::optional<FamArt> art;
    if (fam_) {
      const auto read = [&] { art.emplace(*fam_, tri_.is_circuit, context.diagnostics); };
      try_piece(fam_->name(), context.diagnostics, read, {Level::warning, Code::bad_companion});
    }
    return TriBuilder(tri_, art ? &*art : nullptr, context).build();
  }

 private:
  std::string stem_;
  Tri tri_;
  std::optional<Source> fam_;
};

}  // namespace

std::unique_ptr<Document> open_tri(const ReadContext& context) { return read_as<TriRoad>(context); }

}  // namespace ripkit::ea
