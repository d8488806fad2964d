#include <ranges>
#include <set>

#include "base/parallel.hpp"
#include "batch/run/run.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

/// Each once, in the order of the nodes.
Array distinct_node_names(const Scene& scene) {
  Array names;
  std::set<std::string_view> seen;
  for (const Node& node : scene.nodes) {
    if (!node.name.empty() && seen.insert(node.name).second) {
      names.emplace_back(node.name);
    }
  }
  return names;
}

void describe_model(const Scene& scene, Outline outline) {
  const std::vector<Draw> draws = draws_of(scene);
  outline.set("nodes", scene.nodes.size());
  outline.set("meshes", scene.meshes.size());
  outline.set("triangles", count_triangles(draws));
  outline.set("materials", scene.materials.size());
  outline.set("textures", scene.images.size());
  if (const Box box = box_of(draws); !box.empty()) {
    outline.set("min", box.min);
    outline.set("max", box.max);
  }
  if (!scene.animations.empty()) {
    outline.set("animations", array_of(std::views::transform(scene.animations, &Animation::name)));
  }
  outline.set("node names", distinct_node_names(scene));
}

/// Adds what `convert` would write.
class AssetDescriber final : public AssetSink {
 public:
  void take(BuiltAsset& built) override {
    const Asset& asset = built.asset;
    if (!built.outline) {
      return;
    }
    if (!asset.images.empty()) {
      built.outline.set("images", asset.images.size());
      built.outline.set("image names", array_of(std::views::transform(asset.images, &Image::name)));
    }
    if (asset.scene) {
      describe_model(*asset.scene, built.outline.child("model"));
    }
  }
};

bool is_unknown_file(const Input& input) { return input.format == nullptr && !input.fault && !input.dangling; }

/// An archive that is described ahead of its turn would wait in memory with all its members.
bool must_wait_its_turn(const Input& input) {
  constexpr std::uint64_t large = 1U << 20U;
  return reader_as<ArchiveReader>(input.format) != nullptr && input.size > large;
}

}  // namespace

Summary dump(const Batch& batch, DumpStyle style, const std::function<void(std::string_view)>& print) {
  Run run(batch, Run::Parts::included, "");
  DumpStream stream(run.size(), style, print);
  AssetDescriber describer;
  const std::vector<Input>& inputs = run.plan.inputs();
  for (Index first = 0, end = 1; first < run.size(); first = end++) {
    while (end < run.size() && !must_wait_its_turn(inputs[end])) {
      ++end;
    }
    parallel_for(end - first, [&](Index offset) {
      Job job(run, first + offset);
      if (job.is_due() || is_unknown_file(job.input)) {
        job.walk(describer, &stream.start(job.index, job.result.path));
      }
      stream.finish(job.index, job.finish());
    });
  }
  stream.close();
  return run.conclude("nothing that ripkit knows was found", /*can_resume=*/false);
}

}  // namespace ripkit
