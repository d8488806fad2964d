// Finding a model's meshes, materials and textures.
#pragma once

#include "base/companion.hpp"
#include "juiced/files/cardefs.hpp"
#include "juiced/files/d8m.hpp"
#include "juiced/files/pmd.hpp"
#include "juiced/scene/scene_builder.hpp"

namespace ripkit::juiced {

/// Whether a file lies in `carmesh`, whose files refer only to each other and to `cartextures`.
bool is_shared(const Source& file);

/// A material's name, and whether it is looked for among the shared files only.
struct MaterialName {
  std::string name;
  bool shared = false;

  std::pair<std::string, bool> key() const;
};

class ModelFiles {
 public:
  enum class Input { mesh, tree };

  ModelFiles(const Companions& companions, const Source& source, Input input);

  /// Empty unless the input is a car's tree.
  const std::string& car() const { return car_; }

  // For the link step. Each name is looked for once.

  const Linked<ModelMesh>& link_mesh(const std::string& name, bool shared);
  /// Finds its texture too.
  void link_material(const MaterialName& material);
  /// Warns if there is none.
  std::optional<CarDefinition> definition(Diagnostics& diagnostics) const;

  /// One that was linked, with its texture. Warns of whatever is missing or damaged, and gives the rest.
  GameMaterial material(const MaterialName& material, Diagnostics& diagnostics) const;
  // The files that were found.
  const std::vector<Source>& meshes() const { return mesh_files_; }
  const std::vector<Source>& textures() const { return texture_files_; }

 private:
  struct Folders {
    SearchPath meshes;
    SearchPath materials;
    SearchPath textures;
  };

  struct MaterialFiles {
    Linked<Pmd> pmd;
    std::optional<Linked<GameTexture>> texture;
  };

  const Folders& folders(bool shared) const { return shared ? shared_ : own_; }

  const Companions& companions_;
  std::string car_;
  Folders own_;
  Folders shared_;
  SearchPath scripts_;
  // By name in lower case, and whether only the shared folders were searched.
  std::map<std::pair<std::string, bool>, Linked<ModelMesh>> meshes_;
  std::map<std::pair<std::string, bool>, MaterialFiles> materials_;
  std::vector<Source> mesh_files_;
  std::vector<Source> texture_files_;
};

}  // namespace ripkit::juiced
