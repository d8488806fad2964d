#include "vdrift/scene/meshes.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/total_size.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::vdrift {

LostMeshes SceneMeshes::load(const std::vector<std::string>& names, const LinkedFiles& files, Winding winding,
                             Diagnostics& diagnostics) {
  struct Task {
    const std::string& name;
    Geometry& geometry;
    std::optional<Source> file;
    /// Its repairs, or why it is lost.
    Diagnostics messages;

    std::uint64_t size() const { return file ? file->size() : 0; }
  };
  std::vector<Task> tasks;
  tasks.reserve(names.size());
  by_name_.reserve(names.size());
  for (const std::string& name : names) {
    const auto [known, is_new] = by_name_.try_emplace(name);
    ++known->second.uses_left;
    if (is_new) {
      tasks.push_back({name, known->second});
    }
  }
  constexpr std::size_t names_worth_a_thread = 256;
  parallel_in_batches(
      tasks.size(), names_worth_a_thread, [](Index) { return 1; },
      [&](Index i) { tasks[i].file = files.mesh_file(tasks[i].name); });
  check_limit(total_size(tasks), limits::file_bytes, "bytes of meshes");
  constexpr std::size_t bytes_worth_a_thread = 64 * 1024;
  parallel_in_batches(
      tasks.size(), bytes_worth_a_thread, [&](Index i) { return tasks[i].size(); },
      [&](Index i) {
        if (const std::optional<Joe> joe = files.read_mesh(tasks[i].name, tasks[i].file, tasks[i].messages)) {
          tasks[i].geometry.primitive = primitive_of(*joe, winding, tasks[i].messages);
        }
      });
  LostMeshes losses{.wanted = tasks.size()};
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
  for (const auto& [name, geometry, file, messages] : tasks) {
    if (!geometry.primitive) {
      losses.reasons.merge(messages);
      ++losses.count;
      continue;
    }
    diagnostics.merge(messages, file->name());
    // Checked now, because add() makes a copy for each material.
    const std::size_t uses = geometry.uses_left;
    check_limit(vertices += uses * geometry.primitive->positions.size(), limits::drawn_vertices,
                "vertices in all instances");
    check_limit(indices += uses * geometry.primitive->indices.size(), limits::drawn_indices,
                "indices in all instances");
  }
  return losses;
}

void SceneMeshes::provide(const std::string& name, Primitive geometry) {
  by_name_.try_emplace(name, Geometry{std::move(geometry)});
}

bool SceneMeshes::has(const std::string& name) const {
  const auto known = by_name_.find(name);
  return known != by_name_.end() && known->second.primitive;
}

Index SceneMeshes::add(const std::string& name, Index material) {
  Geometry& geometry = by_name_.at(name);
  const bool last_use = --geometry.uses_left == 0;
  const auto [known, is_new] = geometry.mesh_by_material.try_emplace(material, scene_.meshes.size());
  if (is_new) {
    Mesh mesh{std::string(equal_ignoring_case(file_extension(name), ".joe") ? file_stem(name) : file_name(name))};
    mesh.primitives.push_back(last_use ? std::move(*geometry.primitive) : Primitive(*geometry.primitive));
    mesh.primitives.front().material = material;
    scene_.add(std::move(mesh));
  }
  return known->second;
}

}  // namespace ripkit::vdrift
