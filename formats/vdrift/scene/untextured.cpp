// Meshes that come without a car or a track to name their textures: a lone .joe, and a JoePack.
#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "model/half_turn.hpp"
#include "model/surface.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/files/pack.hpp"
#include "vdrift/scene/documents.hpp"
#include "vdrift/scene/joe_mesh.hpp"
#include "vdrift/scene/joe_writer.hpp"
#include "vdrift/scene/named_draws.hpp"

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
      : path_(context.source.path()), joe_(read_joe(context.source, context.outline)) {}

  Asset build(const BuildContext& context) const override {
    Scene scene;
    add_untextured(path_, primitive_of(joe_, Winding::by_normals, context.diagnostics, context.outline), scene);
    turn_around(scene);
    return {.scene = std::move(scene)};
  }

  std::optional<std::vector<Splice>> put(const Scene& edited, Diagnostics& diagnostics) const override {
    Scene turned_back = edited;
    turn_around(turned_back);
    return std::vector{joe_splice(path_, joe_, draws_of(turned_back), diagnostics)};
  }

 private:
  std::string path_;
  Joe joe_;
};

/// The meshes of a pack are in world coordinates, so together they are one scene.
class PackScene final : public Document {
 public:
  PackScene(const ReadContext& context, const std::vector<PackEntry>& entries) {
    const Outline members = context.outline.child("members");
    for (const PackEntry& entry : entries) {
      meshes_.emplace_back(entry.name, members.child(entry.name));
    }
    parallel_for(entries.size(), [&](Index i) {
      meshes_[i].joe = attempt([&] {
        const Source member = entries[i].open(context.source);
        meshes_[i].path = member.path();
        return read_joe(member, meshes_[i].outline);
      });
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

  std::optional<std::vector<Splice>> put(const Scene& edited, Diagnostics& diagnostics) const override {
    std::map<std::string, std::vector<const PackedMesh*>> by_name;
    for (const PackedMesh& mesh : meshes_) {
      if (mesh.joe) {
        by_name[printable(file_stem(mesh.name))].push_back(&mesh);
      }
    }
    const std::vector<std::string> names(std::from_range, std::views::keys(by_name));
    const std::vector<NamedDraws> named = draws_by_name(edited, names);
    std::vector<Splice> splices;
    for (Index i = 0; i < names.size(); ++i) {
      if (const std::vector<const PackedMesh*>& namesakes = by_name[names[i]]; !shows(named[i].draws, namesakes)) {
        const PackedMesh& mesh = *namesakes.front();
        Diagnostics own;
        within(mesh.name, [&] {
          require_one_for_one(named[i].objects, namesakes.size());
          splices.push_back(joe_splice(mesh.path, *mesh.joe, named[i].draws, own));
        });
        diagnostics.merge(own, mesh.name);
      }
    }
    return splices;
  }

 private:
  struct PackedMesh {
    std::string name;
    /// Its section of the dump, which reading starts and the first build completes.
    Outline outline;
    std::expected<Joe, Error> joe;
    std::string path;
  };

  static bool shows(std::span<const Draw> edited, std::span<const PackedMesh* const> meshes) {
    Scene stored;
    Diagnostics told_by_build;
    for (const PackedMesh* mesh : meshes) {
      add_untextured(mesh->name, primitive_of(*mesh->joe, Winding::as_stored, told_by_build), stored);
    }
    return same_surface(edited, draws_of(stored));
  }

  static void require_one_for_one(const std::vector<std::string>& objects, std::size_t members) {
    if (members > 1) {
      fail(Code::unfit, "the pack has {} meshes of this name; edit one that --select gives", members);
    }
    if (objects.empty()) {
      fail(Code::unfit, "no object has its name, and a mesh cannot be taken out of a pack; export all objects");
    }
    if (objects.size() > 1) {
      fail(Code::unfit, "'{}' and '{}' both have its name; join them, or delete one", objects[0], objects[1]);
    }
  }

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

  std::optional<Source> rewritten(Replacements& replaced) const override {
    return rewrite_pack(*pack_, entries_, replaced);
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
