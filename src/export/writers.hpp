#pragma once

#include "export/deferred.hpp"

namespace ripkit {

/// A finished scene with its images encoded, as the writer of a model format takes it.
struct Model {
  /// Shared, so that output pieces can point into it.
  std::shared_ptr<const Scene> scene;
  /// One of each for every image of the scene. The names are for when they are files beside the model.
  std::vector<ImageFile> images;
  std::vector<std::string> image_names;
  /// Of the main file, less its extension.
  std::string stem;
};

// Each gives its own files, the main one last. Images that go beside the model are the caller's to add.

std::vector<OutputFile> write_glb(const Model& model);
std::vector<OutputFile> write_gltf(const Model& model);
DeferredExport write_obj(const Model& model);

/// Drops what OBJ has no place for, and bakes into images what it can only show that way.
void reduce_for_obj(Scene& scene);

}  // namespace ripkit
