#pragma once

#include <unordered_map>

#include "base/companion.hpp"
#include "codec/image_file.hpp"
#include "vdrift/files/joe.hpp"

namespace ripkit::vdrift {

/// Where the game looks for a name: in `own`, then in the shared folders beside cars/ and tracks/.
/// `home` leads from the input to the folder of its car or track, and ends in a slash unless it is empty.
SearchPath search_path(const std::string& own, const std::string& home);

/// The title and credits of about.txt, which often hold the licence too.
Object link_credits(const LinkContext& context, const std::string& home);

/// The meshes and textures of a car or a track, by the names that it uses. Each is read when a build first needs it.
class LinkedFiles {
 public:
  /// `mesh_folders` are `folders` and any pack.
  LinkedFiles(const Companions& companions, SearchPath folders, SearchPath mesh_folders)
      : companions_(companions), folders_(std::move(folders)), mesh_folders_(std::move(mesh_folders)) {}

  void link_mesh(const std::string& name);
  void link_texture(const std::string& name);

  /// From the pack, or else loose. Thread-safe, as read_mesh() is.
  std::optional<Source> mesh_file(const std::string& name) const;
  /// Nothing, with a warning, if it is missing or damaged. The records are views into the file, too cheap to keep.
  std::optional<Joe> read_mesh(const std::string& name, const std::optional<Source>& file,
                               Diagnostics& diagnostics) const;
  /// Null, with a warning, if it is missing or damaged.
  const OpenedImage* texture(const std::string& name, Diagnostics& diagnostics) const;
  /// The loose files, also those that the pack overrides.
  const std::vector<Source>& parts() const { return parts_; }

 private:
  struct LinkedTexture {
    /// Differs from the name that was asked for if a file with the other extension stands in.
    std::string name;
    Linked<OpenedImage> image;
  };

  std::optional<Source> find(const std::string& name, const SearchPath& folders) const;
  /// Records the file as a part.
  std::optional<Source> find_loose(const std::string& name);

  const Companions& companions_;
  SearchPath folders_;
  SearchPath mesh_folders_;
  std::string places_ = companions_.describe(folders_);
  std::vector<Source> parts_;
  std::unordered_map<std::string, std::optional<Source>> loose_meshes_;
  std::unordered_map<std::string, LinkedTexture> textures_;
};

}  // namespace ripkit::vdrift
