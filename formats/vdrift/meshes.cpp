#include "vdrift/meshes.hpp"

#include <algorithm>
#include <ranges>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::vdrift {

std::optional<Source> Meshes::find(const std::string& name, Losses& losses) const {
  ++losses.wanted;
  try {
    if (std::optional<Source> packed = pack_ ? pack_->find(name) : std::nullopt) {
      return packed;
    }
  } catch (const Error& error) {
    losses.pack_is_cut = true;
    losses.reasons.warn(Code::bad_companion, fmt::format("{} is left out: {}", name, error.what()));
    return std::nullopt;
  }
  const Context aside{context_.source, context_.options, context_.companions, losses.reasons};
  std::optional<Source> loose;
  try_companion(name, losses.reasons, [&] { loose = aside.find_or_warn(name, folders_); });
  return loose;
}

Losses Meshes::load(const std::vector<std::string>& names) {
  Losses losses;
  std::vector<Source> files;
  std::vector<Geometry*> wanted;
  std::uint64_t bytes = 0;
  files.reserve(names.size());
  by_name_.reserve(names.size());
  for (const std::string& name : names) {
    const auto [known, is_new] = by_name_.try_emplace(name);
    ++known->second.uses_left;
    if (std::optional<Source> file = is_new ? find(name, losses) : std::nullopt) {
      check_limit(bytes += file->size(), limits::file_bytes, "bytes of meshes");
      files.push_back(std::move(*file));
      wanted.push_back(&known->second);
    }
  }
  Diagnostics of_reading;
  std::vector<std::optional<Primitive>> read = read_companions(
      files, of_reading, [&](Index i, Diagnostics& own) { return read_joe(files[i].read().bytes(), winding_, own); });
  for (const Message& message : of_reading.messages()) {
    (message.code == Code::bad_companion ? losses.reasons : context_.diagnostics).add(message);
  }
  losses.count = losses.wanted - files.size() + std::ranges::count_if(read, std::logical_not{});
  for (auto&& [geometry, primitive] : std::views::zip(wanted, read)) {
    // Before add() makes a copy for each material.
    if (const std::size_t uses = geometry->uses_left; primitive) {
      check_limit(vertices_ += uses * primitive->positions.size(), limits::drawn_vertices, "vertices in all instances");
      check_limit(indices_ += uses * primitive->indices.size(), limits::drawn_indices, "indices in all instances");
    }
    geometry->primitive = std::move(primitive);
  }
  return losses;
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
