#pragma once

#include "batch/run.hpp"

namespace ripkit {

/// Exports the assets of one input, and writes their files. Thread-safe.
class AssetWriter {
 public:
  AssetWriter(const Batch& batch, Target target, Shared& shared, ImageEncoder& encoder, const Task& task,
              Delivery& delivery)
      : batch_(batch), target_(target), shared_(shared), encoder_(encoder), task_(task), delivery_(delivery) {}

  /// Gives the name of the main file, or of the folder of pictures. Empty if nothing was written.
  std::string write(Found& found);
  /// The asset's files under a name that the user gave. Throws if it makes several files of that kind, or none.
  std::vector<Output> export_as(Found& found, const std::string& name);

 private:
  std::string write_model(Found& found);
  /// The main file last. None if there is nothing to show.
  std::vector<Output> export_model(Found& found, const std::string& name);
  void write_images(std::span<const Image> images, Found& found);
  /// Gives the file's name. Sets `kept` if an earlier run wrote it.
  std::string write_image(const Image& image, const std::string& stem, std::atomic<bool>& kept);

  const Batch& batch_;
  Target target_;
  Shared& shared_;
  ImageEncoder& encoder_;
  const Task& task_;
  Delivery& delivery_;
};

}  // namespace ripkit
