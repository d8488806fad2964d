#pragma once

#include <unordered_map>

#include "base/companion.hpp"
#include "codec/image_file.hpp"
#include "vdrift/files/joe.hpp"
#include "vdrift/scene/draw_style.hpp"

namespace ripkit::vdrift {

/// Where the game looks for a name: in `own`, then in the shared folders beside cars/ and tracks/.
/// `home` leads from the input to the folder of its car or track, and ends in a slash unless it is empty.
SearchPath search_path(const std::string& own, const std::string& home);

/// The title and credits of about.txt, which often hold the licence too.
Object link_credits(const LinkContext& context, const std::string& home);

/// The meshes and textures of a car or a track, by the names that it uses. Each is read when a build first needs it.
class LinkedFiles {
 public:
  /// `places` is what a message says of `folders`.
  void link_mesh(const std::string& name, const Companions& companions, const SearchPath& folders,
                 const std::string& places);
  void link_texture(const std::string& name, const Companions& companions, const SearchPath& folders);
  void link_textures(const DrawStyle& style, const Companions& companions, const SearchPath& folders);

  const Linked<Joe>& mesh(const std::string& name) const { return meshes_.at(name); }
  /// Null, with a warning, if it is missing or damaged.
  const OpenedImage* texture(const std::string& name, Diagnostics& diagnostics) const;
  std::vector<Source> found() const;

 private:
  struct LinkedTexture {
    /// Differs from the name that was asked for if a file with the other extension stands in.
    std::string name;
    Linked<OpenedImage> image;
  };

  std::unordered_map<std::string, Linked<Joe>> meshes_;
  std::unordered_map<std::string, LinkedTexture> textures_;
};

}  // namespace ripkit::vdrift
