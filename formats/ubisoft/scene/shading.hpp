#pragma once

#include <map>

#include "ubisoft/scene/material_files.hpp"

namespace ripkit::ubisoft {

/// The farthest levels of detail have this material, the only one whose vertex colours are not masks.
inline constexpr std::string_view vertex_color_material = "VC_GenericVertexColor";

/// Turns the entries of a model's material table into glTF materials, and adds their pictures to a scene.
class Shading {
 public:
  Shading(const MaterialFiles& files, Scene& scene, Diagnostics& diagnostics)
      : files_(files), scene_(scene), diagnostics_(diagnostics) {}

  /// If the material's file is missing or damaged, the result is grey, with its name and path.
  Material convert(const MaterialEntry& entry);
  /// One warning for all the files that were not found.
  void report_missing() const;

 private:
  enum class Use { color, normals };

  /// Null if the file is missing or damaged. Its messages are given at its first use.
  template <typename Records>
  const Records* open(const Linked<Records>& linked, const std::string& path);
  void add_source_image(const LinkedXbt* xbt);
  std::optional<Texture> texture(const LinkedXbt* xbt, Use use);
  void apply(const GameMaterial& game, Material& material);
  void keep_the_rest(const GameMaterial& game, Material& material);

  const MaterialFiles& files_;
  Scene& scene_;
  Diagnostics& diagnostics_;
  std::map<std::pair<const LinkedXbt*, Use>, Index> images_;
  std::set<const LinkedXbt*> source_images_;
  std::set<const GameMaterial*> described_;
  std::set<std::string> opened_;
  std::set<std::string> missing_;
};

}  // namespace ripkit::ubisoft
