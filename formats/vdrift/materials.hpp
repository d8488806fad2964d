#pragma once

#include <compare>
#include <map>

#include "codec/image_file.hpp"
#include "model/scene_images.hpp"
#include "ripkit/format.hpp"

namespace ripkit::vdrift {

inline constexpr Rgb white{255, 255, 255};

/// A texture that is added to what lies under it.
struct Glow {
  std::string texture;
  Rgb color = white;
  auto operator<=>(const Glow&) const = default;
};

/// How the game draws a mesh.
struct Look {
  /// What the diffuse texture's alpha means.
  enum class Alpha { nothing, paint_mask, cut_out, blend };

  // Names of files, or empty.
  std::string diffuse;
  std::string specular;
  std::string normal;

  Alpha alpha = Alpha::nothing;
  /// Shows through a paint mask; otherwise it multiplies.
  Rgb color = white;
  /// `color` is the one that `--paint` gave.
  bool repainted = false;
  std::uint8_t opacity = 255;
  /// In place of `color` if the diffuse texture is missing.
  std::optional<Rgb> stand_in;
  std::vector<Glow> glows;
  bool double_sided = true;
  bool unlit = false;
  bool mipmaps = true;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;

  auto operator<=>(const Look&) const = default;

  /// From the game's list of one to three.
  void set_textures(std::vector<std::string> names);
  void list_textures(std::vector<std::string>& names) const;
};

/// The materials and images of one scene, each made once.
class Materials {
 public:
  Materials(const Context& context, SearchPath folders, Scene& scene)
      : context_(context), folders_(std::move(folders)), scene_(scene) {}

  Index add(const Look& look);
  /// Whether the colour of any repainted look can be seen.
  bool shows_repaint() const { return shows_repaint_; }

 private:
  Material material_of(const Look& look);
  std::optional<Image> glow_of(const Look& look);
  /// Null, with a warning, if it is missing or damaged.
  const OpenedImage* open(const std::string& name);
  std::optional<Source> find(const std::string& name) const;
  Texture texture_of(const Image& image, const Look& look);

  const Context& context_;
  SearchPath folders_;
  Scene& scene_;
  std::map<Look, Index> materials_;
  std::map<std::string, std::optional<OpenedImage>> opened_;
  SceneImages images_{scene_};
  bool shows_repaint_ = false;
};

}  // namespace ripkit::vdrift
