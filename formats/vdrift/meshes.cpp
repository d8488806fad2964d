#include "vdrift/meshes.hpp"

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::vdrift {

void Meshes::use_pack(const Source& pack) {
  try_companion(pack.name(), context_.diagnostics, [&] {
    pack_.emplace(pack.path(), pack.read());
    for (const PackEntry& entry : read_pack_table(*pack_)) {
      packed_.insert_or_assign(lower_case(entry.name), entry);
      packed_.insert_or_assign("=" + entry.name, entry);  // for twins that differ only in case
    }
  });
}

std::optional<Source> Meshes::find(const std::string& name) const {
  auto entry = packed_.find("=" + name);
  entry = entry != packed_.end() ? entry : packed_.find(lower_case(name));
  if (entry == packed_.end()) {
    return context_.find_or_warn(name, folders_);
  }
  std::optional<Source> found;
  try_companion(name, context_.diagnostics, [&] { found = entry->second.in(*pack_); });
  return found;
}

void Meshes::load(const std::vector<std::string>& names) {
  struct Job {
    Source source;
    Geometry& geometry;
    Diagnostics diagnostics;
  };
  std::vector<Job> jobs;
  std::uint64_t bytes = 0;
  for (const std::string& name : names) {
    const auto [known, is_new] = by_name_.try_emplace(name);
    ++known->second.uses_left;
    if (const std::optional<Source> source = is_new ? find(name) : std::nullopt) {
      check_limit(bytes += source->size(), limits::file_bytes, "bytes of meshes");
      jobs.push_back({*source, known->second});
    }
  }
  constexpr std::size_t bytes_for_a_thread = 64 * 1024;
  parallel_in_batches(
      jobs.size(), bytes_for_a_thread, [&](Index i) { return jobs[i].source.size(); },
      [&](Index i) {
        Job& job = jobs[i];
        job.geometry.primitive = read_companion(job.source, job.diagnostics, [&](Diagnostics& own) {
          return read_joe(job.source.read().bytes(), winding_, own);
        });
      });
  for (const Job& job : jobs) {
    context_.diagnostics.merge(job.diagnostics);
    // Before add() makes a copy for each material.
    if (const auto& [primitive, uses, meshes] = job.geometry; primitive) {
      check_limit(vertices_ += uses * primitive->positions.size(), limits::drawn_vertices, "vertices in all instances");
      check_limit(indices_ += uses * primitive->indices.size(), limits::drawn_indices, "indices in all instances");
    }
  }
}

void Meshes::provide(const std::string& name, Primitive geometry) {
  by_name_.try_emplace(name, Geometry{std::move(geometry)});
}

bool Meshes::has(const std::string& name) const {
  const auto known = by_name_.find(name);
  return known != by_name_.end() && known->second.primitive;
}

Index Meshes::add(const std::string& name, Index material) {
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
