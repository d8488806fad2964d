#pragma once

#include <map>
#include <unordered_map>

#include "vdrift/joe.hpp"
#include "vdrift/pack.hpp"

namespace ripkit::vdrift {

/// The mesh files of a scene that are missing or damaged.
struct Losses {
  std::size_t count = 0;
  /// How many files were asked for.
  std::size_t wanted = 0;
  /// Some lie past the end of the pack.
  bool pack_is_cut = false;
  /// A warning for each.
  Diagnostics reasons;

  const Message& first() const { return reasons.messages().front(); }
};

/// The meshes of one scene. Each file is read once, and shared by the nodes that show it with one material.
class Meshes {
 public:
  Meshes(const Context& context, SearchPath folders, Winding winding, Scene& scene)
      : context_(context), folders_(std::move(folders)), winding_(winding), scene_(scene) {}

  /// Its entries come before any loose file.
  void use_pack(std::optional<Pack> pack) { pack_ = std::move(pack); }
  /// Reads these in parallel. Name a file once for each use. The losses are the caller's to report.
  [[nodiscard]] Losses load(const std::vector<std::string>& names);
  /// Takes the place of a file.
  void provide(const std::string& name, Primitive geometry);

  bool has(const std::string& name) const;
  /// `name` must be one that has() is true of.
  Index add(const std::string& name, Index material);

 private:
  struct Geometry {
    std::optional<Primitive> primitive;
    std::size_t uses_left = 0;
    std::map<Index, Index> mesh_by_material;
  };

  std::optional<Source> find(const std::string& name, Losses& losses) const;

  const Context& context_;
  SearchPath folders_;
  Winding winding_;
  Scene& scene_;
  std::optional<Pack> pack_;
  std::unordered_map<std::string, Geometry> by_name_;
  std::uint64_t vertices_ = 0;
  std::uint64_t indices_ = 0;
};

}  // namespace ripkit::vdrift
