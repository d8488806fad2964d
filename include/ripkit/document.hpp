#pragma once

#include <memory>

#include "ripkit/diagnostics.hpp"
#include "ripkit/edit.hpp"
#include "ripkit/options.hpp"
#include "ripkit/outline.hpp"
#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

// A file becomes assets in three steps: read, link, build. Each step is given only what it needs.
namespace ripkit {

/// For turning the bytes of one file into records that mirror it.
struct ReadContext {
  const Source& source;
  Diagnostics& diagnostics;
  Outline outline;
};

/// For finding the files that the records name.
struct LinkContext {
  /// Outlives the document.
  const Companions& companions;
  /// What is said here holds for every build.
  Diagnostics& diagnostics;
  Outline outline;
};

/// Which form of a file to build. What the user did not ask for is empty, and stands for the first.
struct Selection {
  /// A position in Document::variants().
  std::optional<std::size_t> variant;
  /// 0 is the best.
  std::optional<std::size_t> lod;
};

/// The options that say what goes into an asset.
struct BuildOptions {
  explicit BuildOptions(const Options& options);

  std::set<Layer> layers;
  std::optional<Rgb> paint;
  bool lift_decals;
  bool mips;
  ea::Options ea;
  zelda::Options zelda;
};

/// For turning linked records into the shared model.
struct BuildContext {
  const BuildOptions& options;
  Selection selection;
  Diagnostics& diagnostics;
  Outline outline;

  /// Whether to build a layer that the input has. If not, a note says that `what` is left out and how to get it.
  bool wants(Layer layer, std::string_view what) const;
};

/// What a build gives.
struct Asset {
  std::optional<Scene> scene;
  /// The input is this one picture.
  std::optional<Image> image;
  /// The pictures of an image archive, those that belong beside `scene`, or the mip levels of `image`.
  std::vector<Image> images;
};

/// A file that has been read, and holds a model or pictures. It is linked once, and may then be built many times.
/// One thread at a time calls it. Any step may throw Error.
class Document {
 public:
  virtual ~Document() = default;

  virtual void link(const LinkContext& /*context*/) {}

  /// The convertible files that link() found, which a batch then does not convert again.
  virtual std::vector<Source> parts() const { return {}; }
  /// The default first.
  virtual std::vector<std::string> variants() const { return {}; }
  /// 0 if the format has no levels of detail.
  virtual std::size_t lod_count(std::size_t /*variant*/) const { return 0; }

  /// The asset outlives the document, so it owns all that it uses.
  virtual Asset build(const BuildContext& context) const = 0;

  /// What to change so that it builds `edited`, which is finished. Nothing if the format's models cannot be put back.
  /// Throws if this one does not fit.
  virtual std::optional<std::vector<Splice>> put(const Scene& /*edited*/, Diagnostics& /*diagnostics*/) const {
    return std::nullopt;
  }
};

}  // namespace ripkit
