#pragma once

#include <map>

#include "ripkit/format.hpp"
#include "xbg/material.hpp"
#include "xbg/texture.hpp"

namespace ripkit::xbg {

/// The farthest levels of detail have this material, the only one whose vertex colours are not masks.
inline constexpr std::string_view vertex_color_material = "VC_GenericVertexColor";

/// Turns the lines of a model's material table into glTF materials, and adds their pictures to a scene.
class Shading {
 public:
  Shading(const Context& context, Scene& scene) : context_(context), scene_(scene) {}

  /// If the material's file is missing or damaged, the result is grey, with its name and path.
  Material convert(const MaterialEntry& entry);
  /// One warning for all the files that were not found.
  void report_missing() const;
  /// The files that the materials so far are made of.
  const std::vector<Source>& files() const { return files_; }

 private:
  enum class Use { color, normals };

  std::shared_ptr<const GameMaterial> open_material(const std::string& path);
  const Xbt* open_texture(const std::string& path);
  std::optional<Texture> texture(const GameMaterial& game, std::string_view key, Use use);
  void apply(const GameMaterial& game, Material& material);
  void keep_the_rest(const GameMaterial& game, Material& material);

  const Context& context_;
  Scene& scene_;
  /// By the path of the file that was found. Empty for one that is damaged.
  std::map<std::string, std::shared_ptr<const GameMaterial>> materials_;
  std::map<std::string, std::optional<Xbt>> textures_;
  std::map<std::pair<const Xbt*, Use>, Index> images_;
  std::set<const GameMaterial*> described_;
  std::set<std::string> missing_;
  std::vector<Source> files_;
};

/// The material files of a model, and the textures that its export shows.
std::vector<Source> files_of(const std::vector<MaterialEntry>& materials, const Context& context);

}  // namespace ripkit::xbg
