#include "batch/run.hpp"
#include "batch/walk.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

void describe_model(const Found& found) {
  if (!found.asset.scene || !found.outline) {
    return;
  }
  const Scene& scene = *found.asset.scene;
  const Outline outline = found.outline.child("model");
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
}

}  // namespace

Summary dump(const Batch& batch, DumpStyle style, const std::function<void(std::string_view)>& print) {
  Run run(batch, Plan::Parts::included, "");
  DumpStream stream(run.plan().inputs().size(), style, print);
  run.for_each_input(
      [&](Task& task) { walk(task, run.shared(), describe_model, &stream.start(task.index, task.result.path)); },
      [&](Index index, const Result& result) { stream.finish(index, result); });
  stream.close();
  return run.conclude("nothing that ripkit knows was found");
}

}  // namespace ripkit
