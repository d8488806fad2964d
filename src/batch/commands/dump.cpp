#include <ranges>

#include "base/parallel.hpp"
#include "batch/run/run.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

/// Adds the counts and bounds of what `convert` would write.
class ModelDescriber final : public AssetSink {
 public:
  void take(BuiltAsset& built) override {
    if (!built.asset.scene || !built.outline) {
      return;
    }
    const Scene& scene = *built.asset.scene;
    const Outline outline = built.outline.child("model");
    const std::vector<Draw> draws = draws_of(scene);
    outline.set("nodes", scene.nodes.size());
    outline.set("meshes", scene.meshes.size());
    outline.set("triangles", count_triangles(draws));
    outline.set("materials", scene.materials.size());
    outline.set("textures", scene.images.size());
    if (!scene.animations.empty()) {
      outline.set("animations",
                  array_of(std::ranges::to<std::vector>(std::views::transform(scene.animations, &Animation::name))));
    }
    if (const Box box = box_of(draws); !box.empty()) {
      outline.set("min", box.min);
      outline.set("max", box.max);
    }
  }
};

/// An archive that is described ahead of its turn would wait in memory with all its members.
bool must_wait_its_turn(const Input& input) {
  constexpr std::uint64_t large = 1U << 20U;
  return reader_as<ArchiveReader>(input.format) != nullptr && input.size > large;
}

}  // namespace

Summary dump(const Batch& batch, DumpStyle style, const std::function<void(std::string_view)>& print) {
  Run run(batch, Run::Parts::included, "");
  DumpStream stream(run.size(), style, print);
  ModelDescriber describer;
  const std::vector<Input>& inputs = run.plan.inputs();
  for (Index first = 0, end = 1; first < run.size(); first = end++) {
    while (end < run.size() && !must_wait_its_turn(inputs[end])) {
      ++end;
    }
    parallel_for(end - first, [&](Index offset) {
      Job job(run, first + offset);
      if (job.is_due()) {
        job.walk(describer, &stream.start(job.index, job.result.path));
      }
      stream.finish(job.index, job.finish());
    });
  }
  stream.close();
  return run.conclude("nothing that ripkit knows was found");
}

}  // namespace ripkit
