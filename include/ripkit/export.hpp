#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

enum class Target { glb, gltf, obj, png, dds };

/// Whether it takes pictures, and so a model's textures in the place of the model.
constexpr bool is_for_images(Target target) { return target == Target::png || target == Target::dds; }

enum class Compression { fast, small };

/// A file in memory. It comes in pieces so that large arrays are never copied.
struct OutputFile {
  std::string name;
  std::vector<Blob> pieces;

  std::uint64_t size() const;
  Buffer joined() const;
};

/// Turns images into files, and remembers those with an identity. Thread-safe.
class ImageEncoder {
 public:
  explicit ImageEncoder(Compression compression = Compression::fast);
  ImageEncoder(const ImageEncoder&) = delete;
  ImageEncoder& operator=(const ImageEncoder&) = delete;
  ~ImageEncoder();

  /// Pixels become PNG. An image file is checked and passed through, but a JPEG only with `keep_jpeg`.
  ImageFile encode(const Image& image, bool keep_jpeg);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A DDS file, in pieces: the blocks and mip levels that the game stores, or else uncompressed pixels.
std::vector<Blob> export_dds(const Image& image);

/// With its dot.
std::string_view extension_of(Target target);
std::string_view extension_of(ImageFile::Type type);

/// The files of a validated scene as GLB, glTF or OBJ, named after `stem`, with the main file last.
/// A texture that cannot be decoded is left out with a warning.
std::vector<OutputFile> export_scene(Scene scene, Target target, std::string_view stem, ImageEncoder& encoder,
                                     Diagnostics& diagnostics);

}  // namespace ripkit
