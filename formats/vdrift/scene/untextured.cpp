// Meshes that come without a car or a track to name their textures: a lone .joe, and a JoePack.
#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "model/half_turn.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/files/pack.hpp"
#include "vdrift/scene/documents.hpp"
#include "vdrift/scene/joe_mesh.hpp"

namespace ripkit::vdrift {
namespace {

void add_untextured(std::string_view file, Primitive primitive, Scene& scene) {
  if (scene.materials.empty()) {
    scene.add(Material{.name = "plain", .base_color = {0.8F, 0.8F, 0.8F, 1}, .double_sided = true});
  }
  const std::string name(file_stem(file));
  Mesh mesh{name};
  mesh.primitives.emplace_back(std::move(primitive)).material = 0;
  scene.add(Node{.name = name, .mesh = scene.add(std::move(mesh))});
}

class LoneMesh final : public Document {
 public:
  explicit LoneMesh(const ReadContext& context)
      : name_(context.source.name()), joe_(read_joe(context.source, context.outline)) {}

  Asset build(const BuildContext& context) const override {
    Scene scene;
    add_untextured(name_, primitive_of(joe_, Winding::by_normals, context.diagnostics, context.outline), scene);
    turn_around(scene);
    return {.scene = std::move(scene)};
  }

 private:
  std::string name_;
  Joe joe_;
};

/// The meshes of a pack are in world coordinates, so together they are one scene.
class PackScene final : public Document {
 public:
  PackScene(const ReadContext& context, const std::vector<PackEntry>& entries) {
    for (const PackEntry& entry : entries) {
      meshes_.emplace_back(entry.name, context.outline.child(entry.name));
    }
    parallel_for(entries.size(), [&](Index i) {
      meshes_[i].joe = attempt([&] { return read_joe(entries[i].open(context.source), meshes_[i].outline); });
    });
    // One message, because a cut costs every entry after it.
    auto damaged = meshes_ | std::views::filter([](const PackedMesh& mesh) { return !mesh.joe; });
    if (const auto count = std::ranges::distance(damaged); count > 0) {
      const std::string more =
          fmt::format("; {} more of the {} entries cannot be read either", count - 1, entries.size());
      const Error& first = damaged.front().joe.error();
      context.diagnostics.error(first.code(),
                                fmt::format("{}: {}{}", damaged.front().name, first.what(), count > 1 ? more : ""),
                                damaged.front().name);
    }
  }

  Asset build(const BuildContext& context) const override {
    std::vector<Primitive> primitives(meshes_.size());
    std::vector<Diagnostics> repairs(meshes_.size());
    parallel_for(meshes_.size(), [&](Index i) {
      if (const PackedMesh& mesh = meshes_[i]; mesh.joe) {
        primitives[i] =
            primitive_of(*mesh.joe, Winding::as_stored, repairs[i], context.outline ? mesh.outline : Outline());
      }
    });
    Scene scene;
    for (auto&& [mesh, primitive, own] : std::views::zip(meshes_, primitives, repairs)) {
      context.diagnostics.merge(own, mesh.name);
      if (mesh.joe) {
        add_untextured(mesh.name, std::move(primitive), scene);
      }
    }
    return scene.meshes.empty() ? Asset{} : Asset{.scene = std::move(scene)};
  }

 private:
  struct PackedMesh {
    std::string name;
    /// Its section of the dump, which reading starts and the first build completes.
    Outline outline;
    std::expected<Joe, Error> joe;
  };

  std::vector<PackedMesh> meshes_;
};

class JoePack final : public Archive {
 public:
  /// Nearly every entry gets used, so the first that is read brings in the whole file.
  explicit JoePack(const ReadContext& context)
      : pack_(std::make_shared<const Source>(context.source.cached())),
        entries_(read_pack_table(context.source, context.outline)) {}

  std::vector<Member> members(const LinkContext& /*context*/) const override {
    return entries_ | std::views::transform([&](const PackEntry& entry) { return member_of(entry); }) |
           std::ranges::to<std::vector>();
  }

  std::optional<Subject> subject(const LinkContext& /*context*/) const override {
    check_limit(entries_.size(), limits::primitives, "primitives");
    const Format* joe = find_format("vdrift-joe");
    std::vector<const Format*> kinds(entries_.size());
    // An entry that cannot be opened counts as a mesh, so that the scene reports it.
    parallel_for(entries_.size(),
                 [&](Index i) { kinds[i] = attempt([&] { return detect(entries_[i].open(*pack_)); }).value_or(joe); });
    Subject subject{Member{.open = [pack = pack_] { return *pack; }}};
    std::vector<PackEntry> meshes;
    for (const auto& [entry, kind] : std::views::zip(entries_, kinds)) {
      if (kind == joe) {
        meshes.push_back(entry);
      } else {
        subject.others.push_back(member_of(entry));
      }
    }
    subject.member.read = [meshes = std::move(meshes)](const ReadContext& context) {
      return std::make_unique<PackScene>(context, meshes);
    };
    return subject;
  }

 private:
  Member member_of(const PackEntry& entry) const {
    return {entry.name, [entry, pack = pack_] { return entry.open(*pack); }};
  }

  std::shared_ptr<const Source> pack_;
  std::vector<PackEntry> entries_;
};

}  // namespace

std::unique_ptr<Document> read_lone_mesh(const ReadContext& context) { return read_as<LoneMesh>(context); }
std::unique_ptr<Archive> read_pack(const ReadContext& context) { return read_as<JoePack>(context); }

}  // namespace ripkit::vdrift
