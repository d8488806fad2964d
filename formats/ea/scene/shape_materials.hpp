#pragma once

#include <map>

#include "base/companion.hpp"
#include "ea/scene/pictures.hpp"
#include "ripkit/document.hpp"

namespace ripkit::ea {

/// Opaque if every alpha is 255, a mask if the others are all 0, and blended otherwise.
AlphaMode alpha_mode_of(const Pixels& pixels);

/// A shape archive that a model takes its pictures from.
class TextureArchive {
 public:
  /// `source` may be compressed. `prefix` goes before the names of the pictures, for a model with several archives.
  TextureArchive(const Source& source, Diagnostics& diagnostics, std::string prefix = {});

  /// The archive that `link` found, which is read when a build first asks for it.
  static Linked<TextureArchive> linked(const Link& link);

  const std::string& name() const { return name_; }
  const std::string& prefix() const { return prefix_; }
  const ShapeArchive& shapes() const { return shapes_; }
  /// Of the first entry with this four-letter name.
  std::optional<std::size_t> position_of(std::string_view name) const;

 private:
  std::string name_;
  std::string prefix_;
  ShapeArchive shapes_;
  std::map<std::string, std::size_t, std::less<>> positions_;
};

/// All that a material has besides its picture.
struct SurfaceStyle {
  bool double_sided = false;
  bool unlit = false;
  /// glTF cannot add light, so such a surface is blended faintly.
  bool additive = false;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;

  auto operator<=>(const SurfaceStyle&) const = default;
};

/// Adds materials to a scene from the pictures of shape archives, each material and image once. Ask for all of them,
/// then call finish(). The archives must outlive this object, though not the scene.
///
/// A null archive gives untextured materials without a message. A picture that is missing or damaged gives one with a
/// warning.
class ShapeMaterials {
 public:
  ShapeMaterials(Scene& scene, const BuildContext& context);
  ShapeMaterials(const ShapeMaterials&) = delete;
  ShapeMaterials& operator=(const ShapeMaterials&) = delete;

  /// `position` is in the archive's directory.
  Index at(const TextureArchive* archive, std::size_t position, const SurfaceStyle& style);
  Index named(const TextureArchive* archive, std::string_view name, const SurfaceStyle& style);
  Index untextured(const SurfaceStyle& style) { return material_of(std::nullopt, style); }

  /// Decodes the pictures in parallel, and gives each material the alpha mode of its pixels.
  void finish();

 private:
  struct ArchiveInUse {
    ArchiveInUse(const TextureArchive& textures, const Options& options)
        : archive(textures), pictures(textures.shapes(), options, messages) {}

    const TextureArchive& archive;
    Diagnostics messages;
    ShapePictures pictures;
    /// By directory position; empty for a picture that cannot be had.
    std::map<std::size_t, std::optional<Index>> images;
    std::set<std::string> missing;
  };

  ArchiveInUse& use(const TextureArchive& archive);
  std::optional<Index> add_image(ArchiveInUse& source, std::size_t position);
  Index material_of(std::optional<Index> image, const SurfaceStyle& style);
  void report_on(ArchiveInUse& source);

  Scene& scene_;
  Diagnostics& diagnostics_;
  Options options_;
  std::map<const TextureArchive*, ArchiveInUse> archives_;
  /// Messages must not come in the order of addresses.
  std::vector<ArchiveInUse*> archives_in_order_;
  std::vector<std::pair<Index, ArchiveInUse*>> images_;
  std::map<std::pair<std::optional<Index>, SurfaceStyle>, Index> materials_;
};

}  // namespace ripkit::ea
