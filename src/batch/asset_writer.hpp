#pragma once

#include "batch/walk.hpp"
#include "io/delivery.hpp"
#include "ripkit/batch.hpp"

namespace ripkit {

/// Exports the assets of one input, and writes their files. Thread-safe.
class AssetWriter {
 public:
  AssetWriter(const Batch& batch, Target target, Shared& shared, ImageEncoder& encoder, Delivery& delivery)
      : batch_(batch), target_(target), shared_(shared), encoder_(encoder), delivery_(delivery) {}

  /// Gives the name of the main file, or of the folder of pictures. Empty if there was nothing to write.
  std::string write(Found& found);
  /// Under a name that the user gave. Throws if the asset makes several files of that kind, or none.
  void write_as(Found& found, const std::string& name);

 private:
  std::string write_model(Found& found, bool named_outright);
  /// Each is called `prefix`, then its own name.
  void write_images(std::span<const Image> images, const std::string& prefix, Diagnostics& diagnostics);
  std::string write_image(const Image& image, const std::string& stem);

  const Batch& batch_;
  Target target_;
  Shared& shared_;
  ImageEncoder& encoder_;
  Delivery& delivery_;
};

}  // namespace ripkit
