// Where a model's meshes, materials and textures are looked for.
#pragma once

#include "juiced/cardefs.hpp"
#include "juiced/scene_builder.hpp"

namespace ripkit::juiced {

/// Whether a file lies in `carmesh`, whose files refer only to each other and to `cartextures`.
bool is_shared(const Source& file);

class ModelFiles {
 public:
  enum class Input { mesh, tree };

  ModelFiles(const Context& context, Input input);

  const SearchPath& mesh_folders(bool shared) const { return (shared ? shared_ : own_).meshes; }
  /// With its texture. Warns of whatever is missing or damaged, and gives the rest.
  Surface surface(const std::string& material, bool shared) const;
  /// Only the file of that texture.
  std::optional<Source> texture_file(const std::string& material, bool shared) const;
  /// Warns if there is none.
  std::optional<CarDefinition> definition(const std::string& car) const;

 private:
  struct Folders {
    SearchPath meshes;
    SearchPath materials;
    SearchPath textures;
  };

  const Context& context_;
  Folders own_;
  Folders shared_;
  SearchPath scripts_;
};

}  // namespace ripkit::juiced
