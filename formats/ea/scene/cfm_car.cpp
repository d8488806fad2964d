// A car of the first Need for Speed: a wwww container with a model and its pictures for each level of detail.
#include <algorithm>
#include <ranges>

#include "ea/files/containers.hpp"
#include "ea/scene/orip_mesh.hpp"
#include "ea/scene/track_documents.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"

namespace ripkit::ea {
namespace {

constexpr std::size_t cfm_lod_count = 2;
constexpr float cfm_unit = 128;
constexpr std::array<std::string_view, 4> cfm_wheel_names{"wheel.fl", "wheel.fr", "wheel.rl", "wheel.rr"};

struct CfmWheel {
  std::vector<const OripPolygon*> polygons;
  Box box;
};

/// The file has no parts, so a wheel is known by its lack of a picture, and by the quarter of the car that it lies
/// wholly in.
std::optional<std::size_t> cfm_wheel_of(const OripPolygon& polygon) {
  const Box box = box_of(std::span(polygon.positions).first(polygon.corner_count));
  if (!polygon.picture.empty() || box.min.x * box.max.x <= 0 || box.min.z * box.max.z <= 0) {
    return std::nullopt;
  }
  return (box.min.z > 0 ? 0 : 2) + (box.min.x < 0 ? 0 : 1);
}

/// The game colours the tail lamps as it runs, and the palette may have bright green in their place.
void turn_off_tail_lamps(Image& image) {
  image.load = [load = std::move(image.load)] {
    constexpr std::size_t lamps = 254;
    Pixels pixels = std::get<Pixels>(load());
    if (pixels.palette.size() > lamps && pixels.palette[lamps].a != 0) {
      pixels.palette[lamps] = {0x80, 0, 0, pixels.palette[lamps].a};
    }
    return pixels;
  };
}

void add_cfm_nodes(const std::vector<OripPolygon>& polygons, const OripSurface& surface, Scene& scene) {
  std::array<CfmWheel, 4> wheels;
  for (const OripPolygon& polygon : polygons) {
    if (const std::optional<std::size_t> wheel = cfm_wheel_of(polygon)) {
      wheels[*wheel].polygons.push_back(&polygon);
      for (const glm::vec3 position : std::span(polygon.positions).first(polygon.corner_count)) {
        wheels[*wheel].box.add(position);
      }
    } else {
      surface.add(polygon);
    }
  }
  scene.add(Node{.name = "body", .mesh = surface.polygons.finish_mesh("body")});
  for (const auto& [wheel, name] : std::views::zip(wheels, cfm_wheel_names)) {
    const glm::vec3 pivot = (wheel.box.min + wheel.box.max) / 2.F;
    for (const OripPolygon* polygon : wheel.polygons) {
      surface.add(*polygon, pivot);
    }
    if (const std::optional<Index> mesh = surface.polygons.finish_mesh(std::string(name))) {
      scene.add(Node{.name = std::string(name), .transform = Trs{z_mirrored(pivot / cfm_unit)}, .mesh = mesh});
    }
  }
}

class CfmCar final : public Document {
 public:
  CfmCar(const ReadContext& context, std::vector<Member> members) : members_(std::move(members)) {
    for (std::size_t lod = 0; lod < cfm_lod_count; ++lod) {
      const Member& member = members_[2 * lod];
      const Outline outline = context.outline.child(fmt::format("lod {}", lod));
      const auto read = [&] { models_.push_back(read_orip(member.open(), outline)); };
      if (lod == 0) {
        within("member " + member.name, read);
      } else {
        try_piece("member " + member.name, context.diagnostics, read);
      }
    }
  }

  std::size_t lod_count(std::size_t /*variant*/) const override { return models_.size(); }

  Asset build(const BuildContext& context) const override {
    const std::size_t lod = context.selection.lod.value_or(0);
    const Member& member = members_[2 * lod + 1];
    const std::string name = "member " + member.name;
    std::optional<TextureArchive> pictures;
    try_piece(name, context.diagnostics,
              [&] { pictures = wwww_pictures(member.open(), name, "", context.diagnostics); });

    Scene scene;
    ShapeMaterials materials(scene, context);
    PolygonGatherer polygons(scene);
    add_cfm_nodes(models_.at(lod), {pictures ? &*pictures : nullptr, cfm_unit, materials, polygons}, scene);
    materials.finish();
    for (Image& image : scene.images) {
      if (image.name.ends_with("_rsid")) {
        turn_off_tail_lamps(image);
      }
    }
    turn_around(scene);
    return {.scene = std::move(scene)};
  }

 private:
  std::vector<Member> members_;
  std::vector<std::vector<OripPolygon>> models_;
};

class WwwwArchive final : public Archive {
 public:
  explicit WwwwArchive(const ReadContext& context) : source_(context.source), container_(read_wwww(context)) {}

  std::vector<Member> members(const LinkContext& /*context*/) const override { return container_.members; }

  std::optional<Source> rewritten(Replacements& replaced) const override { return container_.rewrite(replaced); }

  /// A prop in a FAM starts as a car does, but has only two members.
  std::optional<Subject> subject(const LinkContext& /*context*/) const override {
    const std::vector<Member>& members = container_.members;
    if (members.size() != 2 * cfm_lod_count || members.back().name != "3" || !is_model(members.front())) {
      return std::nullopt;
    }
    Subject subject;
    subject.member.open = [source = source_] { return source; };
    subject.member.read = [members](const ReadContext& context) { return std::make_unique<CfmCar>(context, members); };
    std::ranges::remove_copy_if(members, std::back_inserter(subject.others), is_model);
    return subject;
  }

 private:
  static bool is_model(const Member& member) {
    return attempt([&] { return starts_with(member.open().head(4).bytes(), "ORIP"); }).value_or(false);
  }

  Source source_;
  Container container_;
};

}  // namespace

std::unique_ptr<Archive> open_wwww(const ReadContext& context) { return read_as<WwwwArchive>(context); }

}  // namespace ripkit::ea
