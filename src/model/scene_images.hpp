#pragma once

#include <map>
#include <set>

#include "ripkit/scene.hpp"

namespace ripkit {

/// Adds images to a scene, each once. They must have an identity.
class SceneImages {
 public:
  explicit SceneImages(Scene& scene) : scene_(scene) {}
  SceneImages(const SceneImages&) = delete;
  SceneImages& operator=(const SceneImages&) = delete;

  bool has(const Image& image) const { return shown_.contains(image.identity); }

  /// For a material to show.
  Index add(const Image& image) {
    const auto [known, is_new] = shown_.try_emplace(image.identity, scene_.images.size());
    if (is_new) {
      scene_.add(image);
    }
    return known->second;
  }

  /// One of the game's textures, whether or not a material shows it.
  void add_source(const Image& image) {
    if (sources_.insert(image.identity).second) {
      scene_.source_images.push_back(image);
    }
  }

 private:
  Scene& scene_;
  std::map<std::string, Index> shown_;
  std::set<std::string> sources_;
};

}  // namespace ripkit
