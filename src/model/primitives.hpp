#pragma once

#include "base/parallel.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

/// Runs `work(primitive, its mesh's index)` on all of a scene, in parallel if that is large. `scene` may be const.
void for_each_primitive(auto& scene, const auto& work) {
  std::vector<std::pair<Index, Index>> places;
  for (Index mesh = 0; mesh < scene.meshes.size(); ++mesh) {
    for (Index part = 0; part < scene.meshes[mesh].primitives.size(); ++part) {
      places.emplace_back(mesh, part);
    }
  }
  const auto at = [&](Index i) -> auto& { return scene.meshes[places[i].first].primitives[places[i].second]; };
  parallel_in_batches(
      places.size(), vertices_worth_a_thread, [&](Index i) { return at(i).positions.size(); },
      [&](Index i) { work(at(i), places[i].first); });
}

}  // namespace ripkit
