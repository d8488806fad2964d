#pragma once

#include <map>

#include "base/companion.hpp"
#include "ubisoft/files/material.hpp"
#include "ubisoft/scene/texture.hpp"

namespace ripkit::ubisoft {

/// The material files that a model names, their textures, and the companions of those.
class MaterialFiles {
 public:
  MaterialFiles(const std::vector<MaterialEntry>& entries, const Companions& companions);

  /// By a path that the model or one of its materials stores.
  const Linked<GameMaterial>& material(const std::string& path) const { return materials_.at(path); }
  const Linked<LinkedXbt>& texture(const std::string& path) const { return textures_.at(path); }
  /// The base, normal and emissive textures, which glTF has a place for. Null where none can be decoded.
  std::array<const LinkedXbt*, 3> shown_textures(const GameMaterial& game) const;

  /// Masks and second layers are not among these: an export does not show them, so they are converted on their own.
  const std::vector<Source>& parts() const { return parts_; }
  /// Where the files were looked for.
  const std::string& places() const { return places_; }

 private:
  std::map<std::string, Linked<GameMaterial>> materials_;
  std::map<std::string, Linked<LinkedXbt>> textures_;
  std::vector<Source> parts_;
  std::string places_;
};

std::unique_ptr<Document> read_material_document(const ReadContext& context);

}  // namespace ripkit::ubisoft
